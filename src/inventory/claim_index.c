#include "inventory/claim_index.h"

typedef struct ordinal {
    int64_t number;
    const struct ordinal *next;
} ordinal;

static symbol *slot_for(report *r, claim_index *index, const namespace_record *home, slice stem)
{
    return qty_slot(r, &index->stems, home, qty_intern(r, &index->stems, stem.text, stem.length),
                    NULL);
}

void qty_index_claim(report *r, claim_index *index, const object *subject)
{
    const char *name = symbol_text(subject->name), *dash = strrchr(name, '-');
    qty_int_or_percent number;

    if (!dash ||
        qty_percent_parse(&number, dash + 1, strlen(dash + 1), QTY_PERCENT_ALLOW_INTEGER) != QTY_OK)
        return;

    symbol *slot = slot_for(r, index, subject->home, (slice){name, (size_t)(dash - name)});
    ordinal *added = qty_arena_allocate(&index->ordinals, sizeof *added);

    if (has_memory(r, added) && slot) {
        *added = (ordinal){number.value, slot->value};
        slot->value = added;
    }
}

int64_t qty_missing_claims(report *r, claim_index *index, const qty_workload *row,
                           const kept_claim *wanted, int64_t first, int64_t end)
{
    int64_t missing = end - first;

    if (missing > 0 && !wanted->is_ephemeral) {
        const phrase stem =
            qty_phrase("%s-%s", symbol_text(wanted->name), symbol_text(row->id.name));
        const symbol *slot =
            slot_for(r, index, row->id.home, (slice){stem.text, strlen(stem.text)});

        for (const ordinal *each = slot ? slot->value : NULL; each; each = each->next) {
            const int64_t pod = each->number - row->first_ordinal;

            missing -= pod >= first && pod < end;
        }
    }
    return missing > 0 ? missing : 0;
}
