/* Resource names, in a form that most comparisons settle with one word. */
#ifndef LIST_NAME_H
#define LIST_NAME_H

#include <stdbool.h>
#include <stddef.h>

#include "base/compiler.h"

enum { MAX_NAME_LENGTH = 65535, KEY_BYTES = 7 };

typedef struct {
    /** The first KEY_BYTES bytes, highest first, then the length, up to KEY_BYTES + 1. Keys that
        differ are in the order of their names. */
    uint64_t key;
    const char *text;
    size_t length;
} resource_name;

/** The first bytes of a name, as a word. Loads that overlap take the place of a loop. */
static inline uint64_t first_bytes(const char *text, size_t length)
{
    if (length >= sizeof(uint64_t))
        return load_word(text, KEY_BYTES + 1) & (UINT64_MAX >> 8);
    if (length >= 4)
        return load_word(text, 4) | load_word(text + length - 4, 4) << (length - 4) * 8;
    if (length >= 2)
        return load_word(text, 2) | load_word(text + length - 1, 1) << (length - 1) * 8;
    return length ? load_word(text, 1) : 0;
}

static inline resource_name name_of(const char *text, size_t length)
{
    const uint64_t shown_length = length <= KEY_BYTES ? length : KEY_BYTES + 1;

    return (resource_name){__builtin_bswap64(first_bytes(text, length)) | shown_length, text,
                           length};
}

#define NAME(literal) name_of(literal, sizeof(literal) - 1)

/** Negative, zero or positive, in byte order. */
static inline int name_cmp(const resource_name *a, const resource_name *b)
{
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    if (LIKELY(a->length <= KEY_BYTES))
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
