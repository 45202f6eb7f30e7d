/* Which characters of a user's text may be shown as they are. */
#ifndef REPORT_CHARACTERS_H
#define REPORT_CHARACTERS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { BROKEN_CHARACTER = -1 };

/** Reads one character of UTF-8, and sets `*size` to its bytes. A stray byte is broken. */
static inline int32_t read_character(const char *text, size_t length, size_t *size)
{
    static const int32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char lead = (unsigned char)text[0];

    *size = 1;
    if (lead < 0x80)
        return lead;

    const size_t needed = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
    int32_t code = lead & (0x7f >> needed);

    if (lead < 0xc0 || lead > 0xf4 || needed > length)
        return BROKEN_CHARACTER;
    for (size_t i = 1; i < needed; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return BROKEN_CHARACTER;
        code = code << 6 | (text[i] & 0x3f);
    }
    if (code < smallest[needed] || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff))
        return BROKEN_CHARACTER;
    *size = needed;
    return code;
}

/** False for controls, and for the marks that break or reorder a line. */
static inline bool is_printable(int32_t code)
{
    return code >= 0x20 && !(code >= 0x7f && code <= 0x9f) && !(code >= 0x2028 && code <= 0x202e) &&
           !(code >= 0x2066 && code <= 0x2069);
}

#endif
