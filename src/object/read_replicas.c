/* How many pods a controller asks for, and how many it has. */
#include "object/recorder.h"

bool qty_has_condition(const field *status, const char *type)
{
    const field conditions = qty_array_field(status, "conditions");

    for (field item = {0}; qty_next_object(&conditions, &item);)
        if (qty_field_is(&item, "type", type))
            return !qty_field_is(&item, "status", "False") &&
                   !qty_field_is(&item, "status", "Unknown");
    return false;
}

/** Gives its `parallelism`. */
static int64_t read_job(controller_spec *out, const field *spec, const field *status)
{
    out->completions = qty_count_field(spec, "completions", UNSTATED);
    out->succeeded = qty_count_field(status, "succeeded", 0);
    out->is_suspended = qty_flag_field(spec, "suspend", false);
    out->is_done = qty_has_condition(status, "Complete") || qty_has_condition(status, "Failed");
    return qty_count_field(spec, "parallelism", UNSTATED);
}

static int64_t read_cron_job(controller_spec *out, const field *spec)
{
    const field job = qty_object_field(spec, "jobTemplate.spec"), no_status = {.in = spec->in};
    const int64_t parallelism = read_job(out, &job, &no_status);

    out->is_suspended |= qty_flag_field(spec, "suspend", false);
    return parallelism;
}

/** Generated manifests carry a status of zeros, which says nothing. */
static int64_t pods_of_daemon_set(const object *id, const field *status)
{
    const int64_t nodes = qty_count_field(status, "desiredNumberScheduled", UNSTATED);

    return nodes == 0 && !id->uid ? UNSTATED : nodes;
}

/** A status that has been written leaves out a count of 0. */
static int64_t running_pods(kind_role role, const field *status)
{
    if (role == ROLE_DAEMON)
        return qty_count_field(status, "currentNumberScheduled", UNSTATED);

    const bool is_job = role == ROLE_JOB;
    const bool is_written = qty_field(status, is_job ? "startTime" : "observedGeneration").node;

    return qty_count_field(status, is_job ? "active" : "replicas", is_written ? 0 : UNSTATED);
}

void qty_read_replicas(workload_record *out, controller_spec *more, const field *root)
{
    const kind_rules *rules = out->id.rules;
    const field spec = qty_object_field(root, "spec"), status = qty_object_field(root, "status");
    const bool has_count = out->id.uid && rules->role != ROLE_CRON_JOB && !rules->is_custom;
    const int64_t replicas = rules->role == ROLE_JOB        ? read_job(more, &spec, &status)
                             : rules->role == ROLE_CRON_JOB ? read_cron_job(more, &spec)
                             : rules->role == ROLE_DAEMON
                                 ? pods_of_daemon_set(&out->id, &status)
                                 : qty_count_field(root, rules->replicas, UNSTATED);

    out->replicas = (int32_t)replicas;
    more->has_stopped = rules->role == ROLE_JOB && more->is_suspended && qty_is_suspended_job(root);
    more->running = has_count ? running_pods(rules->role, &status) : UNSTATED;
}
