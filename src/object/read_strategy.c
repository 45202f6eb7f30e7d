#include "object/strategy.h"

enum { WHOLE = 100 };

static const qty_int_or_percent quarter = {25, true}, one = {1, false}, none = {0, false};

/** Replaces the defaults in `out` with what a rolling update sets. */
static void read_bounds(strategy *out, const field *update, int32_t most_surge)
{
    const field lenient = leniently(update);
    const field more = qty_field(update, "maxSurge"), fewer = qty_field(&lenient, "maxUnavailable");

    qty_read_percent(&out->max_surge, &more, most_surge);
    qty_read_percent(&out->max_unavailable, &fewer, WHOLE);
    if (out->max_unavailable.value == 0 && out->max_surge.value == 0)
        qty_report_at(&fewer, INVALID_STRATEGY,
                      "maxUnavailable and maxSurge cannot both be 0: no pod could be replaced");
}

static void refuse_bounds(const field *update, const char *type)
{
    if (update->node)
        qty_report_at(update, INVALID_STRATEGY, "the strategy %s takes no rollingUpdate", type);
}

/** A type that is not nearly one of these may be that of a later release. */
static void check_type(const field *spec, const char *name)
{
    const field source = qty_member(spec, name);
    static const char *const types[] = {"RollingUpdate", "Recreate", "OnDelete", NULL};
    const slice text = qty_peek_text(&source, "type");
    const char *meant = qty_nearest_word(text.text, text.length, types);

    if (meant && !text_is(text.text, text.length, meant)) {
        const field type = qty_field(&source, "type");

        qty_report_at(&type, INVALID_STRATEGY, "there is no such strategy%s",
                      qty_suggestion_phrase(meant).text);
    }
}

static strategy of_deployment(const field *spec)
{
    const field source = qty_object_field(spec, "strategy"), lenient = leniently(spec);
    const field update = qty_object_field(&source, "rollingUpdate");
    strategy found = {.method = REPLACE_ROLLING, .max_surge = quarter, .max_unavailable = quarter};

    if (qty_field_is(&source, "type", "Recreate")) {
        found = (strategy){.method = REPLACE_AT_ONCE};
        refuse_bounds(&update, "Recreate");
    } else if (qty_field_is(&source, "type", "OnDelete")) {
        found = (strategy){.method = REPLACE_NONE};
    } else {
        read_bounds(&found, &update, INT32_MAX);
    }
    found.is_paused = qty_flag_field(&lenient, "paused", false);
    return found;
}

static strategy of_stateful_set(const field *spec)
{
    const field lenient = leniently(spec), source = qty_object_field(&lenient, "updateStrategy");
    const field update = qty_object_field(&source, "rollingUpdate");

    if (!qty_field_is(&source, "type", "OnDelete"))
        return (strategy){.method = REPLACE_IN_ORDER,
                          .partition = (int32_t)qty_count_field(&update, "partition", 0)};
    refuse_bounds(&update, "OnDelete");
    return (strategy){.method = REPLACE_NONE};
}

static strategy of_daemon_set(const field *spec)
{
    const field source = qty_object_field(spec, "updateStrategy");
    const field update = qty_object_field(&source, "rollingUpdate");
    strategy found = {.method = REPLACE_BY_NODE, .max_surge = none, .max_unavailable = one};

    if (qty_field_is(&source, "type", "OnDelete"))
        return (strategy){.method = REPLACE_NONE};
    read_bounds(&found, &update, WHOLE);
    if (found.max_surge.value > 0 && found.max_unavailable.value > 0)
        qty_report_at(&update, INVALID_STRATEGY,
                      "a DaemonSet with a maxSurge needs maxUnavailable: 0; its default is 1");
    return found;
}

static void note_jump(strategy *out, int64_t from, int64_t to)
{
    if (WHOLE - from + to > out->old_weight + out->new_weight) {
        out->old_weight = (uint8_t)(WHOLE - from);
        out->new_weight = (uint8_t)to;
    }
}

/** The old version shrinks only once its traffic has moved, and the last step moves all of it. */
static strategy of_dynamic_canary(const field *canary)
{
    const field steps = qty_array_field(canary, "steps");
    strategy found = {.method = REPLACE_BY_WEIGHT};
    int64_t weight = 0;

    for (field step = {0}; qty_next_object(&steps, &step);) {
        const int64_t stated = qty_count_field(&step, "setWeight", weight);
        const int64_t next = stated < WHOLE ? stated : WHOLE;

        note_jump(&found, weight, next);
        weight = next;
    }
    note_jump(&found, weight, WHOLE);
    return found;
}

/** Argo keeps the old pods until all the new ones run, unless replicas are what moves traffic. */
static strategy of_argo(const field *spec)
{
    const field source = qty_object_field(spec, "strategy");
    const field canary = qty_object_field(&source, "canary");
    const bool routes = qty_field(&canary, "trafficRouting").node != NULL;
    strategy found = {.method = REPLACE_ROLLING, .max_surge = quarter, .max_unavailable = quarter};

    if (routes && qty_flag_field(&canary, "dynamicStableScale", false))
        return of_dynamic_canary(&canary);
    if (routes || qty_field(&source, "blueGreen").node)
        return (strategy){.method = REPLACE_BY_WEIGHT, .old_weight = WHOLE, .new_weight = WHOLE};
    read_bounds(&found, &canary, INT32_MAX);
    return found;
}

strategy qty_read_strategy(const kind_rules *rules, const field *root)
{
    static strategy (*const readers[])(const field *) = {[UPDATE_AS_DEPLOYMENT] = of_deployment,
                                                         [UPDATE_AS_STATEFUL_SET] = of_stateful_set,
                                                         [UPDATE_AS_DAEMON_SET] = of_daemon_set,
                                                         [UPDATE_AS_ARGO] = of_argo};

    if (rules->update == UPDATE_NEVER)
        return (strategy){.method = REPLACE_NONE};

    const field spec = qty_object_field(root, "spec");

    if (!rules->is_custom)
        check_type(&spec, rules->update == UPDATE_AS_DEPLOYMENT ? "strategy" : "updateStrategy");
    return readers[rules->update](&spec);
}
