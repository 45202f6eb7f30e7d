#include "inventory/history.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <quantity/placement.h>

enum { MOST_LINES = 4096, LONGEST_LINE = 1024 };

typedef struct {
    char *items[MOST_LINES];
    size_t count, bytes;
} lines;

typedef struct {
    char text[256];
} list_words;

static void must(bool holds)
{
    if (!holds)
        abort();
}

__attribute__((format(printf, 2, 3))) static void say(lines *out, const char *format, ...)
{
    char line[LONGEST_LINE];
    va_list arguments;

    va_start(arguments, format);
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): a false alarm in a file built twice
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);

    const size_t size = strlen(line) + 1;

    must(out->count < MOST_LINES && (out->items[out->count] = malloc(size)));
    memcpy(out->items[out->count++], line, size);
    out->bytes += size;
}

/** By value: a sum takes the format of its first part. */
static list_words words_of(const qty_list *list)
{
    list_words words = {""};
    const qty_quantity *amount;
    const char *name;
    size_t length;

    for (size_t i = 0; list && (amount = qty_list_at(list, i, &name, &length)); i++)
        snprintf(words.text + strlen(words.text), sizeof words.text - strlen(words.text),
                 "%.*s=%.17g ", (int)length, name, qty_to_double(amount));
    return words;
}

static void say_total(lines *out, const char *name, const qty_total *total)
{
    say(out, "%s: %lld %s/ %s%u", name, (long long)qty_total_pods(total),
        words_of(qty_total_requests(total)).text, words_of(qty_total_limits(total)).text,
        (unsigned)qty_total_marks(total));
}

static list_words name_of(const qty_workload *row)
{
    list_words words;

    snprintf(words.text, sizeof words.text, "%s %s %s",
             qty_workload_text(row, QTY_WORKLOAD_KIND, NULL),
             qty_workload_text(row, QTY_WORKLOAD_NAMESPACE, NULL),
             qty_workload_text(row, QTY_WORKLOAD_NAME, NULL));
    return words;
}

static void say_workloads(lines *out, const qty_inventory *inventory)
{
    qty_total *total = NULL, *peak = NULL;
    const qty_workload *row;

    must(qty_total_new(&total) == QTY_OK && qty_total_new(&peak) == QTY_OK);
    must(qty_inventory_totals(total, peak, inventory) == QTY_OK);
    say_total(out, "total", total);
    say_total(out, "peak", peak);
    say(out, "uncounted %zu", qty_inventory_uncounted(inventory));
    for (size_t i = 0; (row = qty_inventory_workload(inventory, i)); i++) {
        qty_total_clear(total);
        must(qty_total_add_workload(total, row) == QTY_OK);
        must(qty_workload_peak(row) >= qty_workload_replicas(row));
        say_total(out, name_of(row).text, total);
        say(out, "%s: %lld %d", name_of(row).text, (long long)qty_workload_peak(row),
            qty_workload_is_evictable(row));
    }
    qty_total_free(total);
    qty_total_free(peak);
}

static void say_accounts(lines *out, const qty_inventory *inventory)
{
    const char *name, *home;
    qty_budget status;
    qty_node *node = NULL;

    for (size_t i = 0; (name = qty_inventory_budget(inventory, i, &home, &status)); i++)
        say(out, "budget %s %s: %lld %lld", home, name, (long long)status.desired_healthy,
            (long long)status.disruptions_allowed);
    for (size_t i = 0; (name = qty_inventory_quota_name(inventory, i, &home)); i++)
        for (qty_quota_field which = 0; which <= QTY_QUOTA_MOST; which++)
            say(out, "quota %s %s %d: %s", home, name, (int)which,
                words_of(
                    qty_inventory_quota(inventory, home, strlen(home), name, strlen(name), which))
                    .text);
    for (size_t i = 0; (name = qty_inventory_node_name(inventory, i)); i++) {
        must(qty_inventory_node(&node, inventory, name, strlen(name)) == QTY_OK);
        say(out, "node %s: %s", name, words_of(qty_node_available(node)).text);
        qty_node_free(node);
    }
}

static void say_findings(lines *out, const qty_inventory *inventory)
{
    qty_findings *findings = NULL;
    qty_placement *placement = NULL;
    const qty_workload *row;

    must(qty_findings_new(&findings) == QTY_OK);
    must(qty_inventory_findings(inventory, findings) == QTY_OK);
    must(qty_inventory_check(inventory, findings) == QTY_OK);
    must(qty_placement_new(&placement, inventory, NULL, findings) == QTY_OK);
    for (size_t i = 0; (row = qty_placement_pending(placement, i, NULL)); i++)
        say(out, "placed %s: %lld", name_of(row).text,
            (long long)qty_placement_pending_count(placement, i, QTY_PENDING_PLACED));
    for (size_t i = 0; i < qty_findings_count(findings); i++) {
        const char *home, *name, *kind = qty_findings_object(findings, i, &home, &name, NULL);

        say(out, "%s %s %s: %s %s", kind ? kind : "", home ? home : "", name ? name : "",
            qty_findings_code(findings, i), qty_findings_message(findings, i));
    }
    qty_placement_free(placement);
    qty_findings_free(findings);
}

static int by_text(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

char *all_answers(const qty_inventory *inventory)
{
    lines out;

    out.count = out.bytes = 0;
    say_workloads(&out, inventory);
    say_accounts(&out, inventory);
    say_findings(&out, inventory);
    qsort(out.items, out.count, sizeof(char *), by_text);

    char *text = malloc(out.bytes + 1), *end = text;

    must(text);
    for (size_t i = 0; i < out.count; i++) {
        end += sprintf(end, "%s\n", out.items[i]);
        free(out.items[i]);
    }
    return text;
}
