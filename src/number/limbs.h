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

/** Sets `a_size` limbs to `a + b`, where `b_size <= a_size`. Returns the carry. */
limb qty_limbs_add(limb *out, const limb *a, size_t a_size, const limb *b, size_t b_size);

/** Sets `a_size` limbs to `a - b`, where `b_size <= a_size`. Returns the borrow. */
limb qty_limbs_sub(limb *out, const limb *a, size_t a_size, const limb *b, size_t b_size);

/** Sets `size` limbs to `a * factor`. Returns the limb above them. */
limb qty_limbs_scale(limb *out, const limb *a, size_t size, limb factor);

/** Adds `a * factor` to `size` limbs. Returns the limb to carry. */
limb qty_limbs_add_scaled(limb *out, const limb *a, size_t size, limb factor);

/** Subtracts `a * factor` from `size` limbs. Returns the limb to borrow. */
limb qty_limbs_sub_scaled(limb *out, const limb *a, size_t size, limb factor);

/** Sets `size` limbs to `a / divisor`, which is not zero. Returns the remainder. */
limb qty_limbs_divide(limb *out, const limb *a, size_t size, limb divisor);

/* ---- For long numbers. These take memory from GMP, which aborts if there is none. No quantity is
 * long, and without GMP nothing is. ---- */

enum { LONG_LIMBS = 40960 / LIMB_BITS }; /* 12,330 digits */

/* A macro, and first in its condition, so that without GMP the calls behind it are dropped even
   where nothing is optimized. */
#define IS_LONG(size) (HAS_GMP && (size) > LONG_LIMBS)

/**
 * Sets `2 * size` other limbs to `a * b`, by GMP's fast algorithms. Products of unequal sizes,
 * quotients and digits are built on this one call, because GMP's own routines for them take up to
 * 140 KB of stack.
 */
void qty_long_mul(limb *out, const limb *a, const limb *b, size_t size);

/** Never NULL. */
void *qty_long_allocate(size_t bytes);

void qty_long_release(void *block, size_t bytes);

#endif
