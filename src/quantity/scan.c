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

/** Whether one to three bytes are the UTF-8 of a white space character. */
static bool is_space(const unsigned char *bytes, size_t length)
{
    if (length == 1)
        return bytes[0] == ' ' || (bytes[0] >= '\t' && bytes[0] <= '\r');
    if (length == 2)
        return bytes[0] == 0xc2 && (bytes[1] == 0x85 || bytes[1] == 0xa0);
    if ((bytes[0] & 0xf0) != 0xe0 || (bytes[1] & 0xc0) != 0x80 || (bytes[2] & 0xc0) != 0x80)
        return false;

    const unsigned code = (bytes[0] & 0xfU) << 12 | (bytes[1] & 0x3fU) << 6 | (bytes[2] & 0x3fU);

    return code == 0x1680 || (code >= 0x2000 && code <= 0x200a) || code == 0x2028 ||
           code == 0x2029 || code == 0x202f || code == 0x205f || code == 0x3000;
}

/** The bytes of the white space character that starts or ends `span`; 0 if there is none. */
static size_t space_length(text_span span, bool at_end)
{
    for (size_t length = 1; length <= 3 && length <= span.length; length++)
        if (is_space((const unsigned char *)span.text + (at_end ? span.length - length : 0),
                     length))
            return length;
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
