#include "output/json_writer.h"

#include "output/entries.h"
#include "support/phrase.h"

#include <inttypes.h>
#include <string.h>

static bool opens_value(char last)
{
    return last == '{' || last == '[' || last == ':';
}

static void begin_value(buffer *out, const char *key)
{
    if (out->count == 0 || !opens_value(out->items[out->count - 1]))
        APPEND(*out, ',');
    if (key) {
        APPEND(*out, '"');
        put(out, key);
        put(out, "\":");
    }
}

void json_key(buffer *out, const char *key, size_t length)
{
    begin_value(out, NULL);
    put_quoted(out, key, length);
    APPEND(*out, ':');
}

void json_raw(buffer *out, const char *key, const char *text)
{
    begin_value(out, key);
    put(out, text);
}

void json_number(buffer *out, const char *key, int64_t number)
{
    json_raw(out, key, phrase("%" PRId64, number));
}

void json_string(buffer *out, const char *key, const char *text)
{
    begin_value(out, key);
    put_quoted(out, text, strlen(text));
}

void json_name(buffer *out, const char *key, const char *text, size_t length)
{
    begin_value(out, key);
    if (length > 0)
        put_quoted(out, text, length);
    else
        put(out, "null");
}

void json_amount(buffer *out, const char *key, const qty_quantity *amount)
{
    const char *text = amount ? canonical(amount) : "";

    json_name(out, key, text, strlen(text));
}

/* qty_list_to_json would pass the control characters past ASCII on to a terminal. */
void json_list(buffer *out, const char *key, const qty_list *list)
{
    json_raw(out, key, "{");
    FOR_EACH_ENTRY (each, list) {
        json_key(out, each.name, each.length);
        json_amount(out, NULL, each.amount);
    }
    put(out, "}");
}
