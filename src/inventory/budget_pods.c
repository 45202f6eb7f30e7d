/* What the pods of a workload are to a disruption budget. */
#include "inventory/budgets.h"

/** A Pod whose controller is not in the input stands for one of that controller's replicas. */
static kind_role controller_role(const qty_workload *subject)
{
    const object_type *above = role_of(subject) == ROLE_POD ? subject->record->owner.type : NULL;

    return above ? above->rules->role : role_of(subject);
}

static bool lacks_a_scale(kind_role role)
{
    return role == ROLE_DAEMON || role == ROLE_NODE || role == ROLE_JOB || role == ROLE_CRON_JOB;
}

selection qty_pod_now(const qty_workload *pod)
{
    const workload_record *state = (pod->live ? pod->live : pod)->record;

    return (selection){.present = 1,
                       .healthy = !state->is_unready && !pod->is_finished,
                       .observed = is_live(pod) || pod->live,
                       .finished_jobs = pod->is_finished && lacks_a_scale(controller_role(pod))};
}

selection qty_pods_of(const qty_workload *row)
{
    const kind_role role = controller_role(row);
    const int64_t fewest = row->fewest > 0 ? row->fewest : 1;
    selection found = {0};

    if (role_of(row) == ROLE_POD)
        found = qty_pod_now(row);
    else if (!row->first_pod)
        found.present = found.healthy = row->replicas;
    found.templates = 1;
    if (row->replicas == 0 || (row->record->is_terminating && role != ROLE_POD))
        return found;
    found.pods = row->replicas;
    if (role == ROLE_DAEMON || role == ROLE_NODE)
        found.daemons = found.pods;
    else if (lacks_a_scale(role))
        found.jobs = found.pods;
    else if (role != ROLE_POD || row->record->owner.type)
        found.scaled = found.pods;
    found.guessed = row->is_guessed ? found.pods : 0;
    found.elastic = found.pods - fewest;
    found.workloads = found.daemons == 0;
    found.first = row;
    found.first_is_job = found.jobs > 0;
    return found;
}

void qty_add_selection(selection *total, const selection *more)
{
    if (more->workloads > 0 && (total->workloads == 0 || (more->first_is_job != total->first_is_job
                                                              ? total->first_is_job
                                                              : more->first < total->first))) {
        total->first = more->first;
        total->first_is_job = more->first_is_job;
    }
    total->workloads += more->workloads;
    total->pods += more->pods;
    total->scaled += more->scaled;
    total->jobs += more->jobs;
    total->daemons += more->daemons;
    total->guessed += more->guessed;
    total->elastic += more->elastic;
    total->templates += more->templates;
    total->present += more->present;
    total->healthy += more->healthy;
    total->observed += more->observed;
    total->finished_jobs += more->finished_jobs;
}
