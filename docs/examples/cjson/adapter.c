#include "adapter.h"

#include <cjson/cJSON.h>
#include <string.h>

static qty_value_type type_of(void *context, const void *node)
{
    (void)context;
    return cJSON_IsObject(node)   ? QTY_VALUE_OBJECT
           : cJSON_IsArray(node)  ? QTY_VALUE_ARRAY
           : cJSON_IsString(node) ? QTY_VALUE_STRING
           : cJSON_IsNumber(node) ? QTY_VALUE_NUMBER
           : cJSON_IsBool(node)   ? QTY_VALUE_BOOLEAN
                                  : QTY_VALUE_NULL;
}

static const void *member_of(void *context, const void *object, const char *name, size_t length)
{
    (void)context, (void)length;
    return cJSON_GetObjectItemCaseSensitive(object, name);
}

static const void *element_of(void *context, const void *parent, size_t index, const void *previous,
                              const char **key, size_t *key_length)
{
    const cJSON *item = index ? ((const cJSON *)previous)->next : ((const cJSON *)parent)->child;

    (void)context;
    *key = item && item->string ? item->string : "";
    *key_length = strlen(*key);
    return item;
}

static const char *text_of(void *context, const void *scalar, size_t *length)
{
    cjson_scratch *scratch = context;
    const char *text = cJSON_GetStringValue(scalar);

    if (!text && cJSON_PrintPreallocated((cJSON *)scalar, scratch->text, sizeof scratch->text, 0))
        text = scratch->text;
    *length = text ? strlen(text) : 0;
    return text;
}

qty_status cjson_reader_new(qty_reader **out, cjson_scratch *scratch)
{
    return qty_reader_new(out, scratch, type_of, member_of, element_of, text_of);
}
