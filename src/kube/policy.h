/* The inside of a qty_policy, and the rules that admission is made of. */
#ifndef KUBE_POLICY_H
#define KUBE_POLICY_H

#include <quantity/quotas.h>

#include "kube/pod_places.h"
#include "kube/policy_objects.h"

/** With a DeviceClass's name after it, the resource by which a pod asks for its devices. */
#define DEVICE_CLASS_PREFIX "deviceclass.resource.kubernetes.io/"

static inline void list_swap(qty_list *a, qty_list *b)
{
    const qty_list first = *a;

    *a = *b;
    *b = first;
}

/** A PersistentVolumeClaim, or a template for one. */
typedef struct {
    place where;               /**< Of its `resources.requests`. */
    const char *storage_class; /**< NULL where the default applies. */
    const char *attributes_class, *namespace_name;
    qty_list requests, allocated;
    qty_quantity limit, capacity; /**< Of storage; zero where there is none. */
    bool is_bound;
    bool has_current_class; /**< Its status has a VolumeAttributesClass. */
    origins nodes;          /**< Part 0 has the amounts of `requests`. */
} claim;

/** A ResourceClaim. */
typedef struct {
    qty_list devices; /**< By the name of their DeviceClass. */
    bool
        is_for_pod; /**< The scheduler made it for a pod's extended resources, which are counted. */
} device_claim;

/** What a whole cluster shares. */
typedef struct {
    VECTOR(const policy_object *) all;
    const policy_object *default_priority, *default_storage; /**< NULL if there is none. */
} cluster_classes;

/** All zeros is an empty policy. The rules read `ranges`, `quotas` and the classes, which borrow
    from `objects`. */
struct qty_policy {
    qty_release release;
    bool keeps_namesakes; /**< No LimitRange or quota that is not live replaces another such. */
    VECTOR(policy_object *) objects;
    VECTOR(range_item) ranges; /**< In the order in which their defaults apply. */
    VECTOR(quota) quotas;
    cluster_classes own_classes;
    const cluster_classes *shared_classes; /**< Unless NULL, they stand in for `own_classes`. */
};

static inline const cluster_classes *classes_of(const qty_policy *policy)
{
    return policy->shared_classes ? policy->shared_classes : &policy->own_classes;
}

/** NULL if the policy has no such class. */
const policy_object *qty_find_class(const qty_policy *policy, policy_kind kind, const char *name);

/** Whether a DeviceClass supplies a resource, so that a node need not list it. */
bool qty_is_supplied_by_class(const qty_policy *policy, const resource_name *name);

/** Each releases what its argument owns. */
void qty_policy_release(qty_policy *policy);
void qty_claim_release(claim *subject);

/** Objects to be added or, with `is_deleted`, removed. */
typedef VECTOR(policy_object *) policy_changes;

/** Makes all of the changes or, if `r` has failed or fails, none. Uses them up either way. */
void qty_policy_commit(report *r, qty_policy *policy, policy_changes *changes);

/** Commits a copy of each object of `from`. */
void qty_policy_absorb(report *r, qty_policy *into, const qty_policy *from);

/** Exchanges what each quota has used with the list at its index. */
void qty_policy_swap_used(qty_policy *policy, qty_list *used);

/* ---- Validation ---- */

/** The place of one of a claim's requests. */
place qty_claim_place(const claim *subject, const resource_name *name);

void qty_check_pod(report *r, const qty_pod *pod);
/** Only a RuntimeClass gives a new pod an overhead. Of a pod that was not read, that is not known.
 */
void qty_check_overhead(report *r, const qty_policy *policy, const qty_pod *pod);

void qty_check_claim(report *r, const claim *subject);
void qty_check_limit_range(report *r, const range_item *items, size_t count);
void qty_check_quota(report *r, const quota *subject);

/* ---- LimitRanges ---- */

static inline bool range_covers(const range_item *item, const char *type,
                                const char *namespace_name)
{
    return strcmp(item->type, type) == 0 &&
           may_be_same_namespace(item->namespace_name, namespace_name);
}

