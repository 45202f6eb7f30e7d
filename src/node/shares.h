/* Amounts as percentages of others. */
#ifndef NODE_SHARES_H
#define NODE_SHARES_H

#include <quantity/quantity.h>

/** Sets `out` to the percentage, rounded down, that a part is of a whole. */
qty_status qty_share_of_whole(qty_quantity *out, const qty_quantity *part,
                              const qty_quantity *whole);

/** The same for each of `parts`. A name whose whole is absent or not above zero is left out. */
qty_status qty_shares(qty_list *out, const qty_list *parts, const qty_list *wholes);

#endif
