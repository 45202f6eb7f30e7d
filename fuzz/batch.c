/*
 * Lines as the rows of a column, against the calls for one quantity. The first line is not a row:
 * its bytes choose the options, the layout, the nulls, and offsets to spoil.
 */
#include "fuzz.h"
#include "model/column.h"

/* The lines are repeated, since kernels take whole blocks of 64 rows. */
enum { MIN_ROWS = 64, MAX_ROWS = MIN_ROWS + 256 + 16, MAX_SIZE = 4096 };

typedef struct {
    char data[MAX_ROWS * MAX_SIZE];
    size_t size;
    int64_t offsets[MAX_ROWS + 1];
    uint8_t validity[MAX_ROWS / 8];
    int64_t values[MAX_ROWS];
} column_buffers;

static void fill_rows(column_buffers *b, size_t count, const char *lines, size_t size)
{
    b->size = 0;
    b->offsets[0] = 0;
    for (size_t row = 0, at = 0; row < count; row++) {
        const size_t length = line_length(lines + at, size - at);

        memcpy(b->data + b->size, lines + at, length);
        b->size += length;
        b->offsets[row + 1] = (int64_t)b->size;
        at = at + length + 1 < size ? at + length + 1 : 0;
    }
}

static void check_parsing(column_buffers *b, qty_column column, fuzz_input *choices)
{
    const size_t count = column.first_row + column.rows;
    column_options options;

    options.flags = take_below(choices, PARSE_FLAG_SETS);
    options.scale = take_scale(choices);
    options.rounding = take_rounding(choices);
    for (unsigned spoiled = take_below(choices, 4); spoiled > 0; spoiled--) {
        int64_t *offset = &b->offsets[take_below(choices, count + 1)];

        *offset = (int64_t)((uint64_t)*offset + (uint64_t)take_int64(choices));
    }

    /* One byte in, so that the offsets are not aligned. */
    char *data = exact_copy(b->data, b->size);
    char *offsets = malloc(1 + (count + 1) * column.offset_size);
    REQUIRE(offsets);
    for (size_t i = 0; i <= count; i++)
        put_offset(offsets + 1, column.offset_size, i, b->offsets[i]);
    column.data = data;
    column.data_size = b->size;
    column.offsets = offsets + 1;
    REQUIRE(parses_as_rows_do(&column, options));
    free(offsets);
    free(data);
}

static void check_formatting(column_buffers *b, const qty_column *layout, fuzz_input choices)
{
    const qty_format format = take_format(&choices);
    const int32_t scale = take_scale(&choices);
    qty_int64_column column = {b->values, layout->validity, layout->first_row, 0, scale};

    while (choices.size > 0 && column.rows < layout->rows)
        b->values[column.first_row + column.rows++] = take_int64(&choices);
    if (scale <= 9981)
        REQUIRE(formats_as_rows_do(&column, format, layout->offset_size));
    else
        REQUIRE(qty_batch_to_strings(&column, format, b->offsets, 8, b->data, sizeof b->data,
                                     NULL) == QTY_ERROR_LIMIT);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static column_buffers b;
    const size_t header = line_length((const char *)data, size);
    fuzz_input choices = {data, header};
    qty_column column = {0};
    uint8_t *validity = NULL;

    if (header == size || size > MAX_SIZE)
        return 0;
    column.offset_size = take_below(&choices, 2) ? sizeof(int64_t) : sizeof(int32_t);
    column.first_row = take_below(&choices, 16);
    column.rows = MIN_ROWS + take_byte(&choices);
    fill_rows(&b, column.first_row + column.rows, (const char *)data + header + 1,
              size - header - 1);
    if (take_below(&choices, 2)) {
        for (size_t i = 0; i < sizeof b.validity; i++)
            b.validity[i] = (uint8_t)~data[i % size];
        column.validity = validity =
            exact_copy(b.validity, (column.first_row + column.rows + 7) / 8);
    }
    check_parsing(&b, column, &choices);
    check_formatting(&b, &column, (fuzz_input){data, size});
    free(validity);
    return 0;
}
