/* Lets the library read cJSON trees, such as those of the official Kubernetes C client. All of it
 * is in this header, so only a program that includes it needs cJSON. If your copy of cJSON is not
 * <cjson/cJSON.h>, include its header first.
 *
 * cJSON holds a number as a double, so an amount of more than 15 digits is exact only in quotes.
 */
#ifndef QUANTITY_ADAPTERS_CJSON_H
#define QUANTITY_ADAPTERS_CJSON_H

#ifndef cJSON__h
#include <cjson/cJSON.h>
#endif
#include <quantity/objects.h>
#include <stdio.h>
#include <string.h>

/** Room for the text of one number. Give each thread its own. @since 1.2 */
typedef struct {
    char text[64];
} qty_cjson_scratch;

static inline qty_value_type qty_cjson_type(void *context, const void *node)
{
    const cJSON *item = (const cJSON *)node;

    (void)context;
    return cJSON_IsObject(item)   ? QTY_VALUE_OBJECT
           : cJSON_IsArray(item)  ? QTY_VALUE_ARRAY
           : cJSON_IsString(item) ? QTY_VALUE_STRING
           : cJSON_IsNumber(item) ? QTY_VALUE_NUMBER
           : cJSON_IsBool(item)   ? QTY_VALUE_BOOLEAN
           : cJSON_IsNull(item)   ? QTY_VALUE_NULL
                                  : QTY_VALUE_OTHER;
}

static inline const void *qty_cjson_member(void *context, const void *object, const char *name,
                                           size_t name_length)
{
    (void)context, (void)name_length;
    return cJSON_GetObjectItemCaseSensitive((const cJSON *)object, name);
}

static inline const void *qty_cjson_element(void *context, const void *parent, size_t index,
                                            const void *previous, const char **key,
                                            size_t *key_length)
{
    const cJSON *item = index ? ((const cJSON *)previous)->next : ((const cJSON *)parent)->child;

    (void)context;
    *key = item && item->string ? item->string : "";
    *key_length = strlen(*key);
    return item;
}

/* cJSON's own printer may round a whole number of 16 digits to 15. */
static inline const char *qty_cjson_number(qty_cjson_scratch *scratch, const cJSON *number)
{
    const double value = number->valuedouble, exact_up_to = 9007199254740992.0;

    if (value >= -exact_up_to && value <= exact_up_to && value == (double)(long long)value)
        snprintf(scratch->text, sizeof scratch->text, "%lld", (long long)value);
    else if (!cJSON_PrintPreallocated((cJSON *)number, scratch->text, sizeof scratch->text, 0))
        return "";
    return scratch->text;
}

static inline const char *qty_cjson_text(void *context, const void *scalar, size_t *length)
{
    const cJSON *item = (const cJSON *)scalar;
    const char *text = cJSON_IsNumber(item)  ? qty_cjson_number((qty_cjson_scratch *)context, item)
                       : cJSON_IsTrue(item)  ? "true"
                       : cJSON_IsFalse(item) ? "false"
                       : item->valuestring   ? item->valuestring
                                             : "";

    *length = strlen(text);
    return text;
}

/** Makes a reader whose nodes are `cJSON` pointers, to be released with qty_reader_free. `scratch`
    must outlive it. @since 1.2 */
static inline qty_status qty_cjson_reader_new(qty_reader **out, qty_cjson_scratch *scratch)
{
    return qty_reader_new(out, scratch, qty_cjson_type, qty_cjson_member, qty_cjson_element,
                          qty_cjson_text);
}

#endif
