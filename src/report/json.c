#include "report/json.h"

#include "base/compiler.h"
#include "report/characters.h"
#include "report/entries.h"

/** The most that is copied at once, and longer than any of our own keys. */
enum { LONGEST_RUN = 256 };

qty_status qty_json_flush(json_writer *out)
{
    if (out->status == QTY_OK && out->count > 0)
        out->status = out->write(out->context, out->pending, out->count);
    out->count = 0;
    return out->status;
}

/** The end of what is pending, with room for a few more bytes. */
static char *room_for(json_writer *out, size_t bytes)
{
    if (bytes > sizeof out->pending - out->count)
        qty_json_flush(out);
    return out->pending + out->count;
}

static void put_char(json_writer *out, char c)
{
    *room_for(out, 1) = c;
    out->count++;
}

static void put_text(json_writer *out, const char *text)
{
    while (*text)
        put_char(out, *text++);
}

static void put_digits(json_writer *out, uint64_t number)
{
    if (number >= 10)
        put_digits(out, number / 10);
    put_char(out, (char)('0' + number % 10));
}

static void put_escape(json_writer *out, int32_t code)
{
    put_text(out, "\\u");
    for (int shift = 12; shift >= 0; shift -= 4)
        put_char(out, "0123456789abcdef"[code >> shift & 0xf]);
}

/** Gives the number of bytes that it has taken. */
static size_t put_character(json_writer *out, const char *text, size_t length)
{
    size_t size;
    const int32_t code = read_character(text, length, &size);

    if (code == '"' || code == '\\')
        put_char(out, '\\');
    if (!is_printable(code))
        put_escape(out, code == BROKEN_CHARACTER ? 0xfffd : code);
    for (size_t i = 0; is_printable(code) && i < size; i++)
        put_char(out, text[i]);
    return size;
}

static inline bool is_plain(char c)
{
    return c >= ' ' && c < 0x7f && c != '"' && c != '\\';
}

static OUT_OF_LINE void put_quoted_slowly(json_writer *out, const char *text, size_t length)
{
    put_char(out, '"');
    for (size_t at = 0; at < length;)
        at += put_character(out, text + at, length - at);
    put_char(out, '"');
}

static inline void put_quoted(json_writer *out, const char *text, size_t length)
{
    char *const copy = room_for(out, LONGEST_RUN + strlen("\"\""));
    size_t taken = 0;

    for (const size_t most = length < LONGEST_RUN ? length : LONGEST_RUN;
         taken < most && is_plain(text[taken]); taken++)
        copy[1 + taken] = text[taken];
    if (taken < length) {
        put_quoted_slowly(out, text, length);
        return;
    }
    copy[0] = copy[1 + length] = '"';
    out->count += length + strlen("\"\"");
}

static inline void begin_value(json_writer *out, const char *key)
{
    char *const start = room_for(out, LONGEST_RUN + strlen(",\"\":"));
    char *end = start;

    if (out->needs_comma)
        *end++ = ',';
    if (key) {
        *end++ = '"';
        while (*key)
            *end++ = *key++;
        *end++ = '"';
        *end++ = ':';
    }
    out->count += (size_t)(end - start);
    out->needs_comma = true;
}

static void put_literal(json_writer *out, const char *key, const char *text)
{
    begin_value(out, key);
    put_text(out, text);
}

void qty_json_open(json_writer *out, const char *key, char bracket)
{
    begin_value(out, key);
    put_char(out, bracket);
    out->needs_comma = false;
}

void qty_json_close(json_writer *out, char bracket)
{
    put_char(out, bracket);
    out->needs_comma = true;
}

qty_status qty_json_finish(json_writer *out)
{
    put_char(out, '\n');
    return qty_json_flush(out);
}

void qty_json_key(json_writer *out, const char *key, size_t length)
{
    begin_value(out, NULL);
    put_quoted(out, key, length);
    put_char(out, ':');
    out->needs_comma = false;
}

void qty_json_boolean(json_writer *out, const char *key, bool value)
{
    put_literal(out, key, value ? "true" : "false");
}

void qty_json_number(json_writer *out, const char *key, int64_t number)
{
    begin_value(out, key);
    if (number < 0)
        put_char(out, '-');
    put_digits(out, number < 0 ? -(uint64_t)number : (uint64_t)number);
}

void qty_json_string(json_writer *out, const char *key, const char *text)
{
    begin_value(out, key);
    if (text)
        put_quoted(out, text, strlen(text));
    else
        put_text(out, "null");
}

void qty_json_name(json_writer *out, const char *key, const char *text, size_t length)
{
    begin_value(out, key);
    if (length > 0)
        put_quoted(out, text, length);
    else
        put_text(out, "null");
}

void qty_json_symbol(json_writer *out, const char *key, const symbol *name)
{
    qty_json_name(out, key, symbol_text(name), name ? name->length : 0);
}

static OUT_OF_LINE void put_long_amount(json_writer *out, const qty_quantity *amount)
{
    char text[QTY_TEXT_SIZE];
    size_t length;

    if (json_step(out, qty_to_string(amount, text, sizeof text, &length)))
        put_quoted(out, text, length);
}

static inline void put_amount(json_writer *out, const qty_quantity *amount)
{
    char *const text = room_for(out, LONGEST_RUN + strlen("\"\""));
    size_t length;

    if (qty_to_string(amount, text + 1, LONGEST_RUN, &length) != QTY_OK) {
        put_long_amount(out, amount);
        return;
    }
    text[0] = text[1 + length] = '"';
    out->count += length + strlen("\"\"");
}

void qty_json_amount(json_writer *out, const char *key, const qty_quantity *amount)
{
    begin_value(out, key);
    if (amount)
        put_amount(out, amount);
    else
        put_text(out, "null");
}

/* qty_list_to_json would pass the control characters past ASCII on to a terminal. */
void qty_json_list(json_writer *out, const char *key, const qty_list *list)
{
    if (!list) {
        put_literal(out, key, "null");
        return;
    }
    qty_json_open(out, key, '{');
    FOR_EACH_ENTRY (each, list) {
        qty_json_key(out, each.name, each.length);
        qty_json_amount(out, NULL, each.amount);
    }
    qty_json_close(out, '}');
}

void qty_json_percentages(json_writer *out, const char *key, const qty_list *list)
{
    char text[QTY_TEXT_SIZE];

    qty_json_open(out, key, '{');
    FOR_EACH_ENTRY (each, list) {
        qty_json_key(out, each.name, each.length);
        if (json_step(out, qty_to_unit_string(each.amount, "", 0, 0, QTY_ROUND_DOWN, text,
                                              sizeof text, NULL)))
            put_literal(out, NULL, text);
    }
    qty_json_close(out, '}');
}
