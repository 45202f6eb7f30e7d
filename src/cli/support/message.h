/* Exit statuses, and messages on standard error. */
#ifndef CLI_MESSAGE_H
#define CLI_MESSAGE_H

#include <quantity/quantity.h>

#ifdef __GNUC__
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else
#define PRINTF_LIKE(format_index)
#endif

enum { EXIT_YES = 0, EXIT_NO = 1, EXIT_TROUBLE = 2 };

/** Prints a line after the command's name, with control characters escaped. Returns
    EXIT_TROUBLE. */
PRINTF_LIKE(1) int complain(const char *format, ...);

/** Complains, and exits with EXIT_TROUBLE. */
PRINTF_LIKE(1) _Noreturn void die(const char *format, ...);

/** A part of a message, returned by value so that it can be made inside an argument list. */
typedef struct {
    char text[400];
} phrase;

/** Text from the input, made printable, and cut short if it is long. */
phrase excerpt(const char *text, size_t length);

/** The canonical text of `amount`, as an excerpt. */
phrase amount_phrase(const qty_quantity *amount);

/** Names refused text, with the cause and any suggestions. */
phrase refusal(const char *text, size_t length, const qty_diagnosis *diagnosis);

#endif
