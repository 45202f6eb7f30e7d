/* What the files that call Kubernetes' rules share. Each function of theirs is private to the
 * package, whose classes hold the handles and document the calls. */
#ifndef BINDING_KUBE_H
#define BINDING_KUBE_H

#include "binding.h"

#include <quantity/admission.h>
#include <quantity/inventory.h>

#include "object/node_head.h"

/* ---- Handles, by DEFINE_HANDLE and DEFINE_CAPSULE ---- */

PyObject *new_pod(qty_pod **handle);
PyObject *hold_node(qty_node *handle);
PyObject *hold_policy(qty_policy *handle);
int read_pod(PyObject *capsule, qty_pod **handle);
int read_inventory(PyObject *capsule, qty_inventory **handle);
int read_policy(PyObject *capsule, qty_policy **handle);

/** For a FAST_CALL. */
bool has_arguments(Py_ssize_t count, Py_ssize_t expected);

enum { DEFAULT_RELEASE = QTY_KUBERNETES_1_34 };

/** A converter of a release's text, or of None for the default. */
int read_release(PyObject *text, qty_release *release);

/* ---- tree.c, tree_reader.c: Python's objects, as the library's reader sees them ---- */

typedef struct tree_node {
    node_head head;    /**< It is an UNTYPED_NODE until Python may be asked. */
    PyObject *key;     /**< Its name in its parent; NULL in a list. */
    PyObject *plain;   /**< A dict, list or scalar; or an object whose attributes count. */
    uint32_t parent;   /**< Nodes are numbered as they are added. */
    uint32_t position; /**< Its index in a list; else that of the next member, for PyDict_Next. */
    /** What the caller gave, where that is not `plain`. For an object whose attributes count, a
        dict of them, once they were asked for in turn. */
    PyObject *other;
    uint32_t number;
    /** The fields within it that were fetched ahead, or 0. Their nodes lie together. */
    uint32_t fields;
    struct tree_node *children, *children_end;
    struct outline *outline;
} tree_node;

enum { NODES_IN_BLOCK = 192 };

/** The type of a str, a dict or a list, which nearly every node is; or UNTYPED_NODE. */
static inline qty_value_type common_type(PyObject *value)
{
    if (PyUnicode_CheckExact(value))
        return QTY_VALUE_STRING;
    if (PyDict_CheckExact(value))
        return QTY_VALUE_OBJECT;
    return PyList_CheckExact(value) ? QTY_VALUE_ARRAY : UNTYPED_NODE;
}

/** Drops each reference of a node but its key. */
static inline void drop_values(const tree_node *node)
{
    Py_DECREF(node->plain);
    if (UNLIKELY(node->other))
        Py_DECREF(node->other);
}

/** An object whose attributes count. */
static inline bool is_model(const tree_node *node)
{
    return node->head.type == QTY_VALUE_OBJECT && !PyDict_CheckExact(node->plain);
}

static inline PyObject *given_value(const tree_node *node)
{
    return node->other && !is_model(node) ? node->other : node->plain;
}

typedef struct node_block {
    struct node_block *next;
    size_t count;
    tree_node nodes[NODES_IN_BLOCK];
} node_block;

/** One call's view of one object. It must not move while it is open. */
typedef struct {
    qty_reader *reader;
    const tree_node *root;
    uint32_t flags, node_count;
    bool has_raised;
    qty_findings *findings; /**< NULL without `origins`. */
    PyObject *origins;      /**< Borrowed. */
    PyObject *text;         /**< Of the number that was last read. */
    node_block *newest, first;
} tree;

/**
 * `flags` are QTY_PARSE_ flags. `origins` is None, or a mapping that takes the `(object, node)`
 * pairs to which findings point. The library holds only their keys, so a pair may be dropped at any
 * time. The caller closes `self` even on failure.
 */
bool tree_open(tree *self, PyObject *object, uint32_t flags, PyObject *origins);

void tree_close(tree *self);

/** Consumes `value` and `key`. `value` is NULL after an exception, and `parent` for the root. */
tree_node *tree_add_node(tree *self, const tree_node *parent, PyObject *key, PyObject *value);

/** Finds the type of an UNTYPED_NODE. */
bool tree_classify(const tree *self, tree_node *node);

bool tree_make_reader(tree *self);

/* ---- outline.c, read_ahead.c ---- */

/** Is called on import. */
bool learn_outline(void);

/** Adds the nodes that a pod's reading will ask for, to a tree that was just opened. */
void read_pod_ahead(tree *self);

/* ---- field_names.c ---- */

typedef struct {
    PyObject *json;
    PyObject *snake;  /**< The official client's: `restart_policy`. NULL if it is the same. */
    const char *text; /**< Of `json`. */
    size_t length;
} field_name;

/** Borrowed until Python next runs. `text` is NUL-terminated. */
const field_name *name_for(const char *text, size_t length);

/** A member or an attribute, under its name in JSON or in the official client; None if it is
    absent. Also gives the name in JSON as a new str, unless it gives None or fails. */
PyObject *look_up_field(PyObject *object, const char *name, size_t length, PyObject **key);

/* ---- excerpt.c ---- */

/** The fields that the library has read, in a capsule. The tree can then only be closed. */
PyObject *take_excerpt(tree *source);

/* ---- findings.c ---- */

/** The pair in `origins` for a node that a tree has kept; None if there is none. */
PyObject *origin_of(const void *node, PyObject *origins);

/** A list of Finding. */
PyObject *findings_to_list(const qty_findings *findings, PyObject *origins);

/** The findings of a call that read `self`; or else raises what a callback raised, or why the
    object could not be read. */
PyObject *findings_of_reading(const tree *self, qty_status status);

/** As findings_of_reading, for a caller that wants only the failure. */
bool was_read(const tree *self, qty_status status);

/* ---- percent.c, workloads.c ---- */

PyObject *budget_to_tuple(const qty_budget *budget);
PyObject *total_to_tuple(const qty_total *total);
PyObject *lend_workload(const qty_workload *workload);

#endif
