/* What `quantity pods` works out, and its ways of showing it. */
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include "manifest/cost.h"
#include "support/text.h"

/** The resources of which a pod without a limit may take all. */
enum { RESOURCE_CPU, RESOURCE_MEMORY, RESOURCE_EPHEMERAL_STORAGE, ELASTIC_COUNT };

extern const char *const elastic_names[ELASTIC_COUNT];

/** The amounts of one pod, or of many. */
typedef struct {
    int64_t pods;
    qty_list *requests, *limits;
    bool is_unbounded[ELASTIC_COUNT];
} footprint;

/** Goes through the workloads that count, in input order, and totals them on the way. */
typedef struct {
    inventory *all;
    size_t next;
    const workload *current;
    pod_cost cost;
    footprint each; /**< One pod of the current workload. Its lists are those of `cost`. */
    footprint total;
    footprint peak; /**< Until the end, only the pods that rollouts add. */
} survey;

survey start_survey(inventory *all);

/** Moves to the next workload. False, once, after the last, when the totals are complete. */
bool survey_next(survey *state);

void survey_free(survey *state);

/** Whether to show a limit as unbounded. Few pods limit their ephemeral storage, so that is shown
    only where some amount of it is. */
bool shows_unbounded(const footprint *amounts, size_t resource);

/** Puts an amount in a unit for people. */
void put_readable(buffer *out, const char *name, const qty_quantity *amount);

/** Puts `Kind/name`. */
void put_workload_name(buffer *out, const identity *id);

void print_pods_table(inventory *all);
void print_pods_json(inventory *all, bool with_explanations);
void print_explanations(inventory *all);

/** Puts the member `explain` for the current workload. */
void put_json_explanations(buffer *out, const survey *state);

#endif
