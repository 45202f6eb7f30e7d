/* The reader's callbacks, over dicts, lists and the clients' models. Once Python has raised, every
 * node has failed, so that the library fails too and changes nothing. */
#include "kube.h"

static const tree_node failed = {.type = QTY_VALUE_FAILED};

static qty_value_type type_of(void *context, const void *node)
{
    return ((const tree *)context)->has_raised ? QTY_VALUE_FAILED : ((const tree_node *)node)->type;
}

static const tree_node *fail(tree *self)
{
    self->has_raised = true;
    return &failed;
}

static const void *member_of(void *context, const void *object, const char *name, size_t length)
{
    tree *self = context;
    const tree_node *parent = object;
    PyObject *key = NULL;
    PyObject *value = self->has_raised ? NULL : look_up_field(parent->plain, name, length, &key);

    if (value == Py_None) {
        Py_DECREF(value);
        return NULL;
    }

    const tree_node *child = tree_add_node(self, parent, key, value);
    return child ? child : fail(self);
}

/** Borrowed. */
static PyObject *members_of(tree_node *object)
{
    if (PyDict_CheckExact(object->plain))
        return object->plain;
    if (!object->members)
        object->members = PyObject_CallFunctionObjArgs(globals.members, object->plain, NULL);
    return object->members;
}

static const tree_node *next_member(tree *self, tree_node *parent, const tree_node *previous,
                                    const char **key, size_t *key_length)
{
    Py_ssize_t position = previous ? previous->position : 0, length;
    PyObject *members = members_of(parent), *name, *value;

    if (!members)
        return fail(self);
    if (!PyDict_Next(members, &position, &name, &value))
        return NULL;
    if (!PyUnicode_CheckExact(name) && !PyUnicode_Check(name)) {
        raise_wrong_type("a key must be a str", name);
        return fail(self);
    }

    tree_node *child = tree_add_node(self, parent, Py_NewRef(name), Py_NewRef(value));
    const char *bytes = child ? PyUnicode_AsUTF8AndSize(name, &length) : NULL;

    if (!bytes)
        return fail(self);
    *key = bytes;
    *key_length = (size_t)length;
    child->position = position;
    return child;
}

static const tree_node *item_at(tree *self, const tree_node *list, Py_ssize_t index)
{
    if (index >= PyList_Size(list->plain))
        return NULL;

    tree_node *item =
        tree_add_node(self, list, NULL, Py_NewRef(PyList_GetItem(list->plain, index)));

    if (!item)
        return fail(self);
    item->position = index;
    return item;
}

static const void *element_of(void *context, const void *node, size_t index, const void *previous,
                              const char **key, size_t *key_length)
{
    tree *self = context;
    tree_node *parent = (tree_node *)node;

    /* The library has been told of the failure already. */
    if (self->has_raised)
        return NULL;
    return parent->type == QTY_VALUE_OBJECT ? next_member(self, parent, previous, key, key_length)
                                            : item_at(self, parent, (Py_ssize_t)index);
}

static const char *text_of(void *context, const void *scalar, size_t *length)
{
    tree *self = context;
    const tree_node *node = scalar;
    PyObject *text = node->plain;
    Py_ssize_t size = 0;

    if (self->has_raised)
        return NULL;
    if (node->type == QTY_VALUE_BOOLEAN) {
        const char *word = node->plain == Py_True ? "true" : "false";

        *length = strlen(word);
        return word;
    }
    if (node->type == QTY_VALUE_NUMBER) {
        Py_XDECREF(self->text);
        text = self->text = number_to_text(node->plain);
    }

    const char *bytes = text ? PyUnicode_AsUTF8AndSize(text, &size) : NULL;

    self->has_raised = !bytes;
    *length = bytes ? (size_t)size : 0;
    return bytes;
}

/** Gives the key of a new pair in the tree's origins. */
static const void *keep_origin(void *context, const void *node)
{
    /* One count for all trees, since a finding may point into any of them. */
    static uintptr_t last_key;
    tree *self = context;

    if (self->origins == Py_None || self->has_raised)
        return NULL;

    const uintptr_t number = ++last_key;
    PyObject *key = PyLong_FromSize_t(number);
    PyObject *origin =
        key ? PyTuple_Pack(2, self->root->value, ((const tree_node *)node)->value) : NULL;

    self->has_raised = !origin || PyObject_SetItem(self->origins, key, origin) < 0;
    Py_XDECREF(origin);
    Py_XDECREF(key);
    return self->has_raised ? NULL : (const void *)number;
}

bool tree_make_reader(tree *self)
{
    if (!succeeded(qty_reader_new(&self->reader, self, type_of, member_of, element_of, text_of)))
        return false;
    qty_reader_set_keep(self->reader, keep_origin);
    return succeeded(qty_reader_set_flags(self->reader, self->flags));
}
