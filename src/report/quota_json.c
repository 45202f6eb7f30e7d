/* The JSON of the report on quotas. */
#include "report/reports.h"

static void put_row(json_writer *out, const quota_row *row)
{
    /* In the order of quota_figure. */
    static const char *const keys[] = {"hard", "used", "needed", "peak", "most", "left"};

    qty_json_open(out, NULL, '{');
    qty_json_string(out, "namespace", row->home);
    qty_json_string(out, "name", row->name);
    for (quota_figure which = 0; which < FIGURE_PERCENT; which++)
        qty_json_list(out, keys[which], row->lists[which]);
    qty_json_percentages(out, "neededPercent", row->lists[FIGURE_PERCENT]);
    qty_json_close(out, '}');
}

static void put_suggestion(json_writer *out, const qty_reporter *options, const suggestion *made)
{
    qty_json_open(out, NULL, '{');
    qty_json_string(out, "namespace", made->home);
    qty_json_string(out, "name", made->name);
    qty_json_list(out, "hard", made->hard);
    qty_json_boolean(out, "replaces", made->replaces);
    qty_json_number(out, "otherQuotas", (int64_t)made->others);
    qty_json_boolean(out, "lowerBound", made->is_lower_bound);
    qty_json_open(out, "unstated", '{');
    for (size_t i = 0; i < DEMANDING_KEYS; i++) {
        if (!made->unstated[i])
            continue;
        qty_json_open(out, qty_demanding_key(i), '{');
        qty_json_identity(out, options, made->unstated[i]);
        qty_json_close(out, '}');
    }
    qty_json_close(out, '}');
    qty_json_close(out, '}');
}

void qty_json_quota(json_writer *out, const quota_report *sheet)
{
    qty_json_open(out, "quotas", '[');
    for (size_t i = 0; i < sheet->rows.count; i++)
        put_row(out, &sheet->rows.items[i]);
    qty_json_close(out, ']');
    if (!sheet->options->suggests)
        return;
    qty_json_open(out, "suggestions", '[');
    for (size_t i = 0; i < sheet->suggestions.count; i++)
        put_suggestion(out, sheet->options, &sheet->suggestions.items[i]);
    qty_json_close(out, ']');
}
