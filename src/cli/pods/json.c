/* The report as JSON. */
#include "inputs.h"
#include "pods/report.h"

#include <string.h>

static void put_amounts(buffer *out, const footprint *amounts)
{
    put(out, ",\"requests\":");
    put_json_list(out, amounts->requests);
    put(out, ",\"limits\":");
    put_json_list(out, amounts->limits);
    put(out, ",\"unbounded\":[");
    for (size_t i = 0; i < ELASTIC_COUNT; i++) {
        if (shows_unbounded(amounts, i)) {
            put_json_comma(out);
            put_json_string(out, elastic_names[i], strlen(elastic_names[i]));
        }
    }
    put(out, "]");
}

static void put_workload(buffer *out, const survey *state, bool with_explanations)
{
    const workload *subject = state->current;

    put_json_comma(out);
    put(out, "{");
    put_json_place(out, subject->id.where);
    put(out, ",\"kind\":\"");
    put(out, kind_name(subject->id.kind));
    put(out, "\",\"namespace\":");
    put_json_name(out, subject->id.home->name);
    put(out, ",\"name\":");
    put_json_name(out, subject->id.name);
    put(out, ",\"replicas\":");
    put_count(out, (uint64_t)subject->replicas);
    put(out, ",\"peakReplicas\":");
    put_count(out, (uint64_t)subject->peak_replicas);
    put(out, ",\"qos\":\"");
    put(out, qty_qos_text(qty_pod_qos(state->cost.pod)));
    put(out, "\"");
    put_amounts(out, &state->each);
    if (with_explanations)
        put_json_explanations(out, state);
    put(out, "}");
}

static void put_total(buffer *out, const char *key, const footprint *total)
{
    put_json_key(out, key, strlen(key));
    put(out, "{\"pods\":");
    put_count(out, (uint64_t)total->pods);
    put_amounts(out, total);
    put(out, "}");
}

void print_pods_json(inventory *all, bool with_explanations)
{
    survey state = start_survey(all);
    buffer out = {0};

    put(&out, "{\"workloads\":[");
    while (survey_next(&state)) {
        put_workload(&out, &state, with_explanations);
        emit(&out);
    }
    put(&out, "]");
    put_total(&out, "total", &state.total);
    put_total(&out, "peak", &state.peak);
    put(&out, "}\n");
    emit_and_free(&out);
    survey_free(&state);
}
