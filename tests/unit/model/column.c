#include "model/column.h"

#include <stdlib.h>
#include <string.h>

#include "batch/kernel.h"
#include "model/model.h"

typedef enum { TO_INT64, TO_DOUBLE, SUM, CALL_COUNT } batch_call;

typedef struct {
    qty_status status;
    int64_t *values; /**< Or the bytes of doubles. */
    uint8_t *statuses;
    qty_quantity sum;
} answers;

/** Memory of just this size, filled with what no call would leave there. */
static void *allocate(size_t size)
{
    void *block = calloc(size ? size : 1, 1);

    if (!block)
        abort();
    return memset(block, 0x5a, size);
}

static answers new_answers(size_t rows)
{
    return (answers){.values = allocate(rows * sizeof(int64_t)), .statuses = allocate(rows)};
}

static void release_answers(answers *a)
{
    free(a->values);
    free(a->statuses);
    qty_clear(&a->sum);
}

void put_offset(void *offsets, size_t offset_size, size_t index, int64_t offset)
{
    const int32_t narrow = (int32_t)offset;

    memcpy((char *)offsets + index * offset_size,
           offset_size == sizeof narrow ? (const void *)&narrow : &offset, offset_size);
}

static int64_t get_offset(const void *offsets, size_t offset_size, size_t index)
{
    int32_t narrow = 0;
    int64_t wide = 0;

    memcpy(offset_size == sizeof narrow ? (void *)&narrow : &wide,
           (const char *)offsets + index * offset_size, offset_size);
    return narrow + wide;
}

static bool is_valid(const uint8_t *validity, size_t index)
{
    return !validity || validity[index / 8] & 1 << index % 8;
}

static qty_status parse_row(qty_quantity *out, const qty_column *column, size_t index,
                            uint32_t flags)
{
    const int64_t start = get_offset(column->offsets, column->offset_size, index);
    const int64_t end = get_offset(column->offsets, column->offset_size, index + 1);

    if (start < 0 || end < start || end > (int64_t)column->data_size)
        return QTY_ERROR_OFFSETS;
    return qty_parse_with(out, end > start ? column->data + start : NULL, (size_t)(end - start),
                          flags);
}

static qty_status answer_row(answers *a, batch_call call, size_t row, const qty_quantity *q,
                             column_options options)
{
    if (call == SUM)
        return qty_add(&a->sum, &a->sum, q);
    if (call == TO_INT64)
        return qty_scaled_value(q, options.scale, options.rounding, &a->values[row]);

    const double nearest = qty_to_double(q);
    memcpy(&a->values[row], &nearest, sizeof nearest);
    return QTY_OK;
}

static answers answer_by_rows(batch_call call, const qty_column *column, column_options options)
{
    answers a = new_answers(column->rows);
    qty_quantity q = {0};

    for (size_t row = 0; row < column->rows; row++) {
        qty_status status = QTY_OK;

        if (call != SUM)
            a.values[row] = 0;
        if (is_valid(column->validity, column->first_row + row)) {
            status = parse_row(&q, column, column->first_row + row, options.flags);
            if (status == QTY_OK)
                status = answer_row(&a, call, row, &q, options);
        }
        a.statuses[row] = (uint8_t)status;
        if (a.status == QTY_OK)
            a.status = status;
    }
    qty_clear(&q);
    return a;
}

static answers answer_by_batch(batch_call call, batch_kernel *kernel, const qty_column *column,
                               column_options o)
{
    answers a = new_answers(column->rows);

    if (call == SUM)
        a.status = qty_batch_sum_using(kernel, &a.sum, column, o.flags, a.statuses);
    else if (call == TO_DOUBLE)
        a.status =
            qty_batch_to_double_using(kernel, column, o.flags, (double *)a.values, a.statuses);
    else
        a.status = qty_batch_to_int64_using(kernel, column, o.flags, o.scale, o.rounding, a.values,
                                            a.statuses);
    return a;
}

static bool answers_agree(const answers *a, const answers *expected, size_t rows)
{
    for (size_t row = 0; row < rows; row++) {
        if (a->values[row] != expected->values[row] ||
            a->statuses[row] != expected->statuses[row]) {
            fprintf(stderr, "row %zu: %lld with status %d, not %lld with %d\n", row,
                    (long long)a->values[row], a->statuses[row], (long long)expected->values[row],
                    expected->statuses[row]);
            return false;
        }
    }
    return a->status == expected->status && qty_cmp(&a->sum, &expected->sum) == 0 &&
           qty_get_format(&a->sum) == qty_get_format(&expected->sum) && is_stored_well(&a->sum);
}

bool parses_as_rows_do(const qty_column *column, column_options options)
{
    size_t kernel_count = 0;
    bool agree = true;

    while (qty_batch_kernel(kernel_count))
        kernel_count++;
    for (batch_call call = 0; agree && call < CALL_COUNT; call++) {
        answers expected = answer_by_rows(call, column, options);

        /* The last turn has no kernel, which is the portable path. */
        for (size_t i = 0; agree && i <= kernel_count; i++) {
            answers given = answer_by_batch(call, qty_batch_kernel(i), column, options);

            agree = answers_agree(&given, &expected, column->rows);
            if (!agree)
                fprintf(stderr, "call %d differs with kernel %zu, scale %d, mode %d\n", (int)call,
                        i, (int)options.scale, (int)options.rounding);
            release_answers(&given);
        }
        release_answers(&expected);
    }
    return agree;
}

/** Fills `offsets` and `data` from qty_to_string. Returns the bytes used. */
static size_t format_by_rows(const qty_int64_column *column, qty_format format, void *offsets,
                             size_t offset_size, char *data)
{
    size_t used = 0;

    put_offset(offsets, offset_size, 0, 0);
    for (size_t row = 0; row < column->rows; row++) {
        qty_quantity q = {0};
        size_t length = 0;

        if (is_valid(column->validity, column->first_row + row) &&
            (qty_from_scaled(&q, column->values[column->first_row + row], column->scale, format) ||
             qty_to_string(&q, data + used, QTY_SHORT_TEXT_SIZE, &length)))
            abort();
        used += length;
        put_offset(offsets, offset_size, row + 1, (int64_t)used);
    }
    return used;
}

bool formats_as_rows_do(const qty_int64_column *column, qty_format format, size_t offset_size)
{
    const size_t offset_bytes = (column->rows + 1) * offset_size;
    const size_t ample = column->rows * QTY_SHORT_TEXT_SIZE;
    char *expected = allocate(ample), *expected_offsets = allocate(offset_bytes);
    const size_t needed = format_by_rows(column, format, expected_offsets, offset_size, expected);
    const size_t sizes[] = {ample, needed, needed - (needed > 0), needed / 2, 0};
    bool agree = true;

    for (size_t i = 0; agree && i < LENGTH_OF(sizes); i++) {
        char *data = allocate(sizes[i]), *offsets = allocate(offset_bytes);
        size_t length = SIZE_MAX;
        const qty_status status = qty_batch_to_strings(column, format, offsets, offset_size,
                                                       sizes[i] ? data : NULL, sizes[i], &length);

        agree = length == needed && status == (sizes[i] < needed ? QTY_ERROR_BUFFER : QTY_OK);
        if (agree && status == QTY_OK)
            agree = memcmp(data, expected, needed) == 0 &&
                    memcmp(offsets, expected_offsets, offset_bytes) == 0;
        if (!agree)
            fprintf(stderr, "the text differs in a buffer of %zu: %.*s\n", sizes[i], (int)needed,
                    expected);
        free(data);
        free(offsets);
    }
    free(expected);
    free(expected_offsets);
    return agree;
}
