/* The vector kernel on AVX2: four rows at a time. */
#include "batch/kernel.h"

#ifdef __x86_64__

#include <immintrin.h>

#include "batch/column.h"

#define TARGET __attribute__((target("avx2")))
#define STEP static ALWAYS_INLINE TARGET

enum { LANES = 4 };

typedef uint64_t words __attribute__((vector_size(8 * LANES)));
typedef int64_t integers __attribute__((vector_size(8 * LANES))); /* All ones is true. */
typedef uint8_t bytes __attribute__((vector_size(8 * LANES)));
typedef double doubles __attribute__((vector_size(8 * LANES)));

STEP integers load_offsets(const char *offsets, size_t size)
{
    if (size == sizeof(int32_t))
        return (integers)_mm256_cvtepi32_epi64(_mm_loadu_si128((const void *)offsets));
    return (integers)_mm256_loadu_si256((const void *)offsets);
}

/** Loads the two words before each row's end. */
STEP void load_windows(words *front, words *back, const char *data, const char *ends, size_t size)
{
    const void *at[LANES];

    for (size_t i = 0; i < LANES; i++)
        at[i] = data + load_offset(ends, size, i) - WINDOW_BYTES;

    const __m256i even = _mm256_loadu2_m128i(at[2], at[0]), odd = _mm256_loadu2_m128i(at[3], at[1]);
    *front = (words)_mm256_unpacklo_epi64(even, odd);
    *back = (words)_mm256_unpackhi_epi64(even, odd);
}

/* Unlike C's, these shifts give 0 for a count of 64 or more. */

STEP words shift_up(words value, integers count)
{
    return (words)_mm256_sllv_epi64((__m256i)value, (__m256i)count);
}

STEP words shift_down(words value, integers count)
{
    return (words)_mm256_srlv_epi64((__m256i)value, (__m256i)count);
}

/** Replaces each byte by the entry at its low four bits, or by 0 if its top bit is set. */
STEP words look_up(const uint8_t table[16], words places)
{
    const __m256i copies = _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)table));

    return (words)_mm256_shuffle_epi8(copies, (__m256i)places);
}

STEP words add_bytes(words value)
{
    return (words)_mm256_sad_epu8((__m256i)value, _mm256_setzero_si256());
}

/** Zero where no byte of either is above 9. */
STEP words above_nine(words a, words b)
{
    return (words)_mm256_subs_epu8(_mm256_max_epu8((__m256i)a, (__m256i)b), _mm256_set1_epi8(9));
}

STEP __m256i fours_of(words digits)
{
    return _mm256_madd_epi16(_mm256_maddubs_epi16((__m256i)digits, _mm256_set1_epi16(1 << 8 | 10)),
                             _mm256_set1_epi32(1 << 16 | 100));
}

/** The numbers that two words of digits spell, in the low and the high half of each lane. */
STEP words eights_of(words low, words high)
{
    const __m256i both = _mm256_madd_epi16(_mm256_packus_epi32(fours_of(low), fours_of(high)),
                                           _mm256_set1_epi32(1 << 16 | 10000));

    return (words)_mm256_shuffle_epi32(both, _MM_SHUFFLE(3, 1, 2, 0));
}

STEP words multiply_low_halves(words a, words b)
{
    return (words)_mm256_mul_epu32((__m256i)a, (__m256i)b);
}

/** For a power up to 7, whose double has nothing in its low half. */
STEP doubles small_power_of_ten(words power)
{
    const __m256i high_halves = _mm256_setr_epi32(0x3ff00000, 0x40240000, 0x40590000, 0x408f4000,
                                                  0x40c38800, 0x40f86a00, 0x412e8480, 0x416312d0);

    return (doubles)((words)_mm256_permutevar8x32_epi32(high_halves, (__m256i)power) << 32);
}

STEP doubles pick(integers condition, doubles a, doubles b)
{
    return _mm256_blendv_pd(b, a, (__m256d)condition);
}

STEP doubles round_down(doubles value)
{
    return _mm256_floor_pd(value);
}

STEP unsigned lane_bits(integers condition)
{
    return (unsigned)_mm256_movemask_pd((__m256d)condition);
}

/** Of a whole number from 0 to below 2^63. AVX2 lacks the instruction, so the significand is
    shifted by the exponent. */
STEP words to_integer(doubles whole)
{
    const integers exponent = (integers)((words)whole >> 52) - 1023;

    return shift_down((words)whole << 11 | UINT64_C(1) << 63, 63 - exponent);
}

#include "batch/lanes.h"

TARGET uint64_t qty_batch_avx2(const qty_column *column, const char *offsets,
                               const kernel_task *task, void *results)
{
    return read_block(column, offsets, *task, results);
}

#endif
