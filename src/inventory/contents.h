/* The inside of a qty_inventory. Objects bear on each other in any order, so they are first read
 * (read_*.c), then settled (settle.c, measure.c, select.c), and only then judged (check.c).
 *
 * Records lie in the inventory's arena, and each begins with its `object`. Every call here records
 * its failures in a report; any but an unreadable object spoils the inventory. */
#ifndef INVENTORY_CONTENTS_H
#define INVENTORY_CONTENTS_H

#include "inventory/kinds.h"
#include "inventory/packed.h"
#include "kube/policy.h"
#include "node/constraints.h"

typedef struct {
    const symbol *name;
    size_t index;      /**< Among the namespaces. */
    qty_policy policy; /**< Once settled. It borrows its ranges, and has no quotas. */
    VECTOR(const struct ruling *) quotas; /**< Once settled. */
    qty_list quota_keys;                  /**< All of theirs. */
} namespace_record;

/** What is kept of an object of any kind. */
typedef struct object {
    const object_type *type;
    const kind_rules *rules;
    namespace_record *home;
    const symbol *name, *generate_name; /**< Either may be NULL. */
    uint64_t uid;                       /**< A hash; 0 unless it is live. */
    code_set waived;                    /**< By its annotation, as in a report. */
    const void *origin;
    struct object *live_version; /**< That of which this is a new version, or NULL. */
    bool is_replaced;            /**< By a new version, or by the same object seen before. */
    bool has_namesake;           /**< Another that counts has its kind and name. */
    bool is_uncounted;           /**< It holds amounts that no total has. */
} object;

/** A LimitRange or a ResourceQuota, which is all that `own` holds. */
typedef struct ruling {
    object id;
    qty_policy own;
    unsigned demands; /**< Once settled: a bit for each key that makes pods state an amount. */
} ruling;

typedef struct kept_claim {
    claim contents;
    const symbol *name;      /**< Of a template. It may be NULL. */
    struct kept_claim *next; /**< Of the same pod. */
    bool is_ephemeral;       /**< It comes and goes with its pod. */
} kept_claim;

typedef struct {
    object id;
    kept_claim *claim;
} claim_object;

typedef struct {
    object id;
    service contents;
} service_object;

typedef struct {
    object id;
    cluster_node contents;
} node_object;

/** Another object of the same namespace. `type` is NULL for none. */
typedef struct {
    const object_type *type;
    const symbol *name;
} reference;

typedef struct {
    object id;
    reference target;
    int64_t fewest, most;
    bool wakes; /**< It also scales a workload that has no replicas. */
} autoscaler;

/** One pod as the server stores it. Workloads with equal pods share it. */
typedef struct {
    size_t index;                    /**< Among the costs. */
    const symbol *requests, *limits; /**< Packed lists. */
    const symbol *usage;             /**< Under the keys of its namespace's quotas. */
    scope_facts facts;
    qty_qos qos;
    uint32_t unbounded; /**< Marks of a total. */
} pod_cost;

/** What the pods of a workload are made from. */
typedef struct {
    symbol *pod; /**< Packed, as it is written. */
    const origin *nodes;
    size_t node_count;
    const symbol *labels, *node_name;
    kept_claim *claims;
    const constraints *rules; /**< NULL for none, and for a Pod that is on a node. */
} pod_template;

/** In place of a number of pods. */
enum { UNSTATED = -1 };

struct qty_workload {
    object id;
    const symbol *labels; /**< Of the object itself. */
    pod_template template;
    reference template_from; /**< The workload whose template it uses, if it has none. */
    reference controller;
    uint64_t controller_uid;
    const symbol *grandparent; /**< The name that the controller's own would have, or NULL. */
    qty_int_or_percent max_surge;
    int64_t replicas;
    int64_t running;       /**< Of a live workload: the pods that a live quota has counted. */
    int32_t first_ordinal; /**< The number in the name of a StatefulSet's first pod. */
    bool is_lower_bound;
    bool retires_source; /**< It scales `template_from` down to nothing. */

    /* Of a Pod: */
    bool is_admitted; /**< It is live, and has been given its defaults. */
    bool is_finished, is_terminating, is_pending, is_unready;

    /* Once settled: */
    bool is_guessed;   /**< A DaemonSet whose nodes are not known. */
    bool has_made_way; /**< What it owns counts in its place. */
    bool has_two_guards;
    const struct budget *guard; /**< The first budget that selects its pods, or NULL. */
    qty_workload *owner;        /**< That which stands for it, or NULL. */
    qty_workload *first_pod;    /**< Of the unfinished Pods for which it is the topmost owner. */
    qty_workload *next_pod;
    int64_t owned_replicas;
    int64_t peak;
    int64_t fewest, most; /**< What its autoscaler may make of `replicas`. */
    const pod_cost *cost;
};

/** The pods that a budget selects. */
typedef struct {
    int64_t pods, healthy;
    int64_t scaled;   /**< Those whose controller has a scale. */
    int64_t jobs;     /**< Those of Jobs, which have none. */
    int64_t daemons;  /**< Those of DaemonSets and nodes, which have none, and stay in a drain. */
    int64_t guessed;  /**< Those of `daemons` whose number is not known. */
    int64_t elastic;  /**< Those of `scaled` that autoscalers may take away. */
    size_t workloads; /**< Those whose pods a drain evicts. */
    size_t first;     /**< The index of the first of them among the rows; Jobs come last. */
    bool first_is_job;
} selection;

