/* A small cluster that bytes describe: nodes, workloads with live pods and new versions, the
 * constraints between them, budgets and a quota. Every object in it can be read. */
#ifndef FUZZ_PLACEMENT_CLUSTER_H
#define FUZZ_PLACEMENT_CLUSTER_H

#include <cjson/cJSON.h>

#include "fuzz.h"

enum { MOST_NODES = 5, MOST_APPS = 3, ZONES = 2 };

/** The app at index 0 is named `a0`, and so on; likewise nodes are `n0` and zones `z0`. */
typedef struct {
    bool is_one_per_node; /**< Its new pods repel each other, or share a host port. */
    bool may_all_go;      /**< Its rollout may take every old pod away at once. */
} app_facts;

typedef struct {
    cJSON *objects; /**< An array. */
    unsigned nodes, apps, many;
    app_facts facts[MOST_APPS];
} cluster;

/** A workload has up to 7 replicas, or else `many`. Release the objects with cJSON_Delete. */
cluster take_cluster(fuzz_input *input, unsigned many);

#endif
