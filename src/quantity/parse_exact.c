/*
 * Scaling and rounding are done on the digits as text. That makes the cost independent of the
 * exponent, and leaves to big integers only the values that an int64 cannot hold.
 */
#include "quantity/parse_exact.h"

#include "number/wide.h"

/** The number `first[0..count) * 10^scale`, with room in front for a binary suffix's carry. */
typedef struct {
    char *first;
    size_t count;
    int64_t scale;
    bool round_up; /**< Non-zero digits finer than 1n were dropped. */
    char room[INT64_DIGITS + MAX_TEXT_LENGTH];
} digit_string;

static void gather_digits(digit_string *digits, const scanned_text *scanned)
{
    digits->first = digits->room + INT64_DIGITS;
    digits->count = scanned->whole.length + scanned->fraction.length;
    digits->scale = (int64_t)scanned->exponent - (int64_t)scanned->fraction.length;
    digits->round_up = false;
    memcpy(digits->first, scanned->whole.text, scanned->whole.length);
    memcpy(digits->first + scanned->whole.length, scanned->fraction.text, scanned->fraction.length);
    for (; digits->count > 0 && *digits->first == '0'; digits->count--)
        digits->first++;
}

/** Long multiplication. The carry stays below 10 * 2^60, which fits. */
static void multiply_by_power_of_two(digit_string *digits, unsigned shift)
{
    uint64_t carry = 0;

    for (size_t i = digits->count; i-- > 0; carry /= 10) {
        carry += (uint64_t)(digits->first[i] - '0') << shift;
        digits->first[i] = (char)('0' + carry % 10);
    }
    for (; carry > 0; carry /= 10, digits->count++)
        *--digits->first = (char)('0' + carry % 10);
}

static void drop_trailing_zeros(digit_string *digits)
{
    for (; digits->count > 0 && digits->first[digits->count - 1] == '0'; digits->count--)
        digits->scale++;
}

/** The last digit must not be zero. */
static void drop_below_nano(digit_string *digits)
{
    const int64_t excess = NANO_SCALE - digits->scale;

    if (excess > 0 && digits->count > 0) {
        digits->count = excess < (int64_t)digits->count ? digits->count - (size_t)excess : 0;
        digits->scale = NANO_SCALE;
        digits->round_up = true;
    }
}

/** The digits before the point. */
static int64_t whole_digits(const digit_string *digits)
{
    return digits->count > 0 ? (int64_t)digits->count + digits->scale : 0;
}

/** The digits must be within the limit. */
static qty_status store_digits(qty_quantity *out, digit_string *digits, bool negative,
                               qty_format format)
{
    int64_amount amount = {0, digits->scale < NANO_SCALE ? 0 : (int32_t)digits->scale};

    if (digits->count <= INT64_DIGITS) {
        uint64_t magnitude = 0;

        for (size_t i = 0; i < digits->count; i++)
            magnitude = magnitude * 10 + (uint64_t)(digits->first[i] - '0');
        if (signed_from_magnitude(&amount.value, magnitude + digits->round_up, negative))
            return qty_storage_set(out, amount, format);
    }
    return qty_wide_from_digits(out, digits->first, digits->count, digits->round_up, negative,
                                amount.scale, format);
}

static qty_status store_decimal(qty_quantity *out, digit_string *digits,
                                const scanned_text *scanned, bool strict)
{
    /* A number that fits as written keeps its zeros, for qty_as_dec. */
    if (digits->count > MAX_INT64_POWER || digits->scale < NANO_SCALE) {
        drop_trailing_zeros(digits);
        drop_below_nano(digits);
    }
    if (whole_digits(digits) > LIMIT_DIGITS)
        return QTY_ERROR_LIMIT;
    if (strict && digits->round_up)
        return QTY_ERROR_INEXACT;
    return store_digits(out, digits, scanned->negative, scanned->format);
}

/** Whether the magnitude is above 2^63 - 1. The last digit must not be zero. */
static bool exceeds_cap(const digit_string *digits)
{
    static const char cap[] = "9223372036854775807";

    if (whole_digits(digits) != INT64_DIGITS)
        return whole_digits(digits) > INT64_DIGITS;

    const int order =
        memcmp(digits->first, cap, digits->count < INT64_DIGITS ? digits->count : INT64_DIGITS);
    return order > 0 || (order == 0 && digits->count > INT64_DIGITS);
}

static qty_status store_binary(qty_quantity *out, digit_string *digits, const scanned_text *scanned,
                               bool strict)
{
    const int64_amount cap = {scanned->negative ? -INT64_MAX : INT64_MAX, 0};

    multiply_by_power_of_two(digits, scanned->shift);
    drop_trailing_zeros(digits);
    if (exceeds_cap(digits))
        return strict ? QTY_ERROR_OVERFLOW : store_inline(out, cap, QTY_BINARY_SI);
    drop_below_nano(digits);
    if (strict && digits->round_up)
        return QTY_ERROR_INEXACT;

    const qty_status status = store_digits(out, digits, scanned->negative, QTY_BINARY_SI);
    if (status == QTY_OK && !qty_is_zero(out) && qty_cmp_int64(out, 1) < 0 &&
        qty_cmp_int64(out, -1) > 0)
        put_format(out, QTY_DECIMAL_SI);
    return status;
}

qty_status qty_parse_exact(qty_quantity *out, const char *text, size_t length, uint32_t flags)
{
    const bool strict = flags & QTY_PARSE_STRICT;
    scanned_text scanned;
    digit_string digits;
    const qty_status status = qty_scan(&scanned, (text_span){text, length}, flags);

    if (status != QTY_OK)
        return status;
    gather_digits(&digits, &scanned);
    return scanned.format == QTY_BINARY_SI ? store_binary(out, &digits, &scanned, strict)
                                           : store_decimal(out, &digits, &scanned, strict);
}
