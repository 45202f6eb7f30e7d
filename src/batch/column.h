/* The Arrow layout: offsets of either width, at any alignment, and validity bits. */
#ifndef BATCH_COLUMN_H
#define BATCH_COLUMN_H

#include <stdbool.h>
#include <stddef.h>

#include "base/compiler.h"

static inline bool is_offset_size(size_t size)
{
    return size == sizeof(int32_t) || size == sizeof(int64_t);
}

static inline int64_t load_offset(const void *offsets, size_t size, size_t index)
{
    const char *at = (const char *)offsets + index * size;
    int32_t narrow;
    int64_t wide;

    if (size == sizeof narrow) {
        memcpy(&narrow, at, sizeof narrow);
        return narrow;
    }
    memcpy(&wide, at, sizeof wide);
    return wide;
}

/** `offset` must fit the size. */
static inline void store_offset(void *offsets, size_t size, size_t index, int64_t offset)
{
    char *at = (char *)offsets + index * size;
    const int32_t narrow = (int32_t)offset;

    if (size == sizeof narrow)
        memcpy(at, &narrow, sizeof narrow);
    else
        memcpy(at, &offset, sizeof offset);
}

static inline bool is_null(const uint8_t *validity, size_t index)
{
    return validity && !(validity[index / 8] >> index % 8 & 1);
}

/** A bit for each null among the 64 rows from `index`. */
static inline uint64_t nulls_from(const uint8_t *validity, size_t index)
{
    const unsigned skipped = index % 8;

    if (!validity)
        return 0;

    const uint8_t *bytes = validity + index / 8;
    const uint64_t spilled = skipped ? (uint64_t)bytes[8] << (64 - skipped) : 0;
    return ~(load_word((const char *)bytes, 8) >> skipped | spilled);
}

#endif
