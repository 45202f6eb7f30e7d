/* Readers for each kind of object. Each adds what it finds to the inventory. */
#ifndef CLI_OBJECTS_H
#define CLI_OBJECTS_H

#include "manifest/fields.h"

/** An object, with the parts that every kind has. Any node may be NULL but `whole`. */
typedef struct {
    identity id;
    const char *api_version;
    const node *whole, *metadata, *spec;
} object;

void read_workload(reader *in, const object *source);
void read_autoscaler(reader *in, const object *source);
void read_budget(reader *in, const object *source);
void read_limit_range(reader *in, const object *source);
void read_quota(reader *in, const object *source);
void read_runtime_class(reader *in, const object *source);
void read_claim(reader *in, const object *source);
void read_volume(reader *in, const object *source);
void read_measurement(reader *in, const object *source);

/** Reads a Pod, or the pod template of the workload `id`. */
void read_pod_spec(reader *in, pod_spec *out, const identity *id, const node *template);

/** Adds the status of a live pod, which differs from its spec during a resize. */
void read_pod_status(reader *in, pod_spec *pod, const node *status);

/** The condition of this type in `status`, unless it is absent or false. */
const node *find_condition(reader *in, const node *status, const char *type);

/** Counts `copies` of the claim with this spec toward the quotas of `home`. */
void charge_claim(reader *in, namespace_contents *home, const node *spec, int64_t copies);

/** Counts an object toward the quotas of its namespace. */
void charge_object(reader *in, const identity *id);

#endif
