/* Columns in a binary unit, a row at a time. */
#include "column.h"

static size_t offset_at(const qty_column *column, size_t row)
{
    const char *place = (const char *)column->offsets + row * column->offset_size;
    int32_t narrow;
    int64_t wide;

    if (column->offset_size == sizeof narrow) {
        memcpy(&narrow, place, sizeof narrow);
        wide = narrow;
    } else {
        memcpy(&wide, place, sizeof wide);
    }
    return (uint64_t)wide > column->data_size ? SIZE_MAX : (size_t)wide;
}

static qty_status parse_row(qty_quantity *out, const qty_column *column, size_t row, uint32_t flags)
{
    const size_t start = offset_at(column, row), end = offset_at(column, row + 1);

    if (start > end || end > column->data_size)
        return QTY_ERROR_OFFSETS;
    return qty_parse_with(out, end > start ? column->data + start : NULL, end - start, flags);
}

qty_status binary_batch_to_int64(const qty_column *column, uint32_t flags, int64_t size,
                                 qty_rounding rounding, int64_t *values, uint8_t *statuses)
{
    qty_quantity q = {0}, one = {0};
    qty_status first = qty_from_int64(&one, 1, QTY_DECIMAL_SI);

    for (size_t i = 0; i < column->rows && first != QTY_ERROR_MEMORY; i++) {
        values[i] = 0;
        statuses[i] = QTY_OK;
        if (!is_valid(column->validity, column->first_row + i))
            continue;

        qty_status status = parse_row(&q, column, column->first_row + i, flags);
        if (status == QTY_OK)
            status = qty_div_int64(&q, &q, size, &one, rounding);
        if (status == QTY_OK)
            status = qty_as_int64(&q, &values[i]);
        statuses[i] = (uint8_t)status;
        if (first == QTY_OK || status == QTY_ERROR_MEMORY)
            first = status;
    }
    qty_clear(&q);
    return first;
}

qty_status binary_batch_to_strings(const qty_int64_column *column, int64_t size, qty_format format,
                                   int32_t *offsets, char *data)
{
    qty_quantity q = {0};
    qty_status status = QTY_OK;

    for (size_t i = 0; i < column->rows && status == QTY_OK; i++) {
        size_t length = 0;

        if (is_valid(column->validity, i)) {
            status = qty_from_int64(&q, column->values[i], format);
            if (status == QTY_OK)
                status = qty_mul_int64(&q, &q, size);
            if (status == QTY_OK)
                status = qty_to_string(&q, data + offsets[i], BINARY_TEXT_SIZE, &length);
        }
        offsets[i + 1] = offsets[i] + (int32_t)length;
    }
    qty_clear(&q);
    return status;
}
