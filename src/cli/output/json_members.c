#include "output/json_members.h"

#include "document/document.h"

#include <string.h>

void put_key(buffer *out, const char *key)
{
    put_json_comma(out);
    put(out, "\"");
    put(out, key);
    put(out, "\":");
}

void put_number(buffer *out, const char *key, int64_t number)
{
    put_key(out, key);
    put(out, number < 0 ? "-" : "");
    put_count(out, (uint64_t)llabs(number));
}

void put_text(buffer *out, const char *key, const char *text, size_t length)
{
    put_key(out, key);
    if (length > 0)
        put_json_string(out, text, length);
    else
        put(out, "null");
}

void put_string(buffer *out, const char *key, const char *text)
{
    put_text(out, key, text, strlen(text));
}

static void put_field(buffer *out, const char *key, const qty_workload *workload,
                      qty_workload_field field)
{
    size_t length = 0;
    const char *text = qty_workload_text(workload, field, &length);

    put_text(out, key, text, length);
}

void put_identity(buffer *out, const qty_workload *workload)
{
    const place *where = qty_workload_origin(workload);

    put_string(out, "file", where->file->name);
    put_number(out, "line", where->at.line);
    put_field(out, "kind", workload, QTY_WORKLOAD_KIND);
    put_field(out, "namespace", workload, QTY_WORKLOAD_NAMESPACE);
    put_field(out, "name", workload, QTY_WORKLOAD_NAME);
}
