/* The inside of a qty_pod. */
#ifndef KUBE_POD_H
#define KUBE_POD_H

#include <quantity/pod.h>

#include "kube/origins.h"
#include "kube/releases.h"
#include "list/list.h"

/** What DRA claims add to the whole pod, which only the reader sets. They count from 1.38. */
enum { FIELD_CLAIMED_REQUESTS = QTY_FIELD_OVERHEAD + 1, FIELD_CLAIMED_LIMITS };

enum { CONTAINER_FIELDS = QTY_FIELD_OVERHEAD, POD_FIELDS = FIELD_CLAIMED_LIMITS + 1 };

/** Text that a pod holds: one past its offset in `details.strings`, or 0 for "". */
typedef size_t pod_string;

/** What is known of a container that was read, besides its amounts. */
enum {
    HAS_STATUS_RESOURCES = 1, /**< Its status has `resources`, even if that holds no list. */
    HAS_CLAIMS = 2,
    RESTARTS_FOR_MEMORY = 4, /**< Its `resizePolicy` for memory is RestartContainer. */
    RESTARTS_FOR_CPU = 8,
    HAS_RESOURCES = 16, /**< Its spec has `resources`. */
    RESTARTS_ON_RESIZE = RESTARTS_FOR_MEMORY | RESTARTS_FOR_CPU
};

typedef struct {
    qty_container_kind kind;
    uint32_t traits;
    pod_string name;
    qty_list *lists[CONTAINER_FIELDS]; /**< Owned; NULL where absent. */
} container;

/** 1.34 judges a new pod before it completes the pod level for the last time, and takes even an
    empty pod level for the class. This is what it saw then. */
typedef struct {
    bool is_best_effort;
    bool lacks_cpu_and_memory; /**< At the pod level. */
} first_sight;

/** What is known of a pod that was read from an object, besides its amounts. */
typedef struct {
    VECTOR(char) strings;
    origins nodes;        /**< See pod_places.h. */
    pod_string spec_path; /**< With a final dot. */
    pod_string namespace_name, priority_class, runtime_class;
    bool has_deadline;
    bool has_foreign_affinity; /**< It is placed by the pods of other namespaces. */
    bool has_status, is_finished;
    bool has_resources; /**< It has `spec.resources`, even if that holds no list. */
    bool has_actuated;  /**< It has `status.resources`, even if that holds no list. */
    first_sight seen;
    /* Only a reading for findings or for a verdict sets these. */
    bool has_node, is_windows, is_static, lacks_resize_support;
    uint8_t stated_class; /**< One more than the qty_qos in its status, or 0. */
} pod_details;

struct qty_pod {
    container *containers;
    size_t count;
    /** After those come the containers that have left the spec, but still run. They have only a
        status, which counts from 1.38. */
    size_t removed;
    size_t capacity;
    qty_list *lists[POD_FIELDS]; /**< Owned; NULL where absent. */
    bool resize_infeasible;
    qty_release release; /**< As it was given: see pod_follows. */
    pod_details details;
    /** Every name that any of the lists has had. */
    table names;
    struct list_block *newest_block, *spare_blocks; /**< The memory of qty_pod_start_list. */
};

static inline bool pod_follows(const qty_pod *pod, release_rule rule)
{
    return follows(pod->release, rule);
}

/** The flags with which the scheduler totals a pod. */
static inline uint32_t scheduler_flags(const qty_pod *pod)
{
    return QTY_POD_USE_STATUS |
           (pod_follows(pod, SCHEDULER_COUNTS_POD_STATUS) ? QTY_POD_USE_POD_STATUS : 0);
}

static inline const char *pod_text(const qty_pod *pod, pod_string string)
{
    return string ? pod->details.strings.items + string - 1 : "";
}

static inline const char *namespace_of(const qty_pod *pod)
{
    return pod_text(pod, pod->details.namespace_name);
}

/** Sets `*out` to a copy of the text, which must not lie in the pod. */
qty_status qty_pod_keep_text(qty_pod *pod, pod_string *out, const char *text, size_t length);

/** Whether the pod level can set a resource. */
static inline bool is_pod_level_name(const resource_name *name)
{
    return is_cpu_or_memory(name) || is_hugepages(name);
}

/** From 1.38 these have only limits, and no total. */
static inline bool is_swap_or_pids(const resource_name *name)
{
    return name_is(name, NAME("swap")) || name_is(name, NAME("pids"));
}

static inline bool is_limit_only(const qty_pod *pod, const resource_name *name)
{
    return pod_follows(pod, HAS_LIMIT_ONLY_RESOURCES) && is_swap_or_pids(name);
}

