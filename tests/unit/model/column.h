/* Holds the batch calls to the calls for one quantity. */
#ifndef MODEL_COLUMN_H
#define MODEL_COLUMN_H

#include <stdbool.h>

#include <quantity/batch.h>

typedef struct {
    uint32_t flags;
    int32_t scale;
    qty_rounding rounding;
} column_options;

/** Writes an offset of 4 or 8 bytes, at any alignment. */
void put_offset(void *offsets, size_t offset_size, size_t index, int64_t offset);

/** Whether each call that parses gives, through every kernel and through none, what row-by-row
    calls do. It prints the first difference. */
bool parses_as_rows_do(const qty_column *column, column_options options);

/** The same for qty_batch_to_strings, with a buffer of just the size and with shorter ones. */
bool formats_as_rows_do(const qty_int64_column *column, qty_format format, size_t offset_size);

#endif
