/* What the pods of a workload are to a disruption budget. */
#include "inventory/contents.h"

/* A Pod whose controller is not in the input stands for one of that controller's replicas. */
selection qty_pods_of(const qty_workload *row, size_t row_index)
{
    const object_type *above = role_of(row) == ROLE_POD ? row->controller.type : NULL;
    const kind_role role = above ? above->rules->role : role_of(row);
    const int64_t fewest = row->fewest > 0 ? row->fewest : 1;
    selection found = {.pods = row->replicas, .healthy = row->replicas - row->is_unready};

    for (const qty_workload *pod = row->first_pod; pod && found.healthy > 0; pod = pod->next_pod)
        found.healthy -= pod->is_unready && !pod->is_terminating;
    if (role == ROLE_DAEMON || role == ROLE_NODE)
        found.daemons = found.pods;
    else if (role == ROLE_JOB || role == ROLE_CRON_JOB)
        found.jobs = found.pods;
    else if (above || role != ROLE_POD)
        found.scaled = row->is_terminating ? 0 : found.pods;
    found.guessed = row->is_guessed ? found.pods : 0;
    found.elastic = found.pods - fewest;
    found.workloads = found.daemons == 0;
    found.first = row_index;
    found.first_is_job = found.jobs > 0;
    return found;
}

void qty_add_selection(selection *total, const selection *more)
{
    const bool is_before = more->first_is_job != total->first_is_job ? total->first_is_job
                                                                     : more->first < total->first;

    if (more->workloads > 0 && (total->workloads == 0 || is_before)) {
        total->first = more->first;
        total->first_is_job = more->first_is_job;
    }
    total->workloads += more->workloads;
    total->pods += more->pods;
    total->healthy += more->healthy;
    total->scaled += more->scaled;
    total->jobs += more->jobs;
    total->daemons += more->daemons;
    total->guessed += more->guessed;
    total->elastic += more->elastic;
}
