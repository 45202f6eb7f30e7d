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

void qty_long_mul(limb *out, const limb *a, size_t a_size, const limb *b, size_t b_size)
{
    mpn_mul(OUT(out), IN(a, a_size), IN(b, b_size));
}

void qty_long_divide(limb *quotient, limb *remainder, const limb *a, size_t a_size, const limb *b,
                     size_t b_size)
{
    mpn_tdiv_qr(OUT(quotient), OUT(remainder), 0, IN(a, a_size), IN(b, b_size));
}

int qty_long_cmp(const limb *a, size_t a_size, size_t zeros, const limb *b, size_t b_size)
{
    mpz_t aligned, view;

    mpz_init(aligned);
    mpz_ui_pow_ui(aligned, 10, (unsigned long)zeros);
    mpz_mul(aligned, aligned, mpz_roinit_n(view, IN(a, a_size)));
    const int order = mpz_cmp(aligned, mpz_roinit_n(view, IN(b, b_size)));
    mpz_clear(aligned);
    return order;
}

size_t qty_long_from_digits(limb *out, const unsigned char *digits, size_t count)
{
    return (size_t)mpn_set_str(OUT(out), digits, count, 10);
}

size_t qty_long_to_digits(unsigned char *digits, limb *a, size_t size)
{
    return mpn_get_str(digits, 10, OUT(a), (mp_size_t)size);
}
