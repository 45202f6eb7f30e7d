/* Parsing a column: block by block through a kernel, and row by row for what that leaves. */
#include "batch/column.h"
#include "batch/kernel.h"
#include "number/rounding.h"
#include "number/storage.h"
#include "quantity/scan.h"

/** A call in progress. */
typedef struct {
    batch_kernel *kernel; /**< NULL where none applies. */
    const qty_column *column;
    uint32_t flags;
    uint8_t *statuses;
    qty_status status; /**< The first bad row's, or QTY_ERROR_MEMORY. */
    qty_quantity row;  /**< The row that was last read singly. */
} reader;

static bool start_reading(reader *r, batch_kernel *kernel, const qty_column *column, uint32_t flags,
                          uint8_t *statuses)
{
    *r = (reader){
        column->data_size >= WINDOW_BYTES ? kernel : NULL, column, flags, statuses, QTY_OK, {0}};
    if ((flags & ~(uint32_t)PARSE_FLAGS) || !is_offset_size(column->offset_size))
        return false;
    if (statuses)
        memset(statuses, QTY_OK, column->rows);
    return true;
}

static qty_status finish_reading(reader *r)
{
    qty_clear(&r->row);
    return r->status;
}

static void report(reader *r, size_t row, qty_status status)
{
    if (r->statuses)
        r->statuses[row] = (uint8_t)status;
    if (r->status == QTY_OK || status == QTY_ERROR_MEMORY)
        r->status = status;
}

/** Parses a row into `r->row`. False if it is null, or bad, which is reported. */
static bool read_row(reader *r, size_t row)
{
    const qty_column *column = r->column;
    const size_t index = column->first_row + row;
    const int64_t start = load_offset(column->offsets, column->offset_size, index);
    const int64_t end = load_offset(column->offsets, column->offset_size, index + 1);
    qty_status status = QTY_ERROR_OFFSETS;

    if (is_null(column->validity, index))
        return false;
    if (start >= 0 && start <= end && (uint64_t)end <= column->data_size)
        status = qty_parse_with(&r->row, end ? column->data + start : NULL, (size_t)(end - start),
                                r->flags);
    if (status != QTY_OK)
        report(r, row, status);
    return status == QTY_OK;
}

/** Runs the kernel on the block from `first`. Returns a bit for each row that is still to read. */
static uint64_t read_block(const reader *r, size_t first, const kernel_task *task, void *results)
{
    const qty_column *column = r->column;
    const size_t index = column->first_row + first;

    if (column->rows - first < BLOCK_ROWS)
        return (UINT64_C(1) << (column->rows - first)) - 1;
    if (!r->kernel)
        return UINT64_MAX;
    return nulls_from(column->validity, index) |
           r->kernel(column, (const char *)column->offsets + index * column->offset_size, task,
                     results);
}

/** Removes the lowest bit, and returns its place. */
static size_t take_lowest(uint64_t *bits)
{
    const size_t place = (size_t)__builtin_ctzll(*bits);

    *bits &= *bits - 1;
    return place;
}

/** A kernel sees no negative row, and declines a tie and whatever is not exact but must be. */
static kernel_task integer_task(int32_t scale, qty_rounding rounding)
{
    switch (rounding) {
    case QTY_ROUND_UP:
    case QTY_ROUND_CEILING:
        return (kernel_task){scale, false, 0, DBL_MIN};
    case QTY_ROUND_DOWN:
    case QTY_ROUND_FLOOR:
        return (kernel_task){scale, false, 1, 1};
    case QTY_ROUND_EXACT:
        return (kernel_task){scale, false, 0, 1};
    default:
        return (kernel_task){scale, false, 0.5 - DBL_EPSILON, 0.5 + DBL_EPSILON};
    }
}

qty_status qty_batch_to_int64_using(batch_kernel *kernel, const qty_column *column, uint32_t flags,
                                    int32_t scale, qty_rounding rounding, int64_t *values,
                                    uint8_t *statuses)
{
    const kernel_task task = integer_task(scale, rounding);
    reader r;

    if (magnitude_of(scale) > MAX_KERNEL_SCALE)
        kernel = NULL;
    if (!is_rounding(rounding) || !start_reading(&r, kernel, column, flags, statuses))
        return QTY_ERROR_ARGUMENT;
    for (size_t first = 0; first < column->rows; first += BLOCK_ROWS)
        for (uint64_t left = read_block(&r, first, &task, values + first); left;) {
            const size_t row = first + take_lowest(&left);

            values[row] = 0;
            if (read_row(&r, row))
                report(&r, row, qty_scaled_value(&r.row, scale, rounding, &values[row]));
        }
    return finish_reading(&r);
}

