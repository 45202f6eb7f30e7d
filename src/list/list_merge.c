/* Lists made from the names of two others. Each operation is a rule for one name; the walks are
 * inlined so that the rule is, too. */
#include "list/list.h"

/** Sets `out`, which is zero, from one name's amounts. Either may be NULL for absent, not both. */
typedef qty_status merge_rule(qty_quantity *out, const qty_quantity *a, const qty_quantity *b);

static ALWAYS_INLINE qty_status merge(qty_list *out, const qty_list *a, const qty_list *b,
                                      merge_rule *rule)
{
    const size_t a_count = list_count(a), b_count = list_count(b);
    qty_status status = QTY_OK;

    for (size_t i = 0, j = 0; status == QTY_OK && (i < a_count || j < b_count);) {
        const int order = i == a_count   ? 1
                          : j == b_count ? -1
                                         : name_cmp(&list_at(a, i)->name, &list_at(b, j)->name);
        const table_entry *left = order <= 0 ? list_at(a, i++) : NULL;
        const table_entry *right = order >= 0 ? list_at(b, j++) : NULL;
        qty_quantity amount = {0};

        status =
            rule(&amount, order <= 0 ? &left->amount : NULL, order >= 0 ? &right->amount : NULL);
        status = list_draft(out, order <= 0 ? &left->name : &right->name, &amount, status);
    }
    return list_finish(out, status);
}

/** Moves the amounts that merge_into has staged to their names. It cannot fail. */
static void commit_staged(qty_list *total, const qty_list *part)
{
    table *staged = &total->draft;

    for (size_t i = 0; i < staged->count; i++) {
        const resource_name *name = &list_at(part, i)->name;
        table_entry *entry = table_find(&total->contents, name);

        if (entry)
            store(&entry->amount, staged->entries[i].amount);
        else
            qty_table_insert(&total->contents, name, staged->entries[i].amount);
    }
    staged->count = 0;
}

/**
 * merge(total, total, part), or merge(total, part, total), for a rule that keeps what `part` lacks
 * and leaves nothing out. It visits only the names of `part`, so a running total costs no more for
 * being long. The draft holds the new amounts, without names, until nothing more can fail.
 */
static ALWAYS_INLINE qty_status merge_into(qty_list *total, const qty_list *part, merge_rule *rule,
                                           bool part_is_first)
{
    table *staged = &total->draft;
    size_t new_names = 0, new_name_bytes = 0;
    qty_status status = table_reserve(staged, list_count(part), 0, NULL);

    while (status == QTY_OK && staged->count < list_count(part)) {
        const table_entry *entry = list_at(part, staged->count);
        const qty_quantity *amount = list_find(total, &entry->name);
        qty_quantity *result = &staged->entries[staged->count++].amount;

        *result = (qty_quantity){0};
        status = part_is_first ? rule(result, &entry->amount, amount)
                               : rule(result, amount, &entry->amount);
        new_names += !amount;
        new_name_bytes += amount ? 0 : stored_size(&entry->name);
    }
    if (status == QTY_OK)
        status = table_reserve(&total->contents, new_names, new_name_bytes, NULL);
    if (status == QTY_OK)
        commit_staged(total, part);
    table_clear(staged);
    return status;
}

/** merge, for a rule that keeps the amount of a name in either list alone. */
static ALWAYS_INLINE qty_status accumulate(qty_list *out, const qty_list *a, const qty_list *b,
                                           merge_rule *rule)
{
    if (out == a)
        return merge_into(out, b, rule, false);
    return out == b ? merge_into(out, a, rule, true) : merge(out, a, b, rule);
}

static const qty_quantity *or_zero(const qty_quantity *amount)
{
    static const qty_quantity zero;

    return amount ? amount : &zero;
}

static qty_status add(qty_quantity *out, const qty_quantity *a, const qty_quantity *b)
{
    return a && b ? qty_add(out, a, b) : qty_copy(out, a ? a : b);
}

qty_status qty_list_add(qty_list *out, const qty_list *a, const qty_list *b)
{
    return accumulate(out, a, b, add);
}

static qty_status subtract(qty_quantity *out, const qty_quantity *a, const qty_quantity *b)
{
    return b ? qty_sub(out, or_zero(a), b) : qty_copy(out, a);
}

qty_status qty_list_sub(qty_list *out, const qty_list *a, const qty_list *b)
{
    return out == a ? merge_into(out, b, subtract, false) : merge(out, a, b, subtract);
}

static qty_status subtract_to_zero(qty_quantity *out, const qty_quantity *a, const qty_quantity *b)
{
    return a && qty_cmp(a, or_zero(b)) > 0 ? subtract(out, a, b) : QTY_OK;
}

qty_status qty_list_sub_clamped(qty_list *out, const qty_list *a, const qty_list *b)
{
    return merge(out, a, b, subtract_to_zero);
}

/** On a tie Kubernetes takes the second amount, and so its format. */
static qty_status larger(qty_quantity *out, const qty_quantity *a, const qty_quantity *b)
{
    return a && b ? qty_max(out, b, a) : qty_copy(out, a ? a : b);
}

qty_status qty_list_max(qty_list *out, const qty_list *a, const qty_list *b)
{
    return accumulate(out, a, b, larger);
}

static qty_status smaller(qty_quantity *out, const qty_quantity *a, const qty_quantity *b)
{
    return a && b ? qty_min(out, b, a) : qty_copy(out, a ? a : b);
}

qty_status qty_list_min(qty_list *out, const qty_list *a, const qty_list *b)
{
    return accumulate(out, a, b, smaller);
}

static qty_status stored_change(qty_quantity *out, const qty_quantity *from, const qty_quantity *to)
{
    qty_quantity before = {0}, after = {0};
    qty_status status = round_as_stored(&before, or_zero(from));

    if (status == QTY_OK)
        status = round_as_stored(&after, or_zero(to));
    if (status == QTY_OK)
        status =
            from && to && qty_cmp(&before, &after) == 0 ? LEAVE_OUT : qty_sub(out, &after, &before);
    qty_clear(&before);
    qty_clear(&after);
    return status;
}

qty_status qty_list_diff(qty_list *out, const qty_list *from, const qty_list *to)
{
    return merge(out, from, to, stored_change);
}