typedef struct budget {
    object id;
    selector pods;
    bool selects_nothing, has_value, lets_unready_go;
    qty_budget_field field;
    qty_int_or_percent value;
    const void *value_origin;

    symbol **keys; /**< Those of `pods`, while it is being settled. */

    /* Once settled: */
    selection selected;
    qty_budget status;
    bool is_overlapped;
    const struct budget *overlaps; /**< An earlier one that selects the pods of `shared` too. */
    const qty_workload *shared;
} budget;

typedef enum { STAGE_EMPTY, STAGE_ADDING, STAGE_SETTLED } inventory_stage;

struct qty_inventory {
    inventory_stage stage;
    qty_status failure; /**< What spoilt it. */
    const symbol *default_namespace;
    qty_policy cluster; /**< The release, and the classes. */

    arena records;
    packed_store store;
    symbols types, homes, names; /**< Of object_type, namespace_record and object. */
    VECTOR(namespace_record *) namespaces;
    VECTOR(ruling *) rulings;       /**< To release: also those that could not be read. */
    VECTOR(kept_claim *) claims;    /**< Likewise. */
    VECTOR(node_object *) machines; /**< Likewise. */

    VECTOR(object *) objects; /**< In the order of adding. */
    VECTOR(qty_workload *) workloads;

    /* Once settled: */
    VECTOR(qty_workload *) rows; /**< The workloads that count. */
    VECTOR(budget *) budgets;
    VECTOR(const cluster_node *) nodes; /**< Those that count, in the order of their names. */
    size_t cost_count, uncounted;
};

/** Appends a pointer to a VECTOR. */
#define PUSH(r, vector, item)                                                                      \
    (has_memory(r, (vector).count < (vector).capacity ||                                           \
                       qty_vector_grow(&(vector).items, &(vector).capacity, (vector).count + 1,    \
                                       sizeof(void *))) &&                                         \
     ((vector).items[(vector).count++] = (item), true))

/** A copy that lasts as long as the inventory. NULL after a failure. */
void *qty_hold(report *r, qty_inventory *all, const void *bytes, size_t size);

/** A field's text; NULL if it is absent or empty. */
const symbol *qty_symbol_field(qty_inventory *all, const field *parent, const char *path);

/** Ends a call that changes the inventory, and gives its status. */
qty_status qty_outcome(qty_inventory *all, const report *r);

/** Such as `Deployment/web`. */
phrase qty_object_phrase(const object *subject);

/** Makes a finding on a whole object, unless that waives it. */
#define REPORT_ON(r, subject, code, ...)                                                           \
    ((r)->waived = (subject)->waived,                                                              \
     qty_report(r, code, (place){.node = (subject)->origin}, __VA_ARGS__))

static inline kind_role role_of(const qty_workload *workload)
{
    return workload->id.rules->role;
}

static inline qty_workload *top_owner(qty_workload *workload)
{
    while (workload->owner)
        workload = workload->owner;
    return workload;
}

/** NULL unless the object, which may be NULL, is a workload. */
static inline qty_workload *as_workload(object *subject)
{
    return subject && subject->rules->role >= ROLE_POD ? (qty_workload *)subject : NULL;
}

static inline claim *claim_of(const object *subject)
{
    return &((const claim_object *)subject)->claim->contents;
}

static inline const constraints *constraints_of(const qty_workload *workload)
{
    return workload->template.rules ? workload->template.rules : &qty_unconstrained;
}

/* ---- Settling ---- */

void qty_settle_nodes(report *r, qty_inventory *all);

/** The number of nodes on which a DaemonSet should run. */
int64_t qty_daemon_nodes(const qty_inventory *all, const qty_workload *daemon);

/** Whether the first pod requests more of any resource than the second. */
bool qty_requests_more(report *r, const pod_cost *first, const pod_cost *second);

/** Sets the `cost` of every workload, and warns of live pods that differ from their template. */
void qty_measure_workloads(report *r, qty_inventory *all);

/** Fills the all-zero `out` with a workload's pod as it is written. Release it in any case. */
void qty_written_pod(report *r, qty_pod *out, const qty_workload *workload);

/** The same, with its defaults. */
void qty_stored_pod(report *r, qty_pod *out, const qty_workload *workload);

/** All the pods of the row at `row_index`. */
selection qty_pods_of(const qty_workload *row, size_t row_index);

void qty_add_selection(selection *total, const selection *more);

/** Sets what each budget has `selected`, and the guards of each row, and of each live Pod whose
   labels set it apart from its row. */
void qty_select_for_budgets(report *r, qty_inventory *all);

/** The same, and then the status of each budget. */
void qty_settle_budgets(report *r, qty_inventory *all);

/* ---- Checking ---- */

void qty_check_nodes(report *r, const qty_inventory *all);
void qty_check_budgets(report *r, const qty_inventory *all);
void qty_check_quota_totals(report *r, const qty_inventory *all);

#endif
