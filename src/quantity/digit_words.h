/*
 * Reading eight decimal digits at a time, one to a byte of a word, the first digit lowest. A loop
 * over the digits would end at a length that the processor cannot predict; these steps do not
 * branch.
 */
#ifndef QUANTITY_DIGIT_WORDS_H
#define QUANTITY_DIGIT_WORDS_H

#ifdef __x86_64__
#include <emmintrin.h>
#endif

#include "base/compiler.h"

enum { WORD_DIGITS = 8, WORD_BASE = 100000000 };

#define EACH_BYTE(byte) (UINT64_C(0x0101010101010101) * (byte))

/** The top bit of each byte that is not 0 to 9. Bytes after the first such may be marked too. */
static inline uint64_t non_digits(uint64_t word)
{
    return ((word + EACH_BYTE(0x80 - 10)) | word) & EACH_BYTE(0x80);
}

/** Each multiplication joins neighbours: digits to pairs, pairs to fours, fours to the number. */
static inline uint64_t word_to_number(uint64_t word)
{
    word = (word * (10 << 8 | 1)) >> 8 & UINT64_C(0x00ff00ff00ff00ff);
    word = (word * (100 << 16 | 1)) >> 16 & UINT64_C(0x0000ffff0000ffff);
    return (word * (UINT64_C(10000) << 32 | 1)) >> 32;
}

/** Whether two words hold only digits. If so, gives the number that they spell. */
static inline bool words_to_number(uint64_t *number, uint64_t upper, uint64_t lower)
{
    *number = word_to_number(upper) * WORD_BASE + word_to_number(lower);
    return !(non_digits(upper) | non_digits(lower));
}

/** The same for four digits and a word. SSE2 takes each step for all twelve at once. */
static ALWAYS_INLINE bool twelve_to_number(uint64_t *number, uint32_t upper, uint64_t lower)
{
#ifdef __x86_64__
    /* Given this in every lane, GCC would multiply in five steps. */
    const short pair = 10 << 8 | 1;
    const __m128i digits =
        _mm_unpacklo_epi64(_mm_cvtsi32_si128((int)upper), _mm_cvtsi64_si128((int64_t)lower));

    if (UNLIKELY(_mm_movemask_epi8(_mm_adds_epu8(digits, _mm_set1_epi8(0x80 - 10)))))
        return false;

    const __m128i pairs = _mm_srli_epi16(
        _mm_mullo_epi16(digits, _mm_setr_epi16(pair, pair, 0, 0, pair, pair, pair, pair)), 8);
    const __m128i fours = _mm_madd_epi16(pairs, _mm_set1_epi32(1 << 16 | 100));
    const uint64_t both = (uint64_t)_mm_cvtsi128_si64(
        _mm_madd_epi16(_mm_packs_epi32(fours, fours), _mm_setr_epi16(1, 0, 10000, 1, 0, 0, 0, 0)));

    *number = (both & UINT32_MAX) * WORD_BASE + (both >> 32);
    return true;
#else
    return words_to_number(number, (uint64_t)upper << 32, lower);
#endif
}

#endif
