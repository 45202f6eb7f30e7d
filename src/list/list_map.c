/* Lists made from the entries of one other. Each operation is a rule for one entry. */
#include "list/list.h"
#include "number/rounding.h"

qty_status qty_list_map(qty_list *out, const qty_list *list, map_rule *rule, const void *context)
{
    qty_status status = QTY_OK;

    for (size_t i = 0; status == QTY_OK && i < list_count(list); i++) {
        const table_entry *entry = list_at(list, i);
        qty_quantity amount = {0};

        status = list_draft(out, &entry->name, &amount, rule(&amount, entry, context));
    }
    return list_finish(out, status);
}

static qty_status multiply(qty_quantity *out, const table_entry *entry, const void *factor)
{
    return qty_mul_int64(out, &entry->amount, *(const int64_t *)factor);
}

qty_status qty_list_mul_int64(qty_list *out, const qty_list *list, int64_t factor)
{
    return qty_list_map(out, list, multiply, &factor);
}

typedef struct {
    int64_t numerator;
    int64_t denominator;
    const qty_list *steps;
    qty_rounding rounding;
} scaling;

static qty_status scale(qty_quantity *out, const table_entry *entry, const void *context)
{
    const scaling *by = context;

    return qty_mul_ratio(out, &entry->amount, by->numerator, by->denominator,
                         list_find(by->steps, &entry->name), by->rounding);
}

qty_status qty_list_mul_ratio(qty_list *out, const qty_list *list, int64_t numerator,
                              int64_t denominator, const qty_list *steps, qty_rounding rounding)
{
    if (!is_rounding(rounding))
        return QTY_ERROR_ARGUMENT;
    if (denominator == 0)
        return QTY_ERROR_DIVISION_BY_ZERO;
    return qty_list_map(out, list, scale, &(scaling){numerator, denominator, steps, rounding});
}

static qty_status keep_if_named(qty_quantity *out, const table_entry *entry, const void *names)
{
    return list_find(names, &entry->name) ? qty_copy(out, &entry->amount) : LEAVE_OUT;
}

qty_status qty_list_mask(qty_list *out, const qty_list *list, const qty_list *names)
{
    return qty_list_map(out, list, keep_if_named, names);
}

enum { NEGATIVE = 1, ZERO = 2, POSITIVE = 4 };

static qty_status keep_by_sign(qty_quantity *out, const table_entry *entry, const void *signs)
{
    const int sign = NEGATIVE << (qty_sign(&entry->amount) + 1);

    return *(const int *)signs & sign ? qty_copy(out, &entry->amount) : LEAVE_OUT;
}

qty_status qty_list_copy(qty_list *out, const qty_list *list)
{
    return qty_list_map(out, list, keep_by_sign, &(int){NEGATIVE | ZERO | POSITIVE});
}

qty_status qty_list_remove_zeros(qty_list *out, const qty_list *list)
{
    return qty_list_map(out, list, keep_by_sign, &(int){NEGATIVE | POSITIVE});
}

qty_status qty_list_negatives(qty_list *out, const qty_list *list)
{
    return qty_list_map(out, list, keep_by_sign, &(int){NEGATIVE});
}

static qty_status round_entry(qty_quantity *out, const table_entry *entry, const void *unused)
{
    (void)unused;
    return round_as_stored(out, &entry->amount);
}

qty_status qty_list_round_as_stored(qty_list *out, const qty_list *list)
{
    return qty_list_map(out, list, round_entry, NULL);
}
