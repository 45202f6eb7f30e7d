#include "support/phrase.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { EXCERPT_LENGTH = 64 };

/** The memory of the oldest phrase, with room for `size` bytes. */
static buffer *next_phrase(size_t size)
{
    static buffer phrases[PHRASE_COUNT];
    static size_t made;
    buffer *oldest = &phrases[made++ % PHRASE_COUNT];

    room(oldest, size);
    return oldest;
}

const char *phrase(const char *format, ...)
{
    buffer *out = next_phrase(0);

    for (;;) {
        va_list arguments;

        va_start(arguments, format);

        const int length = vsnprintf(out->items, out->capacity, format, arguments);

        va_end(arguments);
        if (length < 0)
            die("out of memory");
        if ((size_t)length < out->capacity)
            return out->items;
        room(out, (size_t)length);
    }
}

const char *printable(const char *text, size_t length)
{
    char *out = next_phrase(length * PRINTABLE_GROWTH)->items;

    make_printable(out, text, length);
    return out;
}

const char *excerpt(const char *text, size_t length)
{
    return length > EXCERPT_LENGTH ? phrase("%s...", printable(text, EXCERPT_LENGTH))
                                   : printable(text, length);
}

const char *canonical(const qty_quantity *amount)
{
    char *out = next_phrase(QTY_TEXT_SIZE)->items;

    must(qty_to_string(amount, out, QTY_TEXT_SIZE, NULL));
    return out;
}

const char *amount_excerpt(const qty_quantity *amount)
{
    const char *text = canonical(amount);

    return excerpt(text, strlen(text));
}

const char *plain_number(const qty_quantity *amount)
{
    char *out = next_phrase(QTY_TEXT_SIZE)->items;

    must(qty_to_unit_string(amount, NULL, 0, QTY_ALL_PLACES, QTY_ROUND_EXACT, out, QTY_TEXT_SIZE,
                            NULL));
    return out;
}
