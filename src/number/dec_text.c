/* Decimals as text. GMP only ever sees buffers of ours, so none of its memory reaches `free`. */
#include <stdlib.h>

#include "number/decimal.h"
#include "number/text_output.h"

/** A well-formed number. Its digits start at the first that is not zero, and may hold the point. */
typedef struct {
    bool negative;
    bool has_point;
    size_t first;
    size_t digit_count;
    size_t places;
} number_text;

static bool scan_number(number_text *number, const char *text, size_t length)
{
    const size_t start = length > 0 && (text[0] == '-' || text[0] == '+');

    *number = (number_text){.negative = start && text[0] == '-', .first = length};
    for (size_t i = start; i < length; i++) {
        if (text[i] == '.' && !number->has_point) {
            number->has_point = true;
            continue;
        }
        if (text[i] < '0' || text[i] > '9')
            return false;
        if (text[i] != '0' && number->first == length)
            number->first = i;
        number->digit_count += i >= number->first;
        number->places += number->has_point;
    }
    return length > start + number->has_point;
}

static qty_status read_number(qty_dec *out, const number_text *number, const char *text,
                              int32_t scale)
{
    if (number->digit_count > DEC_MAX_DIGITS)
        return QTY_ERROR_LIMIT;

    char *digits = malloc(number->digit_count + sizeof "0");
    size_t count = 0;

    if (!digits)
        return QTY_ERROR_MEMORY;
    digits[count++] = '0';
    for (size_t i = number->first; count <= number->digit_count; i++)
        if (text[i] != '.')
            digits[count++] = text[i];
    digits[count] = '\0';
    mpz_set_str(out->unscaled, digits, 10);
    free(digits);
    if (number->negative)
        mpz_neg(out->unscaled, out->unscaled);
    out->scale = scale;
    return QTY_OK;
}

qty_status qty_dec_parse(qty_dec *out, const char *text, size_t length)
{
    number_text number;

    if (!scan_number(&number, text, length))
        return QTY_ERROR_SYNTAX;
    if (number.places > DEC_MAX_SCALE)
        return QTY_ERROR_LIMIT;
    return read_number(out, &number, text, (int32_t)number.places);
}

qty_status qty_dec_from_unscaled_text(qty_dec *out, const char *text, size_t length, int32_t scale)
{
    number_text number;

    if (!scan_number(&number, text, length) || number.has_point)
        return QTY_ERROR_SYNTAX;
    if (!is_dec_scale(scale))
        return QTY_ERROR_LIMIT;
    return read_number(out, &number, text, scale);
}

/** Writes an integer's text with a point `scale` digits from its end, and zeros as needed. */
static qty_status place_point(const char *integer, int32_t scale, char *buffer, size_t size,
                              size_t *length)
{
    const size_t sign = integer[0] == '-';
    const size_t count = strlen(integer) - sign;
    const size_t places = scale > 0 ? (size_t)scale : 0;
    const size_t zeros = scale < 0 && integer[0] != '0' ? (size_t)-scale : 0;
    const size_t whole = count > places ? count - places : 0;
    const size_t point = sign + (whole ? whole : 1) + zeros;
    const size_t end = point + (places ? 1 + places : 0);
    const qty_status status = reserve_text(end, buffer, size, length);

    if (status != QTY_OK)
        return status;
    memset(buffer, '0', end);
    memcpy(buffer, integer, sign + whole);
    if (places) {
        buffer[point] = '.';
        memcpy(buffer + end - (count - whole), integer + sign + whole, count - whole);
    }
    return QTY_OK;
}

static qty_status write_number(mpz_srcptr unscaled, int32_t scale, char *buffer, size_t size,
                               size_t *length)
{
    char *integer = malloc((size_t)bigint_digits(unscaled) + sizeof "-");

    if (!integer)
        return QTY_ERROR_MEMORY;
    const qty_status status =
        place_point(mpz_get_str(integer, 10, unscaled), scale, buffer, size, length);
    free(integer);
    return status;
}

qty_status qty_dec_to_string(const qty_dec *dec, char *buffer, size_t size, size_t *length)
{
    return write_number(dec->unscaled, dec->scale, buffer, size, length);
}

qty_status qty_dec_to_unscaled_string(const qty_dec *dec, char *buffer, size_t size, size_t *length)
{
    return write_number(dec->unscaled, 0, buffer, size, length);
}
