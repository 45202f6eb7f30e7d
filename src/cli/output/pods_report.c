#include "output/pods_report.h"

#include <string.h>

const struct elastic_resource elastic_resources[] = {
    {"cpu", QTY_TOTAL_UNBOUNDED_CPU},
    {"memory", QTY_TOTAL_UNBOUNDED_MEMORY},
    {"ephemeral-storage", QTY_TOTAL_UNBOUNDED_EPHEMERAL_STORAGE},
    {NULL, 0},
};

bool is_unbounded(const amounts *subject, const char *resource)
{
    for (const struct elastic_resource *each = elastic_resources; each->name; each++)
        if (subject->marks & each->mark && strcmp(each->name, resource) == 0)
            return true;
    return false;
}

static void put_field(buffer *key, const qty_workload *workload, qty_workload_field field)
{
    size_t length = 0;
    const char *text = qty_workload_text(workload, field, &length);

    put_bytes(key, text ? text : "", length);
}

/** What the workloads of one row have in common. */
static symbol *key_of(pods_report *report, const qty_workload *workload)
{
    static const qty_workload_field identity[] = {QTY_WORKLOAD_KIND, QTY_WORKLOAD_GROUP,
                                                  QTY_WORKLOAD_NAMESPACE, QTY_WORKLOAD_NAME,
                                                  QTY_WORKLOAD_GENERATE_NAME};
    buffer key = {0};

    if (report->by == BY_WORKLOAD) {
        for (size_t i = 0; i < COUNT_OF(identity); i++) {
            put_field(&key, workload, identity[i]);
            APPEND(key, '\0');
        }
    } else if (report->by == BY_LABEL) {
        const char *value = qty_workload_label(workload, report->by_name, strlen(report->by_name));

        put(&key, value ? value : "");
    } else {
        put_field(&key, workload,
                  report->by == BY_NODE ? QTY_WORKLOAD_NODE_NAME : QTY_WORKLOAD_NAMESPACE);
    }

    symbol *found = intern(&report->keys, key.items, key.count);

    free(key.items);
    return found;
}

static void add_to_row(row *sum, const qty_workload *workload, int64_t pods, bool is_baseline)
{
    qty_total **total = is_baseline ? &sum->before : &sum->now;

    if (!*total)
        *total = new_total();
    must(qty_total_add(*total, workload, pods));
}

static void add_pods(pods_report *report, const qty_workload *workload, int64_t pods,
                     bool is_baseline)
{
    symbol *key = key_of(report, workload);

    /* A key's `holders` is one more than the index of its row. */
    if (!key->holders) {
        key->holders = (uint32_t)report->rows.count + 1;
        APPEND(report->rows,
               (row){.workload = workload, .group = report->by == BY_WORKLOAD ? NULL : key});
    }
    add_to_row(&report->rows.items[key->holders - 1], workload, pods, is_baseline);
    add_to_row(&report->all, workload, pods, is_baseline);
}

/** By node, a workload's live pods count as they are, and its template stands for the rest. */
static void add_inventory(pods_report *report, const qty_inventory *inventory, bool is_baseline)
{
    const qty_workload *workload;

    for (size_t i = 0; (workload = qty_inventory_workload(inventory, i)); i++) {
        int64_t rest = qty_workload_replicas(workload);

        for (const qty_workload *pod = NULL;
             report->by == BY_NODE && (pod = qty_workload_next_pod(workload, pod)); rest--)
            add_pods(report, pod, 1, is_baseline);
        if (rest > 0 || report->by == BY_WORKLOAD)
            add_pods(report, workload, rest, is_baseline);
    }
}

static void free_row(row *subject)
{
    qty_total_free(subject->now);
    qty_total_free(subject->before);
    qty_clear(&subject->weight);
}

static bool is_same(const qty_total *a, const qty_total *b)
{
    return a && b && qty_total_pods(a) == qty_total_pods(b) &&
           qty_total_marks(a) == qty_total_marks(b) &&
           qty_list_equal(qty_total_requests(a), qty_total_requests(b)) &&
           qty_list_equal(qty_total_limits(a), qty_total_limits(b));
}

