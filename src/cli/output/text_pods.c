/* The table of `quantity pods`. */
#include "output/format.h"
#include "output/readable.h"
#include "output/table.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static const char *amount_cell(const char *name, const qty_quantity *amount, bool is_change)
{
    if (!amount)
        return "-";
    return is_change && qty_sign(amount) > 0 ? phrase("+%s", readable(name, amount))
                                             : readable(name, amount);
}

/** Against a baseline, a limit that has become a bound, or ceased to be one, has no difference. */
static const char *limit_cell(const pods_report *report, const pods_row *subject,
                              const pod_amounts *shown, const char *name)
{
    const pod_amounts now = qty_amounts_of(report, subject->now);
    const pod_amounts before = qty_amounts_of(report, subject->before);

    if (!qty_is_unbounded(shown->marks, name))
        return amount_cell(name, amount_named(shown->limits, name), shown->is_change);
    if (!shown->is_change || !now.pods || !before.pods ||
        qty_is_unbounded(now.marks, name) == qty_is_unbounded(before.marks, name))
        return "unbounded";
    if (qty_is_unbounded(now.marks, name))
        return "now unbounded";
    return phrase("now %s", amount_cell(name, amount_named(now.limits, name), false));
}

/** Puts `name=request/limit` for each resource without a column, and one amount where they agree.
    Whatever has a limit has a request too. */
static void put_last_cell(buffer *rows, const pod_amounts *shown)
{
    const char *space = "";

    FOR_EACH_ENTRY (each, shown->requests) {
        const qty_quantity *limit = qty_list_get(shown->limits, each.name, each.length);

        if (text_is(each.name, each.length, "cpu") || text_is(each.name, each.length, "memory"))
            continue;
        put(rows, phrase("%s%s=%s", space, printable(each.name, each.length),
                         amount_cell(each.name, each.amount, shown->is_change)));
        if (qty_is_unbounded(shown->marks, each.name))
            put(rows, "/unbounded");
        else if (limit && qty_cmp(each.amount, limit) != 0)
            put(rows, phrase("/%s", amount_cell(each.name, limit, shown->is_change)));
        space = " ";
    }
    if (shown->marks & QTY_TOTAL_LOWER_BOUND)
        put(rows, phrase("%s(lower bound)", space));
}

/** Puts the rest of a row, after its two names. */
static void put_amounts(buffer *rows, const pods_report *report, const pods_row *subject,
                        pod_amounts shown, const char *remark)
{
    put(rows, phrase("\t%s%" PRId64 "\t%s\t%s\t%s\t%s\t%s\t",
                     shown.is_change && shown.pods > 0 ? "+" : "", shown.pods, remark,
                     amount_cell("cpu", amount_named(shown.requests, "cpu"), shown.is_change),
                     limit_cell(report, subject, &shown, "cpu"),
                     amount_cell("memory", amount_named(shown.requests, "memory"), shown.is_change),
                     limit_cell(report, subject, &shown, "memory")));
    put_last_cell(rows, &shown);
    put(rows, "\n");
}

static void put_headings(buffer *rows, const pods_report *report)
{
    const bool has_groups = is_grouped(report->options);

    put(rows, phrase("%s\t%s\tPODS\t%s\tCPU REQ\tCPU LIMIT\tMEM REQ\tMEM LIMIT\n",
                     has_groups ? "" : "NAMESPACE",
                     has_groups ? label_heading(report->options->by_name) : "WORKLOAD",
                     report->baseline ? "CHANGE"
                     : has_groups     ? ""
                                      : "QOS"));
}

static void put_row(buffer *rows, pods_report *report, const pods_row *subject)
{
    if (subject->group)
        put(rows, phrase("\t%s", group_name(subject->group)));
    else
        put(rows, phrase("%s\t%s", workload_field(subject->workload, QTY_WORKLOAD_NAMESPACE),
                         workload_name(subject->workload)));
    put_amounts(rows, report, subject, row_amounts(report, subject),
                qty_remark_on(report, subject));

    const qty_total *live;

    must(qty_live_total(&live, report, subject));
    if (live) {
        put(rows, "\t  all its pods, as they run");
        put_amounts(rows, report, subject, qty_amounts_of(report, live), "");
    }
}

static void put_total(buffer *rows, const pods_report *report, const char *label, pod_amounts shown)
{
    put(rows, phrase("\t%s", label));
    put_amounts(rows, report, &report->all, shown, "");
}

static void print_uncounted(const char *subject, const qty_inventory *inventory)
{
    const size_t count = inventory ? qty_inventory_uncounted(inventory) : 0;

    if (count > 0)
        printf("%s leaves out %zu %s amounts or containers; see the warnings.\n", subject, count,
               count == 1 ? "object that holds" : "objects that hold");
}

void print_pods_text(pods_report *report)
{
    buffer rows = {0};

    put_headings(&rows, report);
    for (size_t i = 0; i < report->rows.count; i++)
        put_row(&rows, report, &report->rows.items[i]);
    put(&rows, "\n");
    if (report->baseline)
        put_total(&rows, report, "baseline", qty_amounts_of(report, report->all.before));
    put_total(&rows, report, "total of all pods", qty_amounts_of(report, report->all.now));
    if (report->baseline)
        put_total(&rows, report, "change", row_amounts(report, &report->all));
    if (report->peak)
        put_total(&rows, report, "peak in a rollout", qty_amounts_of(report, report->peak));
    print_table(&rows, "<<><>>>><");
    print_uncounted("The baseline", report->baseline);
    print_uncounted("The total", report->inventory);
    for (size_t i = 0; report->options->explains && i < report->rows.count; i++)
        print_explanations_text(report->rows.items[i].workload,
                                row_amounts(report, &report->rows.items[i]));
}
