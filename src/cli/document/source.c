#include "document/source.h"

#include <string.h>

void report(source *in, position at, const char *code, const char *message)
{
    in->reader->is_empty = false;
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
    for (;; starts_line = text[-1] == '\n' || text[-1] == BYTE_ORDER_MARK[2]) {
        if (starts_line && is_marker(text))
            text += 3;
        else if (starts_with(text, BYTE_ORDER_MARK))
            text += strlen(BYTE_ORDER_MARK);
        else if (*text == '#')
            text += strcspn(text, "\r\n");
        else if (*text && strchr(" \t\r\n", *text))
            text++;
        else
            return text;
    }
}

size_t source_fill(source *in, size_t wanted)
{
    while (in->bytes.count - in->next < wanted && !feof(in->file.stream) && !in->has_failed) {
        in->bytes.count -= in->next;
        if (in->next > 0)
            memmove(in->bytes.items, in->bytes.items + in->next, in->bytes.count);
        in->next = 0;

        const char *fault = decode_chunk(&in->file, &in->bytes);

        if (fault)
            fail(in, (position){1, 1}, fault);
    }
    return in->bytes.count - in->next;
}

void source_open(source *in, document_reader *reader, FILE *stream)
{
    *in = (source){.reader = reader, .file.stream = stream, .at = {1, 1}};
    put(&in->bytes, "");
}

void source_close(source *in)
{
    free(in->bytes.items);
}
