#include "report/pods.h"

#include <stdlib.h>

#include "inventory/total.h"
#include "report/entries.h"
#include "report/groups.h"

static void add_to_row(report *r, pods_row *row, const qty_workload *workload, int64_t pods,
                       bool is_baseline)
{
    qty_total **total = is_baseline ? &row->before : &row->now;

    if (*total || succeeds(r, qty_total_new(total)))
        qty_extend_total(r, *total, workload, pods);
}

/* A key's `holders` is the number of its row, from 1. */
static void add_pods(report *r, pods_report *sheet, const qty_workload *workload, int64_t pods,
                     bool is_baseline)
{
    symbol *key = qty_group_key(&sheet->keys, sheet->options, workload);
    const pods_row first = {.workload = workload, .group = is_grouped(sheet->options) ? key : NULL};

    has_memory(r, key && (key->holders || APPEND_ALL(sheet->rows, &first, 1)));
    if (!key || r->status != QTY_OK)
        return;
    if (!key->holders)
        key->holders = (uint32_t)sheet->rows.count;
    add_to_row(r, &sheet->rows.items[key->holders - 1], workload, pods, is_baseline);
    add_to_row(r, &sheet->all, workload, pods, is_baseline);
}

/** A workload's live pods count where they are, and its template stands for the rest. */
static void add_by_node(report *r, pods_report *sheet, const qty_workload *workload,
                        bool is_baseline)
{
    int64_t rest = qty_workload_replicas(workload);

    for (const qty_workload *pod = NULL; (pod = qty_workload_next_pod(workload, pod));) {
        add_pods(r, sheet, pod, 1, is_baseline);
        rest -= !pod->record->is_terminating;
    }
    if (rest > 0)
        add_pods(r, sheet, workload, rest, is_baseline);
}

static void add_inventory(report *r, pods_report *sheet, bool is_baseline)
{
    const qty_inventory *inventory = is_baseline ? sheet->baseline : sheet->inventory;
    const bool has_groups = is_grouped(sheet->options);
    row_list all = {0};

    qty_list_rows(r, &all, inventory);
    if (!has_groups)
        has_memory(r, RESERVE(sheet->rows, all.count));
    for (size_t i = 0; r->status == QTY_OK && i < all.count; i++) {
        const qty_workload *each = all.items[i];
        const pods_row plain = {.workload = each};

        if (!has_groups && !sheet->baseline)
            has_memory(r, APPEND_ALL(sheet->rows, &plain, 1));
        else if (sheet->options->by == BY_NODE)
            add_by_node(r, sheet, each, is_baseline);
        else if (!has_groups || qty_workload_replicas(each) > 0)
            add_pods(r, sheet, each, ALL_ITS_PODS, is_baseline);
    }
    free(all.items);
}

static void release_row(pods_row *row)
{
    qty_total_free(row->now);
    qty_total_free(row->before);
}

static bool is_same(const qty_total *a, const qty_total *b)
{
    return a && b && qty_total_pods(a) == qty_total_pods(b) &&
           qty_total_marks(a) == qty_total_marks(b) &&
           qty_list_equal(qty_total_requests(a), qty_total_requests(b)) &&
           qty_list_equal(qty_total_limits(a), qty_total_limits(b));
}

static void drop_unchanged(pods_report *sheet)
{
    pods_row *rows = sheet->rows.items;
    size_t kept = 0;

    for (size_t i = 0; i < sheet->rows.count; i++) {
        if (is_same(rows[i].now, rows[i].before))
            release_row(&rows[i]);
        else
            rows[kept++] = rows[i];
    }
    sheet->rows.count = kept;
}

pod_amounts qty_amounts_of(const pods_report *sheet, const qty_total *total)
{
    total = total ? total : sheet->nothing;
    return (pod_amounts){qty_total_pods(total), qty_total_requests(total), qty_total_limits(total),
                         qty_total_marks(total), false};
}

static qty_status measure(pod_amounts *out, pods_report *sheet, const qty_workload *workload,
                          int64_t pods)
{
    report r = {0};

    qty_total_clear(sheet->measured);
    qty_extend_total(&r, sheet->measured, workload, pods);
    *out = qty_amounts_of(sheet, sheet->measured);
    out->pods = qty_workload_replicas(workload);
    return r.status;
}

