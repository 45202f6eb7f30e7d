/* Amounts as percentages of others. */
#ifndef REPORT_SHARES_H
#define REPORT_SHARES_H

#include <quantity/quantity.h>

/** Sets `out` to the percentage, rounded down, that each of `parts` is of its whole. A name whose
    whole is absent or not above zero is left out. */
qty_status qty_shares(qty_list *out, const qty_list *parts, const qty_list *wholes);

#endif
