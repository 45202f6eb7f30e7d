/* Decimals as text. */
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

    workspace w;
    workspace_begin(&w);

    char *digits = workspace_take_text(&w, number->digit_count);
    if (!digits)
        return workspace_end(&w, QTY_ERROR_MEMORY);
    for (size_t i = number->first, count = 0; count < number->digit_count; i++)
        if (text[i] != '.')
            digits[count++] = text[i];

    const bigint z = qty_bigint_from_digits(&w, digits, number->digit_count);
    return qty_decimal_commit(&w, out, (decimal){number->negative ? bigint_negated(z) : z, scale});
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

qty_status qty_decimal_write(workspace *w, decimal dec, char *buffer, size_t size, size_t *length)
{
    size_t count;
    const char *digits = qty_bigint_to_digits(w, dec.unscaled, &count);
    const size_t sign = decimal_sign(dec) < 0;
    const size_t places = dec.scale > 0 ? (size_t)dec.scale : 0;
    const size_t zeros = dec.scale < 0 && decimal_sign(dec) != 0 ? (size_t)-dec.scale : 0;
    const size_t whole = count > places ? count - places : 0;
    const size_t point = sign + (whole ? whole : 1) + zeros;
    const size_t end = point + (places ? 1 + places : 0);
    const qty_status status =
        w->failed ? QTY_ERROR_MEMORY : reserve_text(end, buffer, size, length);

    if (status != QTY_OK)
        return status;
    memset(buffer, '0', end);
    if (sign)
        buffer[0] = '-';
    memcpy(buffer + sign, digits, whole);
    if (places) {
        buffer[point] = '.';
        memcpy(buffer + end - (count - whole), digits + whole, count - whole);
    }
    return QTY_OK;
}

static qty_status write_number(decimal dec, char *buffer, size_t size, size_t *length)
{
    workspace w;

    workspace_begin(&w);
    return workspace_end(&w, qty_decimal_write(&w, dec, buffer, size, length));
}

qty_status qty_dec_to_string(const qty_dec *dec, char *buffer, size_t size, size_t *length)
{
    return write_number(dec->value, buffer, size, length);
}

qty_status qty_dec_to_unscaled_string(const qty_dec *dec, char *buffer, size_t size, size_t *length)
{
    return write_number((decimal){dec->value.unscaled, 0}, buffer, size, length);
}
