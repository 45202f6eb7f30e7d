/* Canonical text. */
#include "number/text_output.h"
#include "number/wide.h"
#include "quantity/reading_digits.h"
#include "quantity/suffix.h"

enum { KIBI = 1024, KILO = 1000 };

/** Text being written: the number runs up to `suffix`. */
typedef struct {
    char *suffix;
    char *end;
} text_parts;

/** Writes `q` with a binary suffix, if it is whole and from 1024 to 2^63 - 1 in magnitude. */
static bool write_binary(text_parts *parts, char *text, const qty_quantity *q)
{
    int64_t value;

    if (qty_as_int64(q, &value) != QTY_OK || value == INT64_MIN || magnitude_of(value) < KIBI)
        return false;

    const unsigned steps = (unsigned)__builtin_ctzll(magnitude_of(value)) / BINARY_STEP;
    *text = '-';
    parts->suffix = write_digits(text + (value < 0), magnitude_of(value) >> steps * BINARY_STEP);
    parts->end = write_suffix(parts->suffix, FIRST_BINARY_NAME + steps);
    return true;
}

/** Writes the sign and digits of `q`, which is not zero, less trailing zeros. Returns their end. */
static char *write_significand(char *text, const qty_quantity *q, int32_t *scale)
{
    char *end;

    if (is_inline(q)) {
        const int64_amount amount = amount_of(q);

        *text = '-';
        *scale = amount.scale;
        end = write_digits(text + (amount.value < 0), magnitude_of(amount.value));
    } else {
        end = qty_wide_to_digits(q, text, scale);
    }
    for (; end[-1] == '0'; end--)
        ++*scale;
    return end;
}

static char *write_power(char *text, int32_t scale, qty_format format)
{
    if (scale == 0 || (format != QTY_DECIMAL_EXPONENT && scale <= MAX_SUFFIX_SCALE))
        return write_suffix(text, (size_t)(scale - NANO_SCALE) / DECIMAL_STEP);
    text[0] = 'e';
    text[1] = '-';
    return write_digits(text + 1 + (scale < 0), magnitude_of(scale));
}

/** Room for any canonical text, and for what writing its end may overwrite. */
enum { SCRATCH_SIZE = QTY_TEXT_SIZE + QTY_SHORT_TEXT_SIZE };

static text_parts write_canonical(char *text, const qty_quantity *q)
{
    text_parts parts;
    int32_t scale;

    if (qty_is_zero(q)) {
        *text = '0';
        return (text_parts){text + 1, text + 1};
    }
    if (format_of(q) == QTY_BINARY_SI && write_binary(&parts, text, q))
        return parts;
    for (parts.suffix = write_significand(text, q, &scale); scale % DECIMAL_STEP != 0; scale--)
        *parts.suffix++ = '0';
    parts.end = write_power(parts.suffix, scale, format_of(q));
    return parts;
}

static OUT_OF_LINE qty_status format_any(const qty_quantity *q, char *buffer, size_t size,
                                         size_t *length)
{
    char text[SCRATCH_SIZE];

    return emit_text(text, (size_t)(write_canonical(text, q).end - text), buffer, size, length);
}

/** How a format and a scale are written, if no thousand is left to remove. */
typedef struct {
    _Alignas(8) suffix_name suffix;
    uint8_t shift_mask; /**< Lets a binary shift lead on to the layout that many places later. */
    uint8_t padding;    /**< Brings the scale down to the suffix's. */
} layout;

// clang-format off
#define DECIMAL(text) {{text, sizeof(text) - 1}, 0, 1}, {{text, sizeof(text) - 1}, 0, 10}, {{text, sizeof(text) - 1}, 0, 100}
#define BINARY(shift, text) [(shift) - NANO_SCALE] = {{text, sizeof(text) - 1}, UINT8_MAX, 1}
#define TEN(shift) shift, shift, shift, shift, shift, shift, shift, shift, shift, shift

static const struct {
    /** By format and by scale from nano up. A BinarySI fraction is written as a decimal one is. */
    layout layouts[2][128];
    uint32_t scale_counts[(FORMAT_MASK | FORM_MASK) + 1]; /**< By a quantity's flags. */
    uint8_t shifts[70]; /**< By the zero bits that end a number: those that make whole steps. */
} formats = {
    {[QTY_DECIMAL_SI] = {DECIMAL("n"), DECIMAL("u"), DECIMAL("m"), DECIMAL(""), DECIMAL("k"),
                         DECIMAL("M"), DECIMAL("G"), DECIMAL("T"), DECIMAL("P"), DECIMAL("E")},
     [QTY_BINARY_SI] = {DECIMAL("n"), DECIMAL("u"), DECIMAL("m"), BINARY(0, ""), BINARY(10, "Ki"),
                        BINARY(20, "Mi"), BINARY(30, "Gi"), BINARY(40, "Ti"), BINARY(50, "Pi"), BINARY(60, "Ei")}},
    {[QTY_DECIMAL_SI] = MAX_SUFFIX_SCALE + DECIMAL_STEP - NANO_SCALE, [QTY_BINARY_SI] = 1 - NANO_SCALE},
    {TEN(0), TEN(10), TEN(20), TEN(30), TEN(40), TEN(50), TEN(60)},
};
#undef DECIMAL
#undef BINARY
#undef TEN
// clang-format on

/** The text of an int64 that has a layout is short. */
static OUT_OF_LINE qty_status format_longest(const qty_quantity *q, char *buffer, uint64_t number,
                                             size_t *length, const layout *how)
{
    if (UNLIKELY(number % KILO == 0))
        return format_any(q, buffer, QTY_SHORT_TEXT_SIZE, length);
    return end_with_suffix(buffer, write_digits(buffer, number), &how->suffix, length);
}

/* Binary and decimal amounts come mixed, so tables stand in for branches on the format. */
qty_status qty_to_string(const qty_quantity *q, char *buffer, size_t size, size_t *length)
{
    const int64_t value = amount_of(q).value;
    const uint32_t above_nano = (uint32_t)(amount_of(q).scale - NANO_SCALE);
    int64_t padded;

    if (UNLIKELY(size < QTY_SHORT_TEXT_SIZE ||
                 above_nano >= formats.scale_counts[q->private_flags] || value <= 0))
        return format_any(q, buffer, size, length);

    const layout *how = &formats.layouts[q->private_flags][above_nano];

    if (UNLIKELY(product_overflows(value, how->padding, &padded)))
        return format_any(q, buffer, QTY_SHORT_TEXT_SIZE, length);

    const size_t shift =
        formats.shifts[(unsigned)__builtin_ctzll((uint64_t)value)] & how->shift_mask;
    const uint64_t number = (uint64_t)padded >> shift;

    how += shift;
    if (number < KILO)
        return end_with_suffix(buffer, write_leading_triple(buffer, number), &how->suffix, length);

    const size_t top = highest_bit(number);

    if (UNLIKELY(is_thousands(number) || top >= READING_BITS))
        return format_longest(q, buffer, number, length, how);
    return end_with_suffix(buffer, write_reading(buffer, number, top), &how->suffix, length);
}

qty_status qty_canonicalize(const qty_quantity *q, char *buffer, size_t size, size_t *length,
                            char *suffix)
{
    char text[SCRATCH_SIZE];
    const text_parts parts = write_canonical(text, q);
    const qty_status status = emit_text(text, (size_t)(parts.suffix - text), buffer, size, length);

    if (status != QTY_OK)
        return status;
    return emit_text(parts.suffix, (size_t)(parts.end - parts.suffix), suffix, QTY_SUFFIX_SIZE,
                     NULL);
}
