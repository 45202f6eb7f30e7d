/* What a dict's key means to a reading. The objects of one JSON text share their keys, so most are
 * known by their address. Part of read_ahead.c. */
#ifndef BINDING_SEEN_KEYS_H
#define BINDING_SEEN_KEYS_H

#include "outline.h"

enum { SEEN_KEY_BITS = 10, LONGEST_SEEN_KEY = 64 };

typedef struct {
    PyObject *key;
    const spelling *name;
    uint32_t key_bits; /**< Those of the names in JSON that it may stand for. */
} seen_key;

static OUT_OF_LINE const seen_key *see_key(seen_key *slot, PyObject *key)
{
    static const spelling no_field;
    static const seen_key too_long = {.name = &no_field, .key_bits = UINT32_MAX};
    Py_ssize_t size;
    const char *text = PyUnicode_CheckExact(key) ? PyUnicode_AsUTF8AndSize(key, &size) : NULL;

    if (!text || size > LONGEST_SEEN_KEY)
        return text ? &too_long : NULL;

    const size_t length = (size_t)size;
    const bool may_be_of_client = memchr(text, '_', length);

    Py_XDECREF(slot->key);
    *slot = (seen_key){Py_NewRef(key), spelling_of(text, length),
                       may_be_of_client ? UINT32_MAX : key_bit(text, length)};
    return slot;
}

/** Lasts until the next call. NULL for a key that is no plain str. */
static inline const seen_key *about_key(PyObject *key)
{
    static seen_key seen[1 << SEEN_KEY_BITS];
    seen_key *slot = &seen[(uintptr_t)key * UINT64_C(0x9e3779b97f4a7c15) >> (64 - SEEN_KEY_BITS)];

    return LIKELY(slot->key == key) ? slot : see_key(slot, key);
}

#endif
