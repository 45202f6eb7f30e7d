/* The host's own descriptions of custom kinds. */
#include "object/catalog.h"

static bool is_path(slice text)
{
    enum { LONGEST_NAME = 63, LONGEST_PATH = 255 };
    size_t name_length = 0;

    for (size_t i = 0; i < text.length; i++) {
        if (text.text[i] == '.' ? name_length == 0
                                : name_length == LONGEST_NAME || strchr(" []", text.text[i]))
            return false;
        name_length = text.text[i] == '.' ? 0 : name_length + 1;
    }
    return name_length > 0 && text.length <= LONGEST_PATH;
}

static const char *read_path(catalog *known, const field *row, const char *name)
{
    const field value = qty_field(row, name);
    const slice text = value.type == QTY_VALUE_STRING ? qty_text(&value) : (slice){"", 0};

    if (is_path(text))
        return qty_keep_text(row->in, &known->memory, text);
    if (value.node)
        qty_wrong_type(&value, "a path such as spec.replicas");
    return NULL;
}

static void refuse_unknown_fields(const field *row)
{
    static const char *const known[] = {"apiVersion", "kind",   "template",   "resources",
                                        "replicas",   "shards", "lowerBound", NULL};

    for (field item = {0}; qty_next(row, &item);)
        if (qty_word_index(item.key, item.key_length, known) < 0)
            qty_report_at(
                &item, INVALID_OBJECT, "%s is not a field of a kind's description%s",
                qty_excerpt(item.key, item.key_length).text,
                qty_suggestion_phrase(qty_nearest_word(item.key, item.key_length, known)).text);
}

void qty_define_kind(catalog *known, const field *row)
{
    report *r = &row->in->out;
    object_type *type = qty_read_type(known, row, "");
    kind_rules rules = {.role = ROLE_REPLICAS, .is_custom = true};
    const kind_rules *kept;

    refuse_unknown_fields(row);
    rules.template = read_path(known, row, "template");
    rules.resources = read_path(known, row, "resources");
    rules.replicas = read_path(known, row, "replicas");
    rules.shards = read_path(known, row, "shards");
    rules.is_lower_bound = qty_flag_field(row, "lowerBound", false);
    if (!type || r->status != QTY_OK)
        return;
    if (!*type->kind || !type->rules->is_custom || !strchr(type->group, '.'))
        qty_report_at(row, INVALID_OBJECT, "a description needs a custom kind and its apiVersion");
    else if (!rules.template == !rules.resources)
        qty_report_at(row, INVALID_OBJECT, "a description needs either template or resources");
    else if (has_memory(r, (kept = qty_arena_copy(&known->memory, &rules, sizeof rules)) != NULL))
        type->rules = kept;
}
