/* The words of findings. The library has no stdio, which would bring in the locale. */
#ifndef BASE_PHRASE_H
#define BASE_PHRASE_H

#include <stdarg.h>

#include "base/text.h"

/** Formats take %s, %zu, %lld and %%. */
#if defined(_WIN32) && !defined(__clang__)
/* There, GCC takes `printf` for Microsoft's, which has no %zu. */
#define FORMATS(index) __attribute__((format(__gnu_printf__, index, (index) + 1)))
#else
#define FORMATS(index) __attribute__((format(__printf__, index, (index) + 1)))
#endif

/** Text that is returned by value, so that it can be made inside an argument list. What does not
    fit is cut off. */
typedef struct {
    char text[640];
} phrase;

FORMATS(1) phrase qty_phrase(const char *format, ...);
phrase qty_phrase_of(const char *format, va_list arguments);

/** Text from the input as printable ASCII, cut short if it is longer than any name may be. */
phrase qty_excerpt(const char *text, size_t length);

/** qty_excerpt of a string. */
phrase qty_name_phrase(const char *name);

/** "; did you mean ...?", or nothing for NULL. */
phrase qty_suggestion_phrase(const char *meant);

/** The one of `words`, which end in NULL, that `text` is a misspelling of; or NULL. */
const char *qty_nearest_word(const char *text, size_t length, const char *const *words);

/** The index of `text` in `words`, which end in NULL; or -1. */
int qty_word_index(const char *text, size_t length, const char *const *words);

#endif
