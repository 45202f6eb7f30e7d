#include "node/shares.h"

#include <quantity/dec.h>

#include "list/list.h"

enum { PERCENT_PLACES = 2 };

qty_status qty_share_of_whole(qty_quantity *out, const qty_quantity *part,
                              const qty_quantity *whole)
{
    qty_dec *ratio = NULL;
    qty_status status = qty_dec_new(&ratio);

    if (status == QTY_OK)
        status = qty_ratio(ratio, part, whole, PERCENT_PLACES, QTY_ROUND_DOWN);
    if (status == QTY_OK)
        status = qty_dec_set_scale(ratio, 0);
    if (status == QTY_OK)
        status = qty_from_dec(out, ratio, QTY_DECIMAL_SI);
    qty_dec_free(ratio);
    return status;
}

static qty_status share(qty_quantity *out, const table_entry *part, const void *wholes)
{
    const qty_quantity *whole = list_find(wholes, &part->name);

    return whole && qty_sign(whole) > 0 ? qty_share_of_whole(out, &part->amount, whole) : LEAVE_OUT;
}

qty_status qty_shares(qty_list *out, const qty_list *parts, const qty_list *wholes)
{
    return qty_list_map(out, parts, share, wholes);
}
