#include "report/pods.h"

#include <stdlib.h>

#include "inventory/workload.h"
#include "report/entries.h"
#include "report/groups.h"

/** In place of a number of pods. */
enum { ALL_ITS_PODS = -1 };

static qty_status add_to_total(qty_total *total, const qty_workload *workload, int64_t pods)
{
    return pods == ALL_ITS_PODS ? qty_total_add_workload(total, workload)
                                : qty_total_add(total, workload, pods);
}

static void add_to_row(report *r, pods_row *row, const qty_workload *workload, int64_t pods,
                       bool is_baseline)
{
    qty_total **total = is_baseline ? &row->before : &row->now;

    if (*total || succeeds(r, qty_total_new(total)))
        succeeds(r, add_to_total(*total, workload, pods));
}

/* A key's `holders` is the number of its row, from 1. */
static void add_pods(report *r, pods_report *table, const qty_workload *workload, int64_t pods,
                     bool is_baseline)
{
    symbol *key = qty_group_key(&table->keys, table->options, workload);
    const pods_row first = {.workload = workload, .group = is_grouped(table->options) ? key : NULL};

    if (!has_memory(r, key && (key->holders || APPEND_ALL(table->rows, &first, 1))))
        return;
    if (!key->holders)
        key->holders = (uint32_t)table->rows.count;
    add_to_row(r, &table->rows.items[key->holders - 1], workload, pods, is_baseline);
    add_to_row(r, &table->all, workload, pods, is_baseline);
}

/** A workload's live pods count where they are, and its template stands for the rest. */
static void add_by_node(report *r, pods_report *table, const qty_workload *workload,
                        bool is_baseline)
{
    int64_t rest = qty_workload_replicas(workload);

    for (const qty_workload *pod = NULL; (pod = qty_workload_next_pod(workload, pod));) {
        add_pods(r, table, pod, 1, is_baseline);
        rest -= !pod->record->is_terminating;
    }
    if (rest > 0)
        add_pods(r, table, workload, rest, is_baseline);
}

static void add_inventory(report *r, pods_report *table, bool is_baseline)
{
    const qty_inventory *inventory = is_baseline ? table->baseline : table->inventory;
    const bool has_groups = is_grouped(table->options);
    const qty_workload *each;

    for (size_t i = 0; r->status == QTY_OK && (each = qty_inventory_workload(inventory, i)); i++) {
        const pods_row plain = {.workload = each};

        if (!has_groups && !table->baseline)
            has_memory(r, APPEND_ALL(table->rows, &plain, 1));
        else if (table->options->by == BY_NODE)
            add_by_node(r, table, each, is_baseline);
        else if (!has_groups || qty_workload_replicas(each) > 0)
            add_pods(r, table, each, ALL_ITS_PODS, is_baseline);
    }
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

static void drop_unchanged(pods_report *table)
{
    pods_row *rows = table->rows.items;
    size_t kept = 0;

    for (size_t i = 0; i < table->rows.count; i++) {
        if (is_same(rows[i].now, rows[i].before))
            release_row(&rows[i]);
        else
            rows[kept++] = rows[i];
    }
    table->rows.count = kept;
}

pod_amounts qty_amounts_of(const pods_report *table, const qty_total *total)
{
    total = total ? total : table->nothing;
    return (pod_amounts){qty_total_pods(total), qty_total_requests(total), qty_total_limits(total),
                         qty_total_marks(total), false};
}

static qty_status measure(pod_amounts *out, pods_report *table, const qty_workload *workload,
                          int64_t pods)
{
    qty_total_clear(table->measured);

    const qty_status status = add_to_total(table->measured, workload, pods);

    *out = qty_amounts_of(table, table->measured);
    out->pods = qty_workload_replicas(workload);
    return status;
}

qty_status qty_row_amounts(pod_amounts *out, pods_report *table, const pods_row *row)
{
    const pod_amounts now = qty_amounts_of(table, row->now);
    const pod_amounts before = qty_amounts_of(table, row->before);

    *out = now;
    if (!table->baseline)
        return row->now ? QTY_OK : measure(out, table, row->workload, 1);
    *out = (pod_amounts){now.pods - before.pods, table->added_requests, table->added_limits,
                         now.marks | before.marks, true};

    const qty_status status = qty_list_sub(table->added_requests, now.requests, before.requests);

    return status == QTY_OK ? qty_list_sub(table->added_limits, now.limits, before.limits) : status;
}

qty_status qty_live_total(const qty_total **out, pods_report *table, const pods_row *row)
{
    const qty_workload *workload = row->workload;
    report r = {0};

    *out = NULL;
    if (row->now || row->before || !qty_workload_next_pod(workload, NULL))
        return QTY_OK;
    qty_total_clear(table->live);
    qty_total_clear(table->measured);
    succeeds(&r, qty_total_add_workload(table->live, workload));
    succeeds(&r, qty_total_add(table->measured, workload, qty_workload_replicas(workload)));
    if (r.status == QTY_OK && !is_same(table->live, table->measured))
        *out = table->live;
    return r.status;
}

const char *qty_remark_on(const pods_report *table, const pods_row *row)
{
    if (table->baseline)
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
    pods_report *table = context;
    const pods_row *row = item;
    pod_amounts whole;
    const qty_status status = row->now || row->before
                                  ? qty_row_amounts(&whole, table, row)
                                  : measure(&whole, table, row->workload, ALL_ITS_PODS);
    const qty_quantity *request = amount_named(whole.requests, table->options->sort);

    table->is_unsorted &= !request;
    return status == QTY_OK && request ? qty_copy(weight, request) : status;
}

static qty_status sort_rows(pods_report *table)
{
    if (is_grouped(table->options) && table->rows.count > 1)
        qsort(table->rows.items, table->rows.count, sizeof *table->rows.items, compare_rows);
    if (!table->options->sort)
        return QTY_OK;
    table->is_unsorted = table->rows.count > 0;
    return qty_sort_by_weight(table->rows.items, table->rows.count, sizeof *table->rows.items,
                              weigh_row, table);
}

qty_status qty_fill_pods_report(pods_report *table)
{
    report r = {0};

    if (table->options->explains && (is_grouped(table->options) || table->baseline))
        return QTY_ERROR_ARGUMENT;
    succeeds(&r, qty_total_new(&table->measured));
    succeeds(&r, qty_total_new(&table->live));
    succeeds(&r, qty_total_new(&table->nothing));
    succeeds(&r, qty_total_new(&table->all.now));
    succeeds(&r, qty_list_new(&table->added_requests));
    succeeds(&r, qty_list_new(&table->added_limits));
    add_inventory(&r, table, false);
    if (table->baseline) {
        add_inventory(&r, table, true);
        drop_unchanged(table);
    } else if (r.status == QTY_OK && table->options->by != BY_NODE &&
               succeeds(&r, qty_total_new(&table->peak))) {
        succeeds(&r, qty_inventory_totals(table->all.now, table->peak, table->inventory));
    }
    return r.status == QTY_OK ? sort_rows(table) : r.status;
}

void qty_release_pods_report(pods_report *table)
{
    for (size_t i = 0; i < table->rows.count; i++)
        release_row(&table->rows.items[i]);
    free(table->rows.items);
    release_row(&table->all);
    qty_symbols_release(&table->keys);
    qty_total_free(table->peak);
    qty_total_free(table->measured);
    qty_total_free(table->live);
    qty_total_free(table->nothing);
    qty_list_free(table->added_requests);
    qty_list_free(table->added_limits);
}
