/* Integers that crowd the boundaries of limbs, where carries and borrows run furthest. */
#ifndef MODEL_CROWDED_H
#define MODEL_CROWDED_H

#include <gmp.h>

#include "model/random.h"

/** Sets `out` to `parts` seeded pieces of 32 bits, of either sign. */
static inline void crowded_integer(mpz_t out, uint64_t *seed, size_t parts)
{
    static const uint32_t edges[] = {0,          0,          1,          0x7fffffff,
                                     0x80000000, 0xfffffffe, 0xffffffff, 0xffffffff};
    const size_t kinds = sizeof edges / sizeof *edges;

    mpz_set_ui(out, 0);
    for (size_t i = 0, kind = 0; i < parts; i++) {
        /* A piece often repeats, to fill a limb of 64 bits too. */
        if (i == 0 || random_below(seed, 2))
            kind = random_below(seed, kinds + 2);
        mpz_mul_2exp(out, out, 32);
        mpz_add_ui(out, out, kind < kinds ? edges[kind] : random_bits(seed));
    }
    if (random_below(seed, 2))
        mpz_neg(out, out);
}

#endif
