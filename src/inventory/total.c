/* Totals over workloads. Adding one takes time for its own names only, however many the total has.
 */
#include <stdlib.h>

#include "inventory/contents.h"

enum { REQUESTS, LIMITS, SUMS };

struct qty_total {
    int64_t pods;
    uint32_t marks;
    qty_list sums[SUMS];
};

static void release(qty_total *total)
{
    list_release(&total->sums[REQUESTS]);
    list_release(&total->sums[LIMITS]);
}

qty_status qty_total_new(qty_total **out)
{
    qty_total *total = calloc(1, sizeof *total);

    if (!total)
        return QTY_ERROR_MEMORY;
    *out = total;
    return QTY_OK;
}

void qty_total_free(qty_total *total)
{
    if (total)
        release(total);
    free(total);
}

void qty_total_clear(qty_total *total)
{
    total->pods = total->marks = 0;
    qty_list_clear(&total->sums[REQUESTS]);
    qty_list_clear(&total->sums[LIMITS]);
}

/** Puts the new sums into the list's draft, and makes room for them. */
static qty_status draft_sums(qty_list *sums, const symbol *each, int64_t pods)
{
    size_t count, new_names = 0, new_bytes = 0;
    const packed_amount *amounts = amounts_in(each, &count);
    qty_status status = QTY_OK;

    for (size_t i = 0; status == QTY_OK && i < count; i++) {
        const resource_name name = name_of(amounts[i].name->text, amounts[i].name->length);
        const qty_quantity *before = list_find(sums, &name);
        qty_quantity sum = {0};

        status = qty_mul_int64(&sum, &amounts[i].amount, pods);
        if (status == QTY_OK && before)
            status = qty_add(&sum, before, &sum);
        status = list_draft(sums, &name, &sum, status);
        new_names += !before;
        new_bytes += before ? 0 : stored_size(&name);
    }
    return status == QTY_OK ? table_reserve(&sums->contents, new_names, new_bytes, NULL) : status;
}

static void end_draft(qty_list *sums, bool is_kept)
{
    for (size_t i = 0; is_kept && i < sums->draft.count; i++) {
        table_entry *entry = &sums->draft.entries[i];

        qty_table_put(&sums->contents, &entry->name, entry->amount);
        entry->amount = (qty_quantity){0};
    }
    table_clear(&sums->draft);
}

qty_status qty_total_add(qty_total *total, const qty_workload *workload, int64_t pods)
{
    if (pods <= 0)
        return pods < 0 ? QTY_ERROR_ARGUMENT : QTY_OK;
    if (pods > INT64_MAX - total->pods)
        return QTY_ERROR_OVERFLOW;

    qty_status status = draft_sums(&total->sums[REQUESTS], workload->cost->requests, pods);

    if (status == QTY_OK)
        status = draft_sums(&total->sums[LIMITS], workload->cost->limits, pods);
    end_draft(&total->sums[REQUESTS], status == QTY_OK);
    end_draft(&total->sums[LIMITS], status == QTY_OK);
    if (status == QTY_OK) {
        total->pods += pods;
        total->marks |= workload->cost->unbounded |
                        (workload->is_lower_bound ? QTY_TOTAL_LOWER_BOUND : 0) |
                        (workload->is_guessed ? QTY_TOTAL_GUESSED_NODES : 0);
    }
    return status;
}

int64_t qty_total_pods(const qty_total *total)
{
    return total->pods;
}

const qty_list *qty_total_requests(const qty_total *total)
{
    return &total->sums[REQUESTS];
}

const qty_list *qty_total_limits(const qty_total *total)
{
    return &total->sums[LIMITS];
}

/* Few pods limit their ephemeral storage, so that is worth a mark only where some is asked for. */
uint32_t qty_total_marks(const qty_total *total)
{
    const resource_name storage = NAME("ephemeral-storage");

    if (list_find(&total->sums[REQUESTS], &storage) || list_find(&total->sums[LIMITS], &storage))
        return total->marks;
    return total->marks & ~(uint32_t)QTY_TOTAL_UNBOUNDED_EPHEMERAL_STORAGE;
}

/** Moves `draft` into `out` if `status` is QTY_OK, and releases it otherwise. */
static void finish(qty_total *out, qty_total *draft, qty_status status)
{
    release(status == QTY_OK ? out : draft);
    if (status == QTY_OK)
        *out = *draft;
}

qty_status qty_inventory_totals(qty_total *total, qty_total *peak, const qty_inventory *inventory)
{
    qty_total steady = {0}, surge = {0};
    report r = {.status = inventory->failure};

    if (r.status == QTY_OK && (inventory->stage != STAGE_SETTLED || total == peak))
        return QTY_ERROR_ARGUMENT;
    for (size_t i = 0; r.status == QTY_OK && i < inventory->rows.count; i++) {
        const qty_workload *row = inventory->rows.items[i];

        succeeds(&r, qty_total_add(&steady, row, row->replicas));
        succeeds(&r, qty_total_add(&surge, row, row->peak - row->replicas));
    }
    for (size_t i = 0; i < SUMS; i++)
        succeeds(&r, qty_list_add(&surge.sums[i], &surge.sums[i], &steady.sums[i]));
    if (succeeds(&r, surge.pods <= INT64_MAX - steady.pods ? QTY_OK : QTY_ERROR_OVERFLOW))
        surge.pods += steady.pods;
    surge.marks = steady.marks;
    finish(total, &steady, r.status);
    finish(peak, &surge, r.status);
    return r.status;
}
