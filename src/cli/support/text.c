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

void make_printable(char *out, const char *text, size_t length)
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
    *end = '\0';
}

bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool ends_with(const char *text, const char *suffix)
{
    return text_ends_with(text, strlen(text), suffix);
}

char *room(buffer *out, size_t size)
{
    if (!RESERVE(*out, size + 1))
        die_of_no_memory();
    return out->items + out->count;
}

void put_bytes(buffer *out, const char *bytes, size_t length)
{
    memcpy(room(out, length), bytes, length);
    out->count += length;
    out->items[out->count] = '\0';
}

void put(buffer *out, const char *text)
{
    put_bytes(out, text, strlen(text));
}

void put_quoted(buffer *out, const char *text, size_t length)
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
    *end = '\0';
    out->count = (size_t)(end - out->items);
}

void require_output(void)
{
    if (ferror(stdout))
        die("cannot write to standard output: %s", strerror(errno));
}

void emit(buffer *out)
{
    if (out->count > 0)
        fwrite(out->items, 1, out->count, stdout);
    out->count = 0;
    require_output();
}
