/* Whether the API server would admit an object, judging by its resource amounts alone:
 * validation, LimitRanges and ResourceQuotas. The rules at the top of quantity.h, findings.h and
 * objects.h apply. A refusal is an answer, not a failure: the call returns QTY_OK, and findings
 * say why.
 */
#ifndef QUANTITY_ADMISSION_H
#define QUANTITY_ADMISSION_H

#include <quantity/objects.h>

#ifdef __cplusplus
extern "C" {
#endif

/** 1 if a resource or a quota key is a number of bytes, such as `memory`, `hugepages-2Mi` or
    `requests.storage`, and otherwise 0. @since 1.1 */
QTY_API int qty_resource_is_in_bytes(const char *name, size_t length);

/** The objects that govern admission in one namespace. @since 1.1 */
typedef struct qty_policy qty_policy;

/** Makes a policy that only validates, to be released with qty_policy_free. @since 1.1 */
QTY_API qty_status qty_policy_new(qty_policy **out);

/** Releases a policy. NULL is allowed. @since 1.1 */
QTY_API void qty_policy_free(qty_policy *policy);

/** Chooses the Kubernetes release whose rules apply, as qty_pod_set_release does. @since 1.1 */
QTY_API qty_status qty_policy_set_release(qty_policy *policy, qty_release release);

/** Makes the warning `slip/unknown-release` if the library does not know the rules of a release. A
    negative one is QTY_ERROR_ARGUMENT. @since 1.2 */
QTY_API qty_status qty_release_check(qty_release release, qty_findings *findings);

/**
 * Adds a LimitRange, a ResourceQuota, a RuntimeClass, a PriorityClass, a StorageClass or a
 * DeviceClass; or a list of them, or a watch event. The first two need no `kind`, and any other
 * kind is QTY_ERROR_OBJECT. An object that the server would refuse draws findings, and is added all
 * the same. A call that fails changes nothing.
 *
 * An object replaces the one of its kind, namespace and name. It is live if it has a `uid` or a
 * `status.used`. Of two live ones the higher `resourceVersion` counts, and a DELETED event removes
 * it. One that is not live is the new version of the live one, whichever is added first. A live
 * quota starts from its `status.used`; a new version keeps what is used, if its scopes are the
 * same.
 *
 * A LimitRange or a quota does not apply to an object that names another namespace. Where
 * LimitRanges disagree on a default the server picks either, and here the first by name wins.
 * @since 1.1
 */
QTY_API qty_status qty_policy_add(qty_policy *policy, const qty_reader *reader, const void *node,
                                  qty_findings *findings);

/** Turns a template into the pod that the server would store: qty_pod_apply_defaults, with the
    policy's release, LimitRanges and classes. It validates nothing. @since 1.1 */
QTY_API qty_status qty_policy_apply_defaults(qty_pod *pod, const qty_policy *policy);

/** Validates the amounts of a pod that has its defaults, and sets `*is_valid` to 1 or 0.
    @since 1.1 */
QTY_API qty_status qty_pod_validate(const qty_pod *pod, qty_findings *findings, int *is_valid);

/** The first of the server's steps that refuses an object. */
typedef int32_t qty_verdict;
enum {
    QTY_VERDICT_ADMITTED = 0,
    QTY_VERDICT_INVALID = 1,
    QTY_VERDICT_LIMIT_RANGE = 2,
    QTY_VERDICT_QUOTA = 3,
    /** A step between the LimitRanges and the quotas: a claim grows although its StorageClass does
       not allow that, or a pod's overhead is not that of its RuntimeClass. @since 1.2 */
    QTY_VERDICT_FORBIDDEN = 4
};

enum {
    /** Charges no quota. The policy is then only read, so threads may share it. */
    QTY_ADMIT_DRY_RUN = 1,
    /** Judges the object as it stands, without the defaults of the policy's LimitRanges and
       classes. A validating webhook needs this, since it cannot store them. @since 1.2 */
    QTY_ADMIT_AS_IS = 2
};

/**
 * Does what the server does with a new pod: drops the status of `pod` and applies the defaults,
 * validates it, checks it against the LimitRanges and the quotas, and charges the quotas if it is
 * admitted. The server stops at the first step that refuses; findings give the reasons of every
 * step. What lies outside the pod's resource lists, such as a divisor, is judged only by
 * qty_admit_object. @since 1.1
 */
QTY_API qty_status qty_admit_pod(qty_policy *policy, qty_pod *pod, uint32_t flags,
                                 qty_findings *findings, qty_verdict *verdict);

/**
 * Reads a new object and admits it, as qty_admit_pod does. A Pod, a PersistentVolumeClaim, a
 * ResourceClaim, a Service, a LimitRange, a ResourceQuota and a HorizontalPodAutoscaler have their
 * own rules. Of a built-in workload, the template and the rollout bounds are validated as they are
 * written. It counts only toward its `count/` key, as any other kind does: its pods are admitted
 * later, one by one. An object that cannot be read is QTY_VERDICT_INVALID.
 *
 * The object's annotation `libquantity/ignore` silences slips and warnings, but no refusal.
 * @since 1.1
 */
QTY_API qty_status qty_admit_object(qty_policy *policy, const qty_reader *reader, const void *node,
                                    uint32_t flags, qty_findings *findings, qty_verdict *verdict);

/**
 * Judges the `request` of an AdmissionReview, whatever its operation, and charges the quotas unless
 * it or `flags` asks for a dry run. A CREATE is judged as by qty_admit_object. An UPDATE is judged
 * by what it changes, and is charged what it adds; nothing is ever credited. Outside a resize, what
 * changes no amount, count or quota scope is admitted, and so are a DELETE and a CONNECT.
 *
 * What depends on an object that the policy lacks, such as a claim's StorageClass or a pod's Node,
 * draws the warning `slip/unchecked-update`. A request that lacks its operation or its objects, or
 * whose `oldObject` cannot be read, is QTY_ERROR_OBJECT. A call that fails charges nothing. Paths
 * in findings start at the object. @since 1.2
 */
QTY_API qty_status qty_admit_request(qty_policy *policy, const qty_reader *reader, const void *node,
                                     uint32_t flags, qty_findings *findings, qty_verdict *verdict);

#ifdef __cplusplus
}
#endif

#endif
