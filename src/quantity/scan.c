#include "quantity/scan.h"

#include "quantity/suffix.h"

static qty_status refuse(scanned_text *scanned, qty_status status, size_t offset, const char *cause)
{
    scanned->fault_offset = offset;
    scanned->fault = cause;
    return status;
}

static bool is_one_of(text_span span, size_t at, const char *set)
{
    return at < span.length && span.text[at] != '\0' && strchr(set, span.text[at]);
}

static text_span take_digits(text_span span, size_t *at)
{
    const size_t start = *at;

    while (*at < span.length && is_digit(span.text[*at]))
        ++*at;
    return (text_span){span.text + start, *at - start};
}

static size_t scan_number(scanned_text *scanned, text_span span)
{
    size_t at = is_one_of(span, 0, "+-");

    scanned->negative = span.text[0] == '-';
    scanned->whole = take_digits(span, &at);
    at += is_one_of(span, at, ".");
    scanned->fraction = take_digits(span, &at);
    return at;
}

static const char *stray_byte_cause(char c)
{
    if (c == ' ' || (c >= '\t' && c <= '\r'))
        return "white space is not allowed";
    if (c == ',')
        return "a comma is not allowed";
    if (c == '.')
        return "misplaced decimal point";
    if ((c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'))
        return "unknown suffix";
    return "unexpected character";
}

static qty_status scan_exponent(scanned_text *scanned, text_span digits, bool negative)
{
    int64_t exponent = 0;

    for (size_t i = 0; i < digits.length; i++) {
        exponent = exponent * 10 + (digits.text[i] - '0');
        if (exponent > INT32_MAX)
            return refuse(scanned, QTY_ERROR_LIMIT, scanned->suffix_offset,
                          "the exponent is beyond 2147483647");
    }
    scanned->exponent = (int32_t)(negative ? -exponent : exponent);
    scanned->format = QTY_DECIMAL_EXPONENT;
    return QTY_OK;
}

/** Kubernetes takes letters, a sign and digits for a suffix, and only then asks if it knows it. */
static qty_status scan_suffix(scanned_text *scanned, text_span span)
{
    const size_t start = scanned->suffix_offset;
    size_t at = start;

    while (is_one_of(span, at, "eEinumkKMGTP"))
        at++;
    const bool is_exponent = at == start + 1 && is_one_of(span, start, "eE");
    const bool negative = is_one_of(span, at, "-");
    at += is_one_of(span, at, "+-");
    const text_span digits = take_digits(span, &at);

    if (at < span.length)
        return refuse(scanned, QTY_ERROR_SYNTAX, at, stray_byte_cause(span.text[at]));
    if (is_exponent && digits.length > 0)
        return scan_exponent(scanned, digits, negative);

    const unit_suffix *known = qty_suffix_find(span.text + start, span.length - start);
    if (!known)
        return refuse(scanned, QTY_ERROR_SUFFIX, start, "unknown suffix");
    scanned->exponent = amount_of(&known->one).scale;
    scanned->shift = known->shift;
    scanned->format = format_of(&known->one);
    return QTY_OK;
}

/** Kubernetes reads text without a digit as zero, except where it needs its own big numbers. */
static bool may_lack_digits(const scanned_text *scanned)
{
    const unsigned pebi_shift = 50;

    return scanned->shift < pebi_shift && scanned->exponent >= NANO_SCALE;
}

qty_status qty_scan(scanned_text *scanned, text_span span, uint32_t flags)
{
    static const char no_number[] = "no number";

    *scanned = (scanned_text){0};
    if (span.length == 0)
        return refuse(scanned, QTY_ERROR_SYNTAX, 0, "the text is empty");
    if (span.length > MAX_TEXT_LENGTH)
        return refuse(scanned, QTY_ERROR_LIMIT, MAX_TEXT_LENGTH, "longer than 16384 bytes");

    scanned->suffix_offset = scan_number(scanned, span);
    const qty_status status = scan_suffix(scanned, span);
    if (scanned->whole.length + scanned->fraction.length > 0)
        return status;
    if (status == QTY_OK &&
        ((flags & (QTY_PARSE_STRICT | QTY_PARSE_REQUIRE_DIGIT)) || !may_lack_digits(scanned)))
        return refuse(scanned, QTY_ERROR_SYNTAX, scanned->suffix_offset, no_number);
    if (status != QTY_OK && !is_one_of(span, scanned->suffix_offset, " \t\r\n"))
        return refuse(scanned, status, scanned->suffix_offset, no_number);
    return status;
}

/** The bytes of the white space character that starts or ends `span`; 0 if there is none. */
static size_t space_length(text_span span, bool at_end)
{
    static const char spaces[][4] = {
        " ",      "\t",     "\n",     "\v",     "\f",     "\r",     "\xc2\x85", "\u00a0", "\u1680",
        "\u2000", "\u2001", "\u2002", "\u2003", "\u2004", "\u2005", "\u2006",   "\u2007", "\u2008",
        "\u2009", "\u200a", "\u2028", "\u2029", "\u202f", "\u205f", "\u3000",
    };

    if (span.length == 0)
        return 0;

    const unsigned char outermost = (unsigned char)span.text[at_end ? span.length - 1 : 0];
    if (outermost > ' ' && outermost < 0x80)
        return 0;
    for (size_t i = 0; i < COUNT_OF(spaces); i++) {
        const size_t length = strlen(spaces[i]);

        if (length <= span.length &&
            memcmp(span.text + (at_end ? span.length - length : 0), spaces[i], length) == 0)
            return length;
    }
    return 0;
}

text_span qty_scan_trim(text_span span)
{
    for (size_t length; (length = space_length(span, false)) > 0; span.length -= length)
        span.text += length;
    for (size_t length; (length = space_length(span, true)) > 0;)
        span.length -= length;
    return span;
}

text_span qty_scan_json(text_span token)
{
    if (token.length > MAX_TEXT_LENGTH + 2)
        return token;
    if (token.length == 4 && memcmp(token.text, "null", 4) == 0)
        return (text_span){"0", 1};
    if (token.length >= 2 && token.text[0] == '"' && token.text[token.length - 1] == '"')
        token = (text_span){token.text + 1, token.length - 2};
    return qty_scan_trim(token);
}
