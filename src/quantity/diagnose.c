/* Why text was refused, and what its author probably meant. */
#include "quantity/scan.h"
#include "quantity/suffix.h"

enum { SUGGESTION_SIZE = sizeof((qty_diagnosis *)0)->suggestion };

/** Refused text without its spaces and underscores, split where its number ends. */
typedef struct {
    char number[SUGGESTION_SIZE];
    char unit[SUGGESTION_SIZE];
} loose_text;

static bool split_loosely(loose_text *loose, text_span span)
{
    size_t number_length = 0, unit_length = 0;

    *loose = (loose_text){0};
    if (span.length >= SUGGESTION_SIZE - 2)
        return false;
    for (span = qty_scan_trim(span); span.length > 0;) {
        const char c = *span.text;
        const text_span rest = qty_scan_trim((text_span){span.text + 1, span.length - 1});

        /* A gap between digits may part two numbers, so joining them is no safe guess. */
        if (c == '\0' ||
            (is_digit(c) && rest.length > 0 && rest.text > span.text + 1 && is_digit(*rest.text)))
            return false;
        if (unit_length == 0 && (is_digit(c) || strchr("+-.,", c)))
            loose->number[number_length++] = c;
        else if (c != '_')
            loose->unit[unit_length++] = c;
        span = rest;
    }
    return true;
}

static char lower(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static bool equals_ignoring_case(const char *text, const char *lowercase)
{
    for (; *lowercase && lower(*text) == *lowercase; text++)
        lowercase++;
    return *text == *lowercase;
}

/** One or two readings, the likelier first. */
typedef struct {
    const char *first;
    const char *second;
} readings;

static readings read_unit(const char *unit)
{
    static const char letters[] = "kmgtpe";
    static const char *const plain[] = {"b", "byte", "bytes", "core", "cores", "cpu", "cpus"};
    static const char *const milli[] = {"millicore", "millicores", "mcpu"};
    const char *letter = *unit ? strchr(letters, lower(*unit)) : NULL;

    if (qty_suffix_find(unit, strlen(unit)))
        return (readings){unit, NULL};
    for (size_t i = 0; i < COUNT_OF(plain); i++)
        if (equals_ignoring_case(unit, plain[i]))
            return (readings){"", NULL};
    for (size_t i = 0; i < COUNT_OF(milli); i++)
        if (equals_ignoring_case(unit, milli[i]))
            return (readings){"m", NULL};
    if (strcmp(unit, "\u00b5") == 0 || strcmp(unit, "\u03bc") == 0)
        return (readings){"u", NULL};
    /* A lone `e` is more likely an unfinished exponent than exa. */
    if (letter && strcmp(unit, "e") != 0) {
        const char *decimal = qty_suffix_names[NO_SUFFIX_NAME + 1 + (letter - letters)].text;
        const char *binary = qty_suffix_names[FIRST_BINARY_NAME + 1 + (letter - letters)].text;

        if (equals_ignoring_case(unit + 1, "i") || equals_ignoring_case(unit + 1, "ib"))
            return (readings){binary, NULL};
        if (unit[1] == '\0' || equals_ignoring_case(unit + 1, "b"))
            return (readings){decimal, binary};
    }
    return (readings){unit, NULL};
}

/** Whether the commas could separate thousands: 1,500 and 1,500,000.5, but not 1,5 or 0,500. */
static bool has_grouping_commas(const char *number)
{
    number += *number == '-' || *number == '+';

    const char *comma = strchr(number, ',');
    if (!comma || comma == number || comma - number > 3 || *number == '0' ||
        strspn(number, "0123456789") != (size_t)(comma - number))
        return false;
    for (; comma; comma = strchr(comma + 1, ','))
        if (strspn(comma + 1, "0123456789") != 3)
            return false;
    return true;
}

/** Offers the number, with `comma` in place of each comma, and the unit, if that is a quantity. */
static void offer(qty_diagnosis *diagnosis, const char *number, const char *comma, const char *unit)
{
    char *slot = diagnosis->suggestion[0] ? diagnosis->alternative : diagnosis->suggestion;
    char text[SUGGESTION_SIZE] = "";
    qty_quantity parsed = {0};
    size_t length = 0;

    for (; *number; number++)
        if (*number != ',' || *comma)
            text[length++] = (char)(*number == ',' ? *comma : *number);
    for (; *unit; unit++)
        text[length++] = *unit;
    if (!slot[0] && qty_parse_with(&parsed, text, length, QTY_PARSE_STRICT) == QTY_OK)
        memcpy(slot, text, sizeof text);
    qty_clear(&parsed);
}

static void suggest(qty_diagnosis *diagnosis, text_span span)
{
    loose_text loose;

    if (!split_loosely(&loose, span))
        return;

    const readings units = read_unit(loose.unit);
    const bool grouped = has_grouping_commas(loose.number);

    offer(diagnosis, loose.number, grouped ? "" : ".", units.first);
    if (grouped)
        offer(diagnosis, loose.number, ".", units.first);
    if (units.second)
        offer(diagnosis, loose.number, grouped ? "" : ".", units.second);
}

static const char *value_fault(qty_status status)
{
    switch (status) {
    case QTY_ERROR_LIMIT:
        return "the magnitude is 1e10000 or more";
    case QTY_ERROR_OVERFLOW:
        return "a binary suffix caps the value at 9223372036854775807";
    case QTY_ERROR_INEXACT:
        return "finer than 1n";
    default:
        return qty_status_text(status);
    }
}

qty_status qty_diagnose(const char *text, size_t length, uint32_t flags, qty_diagnosis *diagnosis)
{
    qty_quantity parsed = {0};
    const qty_status status = qty_parse_with(&parsed, text, length, flags);
    text_span span = {text, length};
    scanned_text scanned;

    qty_clear(&parsed);
    *diagnosis = (qty_diagnosis){.cause = status == QTY_OK ? "" : value_fault(status)};
    if (status == QTY_OK || status == QTY_ERROR_ARGUMENT)
        return status;
    if (flags & QTY_PARSE_JSON)
        span = qty_scan_json(span);
    diagnosis->offset = length ? (size_t)(span.text - text) : 0;
    if (qty_scan(&scanned, span, flags) != QTY_OK) {
        diagnosis->offset += scanned.fault_offset;
        diagnosis->cause = scanned.fault;
        suggest(diagnosis, span);
    }
    return status;
}
