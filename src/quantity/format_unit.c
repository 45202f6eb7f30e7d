/* Text in a chosen unit, and in the unit that people would choose. */
#include "quantity/format_unit.h"

#include "number/digit_triples.h"
#include "number/text_output.h"
#include "number/wide.h"
#include "quantity/suffix.h"

enum { MAX_PLACES = 1000, UNIT_TEXT_SIZE = QTY_TEXT_SIZE + MAX_PLACES + QTY_SHORT_TEXT_SIZE };

/** A number of some unit, and then the suffix of that unit. */
typedef struct {
    char text[UNIT_TEXT_SIZE];
    size_t length;
} unit_text;

static qty_status write_number(unit_text *out, const qty_quantity *q, const qty_quantity *unit,
                               int32_t places, qty_rounding rounding)
{
    return qty_wide_ratio_to_string(q, unit, places, rounding, out->text, sizeof out->text,
                                    &out->length);
}

static void append_suffix(unit_text *out, const char *suffix, size_t suffix_length)
{
    for (size_t i = 0; i < suffix_length; i++)
        out->text[out->length++] = suffix[i];
}

/** Hands the text out, unless rounding took it past the limit or, with QTY_PARSE_STRICT, the cap.
 */
static qty_status finish(const unit_text *out, uint32_t flags, char *buffer, size_t size,
                         size_t *length)
{
    qty_quantity read_back = {0};
    const qty_status status = qty_parse_with(&read_back, out->text, out->length, flags);

    qty_clear(&read_back);
    if (status != QTY_OK && status != QTY_ERROR_INEXACT)
        return status;
    return emit_text(out->text, out->length, buffer, size, length);
}

static bool reaches(const qty_quantity *q, int64_amount bound)
{
    const qty_quantity above = inline_quantity(bound, QTY_DECIMAL_SI);
    const qty_quantity below =
        inline_quantity((int64_amount){-bound.value, bound.scale}, QTY_DECIMAL_SI);

    return qty_cmp(q, &above) >= 0 || qty_cmp(q, &below) <= 0;
}

static bool is_past_binary_cap(const qty_quantity *q)
{
    return qty_cmp_int64(q, INT64_MAX) > 0 || qty_cmp_int64(q, -INT64_MAX) < 0;
}

qty_status qty_to_unit_string(const qty_quantity *q, const char *unit, size_t unit_length,
                              int32_t places, qty_rounding rounding, char *buffer, size_t size,
                              size_t *length)
{
    const unit_suffix *suffix = qty_suffix_find(unit, unit_length);
    unit_text out;

    if (!suffix)
        return QTY_ERROR_SUFFIX;
    if (places > MAX_PLACES)
        return QTY_ERROR_LIMIT;
    if (suffix->shift > 0 && is_past_binary_cap(q))
        return QTY_ERROR_OVERFLOW;

    const qty_status status = write_number(&out, q, &suffix->one, places, rounding);
    if (status != QTY_OK)
        return status;
    append_suffix(&out, unit, unit_length);
    return finish(&out, QTY_PARSE_STRICT, buffer, size, length);
}

/** A unit for people: 1024^steps, or 1000^steps. */
typedef struct {
    bool binary;
    int32_t steps;
} human_unit;

static int64_amount size_of(human_unit unit)
{
    return unit.binary ? (int64_amount){INT64_C(1) << unit.steps * BINARY_STEP, 0}
                       : (int64_amount){1, unit.steps * DECIMAL_STEP};
}

/** The largest unit that `q` reaches. Below 1 and past the cap, none is binary. */
static human_unit largest_unit(const qty_quantity *q, bool binary)
{
    human_unit unit = {binary && reaches(q, (int64_amount){1, 0}) && !is_past_binary_cap(q), 0};
    int32_t high = unit.binary ? MAX_SUFFIX_SHIFT / BINARY_STEP : LIMIT_DIGITS / DECIMAL_STEP;

    if (!unit.binary && !qty_is_zero(q))
        unit.steps = NANO_SCALE / DECIMAL_STEP;
    while (unit.steps < high) {
        const human_unit middle = {unit.binary, high - (high - unit.steps) / 2};

        if (reaches(q, size_of(middle)))
            unit = middle;
        else
            high = middle.steps - 1;
    }
    return unit;
}

/** Writes the number without trailing zeros after the point. */
static qty_status write_human_number(unit_text *out, const qty_quantity *q, human_unit unit,
                                     int32_t places, qty_rounding rounding)
{
    const qty_quantity one_unit = inline_quantity(size_of(unit), QTY_DECIMAL_SI);
    const qty_status status = write_number(out, q, &one_unit, places, rounding);

    if (status == QTY_OK && places > 0) {
        while (out->text[out->length - 1] == '0')
            out->length--;
        out->length -= out->text[out->length - 1] == '.';
    }
    return status;
}

/** Sets `binary` to whether only binary units show `q` exactly. It overwrites `scratch`. */
static qty_status prefers_binary(unit_text *scratch, const qty_quantity *q, int32_t places,
                                 bool *binary)
{
    qty_status status =
        write_human_number(scratch, q, largest_unit(q, false), places, QTY_ROUND_EXACT);

    *binary = false;
    if (status == QTY_ERROR_INEXACT) {
        status = write_human_number(scratch, q, largest_unit(q, true), places, QTY_ROUND_EXACT);
        *binary = status == QTY_OK;
    }
    return status == QTY_ERROR_INEXACT ? QTY_OK : status;
}

/** Turns a number that rounded up to a whole next unit, as in 1024Mi, into 1 of that unit. */
static void carry_into_next_unit(unit_text *out, human_unit *unit)
{
    const size_t sign = out->text[0] == '-';

    if (out->length == sign + 4 &&
        memcmp(out->text + sign, unit->binary ? "1024" : "1000", 4) == 0) {
        out->length = sign + 1;
        unit->steps++;
    }
}

static void append_human_suffix(unit_text *out, human_unit unit)
{
    if (!unit.binary && size_of(unit).scale > MAX_SUFFIX_SCALE) {
        char exponent[QTY_SHORT_TEXT_SIZE] = "e";
        const char *end = write_digits(exponent + 1, (uint64_t)size_of(unit).scale);

        append_suffix(out, exponent, (size_t)(end - exponent));
        return;
    }

    const suffix_name *name =
        &qty_suffix_names[(unit.binary ? FIRST_BINARY_NAME : NO_SUFFIX_NAME) + unit.steps];
    append_suffix(out, name->text, name->length);
}

qty_status qty_format_human_exact(const qty_quantity *q, int32_t places, uint32_t flags,
                                  char *buffer, size_t size, size_t *length)
{
    bool binary = flags ? flags == QTY_HUMAN_BINARY : format_of(q) == QTY_BINARY_SI;
    qty_status status = QTY_OK;
    unit_text out;

    if (places < 0 || !is_human_flags(flags))
        return QTY_ERROR_ARGUMENT;
    if (places > MAX_PLACES)
        return QTY_ERROR_LIMIT;
    if (!flags && !binary)
        status = prefers_binary(&out, q, places, &binary);

    human_unit unit = largest_unit(q, binary);
    if (status == QTY_OK)
        status = write_human_number(&out, q, unit, places, QTY_ROUND_HALF_EVEN);
    if (status != QTY_OK)
        return status;
    carry_into_next_unit(&out, &unit);
    append_human_suffix(&out, unit);
    return finish(&out, 0, buffer, size, length);
}
