/* Writes JSON in pieces. Each call puts a comma if one is due, then `key`, which needs no escapes,
 * and then a value. `key` is NULL in an array, and after qty_json_key. */
#ifndef REPORT_JSON_H
#define REPORT_JSON_H

#include <quantity/reports.h>

#include "base/symbols.h"

#include <stdbool.h>

/** Set the first two members, and zero the rest. */
typedef struct {
    qty_write_callback *write;
    void *context;
    qty_status status; /**< The first failure, after which nothing more is written. */
    bool needs_comma;
    size_t count;
    char pending[8192];
} json_writer;

/** Records the status of a step toward the output, and tells whether all is still well. */
static inline bool json_step(json_writer *out, qty_status status)
{
    out->status = out->status == QTY_OK ? status : out->status;
    return out->status == QTY_OK;
}

/** `bracket` is that of an object or of an array. */
void qty_json_open(json_writer *out, const char *key, char bracket);
void qty_json_close(json_writer *out, char bracket);

/** Writes what is pending, and gives the status. */
qty_status qty_json_flush(json_writer *out);

/** The same, with the end of the line. */
qty_status qty_json_finish(json_writer *out);

/** A key from the input. */
void qty_json_key(json_writer *out, const char *key, size_t length);

void qty_json_boolean(json_writer *out, const char *key, bool value);
void qty_json_number(json_writer *out, const char *key, int64_t number);

/** null for NULL. What is not printable is escaped, and broken UTF-8 becomes U+FFFD. */
void qty_json_string(json_writer *out, const char *key, const char *text);

/** The same for text that may hold NULs; null if it is empty. */
void qty_json_name(json_writer *out, const char *key, const char *text, size_t length);
void qty_json_symbol(json_writer *out, const char *key, const symbol *name);

/** The canonical text as a string; null for NULL. */
void qty_json_amount(json_writer *out, const char *key, const qty_quantity *amount);

/** An object of amounts; null for NULL. */
void qty_json_list(json_writer *out, const char *key, const qty_list *list);

/** An object of numbers. */
void qty_json_percentages(json_writer *out, const char *key, const qty_list *list);

#endif
