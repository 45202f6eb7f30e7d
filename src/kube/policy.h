/* The inside of a qty_policy, and the rules that admission is made of. */
#ifndef KUBE_POLICY_H
#define KUBE_POLICY_H

#include <quantity/quotas.h>

#include "kube/pod_places.h"
#include "kube/selector.h"

static inline void list_swap(qty_list *a, qty_list *b)
{
    const qty_list first = *a;

    *a = *b;
    *b = first;
}

typedef enum {
    RANGE_MIN,
    RANGE_MAX,
    RANGE_DEFAULT,
    RANGE_DEFAULT_REQUEST,
    RANGE_RATIO,
    RANGE_LISTS
} range_list;

/** The field of each range_list. */
extern INTERNAL const char *const qty_range_fields[RANGE_LISTS];

/** An item of a LimitRange. */
typedef struct {
    const char *name, *type; /**< Of the LimitRange, and of the item. */
    size_t index;
    qty_list lists[RANGE_LISTS]; /**< Rounded as stored, but without their defaults. */
    origins nodes;               /**< By range_list; RANGE_LISTS is the item. */
} range_item;

typedef struct {
    const char *name;
    qty_list hard, used;
    bool is_live;        /**< It has a `status.used`. */
    selector scopes;     /**< Those of `scopeSelector`, then those of `scopes`. */
    size_t plain_scopes; /**< How many are of `scopes`. */
    origins nodes;       /**< Part 0 is the quota, with the amounts of `hard`. */
} quota;

/** A PersistentVolumeClaim, or a template for one. */
typedef struct {
    place where;               /**< Of its `resources.requests`. */
    const char *storage_class; /**< NULL where the default applies. */
    const char *attributes_class;
    qty_list requests, allocated;
    origins nodes; /**< Part 0 has the amounts of `requests`. */
} claim;

typedef struct {
    const char *name;
    qty_list overhead;
} runtime_class;

/** What a whole cluster shares. */
typedef struct {
    VECTOR(runtime_class) runtimes;
    const char *default_priority, *default_storage; /**< NULL if there is none. */
} cluster_classes;

/** All zeros is an empty policy. */
struct qty_policy {
    qty_release release;
    VECTOR(range_item) ranges; /**< In the order in which their defaults apply. */
    VECTOR(quota) quotas;
    cluster_classes own_classes;
    const cluster_classes *shared_classes; /**< Unless NULL, they stand in for `own_classes`. */
    arena text;
};

static inline const cluster_classes *classes_of(const qty_policy *policy)
{
    return policy->shared_classes ? policy->shared_classes : &policy->own_classes;
}

/** Each releases what its argument owns. */
void qty_policy_release(qty_policy *policy);
void qty_range_item_release(range_item *item);
void qty_quota_release(quota *subject);
void qty_claim_release(claim *subject);

/** Moves `count` items of one LimitRange into the policy. On failure they stay the caller's. */
qty_status qty_policy_take_ranges(qty_policy *policy, const range_item *items, size_t count);

/* ---- Validation ---- */

/** The place of one of a claim's requests. */
place qty_claim_place(const claim *subject, const resource_name *name);

void qty_check_pod(report *r, const qty_pod *pod);
void qty_check_claim(report *r, const claim *subject);
void qty_check_limit_range(report *r, const range_item *items, size_t count);
void qty_check_quota(report *r, const quota *subject);

/* ---- LimitRanges ---- */

void qty_limit_pod(report *r, const qty_policy *policy, const qty_pod *pod);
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
void qty_count_service(report *r, qty_list *usage, const service *subject);

/* ---- Admission ---- */

/** A new object. `pod` and `claim` are NULL for other kinds. */
typedef struct {
    const qty_pod *pod;
    const claim *claim;
    const qty_list *usage;
} applicant;

/** The steps of admission from validation on. Refusals that `r` already has count as invalid. Sets
    `*verdict` unless `r` has failed. */
void qty_conclude(report *r, qty_policy *policy, const applicant *subject, uint32_t flags,
                  qty_verdict *verdict);

#endif
