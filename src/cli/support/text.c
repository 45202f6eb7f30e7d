#include "support/text.h"

#include "report/characters.h"
#include "support/message.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

void make_printable(char *out, const char *text, size_t length)
{
    for (size_t at = 0, size = 0; at < length; at += size) {
        const bool keep = is_printable(read_character(text + at, length - at, &size));

        for (size_t i = at; i < at + size; i++) {
            if (keep)
                *out++ = text[i];
            else
                out += sprintf(out, "\\x%02x", (unsigned char)text[i]);
        }
    }
    *out = '\0';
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
