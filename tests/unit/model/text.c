#include <stdlib.h>
#include <string.h>

#include "model/model.h"

enum { MAX_LENGTH = 16384 };

const model_suffix model_suffixes[SUFFIX_COUNT] = {
    {"n", -9, 0},  {"u", -6, 0},  {"m", -3, 0},  {"", 0, 0},    {"k", 3, 0},   {"M", 6, 0},
    {"G", 9, 0},   {"T", 12, 0},  {"P", 15, 0},  {"E", 18, 0},  {"Ki", 0, 10}, {"Mi", 0, 20},
    {"Gi", 0, 30}, {"Ti", 0, 40}, {"Pi", 0, 50}, {"Ei", 0, 60},
};

static const char digit_set[] = "0123456789";

static qty_status read_suffix(model_suffix *suffix, qty_format *format, const char *text)
{
    const size_t letters = strspn(text, "eEinumkKMGTP");
    const char *digits = text + letters + (text[letters] == '+' || text[letters] == '-');

    if (digits[strspn(digits, digit_set)] != '\0')
        return QTY_ERROR_SYNTAX;
    if (letters == 1 && (*text == 'e' || *text == 'E') && *digits) {
        const long long exponent = strtoll(text + 1, NULL, 10);

        *suffix = (model_suffix){text, (int)exponent, 0};
        *format = QTY_DECIMAL_EXPONENT;
        return exponent < -INT32_MAX || exponent > INT32_MAX ? QTY_ERROR_LIMIT : QTY_OK;
    }
    for (size_t i = 0; i < SUFFIX_COUNT; i++) {
        if (*text == *model_suffixes[i].text && strcmp(text, model_suffixes[i].text) == 0) {
            *suffix = model_suffixes[i];
            *format = suffix->shift ? QTY_BINARY_SI : QTY_DECIMAL_SI;
            return QTY_OK;
        }
    }
    return QTY_ERROR_SUFFIX;
}

/** Caps and rounds an exact magnitude. */
static qty_status settle(mpq_t x, qty_format *format, bool strict)
{
    if (*format == QTY_BINARY_SI && model_exceeds_cap(x)) {
        model_set(x, INT64_MAX, 0);
        return strict ? QTY_ERROR_OVERFLOW : QTY_OK;
    }
    if (model_limit(x) != QTY_OK)
        return QTY_ERROR_LIMIT;
    if (!model_round_to_scale(x, -9, QTY_ROUND_UP) && strict)
        return QTY_ERROR_INEXACT;
    if (*format == QTY_BINARY_SI && mpq_sgn(x) > 0 && mpq_cmp_ui(x, 1, 1) < 0)
        *format = QTY_DECIMAL_SI;
    return model_limit(x);
}

static qty_status read_magnitude(mpq_t out, qty_format *format, const char *text, uint32_t flags)
{
    const bool needs_digit = flags & (QTY_PARSE_STRICT | QTY_PARSE_REQUIRE_DIGIT);
    const size_t whole = strspn(text, digit_set);
    const char *fraction = text + whole + (text[whole] == '.');
    const size_t places = strspn(fraction, digit_set);
    char digits[MAX_LENGTH + sizeof "0"];
    model_suffix suffix;
    const qty_status status = read_suffix(&suffix, format, fraction + places);

    if (status != QTY_OK)
        return status;
    if (whole + places == 0 && (needs_digit || suffix.shift >= 50 || suffix.scale < -9))
        return QTY_ERROR_SYNTAX;
    digits[0] = '0';
    memcpy(digits + 1, text, whole);
    memcpy(digits + 1 + whole, fraction, places);
    digits[1 + whole + places] = '\0';
    mpq_set_str(out, digits, 10);
    mpq_mul_2exp(out, out, suffix.shift);
    model_shift(out, suffix.scale - (int64_t)places);
    return settle(out, format, flags & QTY_PARSE_STRICT);
}

qty_status model_parse(mpq_t out, qty_format *format, const char *text, size_t length,
                       uint32_t flags)
{
    char copy[MAX_LENGTH + 1];

    if (length > MAX_LENGTH)
        return QTY_ERROR_LIMIT;
    if (length == 0 || memchr(text, '\0', length))
        return QTY_ERROR_SYNTAX;
    memcpy(copy, text, length);
    copy[length] = '\0';

    const char *magnitude = copy + (*copy == '+' || *copy == '-');
    const qty_status status = read_magnitude(out, format, magnitude, flags);
    if (*copy == '-')
        mpq_neg(out, out);
    return status;
}

/** Divides `number` by `base` as often as that is exact, and returns how often. */
static int remove_powers(mpz_t number, unsigned long base)
{
    mpz_t factor;

    mpz_init_set_ui(factor, base);
    const int count = (int)mpz_remove(number, number, factor);
    mpz_clear(factor);
    return count;
}

static const char *suffix_text(int scale, unsigned shift)
{
    for (size_t i = 0; i < SUFFIX_COUNT; i++)
        if (model_suffixes[i].scale == scale && model_suffixes[i].shift == shift)
            return model_suffixes[i].text;
    return NULL;
}

void model_canonical(char *text, const mpq_t x, qty_format format)
{
    const bool binary = format == QTY_BINARY_SI && mpz_cmp_ui(mpq_denref(x), 1) == 0 &&
                        mpz_cmpabs_ui(mpq_numref(x), 1024) >= 0 && !model_exceeds_cap(x);
    unsigned shift = 0;
    int scale = 0;
    mpq_t number;

    mpq_init(number);
    mpq_set(number, x);
    if (binary) {
        shift = 10 * (unsigned)remove_powers(mpq_numref(number), 1024);
    } else if (mpq_sgn(x) != 0) {
        model_shift(number, 9);
        scale = 3 * remove_powers(mpq_numref(number), 1000) - 9;
    }

    const char *suffix = suffix_text(scale, shift);
    if (suffix && (scale == 0 || format != QTY_DECIMAL_EXPONENT))
        gmp_snprintf(text, QTY_TEXT_SIZE, "%Qd%s", number, suffix);
    else
        gmp_snprintf(text, QTY_TEXT_SIZE, "%Qde%d", number, scale);
    mpq_clear(number);
}
