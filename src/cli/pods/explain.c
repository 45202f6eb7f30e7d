/* Which containers set each of a pod's totals. */
#include "inputs.h"
#include "pods/report.h"

#include <string.h>

/** One total of the current workload. */
typedef struct {
    const survey *state;
    qty_pod_field field;
    const char *name;
    size_t length;
    const qty_quantity *total;
    qty_explanation why;
} subject;

static const qty_list *totals_of(const survey *state, qty_pod_field field)
{
    return field == QTY_FIELD_REQUESTS ? state->cost.requests : state->cost.limits;
}

static subject explain(const survey *state, qty_pod_field field, const char *name, size_t length)
{
    subject found = {.state = state, .field = field, .name = name, .length = length};

    found.total = qty_list_get(totals_of(state, field), name, length);
    must(field == QTY_FIELD_REQUESTS
             ? qty_pod_explain_request(&found.why, state->cost.pod, name, length, NULL, COST_FLAGS)
             : qty_pod_explain_limit(&found.why, state->cost.pod, name, length, COST_FLAGS));
    return found;
}

static const qty_quantity *amount_of(const subject *about, size_t index)
{
    const qty_list *list = qty_pod_get_container_list(about->state->cost.pod, index, about->field);

    return list ? qty_list_get(list, about->name, about->length) : NULL;
}

/** The amount that a container adds to the total, or NULL. */
static const qty_quantity *share_of(const subject *about, size_t index)
{
    const qty_container_kind kind = about->state->current->pod.containers[index].kind;
    const size_t init = about->why.container;

    if (about->why.source == QTY_SOURCE_INIT_CONTAINER)
        return index == init || (index < init && kind == QTY_CONTAINER_SIDECAR)
                   ? amount_of(about, index)
                   : NULL;
    return about->why.source == QTY_SOURCE_STEADY_STATE && kind != QTY_CONTAINER_INIT
               ? amount_of(about, index)
               : NULL;
}

static void put_container(buffer *out, const container *which)
{
    put(out, which->kind == QTY_CONTAINER_INIT      ? "init container "
             : which->kind == QTY_CONTAINER_SIDECAR ? "sidecar "
                                                    : "");
    put_name(out, which->name);
}

static void put_share(buffer *out, const subject *about, const qty_quantity *share,
                      qty_quantity *sum)
{
    put(out, " ");
    put_readable(out, about->name, share);
    must(qty_add(sum, sum, share));
}

static bool is_written(const subject *about, const container *which)
{
    return pairs_get(which->lists[about->field], about->name) != NULL;
}

/** Puts the terms of the total. They fall short of it only while a pod is being resized. */
static void put_terms(buffer *out, const subject *about)
{
    const pod_spec *spec = &about->state->current->pod;
    const qty_list *pod_level = qty_pod_get_list(about->state->cost.pod, about->field);
    const char *separator = ": ";
    qty_quantity sum = {0};

    if (about->why.source == QTY_SOURCE_POD_LEVEL) {
        put(out, ": pod level");
        put_share(out, about, qty_list_get(pod_level, about->name, about->length), &sum);
        separator = " + ";
    }
    for (size_t i = 0; i < spec->container_count; i++) {
        if (!share_of(about, i))
            continue;
        put(out, separator);
        put_container(out, &spec->containers[i]);
        put_share(out, about, share_of(about, i), &sum);
        put(out, is_written(about, &spec->containers[i]) ? "" : " (defaulted)");
        separator = " + ";
    }
    if (about->why.overhead) {
        put(out, separator);
        put(out, "overhead");
        put_share(out, about, about->why.overhead, &sum);
    }
    put(out, qty_cmp(&sum, about->total) != 0 ? ", but the pod is being resized" : "");
    qty_clear(&sum);
}

static void put_unlimited_containers(buffer *out, const subject *about)
{
    const pod_spec *spec = &about->state->current->pod;
    const char *separator = ": none on ";

    for (size_t i = 0; i < spec->container_count; i++) {
        if (!amount_of(about, i) || qty_is_zero(amount_of(about, i))) {
            put(out, separator);
            put_container(out, &spec->containers[i]);
            separator = ", ";
        }
    }
}

static bool is_unbounded(const subject *about)
{
    for (size_t i = 0; i < ELASTIC_COUNT; i++)
        if (about->field == QTY_FIELD_LIMITS &&
            text_is(about->name, about->length, elastic_names[i]))
            return about->state->each.is_unbounded[i];
    return false;
}

static void put_line(buffer *out, const subject *about)
{
    if (!about->total && !is_unbounded(about))
        return;
    put(out, "  ");
    put_printable(out, about->name, about->length);
    put(out, about->field == QTY_FIELD_REQUESTS ? " request " : " limit ");
    if (is_unbounded(about)) {
        put(out, "unbounded");
        put_unlimited_containers(out, about);
    } else {
        put_readable(out, about->name, about->total);
        put_terms(out, about);
    }
    put(out, "\n");
}

static void put_workload(buffer *out, const survey *state)
{
    const char *name;
    size_t length;

    put(out, "\n");
    put_workload_name(out, &state->current->id);
    put(out, " in ");
    put_name(out, state->current->id.home->name);
    put(out, qty_list_count(state->cost.requests) > 0 ? "\n" : "\n  no requests or limits\n");
    for (size_t i = 0; qty_list_at(state->cost.requests, i, &name, &length); i++) {
        for (qty_pod_field field = QTY_FIELD_REQUESTS; field <= QTY_FIELD_LIMITS; field++) {
            const subject about = explain(state, field, name, length);

            put_line(out, &about);
        }
    }
}

void print_explanations(inventory *all)
{
    survey state = start_survey(all);
    buffer out = {0};

    while (survey_next(&state)) {
        put_workload(&out, &state);
        emit(&out);
    }
    free(out.items);
    survey_free(&state);
}

static void put_json_explanation(buffer *out, const subject *about)
{
    static const char *const sources[] = {[QTY_SOURCE_NONE] = "overhead",
                                          [QTY_SOURCE_STEADY_STATE] = "steadyState",
                                          [QTY_SOURCE_INIT_CONTAINER] = "initContainer",
                                          [QTY_SOURCE_POD_LEVEL] = "podLevel"};
    const pod_spec *spec = &about->state->current->pod;

    put_json_key(out, about->name, about->length);
    put(out, "{\"source\":\"");
    put(out, sources[about->why.source]);
    put(out, "\",\"containers\":[");
    for (size_t i = 0; i < spec->container_count; i++) {
        if (share_of(about, i)) {
            put_json_comma(out);
            put_json_name(out, spec->containers[i].name);
        }
    }
    put(out, "],\"overhead\":");
    put_json_amount(out, about->why.overhead);
    put(out, "}");
}

void put_json_explanations(buffer *out, const survey *state)
{
    const char *name;
    size_t length;

    for (qty_pod_field field = QTY_FIELD_REQUESTS; field <= QTY_FIELD_LIMITS; field++) {
        put(out, field == QTY_FIELD_REQUESTS ? ",\"explain\":{\"requests\":{" : "},\"limits\":{");
        for (size_t i = 0; qty_list_at(totals_of(state, field), i, &name, &length); i++) {
            const subject about = explain(state, field, name, length);

            put_json_explanation(out, &about);
        }
    }
    put(out, "}}");
}
