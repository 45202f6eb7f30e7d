/*
 * The vector kernel, written once for every width. Each 64-bit lane holds one row, and no step
 * branches on the text. The including file has defined the instructions that it is made of.
 *
 * It takes up to 16 bytes: digits, at most one point among the last eight, and a suffix. The
 * arithmetic is in doubles. Below 2^52 their products are exact, and their quotient is never
 * rounded onto or across a whole number or a half, so it rounds as the exact one would.
 */
#ifndef BATCH_LANES_H
#define BATCH_LANES_H

#include "batch/kernel.h"
#include "number/storage.h"
#include "quantity/digit_words.h"

enum { GROUPS = BLOCK_ROWS / LANES, MAX_POWER = 14, BITS = 8, FRACTION_BITS = 52 };

/* From here up a double is a whole number, which its low bits hold. */
#define TWO_TO_52 0x1p52
#define TWO_TO_52_BITS UINT64_C(0x4330000000000000)

/** LANES rows, as the steps take them apart. Each is the 16 digits of `front` and `back`, the first
    lowest, times `10^exponent * 2^shift`. */
typedef struct {
    words front;
    words back;
    integers bits; /**< Of text that is still in the words; 0 or less declines the row. */
    integers exponent;
    words shift;
} rows;

STEP doubles each(double value)
{
    return (doubles){0} + value;
}

/** Loads the bytes up to each row's end, as digit values, with zeros before its start. */
STEP void load_rows(rows *r, const qty_column *column, const char *offsets, size_t offset_size)
{
    const integers end = load_offsets(offsets + offset_size, offset_size);
    const words length = (words)end - (words)load_offsets(offsets, offset_size);
    const words ones = ~(words){0};
    words front = {0}, back = {0};

    r->bits = (integers){0};
    if (!UNLIKELY(lane_bits((end < WINDOW_BYTES) | (end > (int64_t)column->data_size)))) {
        load_windows(&front, &back, column->data, offsets + offset_size, offset_size);
        r->bits = (integers)(length * BITS) & ((length - 1) / WINDOW_BYTES == 0);
    }
    r->front = (front ^ EACH_BYTE('0')) & shift_up(ones, 128 - r->bits);
    r->back = (back ^ EACH_BYTE('0')) & ~shift_down(ones, r->bits);
}

/* A table of 16 is one instruction. This hash gives each suffix letter a place of its own. */
#define PLACE(byte) ((byte) - ((byte) >> 5))
#define AT(letter) [PLACE((letter) ^ '0') & 15]
#define LETTER(letter) AT(letter) = ((letter) ^ '0')

/** Takes a suffix off. Any other ending stays, and is refused later as no digit. */
STEP void take_suffix(rows *r)
{
    static const uint8_t letters[16] = {LETTER('n'), LETTER('u'), LETTER('m'), LETTER('k'),
                                        LETTER('K'), LETTER('M'), LETTER('G'), LETTER('T'),
                                        LETTER('P'), LETTER('E')};
    static const uint8_t shifts[16] = {AT('K') = 10, AT('M') = 20, AT('G') = 30,
                                       AT('T') = 40, AT('P') = 50, AT('E') = 60};
    /* Counted from 1 for nano, so that 0 means none. */
    static const uint8_t scales[16] = {AT('n') = 1,  AT('u') = 4,  AT('m') = 7,
                                       AT('k') = 13, AT('M') = 16, AT('G') = 19,
                                       AT('T') = 22, AT('P') = 25, AT('E') = 28};

    /* The letter is moved to the top byte, and the other bytes are ignored. */
    const integers ends_in_i = r->back >> 56 == ('i' ^ '0');
    const words letter = shift_up(r->back, ends_in_i & BITS);
    const words place = (words)((bytes)letter - (bytes)(letter >> 5));
    const words known = (words)((bytes)look_up(letters, place) == (bytes)letter);
    const words scale = (look_up(scales, place) & known & ~(words)ends_in_i) >> 56;

    r->shift = (look_up(shifts, place) & known & (words)ends_in_i) >> 56;
    r->exponent = (scale != 0) & (integers)(scale + NANO_SCALE - 1);

    const integers bits = ((scale != 0) & BITS) | ((r->shift != 0) & (BITS + BITS));
    r->back = shift_up(r->back, bits) | shift_down(r->front, 64 - bits);
    r->front = shift_up(r->front, bits);
    r->bits -= bits;
}

STEP words points_in(words text)
{
    return (words)((bytes)text == ('.' ^ '0')) & EACH_BYTE(0x80);
}

