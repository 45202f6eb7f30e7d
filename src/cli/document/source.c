#include "document/source.h"

#include <errno.h>
#include <string.h>

void report(source *in, position at, const char *code, const char *message)
{
    add_note(in->reader->notes, (place){in->reader->file, at}, code, message);
}

bool fail(source *in, position at, const char *message)
{
    if (!in->has_failed)
        report(in, at, NULL, message);
    in->has_failed = true;
    return false;
}

bool check_scalar_length(source *in, position at, size_t length)
{
    return length <= LONGEST_SCALAR ||
           fail(in, at, phrase("a value is longer than the limit of %d bytes", LONGEST_SCALAR));
}

position position_after(position start, const char *text, size_t length)
{
    const char *const end = text + length;

    for (const char *newline; (newline = memchr(text, '\n', (size_t)(end - text)));) {
        start = (position){start.line + 1, 1};
        text = newline + 1;
    }
    for (; text < end; text++)
        start.column += (*text & 0xc0) != 0x80;
    return start;
}

bool is_marker(const char *line)
{
    return (starts_with(line, "---") || starts_with(line, "...")) && strchr(" \t\r\n", line[3]);
}

const char *skip_preamble(const char *text, bool starts_line)
{
    for (;; starts_line = text[-1] == '\n') {
        if (starts_line && is_marker(text))
            text += 3;
        else if (*text == '#')
            text += strcspn(text, "\r\n");
        else if (*text && strchr(" \t\r\n", *text))
            text++;
        else
            return text;
    }
}

static bool is_ascii(const char *text, size_t length)
{
    unsigned char bits = 0;

    for (size_t i = 0; i < length; i++)
        bits |= (unsigned char)text[i];
    return bits < 0x80;
}

static void read_chunk(source *in, buffer *out)
{
    const size_t length = fread(room(out, CHUNK_SIZE), 1, CHUNK_SIZE, in->stream);
    const bool is_plain = !in->is_utf16 && is_ascii(out->items + out->count, length);

    in->ascii_bytes = is_plain ? in->ascii_bytes + length : 0;
    out->count += length;
    out->items[out->count] = '\0';
    if (ferror(in->stream))
        fail(in, (position){0}, strerror(errno));
}

/** Leaves a character that the chunk cuts in two for the next call. */
static void decode_chunk(source *in)
{
    buffer *raw = &in->undecoded, *out = &in->bytes;
    size_t space = 2 * raw->count;
    char *from = raw->items, *to = room(out, space);

    if (iconv(in->decoder, &from, &raw->count, &to, &space) == (size_t)-1 &&
        (errno != EINVAL || feof(in->stream)))
        fail(in, (position){1, 1}, "starts as UTF-16, but is cut off or damaged");
    memmove(raw->items, from, raw->count);
    out->count = (size_t)(to - out->items);
    *to = '\0';
}

size_t source_fill(source *in, size_t wanted)
{
    while (in->bytes.count - in->next < wanted && !feof(in->stream) && !in->has_failed) {
        in->bytes.count -= in->next;
        if (in->next > 0)
            memmove(in->bytes.items, in->bytes.items + in->next, in->bytes.count);
        in->next = 0;
        read_chunk(in, in->is_utf16 ? &in->undecoded : &in->bytes);
        if (in->is_utf16)
            decode_chunk(in);
    }
    return in->bytes.count - in->next;
}

void source_open(source *in)
{
    in->at = (position){1, 1};
    read_chunk(in, &in->bytes);
    if (starts_with(in->bytes.items, "\xef\xbb\xbf"))
        in->next = 3;
    if (!starts_with(in->bytes.items, "\xff\xfe") && !starts_with(in->bytes.items, "\xfe\xff"))
        return;
    in->decoder = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)in->decoder == -1)
        die("cannot read UTF-16: %s", strerror(errno));
    in->is_utf16 = true;
    in->undecoded = in->bytes;
    in->bytes = (buffer){0};
    decode_chunk(in);
}

void source_close(source *in)
{
    if (in->is_utf16)
        iconv_close(in->decoder);
    free(in->bytes.items);
    free(in->undecoded.items);
}
