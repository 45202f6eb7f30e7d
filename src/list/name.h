/* Resource names, in a form that most comparisons settle with one word. */
#ifndef LIST_NAME_H
#define LIST_NAME_H

#include <stdbool.h>
#include <stddef.h>

#include "number/compiler.h"

enum { MAX_NAME_LENGTH = 65535, KEY_BYTES = 7 };

typedef struct {
    /** The first KEY_BYTES bytes, highest first, then the length, up to KEY_BYTES + 1. Keys that
        differ are in the order of their names. */
    uint64_t key;
    const char *text;
    size_t length;
} resource_name;

static inline resource_name name_of(const char *text, size_t length)
{
    uint64_t key = length <= KEY_BYTES ? length : KEY_BYTES + 1;

    for (size_t i = 0; i < length && i < KEY_BYTES; i++)
        key |= (uint64_t)(unsigned char)text[i] << (56 - 8 * i);
    return (resource_name){key, text, length};
}

#define NAME(literal) name_of(literal, sizeof(literal) - 1)

/** Negative, zero or positive, in byte order. */
static inline int name_cmp(const resource_name *a, const resource_name *b)
{
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    if (a->length <= KEY_BYTES)
        return 0;

    const int order = memcmp(a->text, b->text, a->length < b->length ? a->length : b->length);
    return order ? order : (a->length > b->length) - (a->length < b->length);
}

static inline bool name_is(const resource_name *name, resource_name other)
{
    return name_cmp(name, &other) == 0;
}

static inline bool is_cpu_or_memory(const resource_name *name)
{
    return name_is(name, NAME("cpu")) || name_is(name, NAME("memory"));
}

static inline bool is_hugepages(const resource_name *name)
{
    static const char prefix[] = "hugepages-";

    return name->length >= sizeof prefix - 1 && memcmp(name->text, prefix, sizeof prefix - 1) == 0;
}

#endif
