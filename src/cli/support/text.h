/* Building output. Text from the input goes through put_printable or put_json_string. */
#ifndef CLI_TEXT_H
#define CLI_TEXT_H

#include "support/memory.h"

typedef VECTOR(char) buffer;

enum { PRINTABLE_GROWTH = 4 };

/** Copies text with `\xNN` for each byte of a control character or of broken UTF-8. `out` needs
    PRINTABLE_GROWTH bytes for each one of the text. Returns the length, and writes no NUL. */
size_t make_printable(char *out, const char *text, size_t length);

/** Whether text that may hold NULs is the string `word`. */
bool text_is(const char *text, size_t length, const char *word);

bool starts_with(const char *text, const char *prefix);
bool ends_with(const char *text, const char *suffix);

void put_bytes(buffer *out, const char *bytes, size_t length);
void put(buffer *out, const char *text);
void put_count(buffer *out, uint64_t count);
void put_printable(buffer *out, const char *text, size_t length);

/** Puts the canonical text. */
void put_amount(buffer *out, const qty_quantity *amount);

/** Puts the exact number, without a suffix or an exponent. */
void put_plain(buffer *out, const qty_quantity *amount);

/** Puts a comma, unless the buffer ends with the opening of a JSON object or array. */
void put_json_comma(buffer *out);

/** Puts a string with all that is not printable escaped, and U+FFFD for broken UTF-8. */
void put_json_string(buffer *out, const char *text, size_t length);

/** Puts a comma if one is due, a key, and a colon. */
void put_json_key(buffer *out, const char *key, size_t length);

/** Puts the canonical text as a string, or null for NULL. */
void put_json_amount(buffer *out, const qty_quantity *amount);

void put_json_list(buffer *out, const qty_list *list);

/** Writes the buffer to standard output and empties it. Dies if that fails. */
void emit(buffer *out);

/** Emits the buffer, and releases it. */
void emit_and_free(buffer *out);

/** Flushes standard output. Dies if anything written to it was lost. */
void finish_output(void);

#endif
