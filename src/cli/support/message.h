/* Exit statuses, and messages on standard error. */
#ifndef CLI_MESSAGE_H
#define CLI_MESSAGE_H

#include <stdlib.h>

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
#define die(...) exit(complain(__VA_ARGS__))

#endif
