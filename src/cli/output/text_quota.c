/* The table of `quantity quota`. */
#include "output/format.h"
#include "output/readable.h"
#include "output/table.h"

#include <stdio.h>

static const char *cell(const quota_row *row, quota_figure which, const char *key)
{
    const qty_quantity *amount = row->lists[which] ? amount_named(row->lists[which], key) : NULL;

    return amount ? readable(key, amount) : "-";
}

static bool exceeds(const quota_row *row, quota_figure which, list_entry hard)
{
    const qty_quantity *amount = amount_named(row->lists[which], hard.name);

    return amount && qty_cmp(amount, hard.amount) > 0;
}

static const char *remark(const quota_row *row, list_entry hard)
{
    return exceeds(row, FIGURE_NEEDED, hard) ? "exceeded"
           : exceeds(row, FIGURE_PEAK, hard) ? "exceeded in a rollout"
           : exceeds(row, FIGURE_MOST, hard) ? "exceeded when scaled up"
                                             : "";
}

static void put_quota(buffer *rows, const quota_row *row)
{
    put(rows, phrase("%s\t%s", printable(row->home, strlen(row->home)),
                     printable(row->name, strlen(row->name))));
    FOR_EACH_ENTRY (hard, row->lists[FIGURE_HARD]) {
        const qty_quantity *percent = amount_named(row->lists[FIGURE_PERCENT], hard.name);

        put(rows, phrase("%s\t%s", hard.index > 0 ? "\t" : "", printable(hard.name, hard.length)));
        for (quota_figure which = 0; which <= FIGURE_LEFT; which++) {
            put(rows, phrase("\t%s", cell(row, which, hard.name)));
            if (which == FIGURE_NEEDED)
                put(rows, phrase("\t%s", percentage(percent)));
        }
        put(rows, phrase("\t%s\t%s\n", bar(percent), remark(row, hard)));
    }
    put(rows, qty_list_count(row->lists[FIGURE_HARD]) > 0 ? "" : "\n");
}

void print_quota_text(const quota_report *report)
{
    buffer rows = {0};

    if (report->rows.count == 0) {
        puts("The input has no ResourceQuota; --suggest writes one for each namespace.");
        return;
    }
    put(&rows, "NAMESPACE\tQUOTA\tKEY\tHARD\tUSED\tNEEDED\t\tROLLOUT\tSCALED UP\tLEFT\n");
    for (size_t i = 0; i < report->rows.count; i++)
        put_quota(&rows, &report->rows.items[i]);
    print_table(&rows, "<<<>>>>>>><<");
}
