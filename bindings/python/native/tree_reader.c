/* The reader's callbacks, over dicts, lists and the clients' models. Once Python has raised, every
 * node is one that no field accepts, so that the library fails and changes nothing. */
#include "kube.h"

static const tree_node failed = {.type = QTY_VALUE_OTHER};

static qty_value_type type_of(void *Py_UNUSED(context), const void *node)
{
    return ((const tree_node *)node)->type;
}

/** A field's name as a str. Making and hashing one for each look-up took a tenth of a pod's time.
 */
static PyObject *key_for(const char *name, size_t length)
{
    size_t hash = 0;
    Py_ssize_t known_length;

    for (size_t i = 0; i < length; i++)
        hash = 31 * hash + (unsigned char)name[i];

    PyObject **slot = &globals.keys[hash % KEY_SLOTS];
    const char *known = *slot ? PyUnicode_AsUTF8AndSize(*slot, &known_length) : NULL;

    if (!known || (size_t)known_length != length || memcmp(known, name, length) != 0) {
        Py_XDECREF(*slot);
        *slot = PyUnicode_FromStringAndSize(name, (Py_ssize_t)length);
    }
    return Py_XNewRef(*slot);
}

/** A member or an attribute; None if it is absent. */
static PyObject *look_up(PyObject *object, PyObject *key)
{
    if (!key)
        return NULL;
    if (PyDict_CheckExact(object)) {
        PyObject *member = PyDict_GetItemWithError(object, key);

        return member || !PyErr_Occurred() ? Py_NewRef(member ? member : Py_None) : NULL;
    }

    PyObject *attribute = PyObject_GetAttr(object, key);
    /* A method such as `values` is no field. */
    if (attribute ? !PyCallable_Check(attribute) : !PyErr_ExceptionMatches(PyExc_AttributeError))
        return attribute;
    Py_XDECREF(attribute);
    PyErr_Clear();
    Py_RETURN_NONE;
}

/** Looks for the name that the official client gives a field: `restart_policy`, `cluster_ip`. */
static PyObject *look_up_snake_case(PyObject *object, const char *name, size_t length)
{
    char snake[128];
    size_t used = 0;

    if (2 * length > sizeof snake)
        Py_RETURN_NONE;
    for (size_t i = 0; i < length; i++) {
        const bool is_upper = name[i] >= 'A' && name[i] <= 'Z';

        if (is_upper && i > 0 && name[i - 1] >= 'a')
            snake[used++] = '_';
        snake[used++] = (char)(is_upper ? name[i] - 'A' + 'a' : name[i]);
    }
    if (used == length)
        Py_RETURN_NONE;

    PyObject *key = key_for(snake, used);
    PyObject *value = look_up(object, key);

    Py_XDECREF(key);
    return value;
}

static const void *member_of(void *context, const void *object, const char *name, size_t length)
{
    const tree_node *parent = object;

    if (PyErr_Occurred())
        return &failed;

    PyObject *key = key_for(name, length);
    PyObject *value = look_up(parent->plain, key);
    const tree_node *result = NULL;

    if (value == Py_None) {
        Py_DECREF(value);
        value = look_up_snake_case(parent->plain, name, length);
    }
    if (value == Py_None) {
        Py_DECREF(value);
    } else {
        tree_node *child = tree_add_node(context, value);

        result = child && tree_copy_child(parent, child, key, 0) ? child : &failed;
    }
    Py_XDECREF(key);
    return result;
}

static const tree_node *next_member(tree *self, tree_node *parent, const tree_node *previous,
                                    const char **key, size_t *key_length)
{
    Py_ssize_t position = previous ? previous->position : 0, length;
    PyObject *name, *value;

    if (!parent->members)
        parent->members = PyDict_CheckExact(parent->plain)
                              ? Py_NewRef(parent->plain)
                              : PyObject_CallFunctionObjArgs(globals.members, parent->plain, NULL);
    if (!parent->members)
        return &failed;
    if (!PyDict_Next(parent->members, &position, &name, &value))
        return NULL;
    if (!PyUnicode_Check(name)) {
        raise_wrong_type("a key must be a str", name);
        return &failed;
    }
    Py_XDECREF(self->key);
    self->key = Py_NewRef(name);

    tree_node *child = tree_add_node(self, Py_NewRef(value));
    const char *bytes = child ? PyUnicode_AsUTF8AndSize(name, &length) : NULL;

    if (!bytes || !tree_copy_child(parent, child, name, 0))
        return &failed;
    *key = bytes;
    *key_length = (size_t)length;
    child->position = position;
    return child;
}

static const void *element_of(void *context, const void *node, size_t index, const void *previous,
                              const char **key, size_t *key_length)
{
    tree_node *parent = (tree_node *)node;

    if (previous == &failed)
        return NULL;
    if (parent->type == QTY_VALUE_OBJECT) {
        *key = "?";
        *key_length = 1;
        return PyErr_Occurred() ? &failed : next_member(context, parent, previous, key, key_length);
    }
    if (PyErr_Occurred())
        return &failed;
    if (index >= (size_t)PyList_Size(parent->plain))
        return NULL;

    tree_node *child =
        tree_add_node(context, Py_NewRef(PyList_GetItem(parent->plain, (Py_ssize_t)index)));
    return child && tree_copy_child(parent, child, NULL, (Py_ssize_t)index) ? child : &failed;
}

static const char *text_of(void *context, const void *scalar, size_t *length)
{
    tree *self = context;
    const tree_node *node = scalar;
    const char *bytes = NULL;
    Py_ssize_t size = 0;

    if (node->type == QTY_VALUE_BOOLEAN) {
        bytes = node->plain == Py_True ? "true" : "false";
        size = (Py_ssize_t)strlen(bytes);
    } else if (!PyErr_Occurred()) {
        Py_XDECREF(self->text);
        self->text =
            node->type == QTY_VALUE_STRING ? Py_NewRef(node->plain) : number_to_text(node->plain);
        bytes = self->text ? PyUnicode_AsUTF8AndSize(self->text, &size) : NULL;
    }
    *length = bytes ? (size_t)size : 0;
    return bytes ? bytes : "";
}

static const void *keep_origin(void *context, const void *node)
{
    const tree *self = context;

    if (self->origins == Py_None || PyErr_Occurred())
        return NULL;

    PyObject *origin = PyTuple_Pack(2, self->root->value, ((const tree_node *)node)->value);
    const bool is_kept = origin && PyList_Append(self->origins, origin) == 0;

    Py_XDECREF(origin);
    return is_kept ? origin : NULL;
}

bool tree_make_reader(tree *self)
{
    if (!succeeded(qty_reader_new(&self->reader, self, type_of, member_of, element_of, text_of)))
        return false;
    qty_reader_set_keep(self->reader, keep_origin);
    return succeeded(qty_reader_set_flags(self->reader, self->flags & ~(uint32_t)TREE_COPY));
}
