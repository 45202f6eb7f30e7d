/* The limb primitives, from GMP. No other file includes gmp.h. */
#include <gmp.h>

#include "number/limbs.h"

_Static_assert(GMP_NUMB_BITS == LIMB_BITS && sizeof(mp_limb_t) == sizeof(limb),
               "GMP's limbs must be whole words; otherwise build with -Dgmp=disabled");

/* The two types have one size, but one may be `long` and the other `long long`. */
#define OUT(limbs) ((mp_ptr)(limbs))
#define IN(limbs, size) ((mp_srcptr)(limbs)), ((mp_size_t)(size))

limb qty_limbs_add(limb *out, const limb *a, size_t a_size, const limb *b, size_t b_size)
{
    return mpn_add(OUT(out), IN(a, a_size), IN(b, b_size));
}

limb qty_limbs_sub(limb *out, const limb *a, size_t a_size, const limb *b, size_t b_size)
{
    return mpn_sub(OUT(out), IN(a, a_size), IN(b, b_size));
}

limb qty_limbs_scale(limb *out, const limb *a, size_t size, limb factor)
{
    return mpn_mul_1(OUT(out), IN(a, size), factor);
}

limb qty_limbs_add_scaled(limb *out, const limb *a, size_t size, limb factor)
{
    return mpn_addmul_1(OUT(out), IN(a, size), factor);
}

limb qty_limbs_sub_scaled(limb *out, const limb *a, size_t size, limb factor)
{
    return mpn_submul_1(OUT(out), IN(a, size), factor);
}

limb qty_limbs_divide(limb *out, const limb *a, size_t size, limb divisor)
{
    return mpn_divrem_1(OUT(out), 0, IN(a, size), divisor);
}

void qty_long_mul(limb *out, const limb *a, const limb *b, size_t size)
{
    mpn_mul_n(OUT(out), (mp_srcptr)a, IN(b, size));
}

void *qty_long_allocate(size_t bytes)
{
    void *(*allocate)(size_t);

    mp_get_memory_functions(&allocate, NULL, NULL);
    return allocate(bytes);
}

void qty_long_release(void *block, size_t bytes)
{
    void (*release)(void *, size_t);

    mp_get_memory_functions(NULL, NULL, &release);
    release(block, bytes);
}
