/* All that is kept of the input. Objects bear on each other in any order, so they are gathered
 * here first and judged afterwards. */
#ifndef CLI_INVENTORY_H
#define CLI_INVENTORY_H

#include "document/document.h"
#include "manifest/kinds.h"
#include "manifest/pairs.h"
#include "support/message.h"
#include "support/text.h"

#include <quantity/percent.h>
#include <quantity/pod.h>

typedef enum {
    NOTE_ERROR,   /**< The input cannot be read. */
    NOTE_REFUSAL, /**< An amount that Kubernetes refuses: an error, but for `check` a finding. */
    NOTE_FINDING, /**< Kept only for `check`. */
    NOTE_WARNING  /**< Something that the answer assumes or leaves out. */
} severity;

typedef struct {
    severity level;
    place where;
    const char *message;
} note;

/** Any of the symbols may be NULL. */
typedef struct {
    object_kind kind;
    place where;
    struct namespace_contents *home;
    const symbol *name, *generate_name, *uid;
} identity;

enum { CONTAINER_FIELDS = QTY_FIELD_ACTUATED_LIMITS + 1 };

typedef struct {
    const symbol *name;
    position at;
    qty_container_kind kind;
    pairs lists[CONTAINER_FIELDS]; /**< By qty_pod_field. */
} container;

typedef struct {
    container *containers; /**< Init containers first. */
    size_t container_count;
    pairs requests, limits, overhead;
    pairs labels; /**< Kept only for `check`. */
    const symbol *runtime_class, *priority_class;
    bool has_deadline;
    bool is_admitted; /**< A live pod, to which no default can be added. */
    bool resize_is_infeasible;
} pod_spec;

typedef struct {
    object_kind kind;
    const symbol *name, *uid;
    const symbol *grandparent; /**< The name that the owner's own owner would have, or NULL. */
} owner_reference;

enum { REPLICAS_UNKNOWN = -1 };

typedef struct workload {
    identity id;
    owner_reference owned_by;
    pod_spec pod;
    int64_t replicas;
    qty_int_or_percent max_surge;

    /* Set by settle_inventory: */
    struct workload *counted_with; /**< Its owner or its earlier copy; NULL if it counts itself. */
    struct workload *next_counted; /**< In its namespace. */
    int64_t owned_replicas;
    int64_t peak_replicas;
    bool is_outgrown; /**< One of its live pods asks for more than its template. */
} workload;

/** One item of type Container. */
typedef struct {
    identity id;
    size_t order;
    qty_list *min, *max, *default_limits, *default_requests;
} limit_range;

/** One condition of a label selector, or one scope of a quota. */
typedef struct {
    const char *key;
    enum { MATCH_IN, MATCH_NOT_IN, MATCH_EXISTS, MATCH_DOES_NOT_EXIST } match;
    const char **values;
    size_t value_count;
} requirement;

typedef struct {
    const requirement *items;
    size_t count;
} selector;

typedef struct {
    const symbol *key, *amount;
    position at;
} ceiling;

typedef struct {
    identity id;
    const ceiling *ceilings;
    size_t ceiling_count;
    selector scopes;
} quota;

typedef struct {
    identity id;
    selector pods;
    qty_budget_field field;
    qty_int_or_percent value;
    position value_at;
} disruption_budget;

typedef struct namespace_contents {
    const symbol *name;
    VECTOR(limit_range) limit_ranges;
    VECTOR(qty_limit_range) defaults; /**< The limit ranges, in the order in which they apply. */
    qty_list *object_usage;           /**< By quota key: storage, and numbers of objects. */
    workload *first_counted;
    struct namespace_contents *next;
} namespace_contents;

/** A PodMetrics or a NodeMetrics. */
typedef struct {
    identity id;
    const pairs *parts; /**< The usage of each container, or of the node. */
    size_t part_count;
} measurement;

/** Zero it, and set the first three fields. */
typedef struct {
    const char *default_namespace;
    int64_t nodes; /**< For each DaemonSet, or REPLICAS_UNKNOWN. */
    bool is_checking;
    /** Called now and then while reading, unless it is NULL. */
    void (*show_progress)(size_t objects_read);

    VECTOR(workload) workloads;
    VECTOR(quota) quotas;
    VECTOR(disruption_budget) budgets;
    VECTOR(measurement) measurements;
    VECTOR(note) notes;
    namespace_contents *namespaces;
    document_reader documents;
    size_t object_count;
    bool has_metrics_list;

    symbol_table index; /**< See inventory_slot. */
    buffer index_key;
    arena storage;
    recent_symbols recent;
} inventory;

void inventory_free(inventory *all);

/** Keeps text for as long as the inventory. */
const symbol *inventory_keep(inventory *all, const char *text, size_t length);

/** What a slot points to. */
typedef enum {
    SLOT_NAMESPACE,    /**< A namespace_contents. */
    SLOT_WORKLOAD,     /**< The first workload of the name. */
    SLOT_MIN_REPLICAS, /**< An int64_t, from the workload's autoscaler. */
    SLOT_OVERHEAD      /**< The pairs of a RuntimeClass. */
} slot_use;

/** The place to keep something about the object of this kind and name; NULL at first. */
void **inventory_slot(inventory *all, slot_use use, object_kind kind,
                      const namespace_contents *home, const symbol *name);

/** Finds or makes a namespace. NULL means the default one. */
namespace_contents *inventory_namespace(inventory *all, const symbol *name);

PRINTF_LIKE(4) void add_note(inventory *all, severity level, place where, const char *format, ...);

bool has_note(const inventory *all, severity level);

/** Puts the notes in the order of the input. */
void sort_notes(inventory *all);

/** `:line:column`, or nothing for no line. */
phrase position_phrase(position at);

/** Such as `Deployment/web`, for a message. */
phrase describe(const identity *id);

/** A name from the input, which may be NULL, for a message. */
phrase name_phrase(const symbol *name);

#endif
