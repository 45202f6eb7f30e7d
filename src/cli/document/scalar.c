#include "document/scalar.h"

#include "support/text.h"

#include <errno.h>
#include <math.h>
#include <string.h>

static const char decimal_digits[] = "0123456789";

static bool is_one_of(const node *value, const char *const *words)
{
    for (; *words; words++)
        if (value->text[0] == (*words)[0] && text_is(value->text, value->length, *words))
            return true;
    return false;
}

bool is_null(const node *value)
{
    static const char *const nulls[] = {"", "~", "null", "Null", "NULL", NULL};

    return value->type == NODE_PLAIN && is_one_of(value, nulls);
}

static const char *skip_sign(const char *text)
{
    return text + (*text == '-' || *text == '+');
}

/** Steps over the prefix of an unsigned integer, and gives its base and that base's digits. */
static int take_base(const char **text, const char **digits)
{
    static const struct {
        const char *letters, *digits;
        int base;
    } prefixes[] = {{"xX", "0123456789abcdefABCDEF", 16}, {"oO", "01234567", 8}, {"bB", "01", 2}};
    const bool has_prefix = (*text)[0] == '0' && (*text)[1];

    for (size_t i = 0; has_prefix && i < COUNT_OF(prefixes); i++) {
        if (strchr(prefixes[i].letters, (*text)[1])) {
            *text += 2;
            *digits = prefixes[i].digits;
            return prefixes[i].base;
        }
    }
    *digits = has_prefix ? "01234567" : decimal_digits;
    return has_prefix ? 8 : 10;
}

static bool read_integer(scalar *out, const char *text)
{
    const char *number = skip_sign(text), *digits;
    const bool is_negative = *text == '-', is_bare = !strpbrk(number, "oO");
    const int base = take_base(&number, &digits);

    if (!*number || number[strspn(number, digits)])
        return false;
    errno = 0;

    const unsigned long long magnitude = strtoull(number, NULL, base);

    if (errno != 0 || (magnitude > INT64_MAX && skip_sign(text) != text))
        return false;
    if (magnitude > INT64_MAX)
        *out = (scalar){.type = SCALAR_REAL, .real = (double)magnitude};
    else
        *out = (scalar){.type = SCALAR_INTEGER,
                        .integer = is_negative ? -(int64_t)magnitude : (int64_t)magnitude};
    out->is_bare_octal = base == 8 && is_bare && magnitude >= 8;
    return true;
}

/** A number too large for a double stays text. */
static bool read_real(scalar *out, const char *text)
{
    char *end;

    if (text[strspn(text, "0123456789+-.eE")])
        return false;

    const double real = strtod(text, &end);

    if (end == text || *end || isinf(real))
        return false;
    *out = (scalar){.type = SCALAR_REAL, .real = real};
    return true;
}

static bool read_number(scalar *out, const node *value)
{
    if (!strchr("0123456789+-.", value->text[0]) || strlen(value->text) != value->length)
        return false;
    if (!strchr(value->text, '_'))
        return read_integer(out, value->text) || read_real(out, value->text);

    buffer bare = {0};

    for (size_t i = 0; i < value->length; i++)
        if (value->text[i] != '_')
            APPEND(bare, value->text[i]);
    APPEND(bare, '\0');

    const bool is_number = read_integer(out, bare.items) || read_real(out, bare.items);

    free(bare.items);
    return is_number;
}

scalar resolve_scalar(const node *value)
{
    static const char *const truths[] = {"true", "True", "TRUE", "y",  "Y",  "yes",
                                         "Yes",  "YES",  "on",   "On", "ON", NULL};
    static const char *const falsehoods[] = {"false", "False", "FALSE", "n",   "N",   "no",
                                             "No",    "NO",    "off",   "Off", "OFF", NULL};
    static const char *const not_finite[] = {".inf",  ".Inf",  ".INF",  "+.inf", "+.Inf",
                                             "+.INF", "-.inf", "-.Inf", "-.INF", ".nan",
                                             ".NaN",  ".NAN",  NULL};
    scalar number;

    if (value->type != NODE_PLAIN)
        return (scalar){.type = value->type == NODE_STRING ? SCALAR_TEXT : SCALAR_NONE};
    if (is_null(value))
        return (scalar){.type = SCALAR_NULL};
    if (read_number(&number, value))
        return number;
    if (is_one_of(value, truths) || is_one_of(value, falsehoods))
        return (scalar){.type = SCALAR_BOOLEAN, .integer = is_one_of(value, truths)};
    if (is_one_of(value, not_finite))
        return (scalar){.type = SCALAR_REAL, .real = NAN};
    return (scalar){.type = SCALAR_TEXT};
}