/** Whether a list names hugepages of any size. */
static inline bool has_hugepages(const qty_list *list)
{
    const resource_name prefix = NAME("hugepages-");
    size_t low = 0;

    for (size_t high = list_count(list); low < high;) {
        const size_t middle = low + (high - low) / 2;

        if (name_cmp(&list_at(list, middle)->name, &prefix) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low < list_count(list) && is_hugepages(&list_at(list, low)->name);
}

static inline bool has_cpu_or_memory(const qty_list *list)
{
    const resource_name cpu = NAME("cpu"), memory = NAME("memory");

    return list_find(list, &cpu) || list_find(list, &memory);
}

/** Whether a pod-level list names a resource that the pod level can set. */
static inline bool is_pod_level_set(const qty_pod *pod, qty_pod_field which)
{
    return (has_cpu_or_memory(pod->lists[which]) || has_hugepages(pod->lists[which])) &&
           pod_follows(pod, HAS_POD_LEVEL);
}

/** Whether either the requests or the limits among `lists` name cpu or memory. */
static inline bool names_cpu_or_memory(qty_list *const *lists)
{
    return has_cpu_or_memory(lists[QTY_FIELD_REQUESTS]) ||
           has_cpu_or_memory(lists[QTY_FIELD_LIMITS]);
}

static inline first_sight seen_by_server(const qty_pod *pod)
{
    return pod_follows(pod, DEFAULTS_POD_LEVEL_ONCE) ? (first_sight){0} : pod->details.seen;
}

static inline bool has_pod_level(const qty_pod *pod)
{
    return is_pod_level_set(pod, QTY_FIELD_REQUESTS) || is_pod_level_set(pod, QTY_FIELD_LIMITS);
}

/** Whether a resize may change a container's cpu and memory. */
static inline bool is_resizable(const qty_pod *pod, const container *c)
{
    return c->kind != QTY_CONTAINER_INIT ||
           (pod_follows(pod, RESIZES_INIT_CONTAINERS) && !(c->traits & RESTARTS_ON_RESIZE));
}

/** Whether a resize may lower a container's memory limit, or add one. */
static inline bool may_lower_memory_limit(const qty_pod *pod, const container *c)
{
    return pod_follows(pod, LOWERS_MEMORY_LIMITS) || c->traits & RESTARTS_FOR_MEMORY;
}

static inline qty_qos class_for_server(const qty_pod *pod)
{
    return seen_by_server(pod).is_best_effort ? QTY_QOS_BEST_EFFORT : qty_pod_qos(pod);
}

/** The class that the server gave a pod, which stays for life. */
static inline qty_qos stated_class(const qty_pod *pod)
{
    return pod->details.stated_class ? pod->details.stated_class - 1 : class_for_server(pod);
}

/** Sets `out` to the requests or limits of the containers in the spec, and of nothing else. */
static inline qty_status containers_total(qty_list *out, const qty_pod *pod, qty_pod_field which)
{
    const uint32_t flags = QTY_POD_SKIP_POD_LEVEL | QTY_POD_EXCLUDE_OVERHEAD;

    return which == QTY_FIELD_LIMITS ? qty_pod_limits(out, pod, flags)
                                     : qty_pod_requests(out, pod, NULL, flags);
}

/** Replaces one of the pod's lists with a copy of `list`, which may be NULL. */
qty_status qty_pod_replace(qty_pod *pod, qty_list **slot, const qty_list *list);

/** Replaces one of the pod's lists with an empty one, which is the quick way to build a pod. The
    pod keeps its memory to the end. Fill it with qty_pod_put, or else call qty_pod_learn_names. */
qty_status qty_pod_start_list(qty_pod *pod, qty_list **slot);

/** Adds the names of `list`, which may be NULL, to the pod's. */
qty_status qty_pod_learn_names(qty_pod *pod, const qty_list *list);

/** Adds a removed container, without lists, after all others. */
qty_status qty_pod_add_removed(qty_pod *pod, qty_container_kind kind);

/** Sets a name in one of the pod's lists, which is made if it is absent. Takes `amount` over. */
qty_status qty_pod_put(qty_pod *pod, qty_list **list, const resource_name *name,
                       qty_quantity amount);

/** How many containers have a limit for a resource. */
size_t qty_containers_with_limit(const qty_pod *pod, const resource_name *name, bool counts_zero);

/** Leaves a pod empty, but with its release and its memory. The padding of its details is zeroed.
 */
void qty_pod_clear(qty_pod *pod);

/** Releases what a pod owns, but not the pod itself. */
void qty_pod_release(qty_pod *pod);

/** The server ignores the status of a new pod. */
void qty_pod_forget_status(qty_pod *pod);

/** Does what the server does to the amounts of a pod in any request, before admission. */
qty_status qty_decode_pod(qty_pod *pod);

/** Does what the server does to the amounts of a workload's template, which takes no defaults. */
qty_status qty_store_template(qty_pod *pod);

/** Moves `draft` into `pod` if `status` is QTY_OK, and releases it either way. Returns `status`. */
qty_status qty_pod_finish(qty_pod *pod, qty_pod *draft, qty_status status);

/** Fills the all-zero `draft` with a copy of `pod`. */
qty_status qty_pod_draft(qty_pod *draft, const qty_pod *pod);

#endif
