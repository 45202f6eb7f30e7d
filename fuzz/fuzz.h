/* What every fuzz target shares. */
#ifndef FUZZ_FUZZ_H
#define FUZZ_FUZZ_H

#include <stdlib.h>
#include <string.h>

#include "model/model.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/** An assertion that no build option removes. */
#define REQUIRE(condition) ((condition) ? (void)0 : report_broken(#condition, __FILE__, __LINE__))

static inline _Noreturn void report_broken(const char *condition, const char *file, int line)
{
    fprintf(stderr, "%s:%d: does not hold: %s\n", file, line, condition);
    abort();
}

/** The bytes not yet used. Past their end they read as zeros. */
typedef struct {
    const uint8_t *data;
    size_t size;
} fuzz_input;

static inline unsigned take_byte(fuzz_input *input)
{
    if (input->size == 0)
        return 0;
    input->size--;
    return *input->data++;
}

static inline unsigned take_below(fuzz_input *input, size_t bound)
{
    return (unsigned)(take_byte(input) % bound);
}

static inline qty_format take_format(fuzz_input *input)
{
    return (qty_format)take_below(input, FORMAT_COUNT);
}

static inline qty_rounding take_rounding(fuzz_input *input)
{
    return (qty_rounding)take_below(input, ROUNDING_COUNT);
}

/** Any integer, but mostly a small one, or one beside a power of two or of ten. */
static inline int64_t take_int64(fuzz_input *input)
{
    const unsigned shape = take_byte(input);
    uint64_t bits = 0;

    if (shape % 4 == 0) {
        bits = take_byte(input);
    } else if (shape % 4 == 1) {
        bits = UINT64_C(1) << take_below(input, 64);
    } else if (shape % 4 == 2) {
        bits = 1 + take_below(input, 9);
        for (unsigned zeros = take_below(input, 19); zeros > 0; zeros--)
            bits *= 10;
    } else {
        for (unsigned bytes = 1 + take_below(input, 8); bytes > 0; bytes--)
            bits = bits << 8 | take_byte(input);
    }
    bits += (uint64_t)((shape / 4 % 4 == 1) - (shape / 4 % 4 == 2));
    return (int64_t)(shape / 16 % 4 == 3 ? -bits : bits);
}

/** Mostly an everyday scale; sometimes one near a quantity's limit, or an end of an int32. */
static inline int32_t take_scale(fuzz_input *input)
{
    const int32_t byte = (int32_t)take_byte(input);

    if (byte >= 254)
        return byte == 254 ? INT32_MIN : INT32_MAX;
    if (byte >= 248)
        return 9978 + (int32_t)take_below(input, 26);
    return (byte + 14) % 38 - 14;
}

/** Requires that `q` holds `value`, and is stored as it should be. */
static inline void require_value(const qty_quantity *q, const mpq_t value)
{
    mpq_t held;

    mpq_init(held);
    model_of_quantity(held, q);
    REQUIRE(mpq_equal(held, value));
    REQUIRE(is_stored_well(q));
    mpq_clear(held);
}

/** A copy with nothing after it, so that a sanitizer sees any read past its end. Free it. */
static inline void *exact_copy(const void *bytes, size_t size)
{
    void *copy = malloc(size ? size : 1);

    REQUIRE(copy);
    return memcpy(copy, bytes, size);
}

/** The length of the text up to its first line feed, or all of it. */
static inline size_t line_length(const char *text, size_t length)
{
    const char *end = memchr(text, '\n', length);

    return end ? (size_t)(end - text) : length;
}

#endif
