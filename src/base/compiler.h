/* What the library asks of GCC or Clang beyond C11. */
#ifndef BASE_COMPILER_H
#define BASE_COMPILER_H

#include <float.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* The usual path should run straight on: a processor foresees only so many jumps. */
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

/* Moves every path that calls the function out of the way of the others. */
#define SELDOM_CALLED __attribute__((cold, noinline))

/* Keeps a rare path from costing the common one its registers and stack frame. */
#define OUT_OF_LINE __attribute__((noinline))
#ifdef __OPTIMIZE_SIZE__
#define ALWAYS_INLINE inline
#else
#define ALWAYS_INLINE inline __attribute__((always_inline))
#endif

/* For shared tables, which are otherwise reached through the global offset table. */
#ifdef _WIN32
#define INTERNAL
#else
#define INTERNAL __attribute__((visibility("hidden")))
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* The x87 unit rounds to 64 bits and then to 53, which is not always the nearest double. */
#define DOUBLES_ROUND_ONCE (FLT_EVAL_METHOD == 0)

/** `condition ? a : b` for a condition that cannot be predicted: compilers keep a mask, where they
    would turn the operator into a branch. */
static inline uint64_t choose(int condition, uint64_t a, uint64_t b)
{
    return b ^ ((a ^ b) & -(uint64_t)condition);
}

/** Starts to load bytes that will soon be read, and need not exist. GCC drops a call that it has
    not inlined, since that has no effect which it knows of. */
static ALWAYS_INLINE void prefetch(const void *start, size_t size)
{
    enum { CACHE_LINE = 64 };

    for (size_t offset = 0; offset < size + CACHE_LINE / 2; offset += CACHE_LINE)
        __builtin_prefetch(
            (const void *)((uintptr_t)start + offset)); // NOLINT(performance-no-int-to-ptr)
}

/** Of a number that is not zero. */
static inline int bit_length(uint64_t number)
{
    return 64 - __builtin_clzll(number);
}

/** Whether `a * b` overflows. If not, it is in `*product`. */
static ALWAYS_INLINE bool product_overflows(int64_t a, int64_t b, int64_t *product)
{
#ifdef __wasm__
    /* WebAssembly has no overflow flag, so the builtin calls a 128-bit multiplication. */
    if (bit_length((uint64_t)a | 1) + bit_length((uint64_t)b | 1) < 64) {
        *product = a * b;
        return false;
    }
#endif
    return __builtin_mul_overflow(a, b, product);
}

/* Words of text hold their first byte lowest, whatever the machine's byte order. */

static inline uint64_t little_endian(uint64_t word)
{
    return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? word : __builtin_bswap64(word);
}

/** Reads `size` bytes, a constant of at most 8. */
static inline uint64_t load_word(const char *text, size_t size)
{
    uint64_t word = 0;

    memcpy(&word, text, size);
    return little_endian(word);
}

static inline void store_word(char *text, uint64_t word)
{
    word = little_endian(word);
    memcpy(text, &word, sizeof word);
}

#endif
