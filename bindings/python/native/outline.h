/* The fields that the library asks of a pod, and finding them by name. */
#ifndef BINDING_OUTLINE_H
#define BINDING_OUTLINE_H

#include "kube.h"

/** In place of a set of fields. */
enum { EVERY_MEMBER = 1 << 30 };

typedef struct outline {
    const char *name;
    size_t length;
    PyObject *key; /**< The name as a str. */
    uint32_t bit;
    uint32_t within; /**< The bits of its own fields, or of its items' if it is a list. */
    /** A bit for each position at which such dicts had one of them; 0 if the last lacked any. */
    uint64_t positions;
} outline;

/** The root, which is a pod or its spec. */
extern outline whole_pod;

/** A field's name in JSON, or in the official client. */
typedef struct {
    char text[48];
    outline *field;
    uint32_t bit;
    uint8_t length;
    bool is_json;
} spelling;

enum { SPELLING_SLOTS = 256 };

/** A hash table. */
extern spelling spellings[];

/** memcmp without a call, for names of at least four bytes. */
static inline bool is_same_name(const char *a, const char *b, size_t length)
{
    if (length < 8)
        return memcmp(a, b, 4) == 0 && memcmp(a + length - 4, b + length - 4, 4) == 0;
    for (; length > 8; length -= 8)
        if (memcmp(a + length - 8, b + length - 8, 8) != 0)
            return false;
    return memcmp(a, b, 8) == 0;
}

/** All zeros if no field has the name. `text` is NUL-terminated. */
static inline spelling *spelling_of(const char *text, size_t length)
{
    spelling *slot = &spellings[(length * 17 + (unsigned char)text[0]) % SPELLING_SLOTS];

    while (slot->length && (slot->length != length || !is_same_name(slot->text, text, length)))
        slot++;
    return slot;
}

#endif
