#include "support/message.h"

#include "support/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { EXCERPT_LENGTH = 64, MESSAGE_SIZE = 8192 };

/* Allocates nothing, since it also reports the lack of memory. */
static void print_message(const char *format, va_list arguments)
{
    char message[MESSAGE_SIZE], printable[MESSAGE_SIZE * PRINTABLE_GROWTH];

    vsnprintf(message, sizeof message, format, arguments);
    printable[make_printable(printable, message, strlen(message))] = '\0';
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

phrase excerpt(const char *text, size_t length)
{
    const bool is_long = length > EXCERPT_LENGTH;
    phrase result = {""};
    const size_t end = make_printable(result.text, text, is_long ? EXCERPT_LENGTH : length);

    if (is_long)
        memcpy(result.text + end, "...", sizeof "...");
    return result;
}

phrase amount_phrase(const qty_quantity *amount)
{
    char text[QTY_TEXT_SIZE];
    size_t length = 0;

    must(qty_to_string(amount, text, sizeof text, &length));
    return excerpt(text, length);
}

phrase refusal(const char *text, size_t length, const qty_diagnosis *diagnosis)
{
    const bool one = diagnosis->suggestion[0], two = diagnosis->alternative[0];
    phrase result;

    snprintf(result.text, sizeof result.text, "\"%.200s\": %.80s%s%s%s%s%s",
             excerpt(text, length).text, diagnosis->cause, one ? "; did you mean " : "",
             diagnosis->suggestion, two ? " or " : "", diagnosis->alternative, one ? "?" : "");
    return result;
}
