/* The kinds of object that the command knows. */
#ifndef CLI_KINDS_H
#define CLI_KINDS_H

#include <stdbool.h>

typedef enum {
    KIND_UNKNOWN,
    KIND_POD,
    KIND_DEPLOYMENT,
    KIND_REPLICA_SET,
    KIND_REPLICATION_CONTROLLER,
    KIND_STATEFUL_SET,
    KIND_DAEMON_SET,
    KIND_JOB,
    KIND_CRON_JOB,
    KIND_AUTOSCALER,
    KIND_BUDGET,
    KIND_LIMIT_RANGE,
    KIND_QUOTA,
    KIND_RUNTIME_CLASS,
    KIND_CLAIM,
    KIND_VOLUME,
    KIND_SERVICE,
    KIND_SECRET,
    KIND_CONFIG_MAP,
    KIND_POD_METRICS,
    KIND_NODE_METRICS,
    KIND_COUNT
} object_kind;

/** The kind of this name. `api_version` may be NULL; that of another group makes it unknown. */
object_kind find_kind(const char *name, const char *api_version);

const char *kind_name(object_kind kind);

/** A ResourceQuota's key for the number of such objects, or NULL. */
const char *kind_quota_key(object_kind kind);

/** Whether a controller of the kind `owner` makes objects of the kind `owned`. */
bool kind_makes(object_kind owner, object_kind owned);

#endif
