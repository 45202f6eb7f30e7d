/* The fields that the library asks of a pod, and finding them by name. */
#ifndef BINDING_OUTLINE_H
#define BINDING_OUTLINE_H

#include "kube.h"

#include "base/text.h"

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

/** All zeros if no field has the name. `text` is NUL-terminated. */
static inline spelling *spelling_of(const char *text, size_t length)
{
    spelling *slot = &spellings[(length * 17 + (unsigned char)text[0]) % SPELLING_SLOTS];

    while (slot->length && (slot->length != length || !same_text(slot->text, text, length)))
        slot++;
    return slot;
}

#endif
