#include "manifest/kinds.h"

#include "support/text.h"

#include <string.h>

static const struct {
    const char *name, *group, *quota_key;
    object_kind makes;
} kinds[KIND_COUNT] = {
    [KIND_UNKNOWN] = {"", "", NULL, 0},
    [KIND_POD] = {"Pod", "", NULL, 0},
    [KIND_DEPLOYMENT] = {"Deployment", "apps", "count/deployments.apps", KIND_REPLICA_SET},
    [KIND_REPLICA_SET] = {"ReplicaSet", "apps", "count/replicasets.apps", KIND_POD},
    [KIND_REPLICATION_CONTROLLER] = {"ReplicationController", "", "count/replicationcontrollers",
                                     KIND_POD},
    [KIND_STATEFUL_SET] = {"StatefulSet", "apps", "count/statefulsets.apps", KIND_POD},
    [KIND_DAEMON_SET] = {"DaemonSet", "apps", "count/daemonsets.apps", KIND_POD},
    [KIND_JOB] = {"Job", "batch", "count/jobs.batch", KIND_POD},
    [KIND_CRON_JOB] = {"CronJob", "batch", "count/cronjobs.batch", KIND_JOB},
    [KIND_AUTOSCALER] = {"HorizontalPodAutoscaler", "autoscaling", NULL, 0},
    [KIND_BUDGET] = {"PodDisruptionBudget", "policy", NULL, 0},
    [KIND_LIMIT_RANGE] = {"LimitRange", "", NULL, 0},
    [KIND_QUOTA] = {"ResourceQuota", "", "count/resourcequotas", 0},
    [KIND_RUNTIME_CLASS] = {"RuntimeClass", "node.k8s.io", NULL, 0},
    [KIND_CLAIM] = {"PersistentVolumeClaim", "", NULL, 0},
    [KIND_VOLUME] = {"PersistentVolume", "", NULL, 0},
    [KIND_SERVICE] = {"Service", "", "count/services", 0},
    [KIND_SECRET] = {"Secret", "", "count/secrets", 0},
    [KIND_CONFIG_MAP] = {"ConfigMap", "", "count/configmaps", 0},
    [KIND_POD_METRICS] = {"PodMetrics", "metrics.k8s.io", NULL, 0},
    [KIND_NODE_METRICS] = {"NodeMetrics", "metrics.k8s.io", NULL, 0},
};

/** A custom group always has a dot. Any other passes, which admits the old `extensions`. */
static bool is_in_group(const char *api_version, const char *group)
{
    const size_t length = strcspn(api_version, "/");

    return !memchr(api_version, '.', length) || text_is(api_version, length, group);
}

object_kind find_kind(const char *name, const char *api_version)
{
    for (object_kind kind = KIND_POD; kind < KIND_COUNT; kind++)
        if (strcmp(name, kinds[kind].name) == 0)
            return !api_version || is_in_group(api_version, kinds[kind].group) ? kind
                                                                               : KIND_UNKNOWN;
    return KIND_UNKNOWN;
}

const char *kind_name(object_kind kind)
{
    return kinds[kind].name;
}

const char *kind_quota_key(object_kind kind)
{
    return kinds[kind].quota_key;
}

bool kind_makes(object_kind owner, object_kind owned)
{
    return owned != KIND_UNKNOWN && kinds[owner].makes == owned;
}