qty_status qty_row_amounts(pod_amounts *out, pods_report *sheet, const pods_row *row)
{
    if (!sheet->baseline && !row->now)
        return measure(out, sheet, row->workload, 1);

    const pod_amounts now = *out = qty_amounts_of(sheet, row->now);
    const pod_amounts before = qty_amounts_of(sheet, row->before);

    if (!sheet->baseline)
        return QTY_OK;
    *out = (pod_amounts){now.pods - before.pods, sheet->added_requests, sheet->added_limits,
                         now.marks | before.marks, true};

    const qty_status status = qty_list_sub(sheet->added_requests, now.requests, before.requests);

    return status == QTY_OK ? qty_list_sub(sheet->added_limits, now.limits, before.limits) : status;
}

qty_status qty_live_total(const qty_total **out, pods_report *sheet, const pods_row *row)
{
    const qty_workload *workload = row->workload;
    report r = {0};

    *out = NULL;
    if (row->now || row->before || !qty_workload_next_pod(workload, NULL))
        return QTY_OK;
    qty_total_clear(sheet->live);
    qty_total_clear(sheet->measured);
    qty_extend_total(&r, sheet->live, workload, ALL_ITS_PODS);
    qty_extend_total(&r, sheet->measured, workload, qty_workload_replicas(workload));
    if (r.status == QTY_OK && !is_same(sheet->live, sheet->measured))
        *out = sheet->live;
    return r.status;
}

const char *qty_remark_on(const pods_report *sheet, const pods_row *row)
{
    if (sheet->baseline)
        return !row->before ? "added" : !row->now ? "removed" : "changed";
    return row->group ? "" : qty_qos_text(qty_workload_qos(row->workload));
}

static int compare_rows(const void *a, const void *b)
{
    return qty_compare_groups(((const pods_row *)a)->group, ((const pods_row *)b)->group);
}

/** What all the pods of a row request, or add. */
static qty_status weigh_row(qty_quantity *weight, void *context, const void *item)
{
    pods_report *sheet = context;
    const pods_row *row = item;
    pod_amounts whole;
    const qty_status status = row->now || row->before
                                  ? qty_row_amounts(&whole, sheet, row)
                                  : measure(&whole, sheet, row->workload, ALL_ITS_PODS);
    const qty_quantity *request = amount_named(whole.requests, sheet->options->sort);

    sheet->is_unsorted &= !request;
    return status == QTY_OK && request ? qty_copy(weight, request) : status;
}

static qty_status sort_rows(pods_report *sheet)
{
    if (is_grouped(sheet->options) && sheet->rows.count > 1)
        qsort(sheet->rows.items, sheet->rows.count, sizeof *sheet->rows.items, compare_rows);
    if (!sheet->options->sort)
        return QTY_OK;
    sheet->is_unsorted = sheet->rows.count > 0;
    return qty_sort_by_weight(sheet->rows.items, sheet->rows.count, sizeof *sheet->rows.items,
                              weigh_row, sheet);
}

qty_status qty_fill_pods_report(pods_report *sheet)
{
    report r = {0};

    if (sheet->options->explains && (is_grouped(sheet->options) || sheet->baseline))
        return QTY_ERROR_ARGUMENT;
    succeeds(&r, qty_total_new(&sheet->measured));
    succeeds(&r, qty_total_new(&sheet->live));
    succeeds(&r, qty_total_new(&sheet->nothing));
    succeeds(&r, qty_total_new(&sheet->all.now));
    succeeds(&r, qty_list_new(&sheet->added_requests));
    succeeds(&r, qty_list_new(&sheet->added_limits));
    add_inventory(&r, sheet, false);
    if (sheet->baseline) {
        add_inventory(&r, sheet, true);
        drop_unchanged(sheet);
    } else if (r.status == QTY_OK && sheet->options->by != BY_NODE &&
               succeeds(&r, qty_total_new(&sheet->peak))) {
        succeeds(&r, qty_inventory_totals(sheet->all.now, sheet->peak, sheet->inventory));
    }
    return r.status == QTY_OK ? sort_rows(sheet) : r.status;
}

void qty_release_pods_report(pods_report *sheet)
{
    for (size_t i = 0; i < sheet->rows.count; i++)
        release_row(&sheet->rows.items[i]);
    free(sheet->rows.items);
    release_row(&sheet->all);
    qty_symbols_release(&sheet->keys);
    qty_total_free(sheet->peak);
    qty_total_free(sheet->measured);
    qty_total_free(sheet->live);
    qty_total_free(sheet->nothing);
    qty_list_free(sheet->added_requests);
    qty_list_free(sheet->added_limits);
}
