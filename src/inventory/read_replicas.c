/* How many pods a controller asks for, and how many more during a rollout. */
#include "inventory/readers.h"

bool qty_has_condition(const field *status, const char *type)
{
    const field conditions = qty_array_field(status, "conditions");

    for (field item = {0}; qty_next_object(&conditions, &item);)
        if (qty_field_is(&item, "type", type))
            return !qty_field_is(&item, "status", "False") &&
                   !qty_field_is(&item, "status", "Unknown");
    return false;
}

static int64_t pods_of_job(const field *spec, const field *status)
{
    const int64_t parallelism = qty_count_field(spec, "parallelism", 1);
    const int64_t completions = qty_count_field(spec, "completions", INT64_MAX);
    const int64_t remaining = completions - qty_count_field(status, "succeeded", 0);

    if (qty_flag_field(spec, "suspend", false) || remaining < 0 ||
        qty_has_condition(status, "Complete") || qty_has_condition(status, "Failed"))
        return 0;
    return parallelism < remaining ? parallelism : remaining;
}

static int64_t pods_of_cron_job(const field *spec)
{
    const field job = qty_object_field(spec, "jobTemplate.spec"), no_status = {.in = spec->in};
    const int64_t pods = pods_of_job(&job, &no_status);

    return qty_flag_field(spec, "suspend", false) ? 0 : pods;
}

/** Generated manifests carry a status of zeros, which says nothing. */
static int64_t pods_of_daemon_set(const object *id, const field *status)
{
    const int64_t nodes = qty_count_field(status, "desiredNumberScheduled", UNSTATED);

    return nodes == 0 && !id->uid ? UNSTATED : nodes;
}

static int64_t stated_replicas(const kind_rules *rules, const field *root)
{
    const int64_t each = rules->replicas ? qty_count_field(root, rules->replicas, UNSTATED) : 1;
    const int64_t shards = rules->shards ? qty_count_field(root, rules->shards, 1) : 1;

    if (shards <= 1)
        return each;

    const int64_t product = shards * (each == UNSTATED ? 1 : each);

    return product < INT32_MAX ? product : INT32_MAX;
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

/** Replaces `*surge`, which holds the default, with what a rolling update sets. */
static void read_rolling_update(qty_int_or_percent *surge, const field *update)
{
    const field lenient = leniently(update);
    const field more = qty_field(update, "maxSurge"), fewer = qty_field(&lenient, "maxUnavailable");
    qty_int_or_percent unavailable;

    qty_read_percent(surge, &more, INT32_MAX);
    if (qty_read_percent(&unavailable, &fewer, 100) && unavailable.value == 0 && surge->value == 0)
        qty_report_at(&fewer, INVALID_STRATEGY,
                      "maxUnavailable and maxSurge cannot both be 0: no pod could be replaced");
}

static qty_int_or_percent surge_of(const field *spec, const char *name, qty_int_or_percent usual)
{
    const field strategy = qty_object_field(spec, name);
    const field update = qty_object_field(&strategy, "rollingUpdate");

    if (qty_field_is(&strategy, "type", "Recreate") || qty_field_is(&strategy, "type", "OnDelete"))
        return (qty_int_or_percent){0};
    read_rolling_update(&usual, &update);
    return usual;
}

/** Argo keeps the old pods until all the new ones run, unless replicas are what moves traffic. */
static qty_int_or_percent surge_of_argo(const field *spec, qty_int_or_percent usual)
{
    const field strategy = qty_object_field(spec, "strategy");
    const field canary = qty_object_field(&strategy, "canary");

    if (qty_field(&strategy, "blueGreen").node ||
        (qty_field(&canary, "trafficRouting").node &&
         !qty_flag_field(&canary, "dynamicStableScale", false)))
        return (qty_int_or_percent){100, true};
    read_rolling_update(&usual, &canary);
    return usual;
}

/** An unknown kind may mean something else by `strategy`. */
static qty_int_or_percent surge_of_unknown(const field *spec, qty_int_or_percent usual)
{
    reading quiet;
    const field unseen = read_quietly(&quiet, spec);
    const qty_int_or_percent surge = surge_of(&unseen, "strategy", usual);

    end_quietly(&quiet, spec);
    return surge;
}

void qty_read_replicas(qty_workload *out, const field *root)
{
    const kind_rules *rules = out->id.rules;
    const qty_int_or_percent quarter = {25, true};
    const field spec = qty_object_field(root, "spec"), status = qty_object_field(root, "status");

    out->replicas = rules->role == ROLE_JOB        ? pods_of_job(&spec, &status)
                    : rules->role == ROLE_CRON_JOB ? pods_of_cron_job(&spec)
                    : rules->role == ROLE_DAEMON   ? pods_of_daemon_set(&out->id, &status)
                                                   : stated_replicas(rules, root);
    if (out->id.uid && rules->role != ROLE_CRON_JOB && !rules->is_custom)
        out->running = running_pods(rules->role, &status);
    if (rules == &qty_like_deployment)
        out->max_surge = surge_of_unknown(&spec, quarter);
    else if (rules->update == UPDATE_AS_DEPLOYMENT)
        out->max_surge = surge_of(&spec, "strategy", quarter);
    else if (rules->update == UPDATE_AS_DAEMON)
        out->max_surge = surge_of(&spec, "updateStrategy", (qty_int_or_percent){0});
    else if (rules->update == UPDATE_AS_ARGO)
        out->max_surge = surge_of_argo(&spec, quarter);
}
