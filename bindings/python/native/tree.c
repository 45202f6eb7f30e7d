/* The nodes that one call has looked at, and the plain copy that they leave behind. */
#include "kube.h"

/** The type of a value that needs no help from plain_node, or -1. */
static qty_value_type built_in_type(PyObject *value)
{
    if (PyUnicode_CheckExact(value))
        return QTY_VALUE_STRING;
    if (PyDict_CheckExact(value))
        return QTY_VALUE_OBJECT;
    if (PyList_CheckExact(value))
        return QTY_VALUE_ARRAY;
    if (value == Py_None)
        return QTY_VALUE_NULL;
    if (PyBool_Check(value))
        return QTY_VALUE_BOOLEAN;
    if (PyLong_CheckExact(value) || PyFloat_CheckExact(value) || is_decimal(value))
        return QTY_VALUE_NUMBER;
    return PyBytes_CheckExact(value) ? QTY_VALUE_OTHER : -1;
}

/** The library may come to a field twice, and an iterator yields its items only once. */
static PyObject *items_taken_from(const tree *self, PyObject *iterator)
{
    for (const node_block *block = self->newest; block; block = block->next)
        for (size_t i = 0; i < block->count; i++)
            if (block->nodes[i].value == iterator && block->nodes[i].plain)
                return Py_NewRef(block->nodes[i].plain);
    return NULL;
}

static bool classify(const tree *self, tree_node *node)
{
    node->type = built_in_type(node->value);
    if (node->type >= 0) {
        node->plain = Py_NewRef(node->value);
        return true;
    }
    if (PyIter_Check(node->value))
        node->plain = items_taken_from(self, node->value);
    if (!node->plain)
        node->plain = PyObject_CallFunctionObjArgs(globals.plain_node, node->value, NULL);
    if (node->plain)
        node->type = built_in_type(node->plain);
    if (node->type < 0)
        node->type = QTY_VALUE_OBJECT;
    return node->plain != NULL;
}

tree_node *tree_add_node(tree *self, PyObject *value)
{
    if (!value)
        return NULL;
    if (self->newest->count == NODES_IN_BLOCK) {
        node_block *block = PyMem_Malloc(sizeof *block);

        if (!block) {
            keep_on_success(QTY_ERROR_MEMORY, value);
            return NULL;
        }
        block->next = self->newest;
        block->count = 0;
        self->newest = block;
    }

    tree_node *node = &self->newest->nodes[self->newest->count++];
    *node = (tree_node){.value = value};
    return classify(self, node) ? node : NULL;
}

static PyObject *start_copy(const tree_node *node)
{
    if (node->type == QTY_VALUE_OBJECT)
        return PyDict_New();
    return node->type == QTY_VALUE_ARRAY ? PyList_New(0) : Py_NewRef(node->plain);
}

bool tree_copy_child(const tree_node *parent, tree_node *child, PyObject *key, Py_ssize_t index)
{
    if (!parent->copy)
        return true;
    if (key)
        child->copy = PyDict_GetItem(parent->copy, key);
    else if (index < PyList_Size(parent->copy))
        child->copy = PyList_GetItem(parent->copy, index);
    if (child->copy)
        return true;

    PyObject *copy = start_copy(child);
    if (copy &&
        (key ? PyDict_SetItem(parent->copy, key, copy) : PyList_Append(parent->copy, copy)) == 0)
        child->copy = copy;
    Py_XDECREF(copy);
    return child->copy != NULL;
}

bool tree_open(tree *self, PyObject *object, uint32_t flags, PyObject *origins)
{
    memset(self, 0, offsetof(tree, first.nodes));
    self->newest = &self->first;
    self->origins = origins;
    self->flags = flags;

    tree_node *root = tree_add_node(self, Py_NewRef(object));
    if (!root || !tree_make_reader(self) ||
        (origins != Py_None && !succeeded(qty_findings_new(&self->findings))))
        return false;
    self->root = root;
    if (flags & TREE_COPY)
        root->copy = self->copy = start_copy(root);
    return !PyErr_Occurred();
}

void tree_close(tree *self)
{
    for (node_block *block = self->newest, *next; block; block = next) {
        next = block->next;
        for (size_t i = 0; i < block->count; i++) {
            Py_DECREF(block->nodes[i].value);
            Py_XDECREF(block->nodes[i].plain);
            Py_XDECREF(block->nodes[i].members);
        }
        if (block != &self->first)
            PyMem_Free(block);
    }
    Py_XDECREF(self->copy);
    Py_XDECREF(self->text);
    Py_XDECREF(self->key);
    qty_findings_free(self->findings);
    qty_reader_free(self->reader);
}
