/*
 * Fetching the fields of a pod before the library asks for them. The library goes depth first, and
 * would wait for memory at every step; here the waits of a whole level overlap. One pass over a
 * dict also settles which fields it lacks, each of which would take two look-ups.
 *
 * This changes no answer. Whatever is not fetched here is looked up when it is asked for.
 */
#include "seen_keys.h"

enum { LINE = 64, POSITIONS = 64 };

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

/** Takes an entry of a dict if it is one of the `missing` fields, and then strikes that out. */
static ALWAYS_INLINE bool consider(frontier *to, tree_node *object, uint32_t *missing,
                                   const spelling *name, PyObject *value)
{
    if (!(name->bit & *missing) || value == Py_None)
        return true;
    *missing &= ~name->bit;
    if (LIKELY(name->is_json))
        return add_child(to, object, name->field->key, value, 0, name->field);
    /* The name in JSON may yet follow, and outranks the client's. A look-up sees to that. */
    object->fields &= ~name->bit;
    return true;
}

/** Goes through a dict until no field is missing. If one still is, it has met every key. */
static inline bool search_for_fields(frontier *to, tree_node *object, uint32_t missing)
{
    uint64_t *const positions = &object->outline->positions;
    uint32_t key_bits = 0;
    PyObject *key, *value;

    for (Py_ssize_t position = 0; PyDict_Next(object->plain, &position, &key, &value);) {
        const seen_key *seen = about_key(key);
        const uint32_t before = missing;

        if (!seen || !consider(to, object, &missing, seen->name, value))
            return false;
        if (missing != before)
            *positions |= UINT64_C(1) << (size_t)(position - 1) % POSITIONS;
        if (!missing)
            return true;
        key_bits |= seen->key_bits;
    }
    *positions = 0;
    object->head.key_bits = key_bits;
    return true;
}

/** Dicts of one kind are alike, so this first tries where others had their fields. */
static inline bool add_fields(frontier *to, tree_node *object)
{
    uint32_t missing = object->fields;

    for (uint64_t guesses = object->outline->positions; guesses; guesses &= guesses - 1) {
        Py_ssize_t position = __builtin_ctzll(guesses);
        PyObject *key, *value;

        if (!PyDict_Next(object->plain, &position, &key, &value))
            break;

        const seen_key *seen = about_key(key);

        if (!seen || !consider(to, object, &missing, seen->name, value))
            return false;
        if (!missing)
            return true;
    }
    return search_for_fields(to, object, missing);
}

/** False for a key that is no plain str, or if the block is full. Python runs only in that case. */
static inline bool add_children(frontier *to, tree_node *parent)
{
    parent->children = to->next;

    const bool is_done = parent->head.type == QTY_VALUE_ARRAY ? add_items(to, parent)
                         : parent->fields == EVERY_MEMBER     ? add_every_member(to, parent)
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
    const bool is_dict = node->head.type == QTY_VALUE_OBJECT;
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
    node->head = head_for(common_type(node->plain));
    node->fields = 0;
    if ((node->head.type == QTY_VALUE_ARRAY || node->head.type == QTY_VALUE_OBJECT) &&
        node->outline) {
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
