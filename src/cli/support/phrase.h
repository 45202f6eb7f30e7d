/* Short-lived text, to be made inside an argument list. A phrase needs no release, and lasts until
 * PHRASE_COUNT more have been made: copy what must outlive a line of output. */
#ifndef CLI_PHRASE_H
#define CLI_PHRASE_H

#include "support/message.h"
#include "support/text.h"

enum { PHRASE_COUNT = 64 };

PRINTF_LIKE(1) const char *phrase(const char *format, ...);

/** Room for `length` bytes and a NUL, for the caller to fill. */
char *blank_phrase(size_t length);

/** Text from the input, as from make_printable. */
const char *printable(const char *text, size_t length);

/** As printable, but cut short if it is long. */
const char *excerpt(const char *text, size_t length);

const char *canonical(const qty_quantity *amount);

/** The canonical text, as an excerpt. */
const char *amount_excerpt(const qty_quantity *amount);

/** The exact number, without a suffix or an exponent. */
const char *plain_number(const qty_quantity *amount);

#endif
