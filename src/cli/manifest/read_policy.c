/* The objects that rule over pods: defaults, overhead, quotas and disruption budgets. */
#include "manifest/amounts.h"
#include "manifest/objects.h"

#include <string.h>

static qty_list *to_new_list(pairs amounts)
{
    return amounts.packed ? pairs_to_list(new_list(), amounts) : NULL;
}

void read_limit_range(reader *in, const object *source)
{
    const node *items = records_field(in, source->spec, "limits");
    namespace_contents *home = source->id.home;

    for (size_t i = 0; i < items->length; i++) {
        const node *item = &items->children[i];
        const pairs min = amounts_field(in, item, "min", AMOUNTS_WRITTEN);
        const pairs max = amounts_field(in, item, "max", AMOUNTS_WRITTEN);
        const pairs limits = amounts_field(in, item, "default", AMOUNTS_WRITTEN);
        const pairs requests = amounts_field(in, item, "defaultRequest", AMOUNTS_WRITTEN);

        amounts_field(in, item, "maxLimitRequestRatio", AMOUNTS_REPORTED);
        if (field_is(in, item, "type", "Container"))
            APPEND(home->limit_ranges,
                   (limit_range){source->id, home->limit_ranges.count, to_new_list(min),
                                 to_new_list(max), to_new_list(limits), to_new_list(requests)});
    }
}

void read_runtime_class(reader *in, const object *source)
{
    const node *overhead = mapping_field(in, source->whole, "overhead");
    const pairs fixed = amounts_field(in, overhead, "podFixed", AMOUNTS_WRITTEN);

    *inventory_slot(in->all, SLOT_OVERHEAD, KIND_RUNTIME_CLASS, NULL, source->id.name) =
        arena_copy(&in->all->storage, &fixed, sizeof fixed);
}

static const char **new_values(reader *in, size_t count)
{
    return arena_allocate(&in->all->storage, count * sizeof(char *));
}

/** Reads one of `matchExpressions`, whose key is in the field `key_field`. */
static requirement read_expression(reader *in, const node *source, const char *key_field)
{
    static const char *const operators[] = {[MATCH_IN] = "In",
                                            [MATCH_NOT_IN] = "NotIn",
                                            [MATCH_EXISTS] = "Exists",
                                            [MATCH_DOES_NOT_EXIST] = "DoesNotExist"};
    const node *values = texts_field(in, source, "values");
    const symbol *key = symbol_field(in, source, key_field);
    requirement found = {.key = key ? key->text : NULL,
                         .values = new_values(in, values->length),
                         .value_count = values->length};

    for (size_t i = 0; i < values->length; i++)
        found.values[i] = keep_text(in, &values->children[i])->text;
    for (; found.match <= MATCH_DOES_NOT_EXIST; found.match++)
        if (found.key && field_is(in, source, "operator", operators[found.match]))
            return found;
    NOTE_AT(in, NOTE_ERROR, source,
            "an expression needs a %s, and the operator In, NotIn, Exists or DoesNotExist",
            key_field);
    return (requirement){0};
}

/** Reads `matchExpressions` into a selector with room for `extra` requirements after them. */
static requirement *read_expressions(reader *in, selector *out, const node *source,
                                     const char *key_field, size_t extra)
{
    const node *expressions = records_field(in, source, "matchExpressions");
    const size_t count = expressions->length + extra;
    requirement *items = arena_allocate(&in->all->storage, count * sizeof *items);

    for (size_t i = 0; i < expressions->length; i++)
        items[i] = read_expression(in, &expressions->children[i], key_field);
    *out = (selector){items, count};
    return items + expressions->length;
}

static selector read_label_selector(reader *in, const node *source)
{
    const pairs labels = labels_field(in, source, "matchLabels");
    size_t count = 0;
    selector found;

    for (pair label = {0}; next_pair(labels, &label);)
        count++;

    requirement *exact = read_expressions(in, &found, source, "key", count);

    for (pair label = {0}; next_pair(labels, &label); exact++) {
        *exact = (requirement){label.key, MATCH_IN, new_values(in, 1), 1};
        exact->values[0] = label.value;
    }
    return found;
}

static selector read_scopes(reader *in, const node *spec)
{
    const node *scopes = texts_field(in, spec, "scopes");
    selector found;
    requirement *plain = read_expressions(in, &found, mapping_field(in, spec, "scopeSelector"),
                                          "scopeName", scopes->length);

    for (size_t i = 0; i < scopes->length; i++)
        plain[i] = (requirement){keep_text(in, &scopes->children[i])->text, MATCH_EXISTS, NULL, 0};
    return found;
}

void read_quota(reader *in, const object *source)
{
    const node *hard = mapping_field(in, source->spec, "hard");
    quota found = {.id = source->id, .scopes = read_scopes(in, source->spec)};

    if (!hard)
        return;
    distinct_entries(in, hard);

    ceiling *ceilings = arena_allocate(&in->all->storage, in->entries.count * sizeof *ceilings);

    for (size_t i = 0; i < in->entries.count; i++) {
        const node *written = &in->entries.items[i];
        amount_text amount;

        if (read_named_amount(in, &amount, written, AMOUNTS_WRITTEN))
            ceilings[found.ceiling_count++] =
                (ceiling){inventory_keep(in->all, written->key, written->key_length),
                          inventory_keep(in->all, amount.text, strlen(amount.text)), written->at};
    }
    found.ceilings = ceilings;
    APPEND(in->all->quotas, found);
}

/* No selector selects nothing. An empty one selects every pod, but in policy/v1beta1 none. */
void read_budget(reader *in, const object *source)
{
    const node *pods = mapping_field(in, source->spec, "selector");
    const bool is_beta = source->api_version && ends_with(source->api_version, "/v1beta1");
    disruption_budget found = {.id = source->id, .pods = read_label_selector(in, pods)};
    const node *minimum = percent_field(in, source->spec, "minAvailable", 100, &found.value);
    const node *maximum = percent_field(in, source->spec, "maxUnavailable", 100, &found.value);

    if (minimum && maximum) {
        NOTE_AT(in, NOTE_ERROR, maximum, "minAvailable and maxUnavailable cannot both be set");
    } else if ((minimum || maximum) && pods && (found.pods.count > 0 || !is_beta)) {
        found.field = minimum ? QTY_BUDGET_MIN_AVAILABLE : QTY_BUDGET_MAX_UNAVAILABLE;
        found.value_at = minimum ? minimum->at : maximum->at;
        APPEND(in->all->budgets, found);
    }
}
