#include "inventory/claim_index.h"

#include "inventory/groups.h"

typedef struct ordinal {
    int64_t number;
    const struct ordinal *next;
} ordinal;

/** The last part of a name that has only digits, after its dash. NULL if there is none. */
static slice last_number(const char *name)
{
    slice found = {0};

    for (const char *dash = name; (dash = strchr(dash, '-')); dash++) {
        const size_t digits = strspn(dash + 1, "0123456789");

        if (digits > 0 && (dash[1 + digits] == '-' || !dash[1 + digits]))
            found = (slice){dash + 1, digits};
    }
    return found;
}

void qty_index_claim(report *r, claim_index *index, const object *subject)
{
    const char *name = symbol_text(subject->name);
    const slice digits = last_number(name);
    qty_int_or_percent number;

    if (!digits.text ||
        qty_percent_parse(&number, digits.text, digits.length, QTY_PERCENT_ALLOW_INTEGER) != QTY_OK)
        return;

    const phrase stem = qty_phrase("%s#%s", qty_excerpt(name, (size_t)(digits.text - name)).text,
                                   digits.text + digits.length);
    symbol *slot = qty_intern(r, &index->stems, stem.text, strlen(stem.text));
    ordinal *added = qty_arena_allocate(&index->ordinals, sizeof *added);

    if (has_memory(r, added) && slot) {
        *added = (ordinal){number.value, slot->value};
        slot->value = added;
    }
}

static const ordinal *ordinals_of(const claim_index *index, const char *stem)
{
    const symbol *slot = qty_find_symbol(&index->stems, stem, strlen(stem));

    return slot ? slot->value : NULL;
}

int64_t qty_claim_holders(const qty_workload *row, const claim_template *wanted)
{
    const pod_group *group = group_of(row);

    return group && group->is_suspended && !wanted->is_ephemeral ? qty_group_size(row)
                                                                 : row->replicas;
}

const claim_template *qty_former_claim(const qty_workload *row, const claim_template *wanted)
{
    const claim_template *each =
        row->live && wanted->description ? row->live->template->claims : NULL;

    while (each && (each->description != wanted->description || each->name != wanted->name))
        each = each->next;
    return each;
}

/** Those in the input, or of the live version. An operator does not number its pods from 0, so any
    of its claims will do. */
static int64_t claims_of_group(const claim_index *index, const qty_workload *row,
                               const claim_template *wanted)
{
    const qty_workload *live = is_live(row)                    ? row
                               : qty_former_claim(row, wanted) ? row->live
                                                               : NULL;
    const int64_t of_live = live ? qty_claim_holders(live, wanted) : 0;
    int64_t seen = 0;

    for (const ordinal *each = ordinals_of(index, symbol_text(wanted->stem)); each;
         each = each->next)
        seen++;
    return seen > of_live ? seen : of_live;
}

int64_t qty_missing_claims(const claim_index *index, const qty_workload *row,
                           const claim_template *wanted, int64_t first, int64_t end)
{
    int64_t missing = end - first;

    if (missing <= 0 || wanted->is_ephemeral)
        return excess(end, first);
    if (group_of(row))
        return excess(missing, excess(claims_of_group(index, row, wanted), first));

    const phrase stem =
        qty_phrase("%s-%s-#", symbol_text(wanted->name), symbol_text(id_of(row)->name));

    for (const ordinal *each = ordinals_of(index, stem.text); each; each = each->next) {
        const int64_t pod = each->number - row->record->spec->first_ordinal;

        missing -= pod >= first && pod < end;
    }
    return excess(missing, 0);
}
