/* Writes JSON. Each call puts a comma if one is due, then `key`, which needs no escapes, and then a
 * value. `key` is NULL in an array, and after json_key. Emit the buffer only after a whole value.
 */
#ifndef CLI_JSON_WRITER_H
#define CLI_JSON_WRITER_H

#include "support/text.h"

/** A key from the input. */
void json_key(buffer *out, const char *key, size_t length);

/** Text that is JSON already, or an opening bracket. */
void json_raw(buffer *out, const char *key, const char *text);

void json_number(buffer *out, const char *key, int64_t number);
void json_string(buffer *out, const char *key, const char *text);

/** Text that may hold NULs; null if it is empty. */
void json_name(buffer *out, const char *key, const char *text, size_t length);

/** The canonical text as a string; null for NULL. */
void json_amount(buffer *out, const char *key, const qty_quantity *amount);

void json_list(buffer *out, const char *key, const qty_list *list);

#endif
