/*
 * Fetching the fields of a pod before the library asks for them. The library goes depth first, and
 * would wait for memory at every step; here the waits of a whole level overlap. One pass over a
 * dict also settles which fields it lacks, each of which would take two look-ups.
 *
 * This changes no answer. Whatever is not fetched here is looked up when it is asked for.
 */
#include "outline.h"

enum { LINE = 64, SEEN_KEY_BITS = 10, LONGEST_SEEN_KEY = 64, POSITIONS = 64 };

/** The nodes that are being added, to the first block. */
typedef struct {
    tree_node *next, *end;
} frontier;

/** Adds a node whose key and value are only borrowed, since a reference would wait for memory. */
static inline bool add_child(frontier *to, const tree_node *parent, PyObject *key, PyObject *value,
                             Py_ssize_t position, outline *field)
{
    if (UNLIKELY(to->next == to->end))
        return false;
    __builtin_prefetch(value);
    __builtin_prefetch((const char *)value + LINE - sizeof(PyObject));

    tree_node *child = to->next++;

    child->key = key;
    child->plain = value;
    child->parent = parent->number;
    child->position = (uint32_t)position;
    child->outline = field;
    return true;
}

static inline bool add_items(frontier *to, const tree_node *list)
{
    for (Py_ssize_t i = 0, size = Py_SIZE(list->plain); i < size; i++)
        if (!add_child(to, list, NULL, PyList_GetItem(list->plain, i), i, list->outline))
            return false;
    return true;
}

static inline bool add_every_member(frontier *to, const tree_node *object)
{
    Py_ssize_t position = 0;
    PyObject *key, *value;

    for (Py_ssize_t left = PyDict_Size(object->plain); left > 0; left--)
        if (!PyDict_Next(object->plain, &position, &key, &value) || !PyUnicode_CheckExact(key) ||
            !add_child(to, object, key, value, position, NULL))
            return false;
    return true;
}

typedef struct {
    PyObject *key;
    const spelling *name;
} seen_key;

static OUT_OF_LINE const spelling *see_key(seen_key *slot, PyObject *key)
{
    Py_ssize_t length;
    const char *text = PyUnicode_CheckExact(key) ? PyUnicode_AsUTF8AndSize(key, &length) : NULL;
    const spelling *name = text ? spelling_of(text, (size_t)length) : NULL;

    if (name && length <= LONGEST_SEEN_KEY) {
        Py_XDECREF(slot->key);
        *slot = (seen_key){Py_NewRef(key), name};
    }
    return name;
}

/** NULL for a key that is no plain str. The objects of one JSON text share their keys, so most are
    known by their address. */
static inline const spelling *spelling_of_key(PyObject *key)
{
    static seen_key seen[1 << SEEN_KEY_BITS];
    seen_key *slot = &seen[(uintptr_t)key * UINT64_C(0x9e3779b97f4a7c15) >> (64 - SEEN_KEY_BITS)];

    return LIKELY(slot->key == key) ? slot->name : see_key(slot, key);
}

/** Takes an entry of a dict if it is one of the `missing` fields, and then strikes that out. */
static ALWAYS_INLINE bool consider(frontier *to, tree_node *object, uint32_t *missing,
                                   PyObject *key, PyObject *value)
{
    const spelling *name = spelling_of_key(key);

    if (!name || !(name->bit & *missing) || value == Py_None)
        return name != NULL;
    *missing &= ~name->bit;
    if (LIKELY(name->is_json))
        return add_child(to, object, name->field->key, value, 0, name->field);
    /* The name in JSON may yet follow, and outranks the client's. A look-up sees to that. */
    object->fields &= ~name->bit;
    return true;
}

/** Dicts of one kind are alike, so this first tries the positions at which others had their fields.
    Only if one is still missing does it go through all. */
static inline bool add_fields(frontier *to, tree_node *object)
{
    uint64_t *const positions = &object->outline->positions;
    uint32_t missing = object->fields;
    Py_ssize_t position;
    PyObject *key, *value;

    for (uint64_t guesses = *positions; guesses; guesses &= guesses - 1) {
        position = __builtin_ctzll(guesses);
        if (PyDict_Next(object->plain, &position, &key, &value) &&
            !consider(to, object, &missing, key, value))
            return false;
        if (!missing)
            return true;
    }
    for (position = 0; missing && PyDict_Next(object->plain, &position, &key, &value);) {
        const uint32_t before = missing;

        if (!consider(to, object, &missing, key, value))
            return false;
        if (missing != before)
            *positions |= UINT64_C(1) << (size_t)(position - 1) % POSITIONS;
    }
    if (missing)
        *positions = 0;
    return true;
}

/** False for a key that is no plain str, or if the block is full. Python runs only in that case. */
static inline bool add_children(frontier *to, tree_node *parent)
{
    parent->children = to->next;

    const bool is_done = parent->type == QTY_VALUE_ARRAY  ? add_items(to, parent)
                         : parent->fields == EVERY_MEMBER ? add_every_member(to, parent)
                                                          : add_fields(to, parent);

    parent->children_end = to->next;
    return is_done;
}

/** The stable ABI does not say where a list or a dict has its entries. This is where CPython has
    had them, and a wrong guess would only fetch memory in vain. GCC drops a call that does
    nothing but prefetch, so this must be inlined. */
static ALWAYS_INLINE void prefetch_entries(const tree_node *node)
{
    enum { FEW_ENTRIES = 5 };
    const bool is_dict = node->type == QTY_VALUE_OBJECT;
    const char *size_field = (const char *)node->plain + sizeof(PyObject), *entries;
    Py_ssize_t size;

    memcpy(&size, size_field, sizeof size);
    memcpy(&entries, size_field + sizeof size + (is_dict ? sizeof(uint64_t) : 0), sizeof entries);
    __builtin_prefetch(entries);
    __builtin_prefetch(entries + LINE);
    if (is_dict && size > 2)
        __builtin_prefetch(entries + (size_t)2 * LINE);
    if (is_dict && size > FEW_ENTRIES) {
        __builtin_prefetch(entries + (size_t)3 * LINE);
        __builtin_prefetch(entries + (size_t)4 * LINE);
    }
}

/** Does the rest of add_child, by which time the value should have come. */
static inline void complete(tree_node *node, uint32_t number)
{
    Py_INCREF(node->plain);
    Py_XINCREF(node->key);
    node->other = NULL;
    node->number = number;
    node->type = common_type(node->plain);
    node->fields = 0;
    if ((node->type == QTY_VALUE_ARRAY || node->type == QTY_VALUE_OBJECT) && node->outline) {
        node->fields = node->outline->within;
        prefetch_entries(node);
    }
}

void read_pod_ahead(tree *self)
{
    tree_node *level = self->first.nodes, *next_level = level + 1;
    frontier to = {next_level, level + NODES_IN_BLOCK};
    uint32_t count = 1;

    if (!PyDict_CheckExact(level->plain))
        return;
    level->outline = &whole_pod;
    level->fields = whole_pod.within;
    prefetch_entries(level);
    while (level < next_level) {
        tree_node *node = level;

        while (node < next_level && (!node->fields || add_children(&to, node)))
            node++;
        if (node < next_level) {
            PyErr_Clear();
            for (node = level; node < next_level; node++)
                node->fields = 0;
            break;
        }
        for (level = next_level; next_level < to.next; next_level++)
            complete(next_level, count++);
    }
    self->first.count = self->node_count = count;
}
