/* Lists as kubectl's `name=amount,name=amount`, and as JSON. */
#include "list/diagnosis.h"
#include "list/list.h"
#include "number/text_output.h"

/** The bytes from the start of `text` that a name in kubectl's form may have. */
static size_t name_span(const char *text, size_t length)
{
    size_t at = 0;

    while (at < length && (unsigned char)text[at] > ' ' && !strchr(",=\x7f", text[at]))
        at++;
    return at;
}

/** Adds one `name=amount` to `t`. The diagnosis counts from the start of the pair. */
static qty_status parse_pair(table *t, const char *text, size_t length, uint32_t flags,
                             qty_diagnosis *diagnosis)
{
    const resource_name name = name_of(text, name_span(text, length));
    const size_t start = name.length + 1;
    qty_quantity amount = {0};

    if (name.length == length)
        return diagnose(diagnosis, QTY_ERROR_SYNTAX, length, "expected name=amount");
    if (text[name.length] != '=')
        return diagnose(diagnosis, QTY_ERROR_NAME, name.length,
                        "a name may hold no space or control character");
    if (name.length == 0)
        return diagnose(diagnosis, QTY_ERROR_NAME, 0, "the name is empty");
    if (name.length > MAX_NAME_LENGTH)
        return diagnose(diagnosis, QTY_ERROR_LIMIT, 0, "the name is longer than 65535 bytes");
    if (table_find(t, &name))
        return diagnose(diagnosis, QTY_ERROR_NAME, 0, "the name is repeated");

    qty_status status = qty_parse_with(&amount, text + start, length - start, flags);
    if (status == QTY_OK)
        status = qty_table_put(t, &name, amount);
    if (status == QTY_ERROR_MEMORY)
        return diagnose(diagnosis, status, 0, qty_status_text(status));
    if (status != QTY_OK) {
        qty_diagnose(text + start, length - start, flags, diagnosis);
        diagnosis->offset += start;
    }
    return status;
}

qty_status qty_list_parse(qty_list *out, const char *text, size_t length, uint32_t flags,
                          qty_diagnosis *diagnosis)
{
    qty_diagnosis found = {.cause = ""};
    qty_status status = QTY_OK;

    if (flags & ~(uint32_t)(QTY_PARSE_STRICT | QTY_PARSE_REQUIRE_DIGIT))
        return diagnose(diagnosis, QTY_ERROR_ARGUMENT, 0, "unknown flag");
    for (size_t start = 0, end = 0; status == QTY_OK && end < length; start = end + 1) {
        const char *comma = memchr(text + start, ',', length - start);

        end = comma ? (size_t)(comma - text) : length;
        status = parse_pair(&out->draft, text + start, end - start, flags, &found);
        if (status != QTY_OK)
            found.offset += start;
    }
    if (diagnosis)
        *diagnosis = found;
    /* Parsed lists are mostly kept and read, so no room is set aside for a next result. */
    return list_commit(out, status);
}

/** Counts text, and writes it too unless `buffer` is NULL. */
typedef struct {
    char *buffer;
    size_t length;
} sink;

static void put_bytes(sink *to, const char *text, size_t length)
{
    if (to->buffer)
        memcpy(to->buffer + to->length, text, length);
    to->length += length;
}

static void put_text(sink *to, const char *text)
{
    put_bytes(to, text, strlen(text));
}

static void put_amount(sink *to, const qty_quantity *amount)
{
    char text[QTY_TEXT_SIZE];

    qty_to_string(amount, text, sizeof text, NULL);
    put_text(to, text);
}

static void put_pairs(sink *to, const qty_list *list)
{
    for (size_t i = 0; i < list_count(list); i++) {
        const table_entry *entry = list_at(list, i);

        put_text(to, i ? "," : "");
        put_text(to, entry->name.text);
        put_text(to, "=");
        put_amount(to, &entry->amount);
    }
}

static void put_escaped(sink *to, const resource_name *name)
{
    static const char hex[] = "0123456789abcdef";

    for (const char *at = name->text; at < name->text + name->length; at++) {
        const unsigned char c = (unsigned char)*at;

        if (c < ' ' || c == 0x7f) {
            put_text(to, (char[]){'\\', 'u', '0', '0', hex[c >> 4], hex[c & 15], '\0'});
        } else {
            put_text(to, c == '"' || c == '\\' ? "\\" : "");
            put_bytes(to, at, 1);
        }
    }
}

static void put_json(sink *to, const qty_list *list)
{
    put_text(to, "{");
    for (size_t i = 0; i < list_count(list); i++) {
        const table_entry *entry = list_at(list, i);

        put_text(to, i ? ",\"" : "\"");
        put_escaped(to, &entry->name);
        put_text(to, "\":\"");
        put_amount(to, &entry->amount);
        put_text(to, "\"");
    }
    put_text(to, "}");
}

/** Measures first, so that a short buffer is left alone. */
static qty_status print(const qty_list *list, void (*put_list)(sink *, const qty_list *),
                        char *buffer, size_t size, size_t *length)
{
    sink measure = {0};

    put_list(&measure, list);
    const qty_status status = reserve_text(measure.length, buffer, size, length);
    if (status == QTY_OK)
        put_list(&(sink){buffer, 0}, list);
    return status;
}

qty_status qty_list_to_string(const qty_list *list, char *buffer, size_t size, size_t *length)
{
    for (size_t i = 0; i < list_count(list); i++) {
        const resource_name *name = &list_at(list, i)->name;

        if (name_span(name->text, name->length) != name->length)
            return QTY_ERROR_NAME;
    }
    return print(list, put_pairs, buffer, size, length);
}

qty_status qty_list_to_json(const qty_list *list, char *buffer, size_t size, size_t *length)
{
    return print(list, put_json, buffer, size, length);
}
