/* Whole columns in the Apache Arrow layout. Each row gives what the call for one quantity would.
 * The rules at the top of quantity.h apply, except that a bad row does not stop the rest.
 *
 * The calls that parse return the status of the first bad row, or QTY_OK, and write every row's
 * status to `statuses` unless that is NULL. A null row is QTY_OK; one whose offsets fall or leave
 * the data is QTY_ERROR_OFFSETS. `values` and `statuses` have `rows` entries, from 0. `flags` are
 * QTY_PARSE_ flags. Two statuses are the call's own and never a row's: with QTY_ERROR_ARGUMENT
 * nothing is written, and after QTY_ERROR_MEMORY `values` and `statuses` are unspecified.
 */
#ifndef QUANTITY_BATCH_H
#define QUANTITY_BATCH_H

#include <quantity/quantity.h>

#ifdef __cplusplus
extern "C" {
#endif

/** A column of strings. It owns nothing. Nothing outside these buffers is read. `offsets` has
    `first_row + rows + 1` entries, and needs no alignment. */
typedef struct qty_column {
    const char *data;
    size_t data_size;
    const void *offsets;     /**< Row i is the bytes from offsets[i] up to offsets[i + 1]. */
    size_t offset_size;      /**< 4 for int32_t offsets, 8 for int64_t. */
    const uint8_t *validity; /**< NULL, or a bit for each row, lowest first; 0 means null. */
    size_t first_row;        /**< Where a slice starts in `offsets` and `validity`. */
    size_t rows;
} qty_column;

/** Writes each row's qty_scaled_value to `values`: 0 for a null or bad row, except that a value
    past an int64 saturates, with QTY_ERROR_OVERFLOW. */
QTY_API qty_status qty_batch_to_int64(const qty_column *column, uint32_t flags, int32_t scale,
                                      qty_rounding rounding, int64_t *values, uint8_t *statuses);

/** Writes each row's qty_to_double to `values`: 0 for a null or bad row. */
QTY_API qty_status qty_batch_to_double(const qty_column *column, uint32_t flags, double *values,
                                       uint8_t *statuses);

/** Sets `out` to the good rows added in order with qty_add, even where others are bad. A row that
    would take the sum past the limit is bad. */
QTY_API qty_status qty_batch_sum(qty_quantity *out, const qty_column *column, uint32_t flags,
                                 uint8_t *statuses);

/** A column of integers, each meaning `value * 10^scale`. It owns nothing. */
typedef struct qty_int64_column {
    const int64_t *values;
    const uint8_t *validity; /**< As in qty_column. */
    size_t first_row;        /**< Where a slice starts in `values` and `validity`. */
    size_t rows;
    int32_t scale;
} qty_int64_column;

/**
 * Writes each row's canonical text to `data`, without NULs, and `rows + 1` offsets of
 * `offset_size` bytes, from 0; a null row is empty. `*length`, unless NULL, is the bytes used, or
 * needed with QTY_ERROR_BUFFER; QTY_SHORT_TEXT_SIZE a row is always enough. Fails with
 * QTY_ERROR_LIMIT for a scale above 9,981, and with QTY_ERROR_OVERFLOW where 32-bit offsets are too
 * small. After a failure `data` and `offsets` are unspecified.
 */
QTY_API qty_status qty_batch_to_strings(const qty_int64_column *column, qty_format format,
                                        void *offsets, size_t offset_size, char *data, size_t size,
                                        size_t *length);

#ifdef __cplusplus
}
#endif

#endif