static void drop_unchanged(pods_report *report)
{
    row *rows = report->rows.items;
    size_t kept = 0;

    for (size_t i = 0; i < report->rows.count; i++) {
        if (is_same(rows[i].now, rows[i].before))
            free_row(&rows[i]);
        else
            rows[kept++] = rows[i];
    }
    report->rows.count = kept;
}

/** The group without a name comes last. */
static int compare_groups(const void *a, const void *b)
{
    const symbol *first = ((const row *)a)->group, *second = ((const row *)b)->group;

    if (!first->length || !second->length)
        return !first->length - !second->length;
    return strcmp(first->text, second->text);
}

void report_fill(pods_report *report)
{
    const qty_workload *workload;

    report->one_pod = new_total();
    report->nothing = new_total();
    report->all.now = new_total();
    report->added_requests = new_list();
    report->added_limits = new_list();
    if (report->by == BY_WORKLOAD && !report->baseline)
        for (size_t i = 0; (workload = qty_inventory_workload(report->inventory, i)); i++)
            APPEND(report->rows, (row){.workload = workload});
    else
        add_inventory(report, report->inventory, false);
    if (report->baseline) {
        add_inventory(report, report->baseline, true);
        drop_unchanged(report);
    } else if (report->by != BY_NODE) {
        report->peak = new_total();
        must(qty_inventory_totals(report->all.now, report->peak, report->inventory));
    }
    if (report->by != BY_WORKLOAD)
        SORT(report->rows, compare_groups);
}

amounts amounts_of(const pods_report *report, const qty_total *total)
{
    total = total ? total : report->nothing;
    return (amounts){qty_total_pods(total), qty_total_requests(total), qty_total_limits(total),
                     qty_total_marks(total), false};
}

static amounts measure(pods_report *report, const qty_workload *workload, int64_t pods)
{
    qty_total_clear(report->one_pod);
    must(qty_total_add(report->one_pod, workload, pods));
    return amounts_of(report, report->one_pod);
}

amounts row_amounts(pods_report *report, const row *subject)
{
    amounts now = amounts_of(report, subject->now);

    if (report->baseline) {
        const amounts before = amounts_of(report, subject->before);

        must(qty_list_sub(report->added_requests, now.requests, before.requests));
        must(qty_list_sub(report->added_limits, now.limits, before.limits));
        return (amounts){now.pods - before.pods, report->added_requests, report->added_limits,
                         now.marks | before.marks, true};
    }
    if (!subject->now) {
        now = measure(report, subject->workload, 1);
        now.pods = qty_workload_replicas(subject->workload);
    }
    return now;
}

const char *remark_on(const pods_report *report, const row *subject)
{
    if (report->baseline)
        return !subject->before ? "added" : !subject->now ? "removed" : "changed";
    return subject->group ? "" : qty_qos_text(qty_workload_qos(subject->workload));
}

static int compare_weights(const void *a, const void *b)
{
    const row *first = a, *second = b;
    const int order = qty_cmp(&second->weight, &first->weight);

    return order ? order : (first->order > second->order) - (first->order < second->order);
}

bool report_sort(pods_report *report, const char *resource)
{
    bool is_requested = false;

    for (size_t i = 0; i < report->rows.count; i++) {
        row *each = &report->rows.items[i];
        const amounts whole =
            each->now || each->before
                ? row_amounts(report, each)
                : measure(report, each->workload, qty_workload_replicas(each->workload));
        const qty_quantity *request = amount_named(whole.requests, resource);

        each->order = i;
        if (request)
            must(qty_copy(&each->weight, request));
        is_requested |= request != NULL;
    }
    SORT(report->rows, compare_weights);
    return is_requested;
}

void report_free(pods_report *report)
{
    for (size_t i = 0; i < report->rows.count; i++)
        free_row(&report->rows.items[i]);
    free(report->rows.items);
    free_row(&report->all);
    qty_symbols_release(&report->keys);
    qty_total_free(report->peak);
    qty_total_free(report->one_pod);
    qty_total_free(report->nothing);
    qty_list_free(report->added_requests);
    qty_list_free(report->added_limits);
}
