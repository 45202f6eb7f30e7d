/* A column of integers as canonical text. */
#include <quantity/batch.h>

#include "batch/column.h"
#include "number/storage.h"

/** Writes a row's text at `used` if it fits, and returns its length either way. */
static size_t write_row(const qty_quantity *q, char *data, size_t size, uint64_t used)
{
    const size_t room = used < size ? size - (size_t)used : 0;
    char text[QTY_SHORT_TEXT_SIZE];
    size_t length;

    if (room >= sizeof text) {
        qty_to_string(q, data + used, sizeof text, &length);
        return length;
    }
    /* The text may fit where its NUL does not. */
    qty_to_string(q, text, sizeof text, &length);
    if (length <= room)
        memcpy(data + used, text, length);
    return length;
}

qty_status qty_batch_to_strings(const qty_int64_column *column, qty_format format, void *offsets,
                                size_t offset_size, char *data, size_t size, size_t *length)
{
    const uint64_t most = offset_size == sizeof(int32_t) ? INT32_MAX : PTRDIFF_MAX;
    uint64_t used = 0;

    if (!is_format(format) || !is_offset_size(offset_size))
        return QTY_ERROR_ARGUMENT;
    if (column->scale > MAX_SAFE_SCALE)
        return QTY_ERROR_LIMIT;
    store_offset(offsets, offset_size, 0, 0);
    for (size_t row = 0; row < column->rows; row++) {
        const size_t index = column->first_row + row;
        qty_quantity q = {0};

        if (!is_null(column->validity, index)) {
            qty_storage_set(&q, (int64_amount){column->values[index], column->scale}, format);
            used += write_row(&q, data, size, used);
        }
        if (used > most)
            return QTY_ERROR_OVERFLOW;
        store_offset(offsets, offset_size, row + 1, (int64_t)used);
    }
    if (length)
        *length = (size_t)used;
    return used <= size ? QTY_OK : QTY_ERROR_BUFFER;
}