qty_status qty_batch_to_double_using(batch_kernel *kernel, const qty_column *column, uint32_t flags,
                                     double *values, uint8_t *statuses)
{
    const kernel_task task = {.as_double = true};
    reader r;

    if (!start_reading(&r, kernel, column, flags, statuses))
        return QTY_ERROR_ARGUMENT;
    for (size_t first = 0; first < column->rows; first += BLOCK_ROWS)
        for (uint64_t left = read_block(&r, first, &task, values + first); left;) {
            const size_t row = first + take_lowest(&left);

            values[row] = read_row(&r, row) ? qty_to_double(&r.row) : 0;
        }
    return finish_reading(&r);
}

/** Whether adding a kernel's results to `sum` can neither change its format nor pass the limit, so
    that they may be added to each other first. */
static bool is_settled(const qty_quantity *sum)
{
    const qty_quantity huge = inline_quantity((int64_amount){1, MAX_SAFE_SCALE}, QTY_DECIMAL_SI);

    return qty_sign(sum) > 0 && qty_cmp(sum, &huge) < 0;
}

/** The rows so far are the best guess at a scale in which the next are whole. */
static int32_t likely_scale(const qty_quantity *sum)
{
    if (!is_inline(sum))
        return NANO_SCALE;
    return amount_of(sum).scale < 0 ? amount_of(sum).scale : 0;
}

static void sum_block(reader *r, qty_quantity *sum, size_t first)
{
    const kernel_task task = integer_task(likely_scale(sum), QTY_ROUND_EXACT);
    const size_t remaining = r->column->rows - first;
    const size_t count = remaining < BLOCK_ROWS ? remaining : BLOCK_ROWS;
    int64_t results[BLOCK_ROWS] = {0};
    const uint64_t left = read_block(r, first, &task, results);

    for (size_t i = 0; i < count; i++) {
        int64_amount run = {0, task.scale};

        if (!(left >> i & 1) && is_settled(sum)) {
            for (; i < count && !(left >> i & 1); i++)
                run.value += results[i];

            const qty_quantity addend = inline_quantity(run, QTY_DECIMAL_SI);
            if (qty_add(sum, sum, &addend) != QTY_OK)
                r->status = QTY_ERROR_MEMORY;
        }
        if (i < count && read_row(r, first + i))
            report(r, first + i, qty_add(sum, sum, &r->row));
    }
}

qty_status qty_batch_sum_using(batch_kernel *kernel, qty_quantity *out, const qty_column *column,
                               uint32_t flags, uint8_t *statuses)
{
    qty_quantity sum = {0};
    reader r;

    if (!start_reading(&r, kernel, column, flags, statuses))
        return QTY_ERROR_ARGUMENT;
    for (size_t first = 0; first < column->rows; first += BLOCK_ROWS)
        sum_block(&r, &sum, first);
    if (r.status == QTY_ERROR_MEMORY)
        qty_clear(&sum);
    else
        store(out, sum);
    return finish_reading(&r);
}

qty_status qty_batch_to_int64(const qty_column *column, uint32_t flags, int32_t scale,
                              qty_rounding rounding, int64_t *values, uint8_t *statuses)
{
    return qty_batch_to_int64_using(qty_batch_kernel(0), column, flags, scale, rounding, values,
                                    statuses);
}

qty_status qty_batch_to_double(const qty_column *column, uint32_t flags, double *values,
                               uint8_t *statuses)
{
    return qty_batch_to_double_using(qty_batch_kernel(0), column, flags, values, statuses);
}

qty_status qty_batch_sum(qty_quantity *out, const qty_column *column, uint32_t flags,
                         uint8_t *statuses)
{
    return qty_batch_sum_using(qty_batch_kernel(0), out, column, flags, statuses);
}
