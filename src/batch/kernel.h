/*
 * Kernels read a block of rows at once. They take the texts that are common, and decline any other
 * row, which is then read as a single quantity. With no kernel, every row is.
 */
#ifndef BATCH_KERNEL_H
#define BATCH_KERNEL_H

#include <stdbool.h>

#include <quantity/batch.h>

#include "base/compiler.h"

enum {
    BLOCK_ROWS = 64,
    WINDOW_BYTES = 16, /* A kernel loads this much of the data, up to the end of each row. */
    MAX_KERNEL_SCALE = 64
};

/* The results of a whole block add up within an int64. */
#define KERNEL_BOUND (0x1p63 / BLOCK_ROWS)

/** What to make of each row's `value / 10^scale`. */
typedef struct {
    int32_t scale; /**< Within +-MAX_KERNEL_SCALE. */
    bool as_double;
    /* Otherwise an int64. A row whose fractional part lies between these two is declined. */
    double round_down_to;
    double round_up_from;
} kernel_task;

/**
 * Writes BLOCK_ROWS results of 8 bytes, for the rows at `offsets`, which points into those of
 * `column`. Returns a bit for each declined row, whose result means nothing. The results are not
 * negative, and are below KERNEL_BOUND. The data must have WINDOW_BYTES or more. Validity is not
 * read.
 */
typedef uint64_t batch_kernel(const qty_column *column, const char *offsets,
                              const kernel_task *task, void *results);

/* On x86-64 only. */
batch_kernel qty_batch_avx2, qty_batch_avx512;

/** The kernels that this processor can run, fastest first; NULL past the last. */
batch_kernel *qty_batch_kernel(size_t index);

/* The calls of batch.h, with the kernel chosen by the caller. */

qty_status qty_batch_to_int64_using(batch_kernel *kernel, const qty_column *column, uint32_t flags,
                                    int32_t scale, qty_rounding rounding, int64_t *values,
                                    uint8_t *statuses);

qty_status qty_batch_to_double_using(batch_kernel *kernel, const qty_column *column, uint32_t flags,
                                     double *values, uint8_t *statuses);

qty_status qty_batch_sum_using(batch_kernel *kernel, qty_quantity *out, const qty_column *column,
                               uint32_t flags, uint8_t *statuses);

#endif
