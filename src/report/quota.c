#include "report/quota.h"

#include <stdlib.h>

#include "inventory/settled.h"
#include "node/shares.h"

static void add_row(report *r, quota_report *sheet, const quota_account *subject)
{
    const object *id = subject->source->record;
    const quota_row empty = {symbol_text(id->namespace_name), symbol_text(id->name), {0}};
    const qty_list *const figures[] = {&subject->rules->hard, subject->used, &subject->needed,
                                       &subject->peak, &subject->most};

    if (!has_memory(r, APPEND_ALL(sheet->rows, &empty, 1)))
        return;

    qty_list **lists = sheet->rows.items[sheet->rows.count - 1].lists;

    for (quota_figure which = 0; which < FIGURES; which++)
        succeeds(r, which <= FIGURE_MOST ? qty_list_clone(&lists[which], figures[which])
                                         : qty_list_new(&lists[which]));
    if (r->status != QTY_OK)
        return;
    succeeds(r, qty_list_sub(lists[FIGURE_LEFT], lists[FIGURE_HARD], lists[FIGURE_NEEDED]));
    succeeds(r, qty_shares(lists[FIGURE_PERCENT], lists[FIGURE_NEEDED], lists[FIGURE_HARD]));
}

qty_status qty_fill_quota_report(quota_report *sheet, qty_findings *findings)
{
    settlements homes = {0};
    report r = {.findings = findings};

    qty_list_settlements(&r, &homes, sheet->inventory);
    for (size_t i = 0; r.status == QTY_OK && i < homes.count; i++) {
        const settlement *state = homes.items[i];

        for (size_t j = 0; j < state->quotas.count; j++)
            add_row(&r, sheet, &state->quotas.items[j]);
        if (sheet->options->suggests)
            succeeds(&r, qty_suggest_quota(sheet, state, findings));
        else
            qty_check_quotas(&r, state, NULL);
    }
    free(homes.items);
    return r.status;
}

void qty_release_quota_report(quota_report *sheet)
{
    for (size_t i = 0; i < sheet->rows.count; i++)
        for (quota_figure which = 0; which < FIGURES; which++)
            qty_list_free(sheet->rows.items[i].lists[which]);
    for (size_t i = 0; i < sheet->suggestions.count; i++)
        qty_list_free(sheet->suggestions.items[i].hard);
    free(sheet->rows.items);
    free(sheet->suggestions.items);
}
