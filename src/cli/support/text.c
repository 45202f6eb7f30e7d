#include "support/text.h"

#include "support/message.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

enum { BROKEN = -1 };

/** Reads one character of UTF-8, and sets `*size` to its bytes. A stray byte is BROKEN. */
static int32_t decode(const char *text, size_t length, size_t *size)
{
    static const int32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char lead = (unsigned char)text[0];

    *size = 1;
    if (lead < 0x80)
        return lead;

    const size_t needed = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
    int32_t code = lead & (0x7f >> needed);

    if (lead < 0xc0 || lead > 0xf4 || needed > length)
        return BROKEN;
    for (size_t i = 1; i < needed; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return BROKEN;
        code = code << 6 | (text[i] & 0x3f);
    }
    if (code < smallest[needed] || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff))
        return BROKEN;
    *size = needed;
    return code;
}

/** False for controls, and for the marks that break or reorder a line. */
static bool is_printable(int32_t code)
{
    return code >= 0x20 && !(code >= 0x7f && code <= 0x9f) && !(code >= 0x2028 && code <= 0x202e) &&
           !(code >= 0x2066 && code <= 0x2069);
}

static char *write_escape(char *out, char letter, uint32_t value, int digits)
{
    *out++ = '\\';
    *out++ = letter;
    while (digits-- > 0)
        *out++ = "0123456789abcdef"[value >> 4 * digits & 0xf];
    return out;
}

size_t make_printable(char *out, const char *text, size_t length)
{
    char *end = out;

    for (size_t at = 0, size = 0; at < length; at += size) {
        const bool keep = is_printable(decode(text + at, length - at, &size));

        for (size_t i = at; i < at + size; i++) {
            if (keep)
                *end++ = text[i];
            else
                end = write_escape(end, 'x', (unsigned char)text[i], 2);
        }
    }
    return (size_t)(end - out);
}

bool text_is(const char *text, size_t length, const char *word)
{
    return length == strlen(word) && memcmp(text, word, length) == 0;
}

bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool ends_with(const char *text, const char *suffix)
{
    const size_t length = strlen(text), suffix_length = strlen(suffix);

    return length >= suffix_length && strcmp(text + length - suffix_length, suffix) == 0;
}

/** The end of the buffer, with room for `size` more bytes. */
static char *room(buffer *out, size_t size)
{
    if (!out->items || size > out->capacity - out->count)
        out->items = reserve(out->items, &out->capacity, out->count + size, 1);
    return out->items + out->count;
}

void put_bytes(buffer *out, const char *bytes, size_t length)
{
    if (length > 0)
        memcpy(room(out, length), bytes, length);
    out->count += length;
}

void put(buffer *out, const char *text)
{
    put_bytes(out, text, strlen(text));
}

void put_count(buffer *out, uint64_t count)
{
    if (count >= 10)
        put_count(out, count / 10);
    APPEND(*out, (char)('0' + count % 10));
}

void put_printable(buffer *out, const char *text, size_t length)
{
    out->count += make_printable(room(out, length * PRINTABLE_GROWTH), text, length);
}

void put_amount(buffer *out, const qty_quantity *amount)
{
    size_t length = 0;

    must(qty_to_string(amount, room(out, QTY_TEXT_SIZE), QTY_TEXT_SIZE, &length));
    out->count += length;
}

void put_plain(buffer *out, const qty_quantity *amount)
{
    char text[QTY_TEXT_SIZE];
    size_t length = 0;

    must(qty_to_unit_string(amount, NULL, 0, QTY_ALL_PLACES, QTY_ROUND_EXACT, text, sizeof text,
                            &length));
    put_bytes(out, text, length);
}

void put_json_comma(buffer *out)
{
    if (out->count == 0 || (out->items[out->count - 1] != '{' && out->items[out->count - 1] != '['))
        APPEND(*out, ',');
}

void put_json_string(buffer *out, const char *text, size_t length)
{
    char *end = room(out, length * strlen("\\u0000") + 2);

    *end++ = '"';
    for (size_t at = 0, size = 0; at < length; at += size) {
        const int32_t code = decode(text + at, length - at, &size);

        if (!is_printable(code)) {
            end = write_escape(end, 'u', code == BROKEN ? 0xfffd : (uint32_t)code, 4);
            continue;
        }
        if (code == '"' || code == '\\')
            *end++ = '\\';
        for (size_t i = at; i < at + size; i++)
            *end++ = text[i];
    }
    *end++ = '"';
    out->count = (size_t)(end - out->items);
}

void put_json_key(buffer *out, const char *key, size_t length)
{
    put_json_comma(out);
    put_json_string(out, key, length);
    APPEND(*out, ':');
}

void put_json_amount(buffer *out, const qty_quantity *amount)
{
    if (!amount) {
        put(out, "null");
        return;
    }
    APPEND(*out, '"');
    put_amount(out, amount);
    APPEND(*out, '"');
}

/* qty_list_to_json would pass the control characters past ASCII on to a terminal. */
void put_json_list(buffer *out, const qty_list *list)
{
    const qty_quantity *amount;
    const char *name;
    size_t length;

    APPEND(*out, '{');
    for (size_t i = 0; (amount = qty_list_at(list, i, &name, &length)); i++) {
        put_json_key(out, name, length);
        put_json_amount(out, amount);
    }
    APPEND(*out, '}');
}

static _Noreturn void die_of_lost_output(void)
{
    die("cannot write to standard output: %s", strerror(errno));
}

void emit(buffer *out)
{
    if (out->count > 0 && fwrite(out->items, 1, out->count, stdout) != out->count)
        die_of_lost_output();
    out->count = 0;
}

void emit_and_free(buffer *out)
{
    emit(out);
    free(out->items);
    *out = (buffer){0};
}

void finish_output(void)
{
    if (fflush(stdout) != 0 || ferror(stdout))
        die_of_lost_output();
}
