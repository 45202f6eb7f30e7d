/* What a pod costs: its effective requests, limits and QoS class. The rules at the top of
 * quantity.h apply. */
#ifndef QUANTITY_POD_H
#define QUANTITY_POD_H

#include <quantity/quantity.h>

#ifdef __cplusplus
extern "C" {
#endif

/**
 * The resource lists of a pod and its containers. A pod copies each list that it is given; NULL is
 * an absent list, which during a resize differs from an empty one. Its containers times the
 * distinct names that it has ever had may not pass 16,777,216 (QTY_ERROR_LIMIT).
 */
typedef struct qty_pod qty_pod;

typedef int32_t qty_container_kind;
enum {
    QTY_CONTAINER_APP = 0,
    QTY_CONTAINER_INIT = 1,
    QTY_CONTAINER_SIDECAR = 2 /**< An init container with `restartPolicy: Always`. */
};

/** One of the resource lists of a container, or of the pod itself. */
typedef int32_t qty_pod_field;
enum {
    QTY_FIELD_REQUESTS = 0,          /**< `resources.requests` in the spec. */
    QTY_FIELD_LIMITS = 1,            /**< `resources.limits` in the spec. */
    QTY_FIELD_ALLOCATED = 2,         /**< `allocatedResources` in the status. */
    QTY_FIELD_ACTUATED_REQUESTS = 3, /**< `resources.requests` in the status. */
    QTY_FIELD_ACTUATED_LIMITS = 4,   /**< `resources.limits` in the status. */
    QTY_FIELD_OVERHEAD = 5           /**< `spec.overhead`; of the pod only. */
};

/** Makes a pod without containers, to be released with qty_pod_free. */
QTY_API qty_status qty_pod_new(qty_pod **out);

/** Releases a pod. NULL is allowed. */
QTY_API void qty_pod_free(qty_pod *pod);

/** Sets `out` to an independent copy of `pod`. */
QTY_API qty_status qty_pod_copy(qty_pod *out, const qty_pod *pod);

/** Appends a container; indexes count from 0 in the order of these calls. Add init containers and
    sidecars in the order of `spec.initContainers`. Either list may be NULL. */
QTY_API qty_status qty_pod_add_container(qty_pod *pod, qty_container_kind kind,
                                         const qty_list *requests, const qty_list *limits);

/** The number of containers, of all kinds. */
QTY_API size_t qty_pod_container_count(const qty_pod *pod);

/** Replaces a list of the container at `index`. QTY_FIELD_OVERHEAD is QTY_ERROR_ARGUMENT. */
QTY_API qty_status qty_pod_set_container_list(qty_pod *pod, size_t index, qty_pod_field field,
                                              const qty_list *list);

/** Replaces a pod-level list. */
QTY_API qty_status qty_pod_set_list(qty_pod *pod, qty_pod_field field, const qty_list *list);

/** A container's list, borrowed until the pod changes. NULL if there is none such. */
QTY_API const qty_list *qty_pod_get_container_list(const qty_pod *pod, size_t index,
                                                   qty_pod_field field);

/** A pod-level list, borrowed until the pod changes. NULL if there is none such. */
QTY_API const qty_list *qty_pod_get_list(const qty_pod *pod, qty_pod_field field);

/** Records whether the pod's PodResizePending condition has the reason Infeasible. */
QTY_API void qty_pod_set_resize_infeasible(qty_pod *pod, int infeasible);

/** 1 if the pod was read with the phase Succeeded or Failed, else 0. Such a pod takes no room on
    its node. @since 1.1 */
QTY_API int qty_pod_is_finished(const qty_pod *pod);

/** The name of the container at `index`, borrowed until the pod changes: "" unless the pod was
    read from an object, and NULL past the last. Also gives its kind, unless `kind` is NULL.
    @since 1.1 */
QTY_API const char *qty_pod_container_name(const qty_pod *pod, size_t index,
                                           qty_container_kind *kind);

/**
 * A release of Kubernetes 1, by its minor version. The library knows the rules of those named
 * here. Any other gets those of the nearest, of which qty_release_check warns. 0 is the
 * default, 1.34.
 */
typedef int32_t qty_release;
enum {
    QTY_KUBERNETES_1_33 = 33, /**< @since 1.2 */
    QTY_KUBERNETES_1_34 = 34,
    QTY_KUBERNETES_1_35 = 35, /**< @since 1.2 */
    QTY_KUBERNETES_1_36 = 36, /**< @since 1.2 */
    QTY_KUBERNETES_1_37 = 37,
    QTY_KUBERNETES_1_38 = 38
};

/** Parses a version such as `1.37` or `v1.37.2-gke.100`. Fails with QTY_ERROR_SYNTAX. @since 1.1 */
QTY_API qty_status qty_release_parse(qty_release *out, const char *text, size_t length);

/** Chooses whose rules give the pod's defaults, totals, QoS class and verdict. A new pod has those
    of 1.34. A negative release is QTY_ERROR_ARGUMENT. @since 1.1 */
QTY_API qty_status qty_pod_set_release(qty_pod *pod, qty_release release);

/** An item of type Container in a LimitRange. Any list may be NULL. It owns nothing. */
typedef struct qty_limit_range {
    const qty_list *min;
    const qty_list *max;
    const qty_list *default_limits;   /**< `default` */
    const qty_list *default_requests; /**< `defaultRequest` */
} qty_limit_range;

/**
 * Turns a template into the pod that the API server would store: rounds to milli-units, and fills
 * missing requests from limits, missing pod-level amounts from the containers', and what is still
 * missing from `ranges`, of which the first that has a default wins. It validates nothing.
 */
QTY_API qty_status qty_pod_apply_defaults(qty_pod *pod, const qty_limit_range *ranges,
                                          size_t range_count);

/** Flags for totals. */
enum {
    QTY_POD_EXCLUDE_OVERHEAD = 1,
    QTY_POD_SKIP_POD_LEVEL = 2,
    /** Leaves the containers out of requests. As in Kubernetes, limits ignore this flag. */
    QTY_POD_SKIP_CONTAINERS = 4,
    /** Counts the container statuses too, as during a resize. Up to 1.36 each container has its
        largest size; its status counts only with `resources`, and never for a plain init
        container. From 1.37 the spec and each kind of status are totalled, and the largest total
        counts. From 1.38 a pod that was read also counts its DRA claims and removed containers. */
    QTY_POD_USE_STATUS = 8,
    /** With QTY_POD_USE_STATUS, also reads the pod-level status. */
    QTY_POD_USE_POD_STATUS = 16,
    /** Counts a container's missing request as the scheduler's scoring does, cpu as 100m and
        memory as 200Mi, where `missing` does not name it. Limits ignore this flag. */
    QTY_POD_SCHEDULER_DEFAULTS = 32
};

/** Sets `out` to the pod's effective requests. `missing`, unless NULL, holds the amounts to count
    for a container that lacks a request. */
QTY_API qty_status qty_pod_requests(qty_list *out, const qty_pod *pod, const qty_list *missing,
                                    uint32_t flags);

/** Sets `out` to the pod's effective limits. A total may be no bound: see qty_pod_explain_limit.
    Under the rules of 1.38, a cpu or memory limit that some container lacks is left out. */
QTY_API qty_status qty_pod_limits(qty_list *out, const qty_pod *pod, uint32_t flags);

/**
 * Sets `out` to what a stored pod takes on its node: its requests as the scheduler of its release
 * counts them, also during a resize. Sets `*count`, unless that is NULL, to 1. A finished pod takes
 * nothing, and gives an empty list and 0. Both can go to qty_node_add_pods. @since 1.2
 */
QTY_API qty_status qty_pod_demand(qty_list *out, const qty_pod *pod, int64_t *count);

typedef int32_t qty_qos;
enum { QTY_QOS_BEST_EFFORT = 0, QTY_QOS_BURSTABLE = 1, QTY_QOS_GUARANTEED = 2 };

/** The QoS class of a stored pod. Give a template to qty_pod_apply_defaults first. */
QTY_API qty_qos qty_pod_qos(const qty_pod *pod);

/** Kubernetes' name for a class, such as "Burstable"; "" if it is unknown. Static text. */
QTY_API const char *qty_qos_text(qty_qos qos);

/** What set a total, overhead aside. */
typedef int32_t qty_source;
enum {
    QTY_SOURCE_NONE = 0,           /**< Nothing names the resource. */
    QTY_SOURCE_STEADY_STATE = 1,   /**< App containers and sidecars together. Wins a tie. */
    QTY_SOURCE_INIT_CONTAINER = 2, /**< One init container, with the sidecars before it. */
    QTY_SOURCE_POD_LEVEL = 3       /**< A pod-level list. */
};

/** How one resource's total came about. It owns nothing. */
typedef struct qty_explanation {
    qty_source source;
    /** For a limit, 1 if the pod cannot exceed it. One container without a cpu, memory or
        ephemeral-storage limit makes this 0, unless the pod level sets one. For a request, 0. */
    int32_t is_bound;
    /** With QTY_SOURCE_INIT_CONTAINER, its index. */
    size_t container;
    /** The part that is overhead, or NULL. Borrowed until the pod changes. */
    const qty_quantity *overhead;
} qty_explanation;

/** Explains one resource of qty_pod_requests. */
QTY_API qty_status qty_pod_explain_request(qty_explanation *out, const qty_pod *pod,
                                           const char *name, size_t name_length,
                                           const qty_list *missing, uint32_t flags);

/** Explains one resource of qty_pod_limits. */
QTY_API qty_status qty_pod_explain_limit(qty_explanation *out, const qty_pod *pod, const char *name,
                                         size_t name_length, uint32_t flags);

#ifdef __cplusplus
}
#endif

#endif
