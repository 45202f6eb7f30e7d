/* The reader's callbacks, over dicts, lists and the clients' models. Once Python has raised, every
 * node has failed, so that the library fails too and changes nothing. */
#include "outline.h"

static const tree_node failed = {.head.type = UNTYPED_NODE};

static qty_value_type type_of(void *context, const void *node)
{
    return ((const tree *)context)->has_raised ? QTY_VALUE_FAILED
                                               : ((const tree_node *)node)->head.type;
}

static const tree_node *fail(tree *self)
{
    self->has_raised = true;
    return &failed;
}

static OUT_OF_LINE const tree_node *classified(tree *self, tree_node *node)
{
    return tree_classify(self, node) ? node : fail(self);
}

/** Hands out a node that was fetched ahead. */
static inline const tree_node *fetched(tree *self, tree_node *node)
{
    return LIKELY(node->head.type != UNTYPED_NODE) ? node : classified(self, node);
}

static OUT_OF_LINE const tree_node *look_up_member(tree *self, const tree_node *parent,
                                                   const char *name, size_t length)
{
    PyObject *key = NULL;
    PyObject *value = look_up_field(parent->plain, name, length, &key);

    if (value == Py_None) {
        Py_DECREF(value);
        return NULL;
    }

    const tree_node *child = tree_add_node(self, parent, key, value);
    return child ? child : fail(self);
}

static const void *member_of(void *context, const void *object, const char *name, size_t length)
{
    tree *self = context;
    const tree_node *parent = object;

    if (UNLIKELY(self->has_raised))
        return &failed;
    if (UNLIKELY(!parent->fields || parent->fields == EVERY_MEMBER))
        return look_up_member(self, parent, name, length);
    for (tree_node *child = parent->children; child < parent->children_end; child++)
        if (child->outline->length == length && same_text(child->outline->name, name, length))
            return fetched(self, child);

    const spelling *wanted = spelling_of(name, length);
    return parent->fields & wanted->bit && wanted->is_json
               ? NULL
               : look_up_member(self, parent, name, length);
}

/** Borrowed. */
static PyObject *members_of(tree_node *object)
{
    if (!is_model(object))
        return object->plain;
    if (!object->other)
        object->other = PyObject_CallFunctionObjArgs(globals.members, object->plain, NULL);
    return object->other;
}

static const tree_node *next_member(tree *self, tree_node *parent, const tree_node *previous)
{
    Py_ssize_t position = previous ? (Py_ssize_t)previous->position : 0;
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

    if (!child)
        return fail(self);
    child->position = (uint32_t)position;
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
    item->position = (uint32_t)index;
    return item;
}

/** Whether they were all fetched ahead, in their order. */
static inline bool has_all_children(const tree_node *node)
{
    return node->fields & (node->head.type == QTY_VALUE_ARRAY ? UINT32_MAX : EVERY_MEMBER);
}

/** Gives the member's name too. */
static OUT_OF_LINE const tree_node *with_key(tree *self, const tree_node *member, const char **key,
                                             size_t *key_length)
{
    *key = PyUnicode_AsUTF8AndSize(member->key, (Py_ssize_t *)key_length);
    return *key ? member : fail(self);
}

static OUT_OF_LINE const tree_node *find_element(tree *self, tree_node *parent, size_t index,
                                                 const tree_node *previous, const char **key,
                                                 size_t *key_length)
{
    const tree_node *child = has_all_children(parent) ? classified(self, &parent->children[index])
                             : parent->head.type == QTY_VALUE_ARRAY
                                 ? item_at(self, parent, (Py_ssize_t)index)
                                 : next_member(self, parent, previous);

    return child && child->key ? with_key(self, child, key, key_length) : child;
}

static const void *element_of(void *context, const void *node, size_t index, const void *previous,
                              const char **key, size_t *key_length)
{
    tree *self = context;
    tree_node *parent = (tree_node *)node;

    /* The library has been told of the failure already. */
    if (self->has_raised)
        return NULL;
    if (LIKELY(has_all_children(parent))) {
        const tree_node *child = &parent->children[index];

        if (child == parent->children_end)
            return NULL;
        if (LIKELY(child->head.type != UNTYPED_NODE))
            return child->key ? with_key(self, child, key, key_length) : child;
    }
    return find_element(self, parent, index, previous, key, key_length);
}

static inline const char *bytes_of(tree *self, PyObject *text, size_t *length)
{
    const char *bytes = PyUnicode_AsUTF8AndSize(text, (Py_ssize_t *)length);

    if (!bytes)
        fail(self);
    return bytes;
}

static OUT_OF_LINE const char *text_of_other(tree *self, const tree_node *node, size_t *length)
{
    if (self->has_raised)
        return NULL;
    if (node->head.type == QTY_VALUE_BOOLEAN) {
        const char *word = node->plain == Py_True ? "true" : "false";

        *length = strlen(word);
        return word;
    }
    Py_XDECREF(self->text);
    self->text = number_to_text(node->plain);
    self->has_raised = !self->text;
    return self->text ? bytes_of(self, self->text, length) : NULL;
}

static const char *text_of(void *context, const void *scalar, size_t *length)
{
    tree *self = context;
    const tree_node *node = scalar;

    return LIKELY(node->head.type == QTY_VALUE_STRING && !self->has_raised)
               ? bytes_of(self, node->plain, length)
               : text_of_other(self, node, length);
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
    PyObject *origin = key ? PyTuple_Pack(2, given_value(self->root), given_value(node)) : NULL;

    self->has_raised = !origin || PyObject_SetItem(self->origins, key, origin) < 0;
    Py_XDECREF(origin);
    Py_XDECREF(key);
    return self->has_raised ? NULL : (const void *)number;
}

bool tree_make_reader(tree *self)
{
    if (!succeeded(qty_reader_new(&self->reader, self, type_of, member_of, element_of, text_of)))
        return false;
    qty_reader_expect_heads(self->reader);
    qty_reader_set_keep(self->reader, keep_origin);
    return succeeded(qty_reader_set_flags(self->reader, self->flags));
}