void qty_limit_pod(report *r, const qty_policy *policy, const qty_pod *pod);
/** qty_limit_pod of a pod that replaces `old`, unless that is NULL, and has the same containers. */
void qty_limit_resize(report *r, const qty_policy *policy, const qty_pod *old, const qty_pod *pod);

void qty_limit_claim(report *r, const qty_policy *policy, const claim *subject);

/* ---- Quotas ---- */

typedef enum {
    SCOPE_TERMINATING,
    SCOPE_NOT_TERMINATING,
    SCOPE_BEST_EFFORT,
    SCOPE_NOT_BEST_EFFORT,
    SCOPE_FOREIGN_AFFINITY,
    SCOPE_PRIORITY_CLASS,
    SCOPE_ATTRIBUTES_CLASS,
    SCOPE_UNKNOWN
} scope;

scope qty_scope_named(const char *name);

/** What scopes ask about an object. All zeros is one that no scope matches. */
typedef struct {
    bool is_pod, is_claim;
    bool has_deadline, is_best_effort, has_foreign_affinity;
    const char *class_name; /**< Its PriorityClass or VolumeAttributesClass; "" for none. */
} scope_facts;

/** The facts borrow from the object. */
scope_facts qty_pod_facts(const qty_pod *pod);
scope_facts qty_claim_facts(const claim *subject);

bool qty_quota_covers(const quota *subject, const scope_facts *facts);

/** The place of a key of `hard`; with NULL, that of the quota. */
place qty_quota_place(const quota *subject, const resource_name *key);

/** Finds the containers that leave out an amount which the quota requires. */
void qty_require_stated(report *r, const quota *subject, const qty_pod *pod);

/** A Service, as a quota sees it. */
typedef struct {
    bool is_load_balancer;
    int64_t node_ports;
} service;

/** Each sets keys in `usage`, and leaves it half changed on failure. `group` is "" for the core. */
void qty_count_object(report *r, qty_list *usage, const char *kind, const char *group);
void qty_count_claim(report *r, qty_list *usage, const qty_policy *policy, const claim *subject);
void qty_count_devices(report *r, qty_list *usage, const qty_policy *policy,
                       const device_claim *subject);
void qty_count_service(report *r, qty_list *usage, const service *subject);

/* ---- Admission ---- */

enum { ADMIT_FLAGS = QTY_ADMIT_DRY_RUN | QTY_ADMIT_AS_IS };

/** The policy that gives the defaults in a call with these flags. It borrows. */
static inline qty_policy defaults_under(const qty_policy *policy, uint32_t flags)
{
    return flags & QTY_ADMIT_AS_IS ? (qty_policy){.release = policy->release} : *policy;
}

/** qty_policy_apply_defaults, without the classes. */
qty_status qty_apply_resize_defaults(qty_pod *pod, const qty_policy *policy);

/** A new object, or a new version. `pod` and `claim` are NULL for other kinds. */
typedef struct applicant {
    const qty_pod *pod;
    const claim *claim;
    const qty_list *usage; /**< NULL leaves the room in quotas unchecked. */
    const char *namespace_name;
    const struct applicant *old; /**< NULL for a new object. */
    bool is_from_tree, is_resize, is_terminating;
    const qty_list *allocatable; /**< In a resize, that of the pod's node if it is known. */
} applicant;

void qty_warn_of_release(report *r, qty_release release);

void qty_hold_to_quotas(report *r, const qty_policy *policy, const applicant *subject);

/** Charges every quota that covers the object, or on failure none. */
void qty_charge(report *r, qty_policy *policy, const applicant *subject);

/** How many such new objects the quotas have room for. */
int64_t qty_room_in_quotas(report *r, const qty_policy *policy, const applicant *subject);

/** Takes the steps of admission from validation on, and gives the first that refuses. */
qty_verdict qty_judge(report *r, const qty_policy *policy, const applicant *subject);

/** Judges, and charges the quotas. Refusals that `r` already has count as invalid. Sets `*verdict`
 unless `r` has failed. */
void qty_conclude(report *r, qty_policy *policy, const applicant *subject, uint32_t flags,
                  qty_verdict *verdict);

#endif
