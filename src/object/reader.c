#include <stdlib.h>

#include "object/fields.h"

qty_status qty_reader_new(qty_reader **out, void *context, qty_type_callback *type,
                          qty_member_callback *member, qty_element_callback *element,
                          qty_text_callback *text)
{
    qty_reader *reader = malloc(sizeof *reader);

    if (!reader)
        return QTY_ERROR_MEMORY;
    *reader = (qty_reader){
        .context = context, .type = type, .member = member, .element = element, .text = text};
    *out = reader;
    return QTY_OK;
}

void qty_reader_free(qty_reader *reader)
{
    free(reader);
}

void qty_reader_set_keep(qty_reader *reader, qty_keep_callback *keep)
{
    reader->keep = keep;
}

void qty_reader_expect_heads(qty_reader *reader)
{
    reader->has_heads = true;
}

qty_status qty_reader_set_flags(qty_reader *reader, uint32_t flags)
{
    const uint32_t parse_flags = flags & ~(uint32_t)QTY_READ_FORGET_PARTS;

    if (parse_flags & ~(uint32_t)(QTY_PARSE_STRICT | QTY_PARSE_REQUIRE_DIGIT))
        return QTY_ERROR_ARGUMENT;
    reader->parse_flags = parse_flags;
    reader->forgets_parts = flags & QTY_READ_FORGET_PARTS;
    return QTY_OK;
}
