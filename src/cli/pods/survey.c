#include "pods/report.h"

#include <string.h>

const char *const elastic_names[ELASTIC_COUNT] = {"cpu", "memory", "ephemeral-storage"};

survey start_survey(inventory *all)
{
    return (survey){.all = all,
                    .total = {.requests = new_list(), .limits = new_list()},
                    .peak = {.requests = new_list(), .limits = new_list()}};
}

static footprint footprint_of(const pod_cost *cost)
{
    footprint each = {.pods = 1, .requests = cost->requests, .limits = cost->limits};

    for (size_t i = 0; i < ELASTIC_COUNT; i++) {
        const size_t length = strlen(elastic_names[i]);
        qty_explanation why = {0};

        if (qty_list_get(cost->limits, elastic_names[i], length))
            must(qty_pod_explain_limit(&why, cost->pod, elastic_names[i], length, COST_FLAGS));
        each.is_unbounded[i] = !why.is_bound;
    }
    return each;
}

static void add_footprint(footprint *total, const footprint *each, int64_t copies)
{
    if (copies == 0)
        return;
    total->pods += each->pods * copies;
    add_amounts(total->requests, each->requests, copies);
    add_amounts(total->limits, each->limits, copies);
    for (size_t i = 0; i < ELASTIC_COUNT; i++)
        total->is_unbounded[i] |= each->is_unbounded[i];
}

bool survey_next(survey *state)
{
    do {
        if (state->next == state->all->workloads.count) {
            add_footprint(&state->peak, &state->total, 1);
            return false;
        }
        state->current = &state->all->workloads.items[state->next++];
    } while (state->current->counted_with);
    measure_pod(&state->cost, state->all, state->current);
    state->each = footprint_of(&state->cost);
    add_footprint(&state->total, &state->each, state->current->replicas);
    add_footprint(&state->peak, &state->each,
                  state->current->peak_replicas - state->current->replicas);
    return true;
}

void survey_free(survey *state)
{
    pod_cost_free(&state->cost);
    qty_list_free(state->total.requests);
    qty_list_free(state->total.limits);
    qty_list_free(state->peak.requests);
    qty_list_free(state->peak.limits);
}

bool shows_unbounded(const footprint *amounts, size_t resource)
{
    const char *name = elastic_names[resource];

    return amounts->is_unbounded[resource] &&
           (resource != RESOURCE_EPHEMERAL_STORAGE ||
            qty_list_get(amounts->requests, name, strlen(name)) ||
            qty_list_get(amounts->limits, name, strlen(name)));
}
