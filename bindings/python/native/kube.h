/* What the files that call Kubernetes' rules share. Each function of theirs is private to the
 * package, whose classes hold the handles and document the calls. */
#ifndef BINDING_KUBE_H
#define BINDING_KUBE_H

#include "binding.h"

#include <quantity/admission.h>
#include <quantity/inventory.h>

/* ---- Handles, by DEFINE_HANDLE and DEFINE_CAPSULE ---- */

PyObject *new_pod(qty_pod **handle);
PyObject *hold_node(qty_node *handle);
PyObject *hold_policy(qty_policy *handle);
int read_pod(PyObject *capsule, qty_pod **handle);
int read_inventory(PyObject *capsule, qty_inventory **handle);
int read_policy(PyObject *capsule, qty_policy **handle);

/** A converter of a release's text, or of None for the default. */
int read_release(PyObject *text, qty_release *release);

/* ---- tree.c, tree_reader.c: Python's objects, as the library's reader sees them ---- */

typedef struct {
    PyObject *value;   /**< As the caller gave it. */
    PyObject *plain;   /**< A dict, list or scalar; or an object whose attributes count. It holds no
                            reference of its own where it is `value`. */
    PyObject *members; /**< Of an object that is no dict, once they were asked for in turn. */
    PyObject *key;     /**< Its name in its parent; NULL in a list. */
    Py_ssize_t position; /**< Its index in a list; else that of the next member, for PyDict_Next. */
    uint32_t number, parent; /**< Nodes are numbered in the order of reading. */
    qty_value_type type;
} tree_node;

enum { NODES_IN_BLOCK = 128 };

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

bool tree_make_reader(tree *self);

/* ---- field_names.c ---- */

/** A member or an attribute, under its name in JSON or in the official client; None if it is
    absent. Also gives the name in JSON as a new str, unless it gives None or fails. */
PyObject *look_up_field(PyObject *object, const char *name, size_t length, PyObject **key);

/* ---- excerpt.c ---- */

/** The fields that the library has read, in a capsule. They are taken out of the tree. */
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
