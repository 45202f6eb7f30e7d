/* quantity top. */
#include "inputs.h"
#include "manifest/cost.h"
#include "subcommands.h"
#include "support/table.h"

#include <quantity/metrics.h>

#include <math.h>
#include <string.h>

enum { CPU, MEMORY, RESOURCE_COUNT };

/* The rounding is that of `kubectl top`, so that the two can be compared. */
static const struct {
    const char *name, *unit;
    qty_rounding rounding;
} resources[RESOURCE_COUNT] = {{"cpu", "m", QTY_ROUND_UP}, {"memory", "Mi", QTY_ROUND_DOWN}};

static const struct {
    const char *label;
    const char *samples[RESOURCE_COUNT];
} statistics[] = {
    {"sum", {"/sum/cpu", "/sum/memory"}},
    {"median", {"/p50/cpu", "/p50/memory"}},
    {"p95", {"/p95/cpu", "/p95/memory"}},
    {"max", {"/max/cpu", "/max/memory"}},
};

enum { STATISTIC_COUNT = COUNT_OF(statistics) };

typedef struct {
    bool is_json, of_pods;
    table grid;
    buffer json;
} report;

static void add_usage_cells(table *grid, const qty_list *usage)
{
    for (size_t i = 0; i < RESOURCE_COUNT; i++) {
        const char *name = resources[i].name, *unit = resources[i].unit;
        const qty_quantity *amount = qty_list_get(usage, name, strlen(name));
        char text[QTY_TEXT_SIZE] = "-";

        /* An amount past the reach of binary units is shown as it is. */
        if (amount && qty_to_unit_string(amount, unit, strlen(unit), 0, resources[i].rounding, text,
                                         sizeof text, NULL) != QTY_OK)
            must(qty_to_string(amount, text, sizeof text, NULL));
        add_cell(grid, text);
    }
}

static void add_item(report *out, const identity *id, const qty_list *usage)
{
    if (out->is_json) {
        put_json_comma(&out->json);
        put(&out->json, "{\"namespace\":");
        put_json_name(&out->json, out->of_pods ? id->home->name : NULL);
        put(&out->json, ",\"name\":");
        put_json_name(&out->json, id->name);
        put(&out->json, ",\"usage\":");
        put_json_list(&out->json, usage);
        put(&out->json, "}");
        emit(&out->json);
        return;
    }
    if (out->of_pods)
        put_name(&out->grid.cells, id->home->name);
    end_cell(&out->grid);
    put_name(&out->grid.cells, id->name);
    end_cell(&out->grid);
    add_usage_cells(&out->grid, usage);
}

static void add_items(report *out, const inventory *all, qty_metrics *metrics)
{
    qty_list *usage = new_list(), *part = new_list();

    for (size_t i = 0; i < all->measurements.count; i++) {
        const measurement *item = &all->measurements.items[i];

        qty_list_clear(usage);
        for (size_t j = 0; j < item->part_count; j++)
            if (pairs_to_list(part, item->parts[j]))
                add_amounts(usage, part, 1);
        must(qty_metrics_add(metrics, usage));
        add_item(out, &item->id, usage);
    }
    qty_list_free(usage);
    qty_list_free(part);
}

static void add_statistic(report *out, const char *label, const qty_sample *samples)
{
    qty_list *amounts = new_list();

    for (size_t i = 0; i < RESOURCE_COUNT; i++)
        if (!isnan(samples[i].real))
            must(qty_list_set(amounts, resources[i].name, strlen(resources[i].name),
                              &samples[i].amount));
    if (out->is_json) {
        put_json_key(&out->json, label, strlen(label));
        put_json_list(&out->json, amounts);
    } else {
        add_cell(&out->grid, out->of_pods ? label : "");
        add_cell(&out->grid, out->of_pods ? "" : label);
        add_usage_cells(&out->grid, amounts);
    }
    qty_list_free(amounts);
}

static void add_statistics(report *out, const qty_metrics *metrics)
{
    qty_sample samples[STATISTIC_COUNT * RESOURCE_COUNT] = {0};

    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        samples[i].name = statistics[i / RESOURCE_COUNT].samples[i % RESOURCE_COUNT];
        samples[i].name_length = strlen(samples[i].name);
    }
    must(qty_metrics_read(metrics, samples, COUNT_OF(samples)));
    for (size_t i = 0; i < STATISTIC_COUNT; i++)
        add_statistic(out, statistics[i].label, &samples[i * RESOURCE_COUNT]);
    qty_samples_clear(samples, COUNT_OF(samples));
}

static void print_usage(const inventory *all, bool of_pods, bool as_json)
{
    report out = {.is_json = as_json, .of_pods = of_pods, .grid.alignment = "<<>>"};
    qty_metrics *metrics = NULL;

    must(qty_metrics_new(&metrics));
    if (as_json) {
        put(&out.json, "{\"items\":[");
        add_items(&out, all, metrics);
        put(&out.json, "]");
        add_statistics(&out, metrics);
        put(&out.json, "}\n");
        emit_and_free(&out.json);
    } else {
        add_cell(&out.grid, of_pods ? "NAMESPACE" : "");
        add_cell(&out.grid, "NAME");
        add_cell(&out.grid, "CPU");
        add_cell(&out.grid, "MEMORY");
        add_items(&out, all, metrics);
        add_blank_row(&out.grid);
        add_statistics(&out, metrics);
        print_table(&out.grid);
    }
    qty_metrics_free(metrics);
}

static int report_usage(const inventory *all, bool as_json)
{
    size_t pods = 0;

    for (size_t i = 0; i < all->measurements.count; i++)
        pods += all->measurements.items[i].id.kind == KIND_POD_METRICS;
    if (all->measurements.count == 0 && !all->has_metrics_list)
        return complain("the input holds no PodMetricsList or NodeMetricsList; get one with "
                        "'kubectl get --raw /apis/metrics.k8s.io/v1beta1/pods'");
    if (pods > 0 && pods < all->measurements.count)
        return complain("the input mixes pods and nodes, so a sum would count the pods twice");
    print_usage(all, pods > 0, as_json);
    return EXIT_YES;
}

int run_top(const arguments *given)
{
    inventory all = {0};

    read_inputs(&all, given);

    const int status = print_notes(&all) ? report_usage(&all, given->wants_json) : EXIT_TROUBLE;

    inventory_free(&all);
    return status;
}
