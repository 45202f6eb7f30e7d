#include "support/phrase.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { EXCERPT_LENGTH = 64 };

static buffer *oldest_phrase(void)
{
    static buffer phrases[PHRASE_COUNT];
    static size_t made;

    return &phrases[made++ % PHRASE_COUNT];
}

char *blank_phrase(size_t length)
{
    return room(oldest_phrase(), length);
}

const char *phrase(const char *format, ...)
{
    buffer *out = oldest_phrase();

    for (int length = 0;;) {
        char *text = room(out, (size_t)length);
        va_list arguments;

        va_start(arguments, format);
        length = vsnprintf(text, out->capacity, format, arguments);
        va_end(arguments);
        if (length < 0)
            die_of_no_memory();
        if ((size_t)length < out->capacity)
            return text;
    }
}

const char *printable(const char *text, size_t length)
{
    char *out = blank_phrase(length * PRINTABLE_GROWTH);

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
    char *out = blank_phrase(QTY_TEXT_SIZE);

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
    char *out = blank_phrase(QTY_TEXT_SIZE);

    must(qty_to_unit_string(amount, NULL, 0, QTY_ALL_PLACES, QTY_ROUND_EXACT, out, QTY_TEXT_SIZE,
                            NULL));
    return out;
}
