/* Text for people. */
#include "output/format.h"
#include "output/nodes_report.h"
#include "output/pods_report.h"
#include "support/table.h"

#include <inttypes.h>
#include <string.h>

static void print_value(const buffer *text)
{
    printf("%.*s\n", (int)text->count, text->items);
}

static void add_value(buffer *pending, const buffer *text)
{
    put_bytes(pending, text->items, text->count);
    put(pending, "\n");
    emit(pending);
}

static void put_side(buffer *out, const qty_quantity *amount)
{
    if (amount)
        put_amount(out, amount);
    else
        put(out, "absent");
}

static void print_differences(const difference *items, size_t count)
{
    buffer out = {0};

    for (size_t i = 0; i < count; i++) {
        put_printable(&out, items[i].name, items[i].name_length);
        put(&out, ": ");
        put_side(&out, items[i].from);
        put(&out, " -> ");
        put_side(&out, items[i].to);
        if (items[i].from && items[i].to) {
            put(&out, qty_sign(items[i].change) > 0 ? " (+" : " (");
            put_amount(&out, items[i].change);
            put(&out, ")");
        }
        put(&out, "\n");
    }
    emit_and_free(&out);
}

static void print_budget(const qty_budget *status)
{
    printf("desired healthy: %" PRId64 "\ndisruptions allowed: %" PRId64 "\n",
           status->desired_healthy, status->disruptions_allowed);
    if (status->blocks_drain)
        puts("This budget blocks every drain, even with all pods healthy.");
    if (status->allows_outage)
        puts("This budget allows a full outage.");
}

/* The rounding is that of `kubectl top`, so that the two can be compared. */
static void add_usage_cell(table *grid, const qty_list *usage, const char *name, const char *unit,
                           qty_rounding rounding)
{
    const qty_quantity *amount = qty_list_get(usage, name, strlen(name));
    char text[QTY_TEXT_SIZE] = "-";

    /* An amount past the reach of binary units is shown as it is. */
    if (amount && qty_to_unit_string(amount, unit, strlen(unit), 0, rounding, text, sizeof text,
                                     NULL) != QTY_OK)
        must(qty_to_string(amount, text, sizeof text, NULL));
    add_cell(grid, text);
}

static void add_usage_row(table *grid, const symbol *first, const symbol *second,
                          const qty_list *usage)
{
    put_printable(&grid->cells, first ? first->text : "", first ? first->length : 0);
    end_cell(grid);
    put_printable(&grid->cells, second ? second->text : "", second ? second->length : 0);
    end_cell(grid);
    add_usage_cell(grid, usage, "cpu", "m", QTY_ROUND_UP);
    add_usage_cell(grid, usage, "memory", "Mi", QTY_ROUND_DOWN);
}

static void print_usage(const usage_report *report)
{
    table grid = {.alignment = "<<>>"};

    add_cell(&grid, report->is_of_pods ? "NAMESPACE" : "");
    add_cell(&grid, "NAME");
    add_cell(&grid, "CPU");
    add_cell(&grid, "MEMORY");
    for (size_t i = 0; i < report->items.count; i++) {
        const usage_row *item = &report->items.items[i];

        add_usage_row(&grid, item->home, item->name, item->usage);
    }
    add_blank_row(&grid);
    for (size_t i = 0; i < STATISTIC_COUNT; i++) {
        const usage_row *each = &report->statistics[i];

        add_usage_row(&grid, report->is_of_pods ? each->name : NULL,
                      report->is_of_pods ? NULL : each->name, each->usage);
    }
    print_table(&grid);
}

static void print_findings(const notes *all)
{
    buffer out = {0};

    complain_of_notes(all, NOTE_WARNING);
    for (size_t i = 0; i < all->list.count; i++) {
        const note *each = &all->list.items[i];

        if (each->level != NOTE_FINDING)
            continue;
        put_printable(&out, each->where.file->name, strlen(each->where.file->name));
        put(&out, position_phrase(each->where.at).text);
        put(&out, ": ");
        put_printable(&out, each->message, strlen(each->message));
        put(&out, " [");
        put(&out, each->code);
        put(&out, "]\n");
        emit(&out);
    }
    free(out.items);
}

const output_format text_format = {
    .name = "text",
    .print_value = print_value,
    .add_value = add_value,
    .end_values = emit,
    .print_differences = print_differences,
    .print_budget = print_budget,
    .print_usage = print_usage,
    .print_findings = print_findings,
    .print_pods = print_pods_text,
    .print_nodes = print_nodes_text,
};
