/* The report as a table for people. */
#include "support/table.h"

#include "inputs.h"
#include "manifest/slips.h"
#include "pods/report.h"

#include <string.h>

enum { BYTE_PLACES = 2, LARGEST_PLAIN = 1000000000 };

/* Only bytes are rounded. Cores and devices read best as 350m, 1.5 and 1024. */
void put_readable(buffer *out, const char *name, const qty_quantity *amount)
{
    char text[QTY_TEXT_SIZE];
    size_t length = 0;

    if (is_in_bytes(name))
        must(
            qty_to_human_string(amount, BYTE_PLACES, QTY_HUMAN_BINARY, text, sizeof text, &length));
    else if (qty_cmp_int64(amount, 1) >= 0 && qty_cmp_int64(amount, LARGEST_PLAIN) < 0)
        must(qty_to_unit_string(amount, NULL, 0, QTY_ALL_PLACES, QTY_ROUND_EXACT, text, sizeof text,
                                &length));
    else
        must(qty_to_string(amount, text, sizeof text, &length));
    put_bytes(out, text, length);
}

void put_workload_name(buffer *out, const identity *id)
{
    const bool is_generated = !id->name && id->generate_name;

    put(out, kind_name(id->kind));
    put(out, "/");
    put_name(out, is_generated ? id->generate_name : id->name);
    put(out, is_generated ? "*" : "");
}

static void add_amount_cell(table *grid, const qty_list *amounts, const char *name)
{
    const qty_quantity *amount = qty_list_get(amounts, name, strlen(name));

    if (amount)
        put_readable(&grid->cells, name, amount);
    else
        put(&grid->cells, "-");
    end_cell(grid);
}

/** Puts `name=request/limit` for each resource without a column, and one amount where they agree.
    Whatever has a limit has a request too. */
static void add_other_resources(table *grid, const footprint *amounts)
{
    buffer *out = &grid->cells;
    const qty_quantity *request;
    const char *name;
    size_t length;

    for (size_t i = 0; (request = qty_list_at(amounts->requests, i, &name, &length)); i++) {
        const qty_quantity *limit = qty_list_get(amounts->limits, name, length);

        if (text_is(name, length, "cpu") || text_is(name, length, "memory"))
            continue;
        put(out, out->count > grid->cell_start ? " " : "");
        put_printable(out, name, length);
        put(out, "=");
        put_readable(out, name, request);
        if (text_is(name, length, elastic_names[RESOURCE_EPHEMERAL_STORAGE]) &&
            amounts->is_unbounded[RESOURCE_EPHEMERAL_STORAGE]) {
            put(out, "/unbounded");
        } else if (limit && qty_cmp(request, limit) != 0) {
            put(out, "/");
            put_readable(out, name, limit);
        }
    }
    end_cell(grid);
}

static void add_amount_cells(table *grid, int64_t pods, const char *qos, const footprint *amounts)
{
    put_count(&grid->cells, (uint64_t)pods);
    end_cell(grid);
    add_cell(grid, qos);
    for (size_t resource = RESOURCE_CPU; resource <= RESOURCE_MEMORY; resource++) {
        add_amount_cell(grid, amounts->requests, elastic_names[resource]);
        if (amounts->is_unbounded[resource])
            add_cell(grid, "unbounded");
        else
            add_amount_cell(grid, amounts->limits, elastic_names[resource]);
    }
    add_other_resources(grid, amounts);
}

static void add_total_row(table *grid, const char *label, const footprint *total)
{
    end_cell(grid);
    add_cell(grid, label);
    add_amount_cells(grid, total->pods, "", total);
}

void print_pods_table(inventory *all)
{
    static const char *const headings[] = {"NAMESPACE", "WORKLOAD",  "PODS",    "QOS",
                                           "CPU REQ",   "CPU LIMIT", "MEM REQ", "MEM LIMIT"};
    table grid = {.alignment = "<<><>>>><"};
    survey state = start_survey(all);

    for (size_t i = 0; i < COUNT_OF(headings); i++)
        add_cell(&grid, headings[i]);
    end_cell(&grid);
    while (survey_next(&state)) {
        put_name(&grid.cells, state.current->id.home->name);
        end_cell(&grid);
        put_workload_name(&grid.cells, &state.current->id);
        end_cell(&grid);
        add_amount_cells(&grid, state.current->replicas, qty_qos_text(qty_pod_qos(state.cost.pod)),
                         &state.each);
    }
    add_blank_row(&grid);
    add_total_row(&grid, "total of all pods", &state.total);
    add_total_row(&grid, "peak in a rollout", &state.peak);
    print_table(&grid);
    survey_free(&state);
}
