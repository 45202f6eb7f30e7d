#include "document/encoding.h"

#include <errno.h>

enum { HIGH_SURROGATE = 0xd800, LOW_SURROGATE = 0xdc00, SURROGATE_BITS = 0x3ff };

static bool is_surrogate(uint32_t unit, uint32_t half)
{
    return (unit & ~(uint32_t)SURROGATE_BITS) == half;
}

static uint32_t unit_at(const decoder *from, const unsigned char *bytes)
{
    return from->encoding == UTF_16_BIG ? (uint32_t)bytes[0] << 8 | bytes[1]
                                        : (uint32_t)bytes[1] << 8 | bytes[0];
}

static char *put_character(char *out, uint32_t code)
{
    static const unsigned char leads[] = {0x00, 0xc0, 0xe0, 0xf0};
    int tail = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);

    *out++ = (char)(leads[tail] | code >> 6 * tail);
    while (tail-- > 0)
        *out++ = (char)(0x80 | (code >> 6 * tail & 0x3f));
    return out;
}

/** Rewrites UTF-16 as UTF-8, reading the rest of a character that is cut. False if it is damaged.
 */
static bool convert_utf16(decoder *from, char *text, size_t *length)
{
    unsigned char units[CHUNK_SIZE + 2];
    size_t size = *length, at = 0;
    char *end = text;

    memcpy(units, text, size);
    if (size == CHUNK_SIZE && is_surrogate(unit_at(from, units + size - 2), HIGH_SURROGATE))
        size += fread(units + size, 1, 2, from->stream);
    for (; at + 2 <= size; at += 2) {
        uint32_t code = unit_at(from, units + at);
        const uint32_t next = at + 4 <= size ? unit_at(from, units + at + 2) : 0;

        if (is_surrogate(code, HIGH_SURROGATE) && is_surrogate(next, LOW_SURROGATE)) {
            code = 0x10000 + ((code & SURROGATE_BITS) << 10 | (next & SURROGATE_BITS));
            at += 2;
        } else if (is_surrogate(code, HIGH_SURROGATE) || is_surrogate(code, LOW_SURROGATE)) {
            break;
        }
        end = put_character(end, code);
    }
    *length = (size_t)(end - text);
    return at == size;
}

/** Reads the rest of a byte-order mark that a chunk may have cut. Returns the new length. */
static size_t complete_mark(decoder *from, char *text, size_t length)
{
    const size_t missing = text_ends_with(text, length, "\xef")       ? 2
                           : text_ends_with(text, length, "\xef\xbb") ? 1
                                                                      : 0;

    return length + fread(text + length, 1, missing, from->stream);
}

/** Returns the new length. */
static size_t drop_marks(const decoder *from, char *text, size_t length)
{
    size_t kept = 0;

    for (size_t at = 0; at < length;) {
        if (text[at] == BYTE_ORDER_MARK[0] &&
            (kept > 0 ? text[kept - 1] == '\n' : !from->is_within_line) &&
            text_starts_with(text + at, length - at, BYTE_ORDER_MARK))
            at += strlen(BYTE_ORDER_MARK);
        else
            text[kept++] = text[at++];
    }
    return kept;
}

static bool is_ascii(const char *text, size_t length)
{
    uint64_t bits = 0, word;

    for (; length >= sizeof word; text += sizeof word, length -= sizeof word) {
        memcpy(&word, text, sizeof word);
        bits |= word;
    }
    while (length > 0)
        bits |= (unsigned char)text[--length];
    return (bits & UINT64_C(0x8080808080808080)) == 0;
}

const char *decode_chunk(decoder *from, buffer *out)
{
    char *const text = room(out, (size_t)2 * CHUNK_SIZE);
    size_t length = fread(text, 1, CHUNK_SIZE, from->stream);
    bool is_whole = true;

    if (from->encoding == ENCODING_UNKNOWN)
        from->encoding = text_starts_with(text, length, "\xff\xfe")   ? UTF_16_LITTLE
                         : text_starts_with(text, length, "\xfe\xff") ? UTF_16_BIG
                                                                      : UTF_8;
    if (from->encoding == UTF_8)
        length = complete_mark(from, text, length);
    else
        is_whole = convert_utf16(from, text, &length);
    if (is_ascii(text, length)) {
        from->ascii_bytes += length;
    } else {
        from->ascii_bytes = 0;
        length = drop_marks(from, text, length);
    }
    if (length > 0)
        from->is_within_line = text[length - 1] != '\n';
    out->count += length;
    text[length] = '\0';
    if (ferror(from->stream))
        return strerror(errno);
    return is_whole ? NULL : "starts as UTF-16, but is cut off or damaged";
}
