/* Human text for every quantity, behind the routine for common ones. */
#ifndef QUANTITY_FORMAT_UNIT_H
#define QUANTITY_FORMAT_UNIT_H

#include <stdbool.h>

#include <quantity/quantity.h>

static inline bool is_human_flags(uint32_t flags)
{
    return flags == 0 || flags == QTY_HUMAN_DECIMAL || flags == QTY_HUMAN_BINARY;
}

/** qty_to_human_string, without any short cut. */
qty_status qty_format_human_exact(const qty_quantity *q, int32_t places, uint32_t flags,
                                  char *buffer, size_t size, size_t *length);

#endif
