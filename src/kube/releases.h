/* What each release of Kubernetes changes, with its default feature gates. No other file compares
 * releases. */
#ifndef KUBE_RELEASES_H
#define KUBE_RELEASES_H

#include <quantity/pod.h>
#include <stdbool.h>

enum { OLDEST_RELEASE = 33, DEFAULT_RELEASE = 34, NEWEST_RELEASE = 38 };

/* A rule, and the first and the last of the known releases that follow it. */
// clang-format off
#define RELEASE_RULES(X) \
    /* `spec.resources` is kept. */ \
    X(HAS_POD_LEVEL, 34, 38) \
    /* The pod level is completed once, after the LimitRanges, and with limits too. */ \
    X(DEFAULTS_POD_LEVEL_ONCE, 37, 38) \
    /* Hugepages alone at the pod level leave the QoS class to the containers. */ \
    X(CLASS_NEEDS_CPU_OR_MEMORY, 38, 38) \
    /* A pod level that names none of the resources that it can set is not completed. */ \
    X(SKIPS_UNSET_POD_LEVEL, 38, 38) \
    /* `swap` and `pids` have limits, but no requests and no totals. */ \
    X(HAS_LIMIT_ONLY_RESOURCES, 38, 38) \
    /* The pod-level limit bounds init containers too. */ \
    X(BOUNDS_INIT_LIMITS, 38, 38) \
    \
    /* During a resize each container counts its largest size, instead of each view its total. */ \
    X(TOTALS_LARGEST_SIZES, 33, 36) \
    /* A cpu or memory limit that some container lacks has no total. */ \
    X(OMITS_UNBOUNDED_LIMITS, 38, 38) \
    /* The status also holds DRA claims and removed containers. */ \
    X(COUNTS_EXTRA_STATUS, 38, 38) \
    /* The pod-level status includes the overhead, and counts even without `resources`. */ \
    X(STATUS_HOLDS_OVERHEAD, 38, 38) \
    X(SCHEDULER_COUNTS_POD_STATUS, 36, 38) \
    /* For the pod's cgroup, an init container without a limit has those of the sidecars before. */ \
    X(SIDECARS_LIMIT_INIT_CONTAINERS, 33, 36) \
    /* A DeviceClass supplies its `extendedResourceName`, and claims count toward that key. */ \
    X(CLASSES_SUPPLY_RESOURCES, 36, 38) \
    \
    X(RATIOS_ARE_EXACT, 38, 38) \
    X(RANGES_SEE_POD_HUGEPAGES, 38, 38) \
    /* A LimitRange does not judge an amount that an update leaves as it was. */ \
    X(RANGES_SKIP_UNCHANGED, 38, 38) \
    /* Quotas count requests for `deviceclass.resource.kubernetes.io/<class>`. */ \
    X(QUOTAS_COUNT_DEVICE_CLASSES, 35, 38) \
    X(QUOTAS_COUNT_POD_STATUS, 38, 38) \
    /* The pod level stands in only for the amounts that it has, where a quota requires them. */ \
    X(QUOTAS_REQUIRE_EACH_AMOUNT, 38, 38) \
    \
    /* A resize may lower or add a memory limit without restarting the container. */ \
    X(LOWERS_MEMORY_LIMITS, 34, 38) \
    /* A resize may add a list to a container that had none, whatever else it names. */ \
    X(RESIZE_OVERLOOKS_NEW_LISTS, 33, 34) \
    /* No container may have `resources.claims` in a resize. */ \
    X(CLAIMS_PREVENT_RESIZE, 34, 36) \
    /* A resize needs a kubelet that reports its containers' resources. */ \
    X(RESIZE_NEEDS_STATUS, 33, 37) \
    X(RESIZES_INIT_CONTAINERS, 36, 38) \
    X(RESIZES_POD_LEVEL, 36, 38) \
    /* A resize above the whole allocatable amount of the pod's node is refused. */ \
    X(RESIZE_MUST_FIT_NODE, 36, 38) \
    X(RESIZES_SUSPENDED_JOBS, 36, 38) \
    \
    /* The pod and claim templates of a StatefulSet are validated, not only what is made of them. */ \
    X(VALIDATES_STATEFUL_SETS, 34, 38) \
    /* A claim's `volumeAttributesClassName` is kept. */ \
    X(HAS_ATTRIBUTES_CLASSES, 34, 38) \
    \
    /* An autoscaler's target must have an `apiVersion`. */ \
    X(TARGET_NEEDS_API_VERSION, 34, 38) \
    /* An autoscaler with an Object or External metric may have a `minReplicas` of 0. */ \
    X(SCALES_TO_ZERO, 37, 38)
// clang-format on

#define AS_RULE(name, first, last) name,
typedef enum { RELEASE_RULES(AS_RULE) } release_rule;
#undef AS_RULE

/** The known release whose rules apply. Zero is the default, so that all zeros is a pod. */
static inline qty_release nearest_release(qty_release release)
{
    if (release < OLDEST_RELEASE)
        return release == 0 ? DEFAULT_RELEASE : OLDEST_RELEASE;
    return release > NEWEST_RELEASE ? NEWEST_RELEASE : release;
}

static inline bool follows(qty_release release, release_rule rule)
{
#define AS_SPAN(name, first, last) {first, last},
    static const struct {
        unsigned char first, last;
    } spans[] = {RELEASE_RULES(AS_SPAN)};
#undef AS_SPAN
    const qty_release known = nearest_release(release);

    return known >= spans[rule].first && known <= spans[rule].last;
}

#endif
