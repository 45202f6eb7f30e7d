#include "support/message.h"

#include "support/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MESSAGE_SIZE = 8192 };

/* Allocates nothing, since it also reports the lack of memory. */
int complain(const char *format, ...)
{
    char message[MESSAGE_SIZE], printable[MESSAGE_SIZE * PRINTABLE_GROWTH];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    make_printable(printable, message, strlen(message));
    fflush(stdout);
    fprintf(stderr, "quantity: %s\n", printable);
    return EXIT_TROUBLE;
}
