/*
 * The seam: arithmetic on arrays of limbs, lowest first. limbs_gmp.c supplies it, or
 * limbs_portable.c where QTY_NO_GMP is defined. Every size is at least 1.
 */
#ifndef NUMBER_LIMBS_H
#define NUMBER_LIMBS_H

#include <stddef.h>
#include <stdint.h>

#ifdef QTY_NO_GMP
#define HAS_GMP 0
#else
#define HAS_GMP 1
#endif

/* LIMB_DIGITS is the largest power of ten that a limb holds. x32 has short pointers, long limbs. */
#if HAS_GMP && (UINTPTR_MAX > UINT32_MAX || defined(__x86_64__))
typedef uint64_t limb;
enum { LIMB_BITS = 64, LIMB_DIGITS = 19 };
#else
typedef uint32_t limb;
enum { LIMB_BITS = 32, LIMB_DIGITS = 9 };
#endif

/* ---- In linear time, with no memory of their own. `out` may be `a`. ---- */

/** Sets `a_size` limbs to `a + b`, where `b` is no longer. Returns the carry. */
limb qty_limbs_add(limb *out, const limb *a, size_t a_size, const limb *b, size_t b_size);

/** Sets `a_size` limbs to `a - b`, where `b` is no longer. Returns the borrow. */
limb qty_limbs_sub(limb *out, const limb *a, size_t a_size, const limb *b, size_t b_size);

/** Sets `size` limbs to `a * factor`. Returns the limb above them. */
limb qty_limbs_scale(limb *out, const limb *a, size_t size, limb factor);

/** Adds `a * factor` to `size` limbs. Returns the limb to carry. */
limb qty_limbs_add_scaled(limb *out, const limb *a, size_t size, limb factor);

/** Subtracts `a * factor` from `size` limbs. Returns the limb to borrow. */
limb qty_limbs_sub_scaled(limb *out, const limb *a, size_t size, limb factor);

/** Sets `size` limbs to `a / divisor`, which is not zero. Returns the remainder. */
limb qty_limbs_divide(limb *out, const limb *a, size_t size, limb divisor);

/* ---- GMP's fast algorithms. They take memory from GMP, which aborts if there is none, so only
 * long numbers go to them. No quantity is long, and without GMP nothing is. No top limb is zero,
 * and no result overlaps an operand. ---- */

enum { LONG_LIMBS = 40960 / LIMB_BITS }; /* 12,330 digits */

/* A macro, and first in its condition, so that without GMP the calls behind it are dropped even
   where nothing is optimized. */
#define IS_LONG(size) (HAS_GMP && (size) > LONG_LIMBS)

/** Sets `a_size + b_size` limbs to `a * b`, where `b` is no longer. */
void qty_long_mul(limb *out, const limb *a, size_t a_size, const limb *b, size_t b_size);

/** Sets `a_size - b_size + 1` limbs to `a / b`, and `b_size` limbs to the remainder. */
void qty_long_divide(limb *quotient, limb *remainder, const limb *a, size_t a_size, const limb *b,
                     size_t b_size);

/** Negative, zero or positive as `a * 10^zeros` is below, equal to or above `b`. */
int qty_long_cmp(const limb *a, size_t a_size, size_t zeros, const limb *b, size_t b_size);

/** Reads `count` digits, as the bytes 0 to 9, into limbs enough for them and one more. Returns the
    size. */
size_t qty_long_from_digits(limb *out, const unsigned char *digits, size_t count);

/** Writes the digits of `a`, which it overwrites, as the bytes 0 to 9. They may start with zeros,
    and need room for any number of `size` limbs and one byte more. Returns how many there are. */
size_t qty_long_to_digits(unsigned char *digits, limb *a, size_t size);

#endif
