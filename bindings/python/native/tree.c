/* The nodes that one call has looked at. */
#include "kube.h"

/** The type of a value that needs no help from plain_node, or UNTYPED_NODE. */
static qty_value_type built_in_type(PyObject *value)
{
    if (common_type(value) != UNTYPED_NODE)
        return common_type(value);
    if (value == Py_None)
        return QTY_VALUE_NULL;
    if (PyBool_Check(value))
        return QTY_VALUE_BOOLEAN;
    if (PyLong_CheckExact(value) || PyFloat_CheckExact(value) || is_decimal(value))
        return QTY_VALUE_NUMBER;
    return PyBytes_CheckExact(value) ? QTY_VALUE_OTHER : UNTYPED_NODE;
}

/** The library may come to a field twice, and an iterator yields its items only once. */
static PyObject *items_taken_from(const tree *self, PyObject *iterator)
{
    for (const node_block *block = self->newest; block; block = block->next)
        for (size_t i = 0; i < block->count; i++)
            if (block->nodes[i].other == iterator)
                return Py_NewRef(block->nodes[i].plain);
    return NULL;
}

bool tree_classify(const tree *self, tree_node *node)
{
    PyObject *given = node->plain;

    node->head = head_for(built_in_type(given));
    if (node->head.type != UNTYPED_NODE)
        return true;

    PyObject *plain = PyIter_Check(given) ? items_taken_from(self, given) : NULL;

    if (!plain)
        plain = PyObject_CallFunctionObjArgs(globals.plain_node, given, NULL);
    if (!plain)
        return false;
    if (plain == given)
        Py_DECREF(plain);
    else
        node->other = given;
    node->plain = plain;
    node->head = head_for(built_in_type(plain));
    if (node->head.type == UNTYPED_NODE)
        node->head = head_for(QTY_VALUE_OBJECT);
    return true;
}

static OUT_OF_LINE bool add_block(tree *self)
{
    node_block *block =
        self->node_count < UINT32_MAX - NODES_IN_BLOCK ? PyMem_Malloc(sizeof *block) : NULL;

    if (!block)
        return succeeded(QTY_ERROR_MEMORY);
    block->next = self->newest;
    block->count = 0;
    self->newest = block;
    return true;
}

tree_node *tree_add_node(tree *self, const tree_node *parent, PyObject *key, PyObject *value)
{
    if (!value || (self->newest->count == NODES_IN_BLOCK && !add_block(self))) {
        Py_XDECREF(key);
        Py_XDECREF(value);
        return NULL;
    }

    tree_node *node = &self->newest->nodes[self->newest->count++];

    *node = (tree_node){.plain = value,
                        .key = key,
                        .number = self->node_count++,
                        .parent = parent ? parent->number : 0,
                        .head = head_for(common_type(value))};
    return node->head.type != UNTYPED_NODE || tree_classify(self, node) ? node : NULL;
}

bool tree_open(tree *self, PyObject *object, uint32_t flags, PyObject *origins)
{
    memset(self, 0, offsetof(tree, first.nodes));
    self->newest = &self->first;
    self->origins = origins;
    self->flags = flags | (origins == Py_None ? QTY_READ_FORGET_PARTS : 0);
    self->root = tree_add_node(self, NULL, NULL, Py_NewRef(object));
    return self->root && tree_make_reader(self) &&
           (origins == Py_None || succeeded(qty_findings_new(&self->findings)));
}

void tree_close(tree *self)
{
    for (node_block *block = self->newest, *next; block; block = next) {
        next = block->next;
        for (const tree_node *node = block->nodes; node < block->nodes + block->count; node++) {
            drop_values(node);
            Py_XDECREF(node->key);
        }
        if (block != &self->first)
            PyMem_Free(block);
    }
    Py_XDECREF(self->text);
    qty_findings_free(self->findings);
    qty_reader_free(self->reader);
}
