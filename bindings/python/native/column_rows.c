/* Single rows of Arrow arrays: strings, string views and integers, each perhaps within a
 * dictionary or a struct of one field, which is how a table of one column arrives. */
#include "column.h"

enum { VIEW_SIZE = 16, MAX_INLINE_VIEW = 12, FIRST_VIEW_DATA = 2 };

static bool is_one_of(const arrow_schema *schema, const char *letters)
{
    return schema->format[0] && !schema->format[1] && strchr(letters, schema->format[0]);
}

bool holds_rows_of(const arrow_schema *schema, store_type wanted, const char **found)
{
    static const char integers[] = "cCsSiIlL";

    while (schema->dictionary ? is_one_of(schema, integers)
                              : strcmp(schema->format, "+s") == 0 && schema->n_children == 1)
        schema = schema->dictionary ? schema->dictionary : schema->children[0];
    *found = schema->format;
    if (schema->dictionary)
        return false;
    if (wanted == STORE_TEXT)
        return is_one_of(schema, "nuU") || strcmp(schema->format, "vu") == 0;
    return is_one_of(schema, "n") || is_one_of(schema, integers);
}

static const uint8_t *validity_of(const arrow_array *array)
{
    return array->null_count == 0 ? NULL : array->buffers[0];
}

/* Arrow recommends aligned buffers but does not promise them. */
#define RETURN_ELEMENT(type)                                                                       \
    {                                                                                              \
        type element;                                                                              \
        memcpy(&element, (const char *)buffer + index * (int64_t)sizeof element, sizeof element);  \
        return (int64_t)element;                                                                   \
    }

/** An element of the integer type that Arrow names by `letter`. */
static int64_t load(const void *buffer, char letter, int64_t index)
{
    switch (letter) {
    case 'c':
        RETURN_ELEMENT(int8_t)
    case 'C':
        RETURN_ELEMENT(uint8_t)
    case 's':
        RETURN_ELEMENT(int16_t)
    case 'S':
        RETURN_ELEMENT(uint16_t)
    case 'i':
        RETURN_ELEMENT(int32_t)
    case 'I':
        RETURN_ELEMENT(uint32_t)
    default:
        RETURN_ELEMENT(int64_t)
    }
}

typedef struct {
    const arrow_schema *schema;
    const arrow_array *array;
    int64_t index;
} place;

/** Follows a row to the array that holds its value, and adds that array's offset to the index. */
static inline row_state descend(place *at)
{
    for (;;) {
        const char letter = at->schema->format[0];

        if (at->index < 0 || at->index >= at->array->length)
            return ROW_MALFORMED;
        at->index += at->array->offset;
        if (letter == 'n' || !is_valid(validity_of(at->array), (size_t)at->index))
            return ROW_NULL;
        if (at->schema->dictionary)
            *at = (place){at->schema->dictionary, at->array->dictionary,
                          load(at->array->buffers[1], letter, at->index)};
        else if (letter == '+')
            *at = (place){at->schema->children[0], at->array->children[0], at->index};
        else
            return ROW_PRESENT;
    }
}

/** A view is four int32s: a length, and then the text, or its start, its buffer and its offset. */
static row_state text_of_view(const arrow_array *array, int64_t index, row_text *text)
{
    const char *view = (const char *)array->buffers[1] + index * VIEW_SIZE;
    const int64_t length = load(view, 'i', 0);

    *text = (row_text){view + sizeof(int32_t), (size_t)length};
    if (length <= MAX_INLINE_VIEW)
        return length < 0 ? ROW_MALFORMED : ROW_PRESENT;

    const int64_t buffer = load(view, 'i', 2), start = load(view, 'i', 3);
    const int64_t sizes = array->n_buffers - 1;

    if (buffer < 0 || FIRST_VIEW_DATA + buffer >= sizes || start < 0 ||
        start + length > load(array->buffers[sizes], 'l', buffer))
        return ROW_MALFORMED;
    text->bytes = (const char *)array->buffers[FIRST_VIEW_DATA + buffer] + start;
    return ROW_PRESENT;
}

static row_state text_between_offsets(const arrow_array *array, char letter, int64_t index,
                                      row_text *text)
{
    const int64_t start = load(array->buffers[1], letter, index);
    const int64_t end = load(array->buffers[1], letter, index + 1);

    if (start < 0 || end < start ||
        end > load(array->buffers[1], letter, array->offset + array->length))
        return ROW_MALFORMED;
    *text = (row_text){end > start ? (const char *)array->buffers[2] + start : "",
                       (size_t)(end - start)};
    return ROW_PRESENT;
}

row_state text_at(const arrow_schema *schema, const arrow_array *array, int64_t row, row_text *text)
{
    place at = {schema, array, row};
    const row_state state = descend(&at);
    const char letter = at.schema->format[0];

    if (state != ROW_PRESENT)
        return state;
    if (letter == 'v')
        return text_of_view(at.array, at.index, text);
    return text_between_offsets(at.array, letter == 'u' ? 'i' : 'l', at.index, text);
}

row_state integer_at(const arrow_schema *schema, const arrow_array *array, int64_t row,
                     int64_t *value)
{
    place at = {schema, array, row};
    const row_state state = descend(&at);
    const char letter = at.schema->format[0];

    if (state != ROW_PRESENT)
        return state;
    *value = load(at.array->buffers[1], letter, at.index);
    return letter == 'L' && *value < 0 ? ROW_TOO_LARGE : ROW_PRESENT;
}

bool borrow_strings(const arrow_schema *schema, const arrow_array *array, qty_column *column)
{
    const char letter = schema->format[0] == 'u' ? 'i' : 'l';
    const size_t offset_size = letter == 'i' ? sizeof(int32_t) : sizeof(int64_t);

    if (!is_one_of(schema, "uU"))
        return false;

    const int64_t end = load(array->buffers[1], letter, array->offset + array->length);
    *column = (qty_column){
        .data = array->buffers[2],
        .data_size = end < 0 ? 0 : (size_t)end,
        .offsets = array->buffers[1],
        .offset_size = offset_size,
        .validity = validity_of(array),
        .first_row = (size_t)array->offset,
        .rows = (size_t)array->length,
    };
    return true;
}
