#include "inventory/claim_index.h"

typedef struct ordinal {
    int64_t number;
    const struct ordinal *next;
} ordinal;

void qty_index_claim(report *r, claim_index *index, const object *subject)
{
    const char *name = symbol_text(subject->name), *dash = strrchr(name, '-');
    qty_int_or_percent number;

    if (!dash ||
        qty_percent_parse(&number, dash + 1, strlen(dash + 1), QTY_PERCENT_ALLOW_INTEGER) != QTY_OK)
        return;

    symbol *slot = qty_intern(r, &index->stems, name, (size_t)(dash - name));
    ordinal *added = qty_arena_allocate(&index->ordinals, sizeof *added);

    if (has_memory(r, added) && slot) {
        *added = (ordinal){number.value, slot->value};
        slot->value = added;
    }
}

int64_t qty_missing_claims(const claim_index *index, const qty_workload *row,
                           const claim_template *wanted, int64_t first, int64_t end)
{
    int64_t missing = end - first;

    if (missing > 0 && !wanted->is_ephemeral) {
        const phrase stem =
            qty_phrase("%s-%s", symbol_text(wanted->name), symbol_text(id_of(row)->name));
        const symbol *slot = qty_find_symbol(&index->stems, stem.text, strlen(stem.text));

        for (const ordinal *each = slot ? slot->value : NULL; each; each = each->next) {
            const int64_t pod = each->number - row->record->spec->first_ordinal;

            missing -= pod >= first && pod < end;
        }
    }
    return missing > 0 ? missing : 0;
}
