/* Filling in a diagnosis that the caller may not want. */
#ifndef LIST_DIAGNOSIS_H
#define LIST_DIAGNOSIS_H

#include <quantity/quantity.h>

/** Returns `status`. */
static inline qty_status diagnose(qty_diagnosis *diagnosis, qty_status status, size_t offset,
                                  const char *cause)
{
    if (diagnosis)
        *diagnosis = (qty_diagnosis){.offset = offset, .cause = cause};
    return status;
}

#endif
