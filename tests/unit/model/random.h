/* Seeded numbers that are the same on every machine. */
#ifndef MODEL_RANDOM_H
#define MODEL_RANDOM_H

#include <stddef.h>
#include <stdint.h>

/** A linear congruential generator, of which only the better, upper half is used. */
static inline uint32_t random_bits(uint64_t *seed)
{
    *seed = *seed * UINT64_C(6364136223846793005) + 1;
    return (uint32_t)(*seed >> 32);
}

static inline uint64_t random_word(uint64_t *seed)
{
    const uint64_t upper = random_bits(seed);

    return upper << 32 | random_bits(seed);
}

static inline size_t random_below(uint64_t *seed, size_t bound)
{
    return random_bits(seed) % bound;
}

#endif
