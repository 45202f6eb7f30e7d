/*
 * The three forms of a qty_quantity. A value takes the first that can hold it.
 *
 * Inline: an int64_amount whose scale is at least NANO_SCALE.
 * Packed: up to 2^PACKED_BITS nano-units, which is more than 2^63 units, spread over two fields.
 * Wide: `private_value` is the address of a qty_dec that the quantity owns.
 */
#ifndef NUMBER_STORAGE_H
#define NUMBER_STORAGE_H

#include <quantity/dec.h>

#include "number/int64_amount.h"

_Static_assert(sizeof(qty_quantity) == 16, "the size of a quantity is part of the ABI");

enum {
    NANO_SCALE = -9,
    MILLI_SCALE = -3,
    LIMIT_DIGITS = 10000, /* Every magnitude is below 10^LIMIT_DIGITS. */
    MAX_DIGITS = LIMIT_DIGITS - NANO_SCALE,
    MAX_SAFE_SCALE = LIMIT_DIGITS - INT64_DIGITS /* Up to here, any int64 is within the limit. */
};

enum { FORMAT_MASK = 3, WIDE_FLAG = 4, PACKED_FLAG = 8, FORM_MASK = WIDE_FLAG | PACKED_FLAG };

/* The upper word of a packed value is stored with a bias. As a scale it is then far above any real
   one, so a fast path that bounds the scale need not test for the form. */
enum { PACKED_BITS = 93, PACKED_BIAS = 1 << 30 };

/** `upper * 2^64 + lower` nano-units. */
typedef struct {
    uint64_t lower;
    int64_t upper;
} nano_count;

static inline nano_count nanos_negated(nano_count nanos)
{
    return (nano_count){-nanos.lower, -nanos.upper - (nanos.lower != 0)};
}

static inline bool is_format(qty_format format)
{
    return format >= QTY_DECIMAL_SI && format <= QTY_DECIMAL_EXPONENT;
}

static inline qty_format format_of(const qty_quantity *q)
{
    return (qty_format)(q->private_flags & FORMAT_MASK);
}

static inline void put_format(qty_quantity *q, qty_format format)
{
    q->private_flags = (q->private_flags & FORM_MASK) | (uint32_t)format;
}

static inline bool is_inline(const qty_quantity *q)
{
    return !(q->private_flags & FORM_MASK);
}

static inline bool both_inline(const qty_quantity *a, const qty_quantity *b)
{
    return !((a->private_flags | b->private_flags) & FORM_MASK);
}

/** Whether `q` is wide. */
static inline bool owns_memory(const qty_quantity *q)
{
    return q->private_flags & WIDE_FLAG;
}

static inline bool any_owns_memory(const qty_quantity *a, const qty_quantity *b,
                                   const qty_quantity *c)
{
    return (a->private_flags | b->private_flags | c->private_flags) & WIDE_FLAG;
}

/** `q` must be inline, so that its flags are its format. */
static inline qty_format inline_format_of(const qty_quantity *q)
{
    return (qty_format)q->private_flags;
}

/** `q` must be inline. */
static inline int64_amount amount_of(const qty_quantity *q)
{
    return (int64_amount){q->private_value, q->private_scale};
}

/** `q` must be packed. */
static inline nano_count nanos_of(const qty_quantity *q)
{
    return (nano_count){(uint64_t)q->private_value, q->private_scale - PACKED_BIAS};
}

/** `q` must be wide. */
static inline qty_dec *owned_dec(const qty_quantity *q)
{
    return (qty_dec *)(uintptr_t)q->private_value;
}

static inline qty_quantity inline_quantity(int64_amount amount, qty_format format)
{
    return (qty_quantity){amount.value, amount.scale, (uint32_t)format};
}

static inline qty_quantity packed_quantity(nano_count nanos, qty_format format)
{
    return (qty_quantity){(int64_t)nanos.lower, (int32_t)nanos.upper + PACKED_BIAS,
                          (uint32_t)format | PACKED_FLAG};
}

/** The quantity takes `dec` over. */
static inline qty_quantity wide_quantity(qty_dec *dec, qty_format format)
{
    return (qty_quantity){(int64_t)(uintptr_t)dec, 0, (uint32_t)format | WIDE_FLAG};
}

/** Releases the wide `out`, and moves `value` in. Returns QTY_OK. */
qty_status qty_storage_replace_wide(qty_quantity *out, qty_quantity value);

/** Moves `value` into `out`. Returns QTY_OK, so that callers end in a tail call and need no stack
    frame. */
static inline qty_status store(qty_quantity *out, qty_quantity value)
{
    if (UNLIKELY(owns_memory(out)))
        return qty_storage_replace_wide(out, value);
    *out = value;
    return QTY_OK;
}

/** `amount` must be in whole nano-units and within the limit. */
static inline qty_status store_inline(qty_quantity *out, int64_amount amount, qty_format format)
{
    return store(out, inline_quantity(amount, format));
}

/** Stores any amount, rounding what is finer than 1n away from zero. Fails with QTY_ERROR_LIMIT. */
qty_status qty_storage_set(qty_quantity *out, int64_amount amount, qty_format format);

#endif