/** Closes the gap at the first point of `back`. A second one stays, and is refused. */
STEP void take_point(rows *r)
{
    const words points = points_in(r->back);
    const words up_to_point = points ^ (points - 1);
    const integers bits = (points != 0) & BITS;
    const words moved = shift_up(r->back, bits) | shift_down(r->front, 64 - bits);

    r->back = (r->back & ~up_to_point) | (moved & up_to_point);
    r->front = shift_up(r->front, bits);
    r->exponent -= (integers)add_bytes(~up_to_point & EACH_BYTE(1));
    /* What is finer than 1n would be rounded twice. */
    r->bits = (r->bits - bits) & (r->exponent >= NANO_SCALE);
}

/** The digits as a number; TWO_TO_52 or more for a row that is declined. */
STEP doubles to_number(const rows *r)
{
    const words eights = eights_of(r->front, r->back);
    const words number = multiply_low_halves(eights, (words){0} + WORD_BASE) + (eights >> 32);
    const integers is_number =
        ((above_nine(r->front, r->back) | number >> FRACTION_BITS) == 0) & (r->bits > 0);

    return pick(is_number, (doubles)(number | TWO_TO_52_BITS) - TWO_TO_52, each(TWO_TO_52));
}

/** Turns each number into its row's value over 10^scale, to the nearest double. Returns which rows
    it is sure of. */
STEP integers apply_suffix(doubles *values, const rows *r, int32_t scale)
{
    const integers power = r->exponent - scale;
    const integers divides = power < 0;
    const words size = (words)((power ^ divides) - divides);
    const doubles tens = small_power_of_ten(size / 2) * small_power_of_ten(size - size / 2);
    const doubles decimal = *values * pick(divides, each(1), tens);
    const doubles product = decimal * (doubles)((words)each(1) + (r->shift << FRACTION_BITS));

    *values = product / pick(divides, tens, each(1));
    /* A power of two costs no precision, so only a dividend must stay below 2^52 with it. */
    return (decimal < TWO_TO_52) & (product < pick(divides, each(TWO_TO_52), each(KERNEL_BOUND))) &
           ((integers)size <= MAX_POWER);
}

/** Writes each value's int64. Returns which rows it is sure of. */
STEP integers write_rounded(char *results, doubles values, kernel_task task)
{
    const doubles whole = round_down(values), part = values - whole;
    const integers up = part >= task.round_up_from;
    const words rounded = to_integer(whole) - (words)up;

    memcpy(results, &rounded, sizeof rounded);
    return up | (part <= task.round_down_to);
}

STEP void load_block(rows *block, const qty_column *column, const char *offsets, size_t offset_size)
{
    for (size_t i = 0; i < GROUPS; i++)
        load_rows(&block[i], column, offsets + i * LANES * offset_size, offset_size);
}

/** Many columns have no point at all. */
STEP bool has_points(const rows *block)
{
    words points = {0};

    for (size_t i = 0; i < GROUPS; i++)
        points |= points_in(block[i].back);
    return lane_bits(points != 0);
}

/**
 * A batch_kernel. Each step goes over the whole block before the next starts: one row's steps are a
 * chain too long for the processor to overlap with the next one's.
 */
STEP uint64_t read_block(const qty_column *column, const char *offsets, kernel_task task,
                         char *results)
{
    rows block[GROUPS];
    doubles values[GROUPS];
    uint64_t sure = 0, rounded = 0;

    if (column->offset_size == sizeof(int32_t))
        load_block(block, column, offsets, sizeof(int32_t));
    else
        load_block(block, column, offsets, sizeof(int64_t));
    for (size_t i = 0; i < GROUPS; i++)
        take_suffix(&block[i]);
    if (has_points(block))
        for (size_t i = 0; i < GROUPS; i++)
            take_point(&block[i]);
    for (size_t i = 0; i < GROUPS; i++)
        values[i] = to_number(&block[i]);
    for (size_t i = 0; i < GROUPS; i++)
        sure |= (uint64_t)lane_bits(apply_suffix(&values[i], &block[i], task.scale)) << i * LANES;
    if (task.as_double) {
        memcpy(results, values, sizeof values);
        return ~sure;
    }
    for (size_t i = 0; i < GROUPS; i++)
        rounded |= (uint64_t)lane_bits(write_rounded(results + i * sizeof *values, values[i], task))
                   << i * LANES;
    return ~(sure & rounded);
}

#endif
