/* The readers of each kind of object. Each records its failures in the field's reading. */
#ifndef OBJECT_READERS_H
#define OBJECT_READERS_H

#include "kube/policy.h"
#include "object/amounts.h"

/** Fills the all-zero `out` from a pod spec. Release it even if the reading fails. Its origins
    are left in the order of reading, so sort them before they are used. */
void qty_read_pod_spec(qty_pod *out, const field *spec);

/** The same from a Pod with its status, a template or a pod spec. */
void qty_read_pod(qty_pod *out, const field *object);

/** Adds a Pod's status, which may be absent. */
void qty_read_pod_status(qty_pod *pod, const field *status);

/** Adds what a resize asks of a Pod's `metadata`. */
void qty_read_pod_metadata(qty_pod *pod, const field *metadata);

/** Each reads and validates what only a verdict needs: of a container in `spec`, of `spec` once its
    amounts are read, and of a status. */
uint32_t qty_read_traits(const field *item, const field *spec);
void qty_read_spec_facts(qty_pod *pod, const field *spec);
void qty_read_status_facts(qty_pod *pod, const field *status);

/** Makes the findings on the parts of a pod spec that are no part of a total. */
void qty_inspect_pod_spec(const field *spec);

/** Finds what has no place in a `resources` object, which may be absent. */
void qty_inspect_resources(const field *resources);

/** Fills the all-zero `out` from a claim or a template for one, and validates it. Its text is kept
    in `pool`. Release it even if the reading fails. */
void qty_read_claim(claim *out, const field *object, arena *pool);

/** Fills the all-zero `out` from a ResourceClaim. Release its list even if the reading fails. */
void qty_read_device_claim(device_claim *out, const field *object);

/** Validates a HorizontalPodAutoscaler. */
void qty_check_autoscaler(const field *root, qty_release release);

/** Whether a Job is suspended and has no active pod, as qty_check_job_update asks. */
bool qty_is_suspended_job(const field *object);

service qty_read_service(const field *object);

/** Reads one of `matchExpressions`, whose key is in the field `key_name`; or its `values` alone. */
requirement qty_read_expression(const field *expression, const char *key_name, arena *pool);
void qty_read_values(requirement *out, const field *expression, arena *pool);

/** Reads `matchExpressions`, whose keys are in the field `key_name`, into a selector that has room
    for `spare` more requirements. Its items are NULL if there is no memory. */
selector qty_read_expressions(const field *parent, const char *key_name, size_t spare, arena *pool);

/** Sets the `settings` of a class, whose `kind` is set. */
void qty_read_class_settings(policy_object *out, const field *object);

/** Reads and validates an object. NULL if there is no memory; free it even if the reading fails. */
policy_object *qty_read_policy_object(policy_kind kind, const field *object);

/** Each validates an object, and adds it to a policy unless the reading has failed. */
void qty_add_limit_range(qty_policy *policy, const field *object);
void qty_add_quota(qty_policy *policy, const field *object);
void qty_add_runtime_class(qty_policy *policy, const field *object);
void qty_add_priority_class(qty_policy *policy, const field *object);
void qty_add_storage_class(qty_policy *policy, const field *object);
void qty_add_device_class(qty_policy *policy, const field *object);

#endif
