/* What the files that call Kubernetes' rules share. Each function of theirs is private to the
 * package, whose classes hold the handles and document the calls. */
#ifndef BINDING_KUBE_H
#define BINDING_KUBE_H

#include "binding.h"

#include <quantity/admission.h>
#include <quantity/inventory.h>

/* ---- Handles, by DEFINE_HANDLE ---- */

PyObject *new_pod(qty_pod **handle);
int read_pod(PyObject *capsule, qty_pod **handle);
int read_inventory(PyObject *capsule, qty_inventory **handle);
int read_policy(PyObject *capsule, qty_policy **handle);

/* ---- tree.c, tree_reader.c: Python's objects, as the library's reader sees them ---- */

typedef struct tree_node {
    PyObject *value;     /**< As the caller gave it. */
    PyObject *plain;     /**< A dict, list or scalar; or an object whose attributes count. */
    PyObject *members;   /**< A dict, once the members were asked for in turn. */
    PyObject *copy;      /**< What was read of it so far, if the tree is copied. Borrowed. */
    Py_ssize_t position; /**< Of the next member of its parent, for PyDict_Next. */
    qty_value_type type;
} tree_node;

enum { NODES_IN_BLOCK = 64 };

typedef struct node_block {
    struct node_block *next;
    size_t count;
    tree_node nodes[NODES_IN_BLOCK];
} node_block;

/** One call's view of one object. It must not move while it is open. */
typedef struct {
    qty_reader *reader;
    const tree_node *root;
    uint32_t flags;
    qty_findings *findings; /**< NULL without `origins`. */
    PyObject *origins;      /**< Borrowed. */
    PyObject *copy;         /**< Plain data, of just the fields that the library has read. */
    PyObject *text, *key;   /**< What the last callbacks lent out. */
    node_block *newest, first;
} tree;

enum { TREE_COPY = 0x10000 };

/**
 * `flags` are QTY_PARSE_ flags and TREE_COPY. `origins` is None, or a list that takes the
 * `(object, node)` pairs to which findings point: keep it for as long as what was read. The caller
 * closes `self` even on failure.
 */
bool tree_open(tree *self, PyObject *object, uint32_t flags, PyObject *origins);

void tree_close(tree *self);

/** Consumes `value`, which may be NULL after an exception. */
tree_node *tree_add_node(tree *self, PyObject *value);

/** Enters `child` in its parent's copy: under `key`, or at `index` if that is NULL. */
bool tree_copy_child(const tree_node *parent, tree_node *child, PyObject *key, Py_ssize_t index);

bool tree_make_reader(tree *self);

/* ---- findings.c ---- */

/** A list of Finding. Each node must be NULL, or one of the `origins` of a tree. */
PyObject *findings_to_list(const qty_findings *findings);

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
