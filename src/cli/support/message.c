#include "support/message.h"

#include "support/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MESSAGE_SIZE = 8192 };

/* Allocates nothing, since it also reports the lack of memory. */
static void print_message(const char *format, va_list arguments)
{
    char message[MESSAGE_SIZE], printable[MESSAGE_SIZE * PRINTABLE_GROWTH];

    vsnprintf(message, sizeof message, format, arguments);
    make_printable(printable, message, strlen(message));
    fflush(stdout);
    fprintf(stderr, "quantity: %s\n", printable);
}

int complain(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    print_message(format, arguments);
    va_end(arguments);
    return EXIT_TROUBLE;
}

void die(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    print_message(format, arguments);
    va_end(arguments);
    exit(EXIT_TROUBLE);
}
