/* Comparisons of text that has a length, and may hold NULs, with a string. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include <stdbool.h>
#include <string.h>

static inline bool text_is(const char *text, size_t length, const char *word)
{
    return length == strlen(word) && memcmp(text, word, length) == 0;
}

static inline bool text_starts_with(const char *text, size_t length, const char *prefix)
{
    return length >= strlen(prefix) && memcmp(text, prefix, strlen(prefix)) == 0;
}

static inline bool text_ends_with(const char *text, size_t length, const char *suffix)
{
    return length >= strlen(suffix) &&
           text_is(text + length - strlen(suffix), strlen(suffix), suffix);
}

#endif
