/* Strings and buffers. Text from the input is shown through make_printable. */
#ifndef CLI_TEXT_H
#define CLI_TEXT_H

#include "base/text.h"
#include "support/memory.h"

typedef VECTOR(char) buffer;

enum { PRINTABLE_GROWTH = 4 };

/** Copies text with `\xNN` for each byte of a control character or of broken UTF-8. `out` needs
    PRINTABLE_GROWTH bytes for each one of the text, and one for a NUL. */
void make_printable(char *out, const char *text, size_t length);

bool starts_with(const char *text, const char *prefix);
bool ends_with(const char *text, const char *suffix);

/** The end of the buffer, with room for `size` more bytes and a NUL. */
char *room(buffer *out, size_t size);

/* Each of these leaves a NUL after the text. */
void put_bytes(buffer *out, const char *bytes, size_t length);
void put(buffer *out, const char *text);

/** Dies if anything written to standard output was lost. */
void require_output(void);

/** Writes the buffer to standard output and empties it. Dies if that fails. */
void emit(buffer *out);

#endif
