/* The objects that a policy keeps: LimitRanges, ResourceQuotas and classes. */
#ifndef KUBE_POLICY_OBJECTS_H
#define KUBE_POLICY_OBJECTS_H

#include "kube/origins.h"
#include "kube/report.h"
#include "kube/selector.h"
#include "list/list.h"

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
    const char *name, *namespace_name; /**< Of the LimitRange. */
    const char *type;
    size_t index;
    qty_list lists[RANGE_LISTS]; /**< Rounded as stored, but without their defaults. */
    origins nodes;               /**< By range_list; RANGE_LISTS is the item. */
} range_item;

typedef struct {
    const char *name, *namespace_name;
    qty_list hard, used;
    bool is_live;        /**< It has a `status.used`. */
    selector scopes;     /**< Those of `scopeSelector`, then those of `scopes`. */
    size_t plain_scopes; /**< How many are of `scopes`. */
    origins nodes;       /**< Part 0 is the quota, with the amounts of `hard`. */
} quota;

/** A class of any kind. What its kind does not have is zero, or "". */
typedef struct {
    bool is_default;     /**< A PriorityClass or a StorageClass. */
    bool never_preempts; /**< A PriorityClass, as is `value`. */
    int32_t value;
    bool allows_expansion;         /**< A StorageClass. */
    const char *extended_resource; /**< A DeviceClass. */
    qty_list overhead;             /**< A RuntimeClass. */
} class_settings;

typedef enum {
    POLICY_LIMIT_RANGE,
    POLICY_QUOTA,
    POLICY_RUNTIME_CLASS,
    POLICY_PRIORITY_CLASS,
    POLICY_STORAGE_CLASS,
    POLICY_DEVICE_CLASS
} policy_kind;

/** It owns all that it points to. Absent text is "". */
typedef struct policy_object {
    policy_kind kind;
    const char *name, *namespace_name, *uid, *version, *created;
    const void *node;
    bool is_live;
    bool is_deleted;                    /**< Of a DELETED event, which has nothing more. */
    struct policy_object *live_version; /**< What this one is the new version of, or NULL. */
    VECTOR(range_item) items;           /**< Of a LimitRange. */
    quota quota;
    class_settings settings;
    arena text;
} policy_object;

/** NULL is allowed. */
void qty_policy_object_free(policy_object *object);

/** NULL on failure. */
policy_object *qty_policy_object_copy(report *r, const policy_object *object);

/** Whether two objects of one kind set the same rules. */
bool qty_rule_alike(const policy_object *a, const policy_object *b);

/** Whether two quotas cover the same objects, as far as their spelling shows. */
bool qty_same_scopes(const quota *a, const quota *b);

/** A namespace that is not named may be any. */
static inline bool may_be_same_namespace(const char *a, const char *b)
{
    return !*a || !*b || strcmp(a, b) == 0;
}

#endif
