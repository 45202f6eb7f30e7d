/* Amounts that parse, but are unlikely to be what their author meant. */
#ifndef CLI_SLIPS_H
#define CLI_SLIPS_H

#include "document/scalar.h"
#include "manifest/fields.h"

typedef struct {
    const char *name; /**< Of the resource, or a quota's key. */
    const node *value;
    scalar meaning;
    qty_quantity quantity;
} written_amount;

/** Notes the first slip that it sees, if any, as a finding. */
void find_slip(reader *in, const written_amount *amount);

/** Whether the amounts under a resource name or a quota's key are bytes. */
bool is_in_bytes(const char *name);

#endif
