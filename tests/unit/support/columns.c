/* Columns whose every buffer lies against a guard page. */
#include "model/column.h"
#include "support/support.h"

qty_column *column_of(const char *const *texts, size_t count, column_layout layout)
{
    void *(*place)(size_t) = layout.after_guard ? after_guard_page : before_guard_page;
    const size_t offset_size = layout.long_offsets ? sizeof(int64_t) : sizeof(int32_t);
    qty_column *column = scratch(sizeof *column);
    size_t size = 0, used = 0;
    bool has_nulls = false;

    for (size_t i = 0; i < count; i++) {
        size += texts[i] ? strlen(texts[i]) : 0;
        has_nulls |= !texts[i];
    }

    char *data = place(size), *offsets = place((count + 1) * offset_size);
    uint8_t *validity = place((count + 7) / 8);
    for (size_t i = 0; i < count; i++) {
        for (const char *c = texts[i]; c && *c; c++)
            data[used++] = *c;
        validity[i / 8] |= (uint8_t)((texts[i] != NULL) << i % 8);
        put_offset(offsets, offset_size, i + 1, (int64_t)used);
    }
    *column = (qty_column){data, size, offsets, offset_size, has_nulls ? validity : NULL, 0, count};
    return column;
}
