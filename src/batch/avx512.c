/* The vector kernel on AVX-512: eight rows at a time. batch/avx2.c describes each instruction. */
#include "batch/kernel.h"

#ifdef __x86_64__

#include <immintrin.h>

#include "batch/column.h"

#define TARGET __attribute__((target("avx512f,avx512bw,avx512dq")))
#define STEP static ALWAYS_INLINE TARGET

enum { LANES = 8 };

typedef uint64_t words __attribute__((vector_size(8 * LANES)));
typedef int64_t integers __attribute__((vector_size(8 * LANES)));
typedef uint8_t bytes __attribute__((vector_size(8 * LANES)));
typedef double doubles __attribute__((vector_size(8 * LANES)));

STEP integers load_offsets(const char *offsets, size_t size)
{
    if (size == sizeof(int32_t))
        return (integers)_mm512_cvtepi32_epi64(_mm256_loadu_si256((const void *)offsets));
    return (integers)_mm512_loadu_si512(offsets);
}

STEP __m512i load_every_other(const void *const *at)
{
    return _mm512_inserti64x4(_mm512_castsi256_si512(_mm256_loadu2_m128i(at[2], at[0])),
                              _mm256_loadu2_m128i(at[6], at[4]), 1);
}

STEP void load_windows(words *front, words *back, const char *data, const char *ends, size_t size)
{
    const void *at[LANES];

    for (size_t i = 0; i < LANES; i++)
        at[i] = data + load_offset(ends, size, i) - WINDOW_BYTES;

    const __m512i even = load_every_other(at), odd = load_every_other(at + 1);
    *front = (words)_mm512_unpacklo_epi64(even, odd);
    *back = (words)_mm512_unpackhi_epi64(even, odd);
}

STEP words shift_up(words value, integers count)
{
    return (words)_mm512_sllv_epi64((__m512i)value, (__m512i)count);
}

STEP words shift_down(words value, integers count)
{
    return (words)_mm512_srlv_epi64((__m512i)value, (__m512i)count);
}

STEP words look_up(const uint8_t table[16], words places)
{
    const __m512i copies = _mm512_broadcast_i32x4(_mm_loadu_si128((const void *)table));

    return (words)_mm512_shuffle_epi8(copies, (__m512i)places);
}

STEP words add_bytes(words value)
{
    return (words)_mm512_sad_epu8((__m512i)value, _mm512_setzero_si512());
}

STEP words above_nine(words a, words b)
{
    return (words)_mm512_subs_epu8(_mm512_max_epu8((__m512i)a, (__m512i)b), _mm512_set1_epi8(9));
}

STEP __m512i fours_of(words digits)
{
    return _mm512_madd_epi16(_mm512_maddubs_epi16((__m512i)digits, _mm512_set1_epi16(1 << 8 | 10)),
                             _mm512_set1_epi32(1 << 16 | 100));
}

STEP words eights_of(words low, words high)
{
    const __m512i both = _mm512_madd_epi16(_mm512_packus_epi32(fours_of(low), fours_of(high)),
                                           _mm512_set1_epi32(1 << 16 | 10000));

    return (words)_mm512_shuffle_epi32(both, _MM_PERM_DBCA);
}

STEP words multiply_low_halves(words a, words b)
{
    return (words)_mm512_mul_epu32((__m512i)a, (__m512i)b);
}

STEP doubles small_power_of_ten(words power)
{
    return _mm512_permutexvar_pd((__m512i)power, (doubles){1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7});
}

STEP unsigned lane_bits(integers condition)
{
    return _mm512_movepi64_mask((__m512i)condition);
}

STEP doubles pick(integers condition, doubles a, doubles b)
{
    return (doubles)((condition & (integers)a) | (~condition & (integers)b));
}

STEP doubles round_down(doubles value)
{
    return _mm512_floor_pd(value);
}

STEP words to_integer(doubles whole)
{
    return (words)_mm512_cvttpd_epi64(whole);
}

#include "batch/lanes.h"

TARGET uint64_t qty_batch_avx512(const qty_column *column, const char *offsets,
                                 const kernel_task *task, void *results)
{
    return read_block(column, offsets, *task, results);
}

#endif
