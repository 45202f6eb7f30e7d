/* The scheduler's picture of a cluster: nodes, and the pods on them. It knows no inventory, and
 * borrows all that it is given. Every call records its failures in the cluster's report, and after
 * one the answers mean nothing; a NULL model or resident that came of it may be passed on. */
#ifndef PLACEMENT_CLUSTER_H
#define PLACEMENT_CLUSTER_H

#include <quantity/nodes.h>

#include "inventory/shared_lists.h"
#include "node/constraints.h"

typedef struct cluster cluster;

/** A claim that a pod mounts. It has no padding, so that an array of them can be a symbol. */
typedef struct {
    const constraints *rules; /**< Of its volume, or NULL. */
    const char *driver;       /**< NULL unless a node may have to attach the volume. */
    const void *claim;        /**< Its identity, if only one node or one pod can use it. */
    uintptr_t is_for_one_pod;
} mount;

/** All that the scheduler sees of a pod. Equal parts should have one address. */
typedef struct {
    const symbol *namespace_name, *namespace_labels, *labels;
    const symbol *requests;   /**< A shared list. */
    const constraints *rules; /**< With those of its RuntimeClass. */
    const symbol *volumes;    /**< An array of mounts, or NULL. */
    const char *unweighed;    /**< What else it depends on, in words; or NULL. */
    int32_t priority;
    uint8_t bar_flags; /**< For qty_node_bar. */
    bool knows_namespace, may_preempt, is_terminating;
    bool ignores_pods; /**< Only room and the nodes themselves are weighed. */
} pod_facts;

/** Pods with equal facts. */
typedef struct pod_model pod_model;

/** Some like pods on a node. It lasts as long as the cluster. */
typedef struct resident {
    pod_model *model;
    const symbol *requests; /**< They count, not the model's. */
    size_t node;
    int64_t count;     /**< 0 once they are taken off. */
    const void *owner; /**< For the user. Only single pods have one, and only they are preempted. */
    struct resident *next_of_model, *next_on_node;
} resident;

/** Why a pod finds no node. */
typedef struct {
    int64_t barred[BAR_KINDS]; /**< The nodes, by what keeps it off; BAR_NONE counts the rest. */
    qty_list lacking;          /**< What those lack, each with the least that any of them does. */
} hindrance;

#define ANY_NODE SIZE_MAX

/** NULL if there is no memory. `r` must outlive it. */
cluster *qty_cluster_new(report *r);
void qty_cluster_free(cluster *all);

/** Nodes are numbered from 0 as they are added, and are tried in that order. The limits are
    labels, from a driver to the most volumes that it attaches. */
void qty_add_node(cluster *all, const cluster_node *facts, const symbol *volume_limits);

/** Cordons a node, so that it takes no pod whatever that tolerates. Call it before any search. */
void qty_close_node(cluster *all, size_t node, bool is_lost);

/** The free amounts, borrowed until the node changes. */
const qty_list *qty_room_on(const cluster *all, size_t node);

pod_model *qty_model(cluster *all, const pod_facts *facts);
const pod_facts *qty_facts_of(const pod_model *model);

/** Puts pods on a node, whether or not they fit. */
resident *qty_put_on(cluster *all, pod_model *model, size_t node, int64_t count);

/** The same for pods that are there from the start, which qty_undo does not take off. They have
    requests of their own, so that pods of many sizes can have one model. */
resident *qty_put_sized(cluster *all, pod_model *model, const symbol *requests, size_t node,
                        int64_t count);

/** Does nothing for NULL, or if they are off already. */
void qty_take_off(cluster *all, resident *pods);

/** Puts one pod on the first node that takes it, or only on the given one. If there is none, the
    pod preempts others if it may. NULL if it stays pending. */
resident *qty_schedule(cluster *all, pod_model *model, size_t node);

/** Whether some node takes the pod without preemption. */
bool qty_could_schedule(cluster *all, pod_model *model);

/** The residents that the last qty_schedule preempted. */
resident *const *qty_victims(const cluster *all, size_t *count);

/** Puts up to `count` pods on the first nodes that take them, and tells how many. It preempts none.
    Its time does not grow with `count`, unless qty_is_placed_singly. */
int64_t qty_schedule_many(cluster *all, pod_model *model, int64_t count);

/** Whether each of the pods bears on where the next may go, beyond its own node. */
bool qty_is_placed_singly(cluster *all, pod_model *model);

/** The nodes that the pod could use if they were empty. */
size_t qty_eligible_nodes(cluster *all, pod_model *model);

/** Notes that the scheduler keeps room on a node for a pending pod. */
void qty_nominate(cluster *all, const pod_model *model, size_t node);

/** What is not weighed for such pods, or for those of them that were placed, in words; or NULL. */
const char *qty_unweighed(cluster *all, pod_model *model);

/** Whether one was placed that may be on another node than others which mount its ReadWriteOnce
    volume. */
bool qty_may_split_volume(const pod_model *model);

/** A moment to which qty_undo takes back every change of residents. */
size_t qty_moment(const cluster *all);
void qty_undo(cluster *all, size_t moment);

/** Takes off the pods that were put on between two moments. */
void qty_take_off_between(cluster *all, size_t first, size_t last);

/** Why a pod found no place on a node, or on ANY_NODE. It lasts as long as the cluster, and is the
    same until something has changed in the pod's favour. Never NULL. */
const hindrance *qty_hindrance(cluster *all, pod_model *model, size_t node);

/** Adds what keeps a pod off one node to a hindrance of the caller's. */
void qty_note_hindrance(cluster *all, hindrance *why, pod_model *model, size_t node);

/** Such as "short of cpu by 500m or more". */
phrase qty_shortfall_phrase(const qty_list *lacking);

/** Such as "2 nodes are short of cpu by 500m or more; 1 node is cordoned". */
phrase qty_hindrance_phrase(const hindrance *why);

#endif
