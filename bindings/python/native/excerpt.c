/* What was fetched of an object, kept so that it can be pickled or read again. Both are rare,
 * so an excerpt is a flat list of names and scalars, and makes its dicts only when it is asked. */
#include "kube.h"

static const char capsule_name[] = "excerpt";

typedef struct {
    PyObject *key;   /**< NULL in a list. */
    PyObject *value; /**< A scalar; or the type dict or list, for one that is to be made. */
    uint32_t parent, index;
} entry;

typedef struct {
    size_t count;
    entry entries[]; /**< By the numbers of their nodes, so each is after its parent. */
} excerpt;

static void free_excerpt(PyObject *capsule)
{
    excerpt *self = PyCapsule_GetPointer(capsule, capsule_name);

    for (const entry *item = self->entries, *end = item + self->count; item < end; item++) {
        Py_XDECREF(item->key);
        Py_DECREF(item->value);
    }
    PyMem_Free(self);
}

/** Moves the node's references, or drops them. */
static inline void take_node(entry *out, const tree_node *node)
{
    *out = (entry){node->key, node->plain, node->parent, node->position};
    if (node->head.type == QTY_VALUE_STRING && LIKELY(!node->other))
        return;
    if (LIKELY(node->head.type == QTY_VALUE_OBJECT || node->head.type == QTY_VALUE_ARRAY))
        out->value =
            (PyObject *)(node->head.type == QTY_VALUE_OBJECT ? &PyDict_Type : &PyList_Type);
    else if (node->head.type == UNTYPED_NODE)
        out->value = Py_None; /* What was fetched in vain may be what no pickle can hold. */
    Py_INCREF(out->value);
    drop_values(node);
}

PyObject *take_excerpt(tree *source)
{
    excerpt *self = PyMem_Malloc(sizeof *self + source->node_count * sizeof(entry));

    if (!self)
        return PyErr_NoMemory();

    PyObject *capsule = PyCapsule_New(self, capsule_name, free_excerpt);
    if (!capsule) {
        PyMem_Free(self);
        return NULL;
    }
    self->count = source->node_count;
    for (node_block *block = source->newest; block; block = block->next) {
        entry *out = &self->entries[block->nodes[0].number];

        for (const tree_node *node = block->nodes, *end = node + block->count; node < end; node++)
            take_node(out++, node);
        block->count = 0;
    }
    return capsule;
}

/** What an earlier entry has put in this one's place, since a field may be read twice. Borrowed. */
static PyObject *already_in(PyObject *parent, const entry *item)
{
    if (item->key)
        return PyDict_GetItem(parent, item->key);
    return item->index < PyList_Size(parent) ? PyList_GetItem(parent, item->index) : NULL;
}

/** The entry's value, which is put into `parent` unless that is NULL. */
static PyObject *unfold(const entry *item, PyObject *parent)
{
    PyObject *value = parent ? already_in(parent, item) : NULL;

    if (value)
        return Py_NewRef(value);
    value = PyType_Check(item->value) ? PyObject_CallNoArgs(item->value) : Py_NewRef(item->value);
    if (value && parent &&
        (item->key ? PyDict_SetItem(parent, item->key, value) : PyList_Append(parent, value)) < 0)
        Py_CLEAR(value);
    return value;
}

static PyObject *excerpt_unfold(PyObject *Py_UNUSED(module), PyObject *capsule)
{
    const excerpt *self = PyCapsule_GetPointer(capsule, capsule_name);
    PyObject *values = self ? PyList_New(0) : NULL;

    for (size_t i = 0; values && i < self->count; i++) {
        const entry *item = &self->entries[i];

        append_or_clear(&values, unfold(item, i ? PyList_GetItem(values, item->parent) : NULL));
    }

    PyObject *root = values ? Py_NewRef(PyList_GetItem(values, 0)) : NULL;
    Py_XDECREF(values);
    return root;
}

PyMethodDef excerpt_functions[] = {
    {"excerpt_unfold", excerpt_unfold, METH_O, NULL},
    {0},
};
