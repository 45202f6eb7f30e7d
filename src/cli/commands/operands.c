#include "commands/operands.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_LINE = 65536 };

typedef struct {
    const char *text;
    size_t length;
    size_t line; /**< 0 for an operand. */
} value_text;

static const char *position_of(value_text value)
{
    return value.line > 0 ? phrase("line %zu: ", value.line) : "";
}

/** Names refused text, with the cause and any suggestions. */
static const char *refusal(const char *text, size_t length, const qty_diagnosis *diagnosis)
{
    const bool one = diagnosis->suggestion[0], two = diagnosis->alternative[0];

    return phrase("\"%s\": %s%s%s%s%s%s", excerpt(text, length), diagnosis->cause,
                  one ? "; did you mean " : "", diagnosis->suggestion, two ? " or " : "",
                  diagnosis->alternative, one ? "?" : "");
}

/** Warns where Kubernetes accepts the text but reads another value than it seems to hold. */
static bool parse_value(qty_quantity *out, const arguments *given, value_text value)
{
    const uint32_t flags = given->values[OPTION_STRICT] ? QTY_PARSE_STRICT : 0;
    qty_diagnosis diagnosis;

    if (qty_parse_with(out, value.text, value.length, QTY_PARSE_STRICT) == QTY_OK)
        return true;
    if (qty_diagnose(value.text, value.length, flags, &diagnosis) != QTY_OK) {
        complain("%s%s", position_of(value), refusal(value.text, value.length, &diagnosis));
        return false;
    }
    must(qty_parse(out, value.text, value.length));
    qty_diagnose(value.text, value.length, QTY_PARSE_STRICT, &diagnosis);
    complain("%swarning: \"%s\" is read as %s: %s", position_of(value),
             excerpt(value.text, value.length), amount_excerpt(out), diagnosis.cause);
    return true;
}

bool parse_operand(qty_quantity *out, const arguments *given, const char *text)
{
    return parse_value(out, given, (value_text){text, strlen(text), 0});
}

static bool hand_over(const arguments *given, value_text value, quantity_handler *handle,
                      void *context)
{
    qty_quantity parsed = {0};

    if (!parse_value(&parsed, given, value))
        return false;

    const qty_status status = handle(context, &parsed);

    if (status != QTY_OK)
        complain("%s\"%s\": %s", position_of(value), excerpt(value.text, value.length),
                 qty_status_text(status));
    qty_clear(&parsed);
    return status == QTY_OK;
}

/** Reads up to a LF, a CR or both. `*previous` is the last byte read. False at the end. */
static bool read_line(buffer *line, size_t number, int *previous)
{
    int c = getchar();

    if (*previous == '\r' && c == '\n')
        c = getchar();
    for (line->count = 0; c != EOF && c != '\n' && c != '\r'; c = getchar()) {
        if (line->count == LONGEST_LINE)
            die("line %zu: past the limit of %d bytes", number, LONGEST_LINE);
        if (c == '\0')
            die("line %zu: a NUL byte; standard input must be UTF-8, not UTF-16", number);
        APPEND(*line, (char)c);
    }
    if (ferror(stdin))
        die("cannot read standard input: %s", strerror(errno));
    *previous = c;
    return c != EOF || line->count > 0;
}

static value_text trim(value_text value)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    const size_t mark_length = strlen(byte_order_mark);

    if (value.length >= mark_length && memcmp(value.text, byte_order_mark, mark_length) == 0) {
        value.text += mark_length;
        value.length -= mark_length;
    }
    for (; value.length > 0 && isspace((unsigned char)value.text[0]); value.length--)
        value.text++;
    while (value.length > 0 && isspace((unsigned char)value.text[value.length - 1]))
        value.length--;
    return value;
}

static bool for_each_line(const arguments *given, quantity_handler *handle, void *context)
{
    buffer line = {0};
    bool all_good = true;
    int previous = EOF;

    for (size_t number = 1; read_line(&line, number, &previous); number++) {
        const value_text value = trim((value_text){line.items, line.count, number});

        if (value.length > 0)
            all_good &= hand_over(given, value, handle, context);
    }
    free(line.items);
    return all_good;
}

bool for_each_quantity(const arguments *given, quantity_handler *handle, void *context)
{
    bool all_good = true;

    if (given->operand_count == 0)
        return for_each_line(given, handle, context);
    for (size_t i = 0; i < given->operand_count; i++) {
        const char *text = given->operands[i];

        if (strcmp(text, "-") == 0)
            all_good &= for_each_line(given, handle, context);
        else
            all_good &= hand_over(given, (value_text){text, strlen(text), 0}, handle, context);
    }
    return all_good;
}

bool parse_list(qty_list *out, const char *text)
{
    qty_diagnosis diagnosis;

    if (qty_list_parse(out, text, strlen(text), 0, &diagnosis) == QTY_OK) {
        must(qty_list_round_as_stored(out, out));
        return true;
    }

    const char *entry = text + diagnosis.offset;

    while (entry > text && entry[-1] != ',')
        entry--;
    complain("%s", refusal(entry, strcspn(entry, ","), &diagnosis));
    return false;
}
