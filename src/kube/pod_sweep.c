/*
 * The totals of the usual pod: containers alone, with few names and positive amounts in whole
 * milli-units. One sweep adds each container's amounts as they lie, as plain integers. Any other
 * pod is left to pod_totals.c, which searches every container for every name.
 */
#include "kube/pod.h"

enum { MAX_NAMES = 8, KINDS = QTY_CONTAINER_SIDECAR + 1, MILLIS = 1000 };

_Static_assert((int)MAX_NAMES <= MAX_ENTRIES_MOVED, "the tables here are arrays");

/** Zero stands for absent. */
typedef struct {
    uint64_t millis;
    uint64_t format;
} share;

typedef struct {
    const table *names;
    /** By name and kind: the sums of the apps and of the sidecars, and the most that is needed
        while an init container runs. */
    share shares[MAX_NAMES][KINDS];
    /** Of every amount. While this fits, so does any total. */
    int64_t grand_total;
} sweep;

static bool is_usual(const qty_pod *pod, uint32_t flags)
{
    const size_t own_amounts = list_count(pod->lists[QTY_FIELD_REQUESTS]) +
                               list_count(pod->lists[QTY_FIELD_LIMITS]) +
                               list_count(pod->lists[QTY_FIELD_OVERHEAD]);

    return !(flags & ~(uint32_t)(QTY_POD_EXCLUDE_OVERHEAD | QTY_POD_SKIP_POD_LEVEL)) &&
           own_amounts == 0 && pod->names.count <= MAX_NAMES;
}

/** As qty_add. Whether `a` is absent cannot be predicted. */
static inline share sum(share a, share b)
{
    return (share){a.millis + b.millis, choose(a.millis == 0, b.format, a.format)};
}

/** `a` on a tie. */
static inline share larger(share a, share b)
{
    const bool is_b = b.millis > a.millis;

    return (share){choose(is_b, b.millis, a.millis), choose(is_b, b.format, a.format)};
}

/** False if the amount is not of the usual kind. */
static inline bool take_amount(sweep *s, const qty_quantity *amount, share *out)
{
    const uint32_t zeros = (uint32_t)(amount_of(amount).scale - MILLI_SCALE);
    int64_t millis;

    if (!is_inline(amount) || amount_of(amount).value <= 0 || zeros > MAX_INT64_POWER ||
        __builtin_mul_overflow(amount_of(amount).value, power_of_ten(zeros), &millis))
        return false;
    *out = (share){(uint64_t)millis, (uint64_t)inline_format_of(amount)};
    return !__builtin_add_overflow(s->grand_total, millis, &s->grand_total);
}

/** The pod's names include the list's, and are in the same order. */
static inline bool take_list(sweep *s, qty_container_kind kind, const qty_list *list)
{
    for (size_t i = 0, place = 0; i < list_count(list); i++, place++) {
        const table_entry *entry = &list->contents.entries[i];
        share amount;

        if (UNLIKELY(!take_amount(s, &entry->amount, &amount)))
            return false;
        while (name_cmp(&s->names->entries[place].name, &entry->name) != 0)
            place++;

        share *shares = s->shares[place];
        shares[kind] = kind == QTY_CONTAINER_INIT
                           ? larger(shares[kind], sum(amount, shares[QTY_CONTAINER_SIDECAR]))
                           : sum(shares[kind], amount);
    }
    return true;
}

/** Bytes go back to whole units, where they are quicker to print and leave more room to add. */
static inline qty_quantity total_of(const share *shares)
{
    const share total = larger(sum(shares[QTY_CONTAINER_APP], shares[QTY_CONTAINER_SIDECAR]),
                               shares[QTY_CONTAINER_INIT]);
    const bool is_whole = total.millis % MILLIS == 0;
    const int64_amount amount = {(int64_t)choose(is_whole, total.millis / MILLIS, total.millis),
                                 MILLI_SCALE * !is_whole};

    return inline_quantity(amount, (qty_format)total.format);
}

/** Waiting for memory takes half the time. This lets the waits for all the lists overlap. */
static inline void prefetch_lists(const qty_pod *pod, qty_pod_field field)
{
    __builtin_prefetch(pod->names.entries);
    for (size_t i = 0; i < pod->count; i++)
        if (pod->containers[i].lists[field])
            __builtin_prefetch(&pod->containers[i].lists[field]->contents.entries[1]);
}

qty_status qty_pod_sweep(qty_list *out, const qty_pod *pod, qty_pod_field field, uint32_t flags)
{
    sweep s = {.names = &pod->names};
    qty_status status = QTY_OK;

    if (!is_usual(pod, flags))
        return UNUSUAL;
    prefetch_lists(pod, field);
    for (size_t i = 0; i < pod->count; i++)
        if (!take_list(&s, pod->containers[i].kind, pod->containers[i].lists[field]))
            return UNUSUAL;
    for (size_t i = 0; i < pod->names.count; i++) {
        qty_quantity total = total_of(s.shares[i]);

        if (amount_of(&total).value != 0)
            status = list_draft(out, &pod->names.entries[i].name, &total, status);
    }
    return list_finish(out, status);
}
