/* Objects of unknown kinds, which may be workloads or hold amounts all the same. */
#include "inventory/readers.h"

enum { DEEPEST_SEARCH = 12 };

/** Policies and templates put patterns and variables where amounts go. */
static bool is_placeholder(const field *value)
{
    const slice text = value->type == QTY_VALUE_STRING ? qty_text(value) : (slice){"", 0};

    for (size_t i = 0; i < text.length; i++)
        if (strchr("?*<>|!$({", text.text[i]))
            return true;
    return value->type != QTY_VALUE_STRING && value->type != QTY_VALUE_NUMBER;
}

static bool check_list(const field *resources, const char *which)
{
    const field list = qty_field(resources, which);
    qty_quantity amount = {0};
    bool found = false;

    for (field item = {0}; list.type == QTY_VALUE_OBJECT && qty_next(&list, &item);) {
        const resource_name name = name_of(item.key, item.key_length);

        if (!is_placeholder(&item)) {
            qty_read_amount(&amount, &item, &name, AMOUNTS_WRITTEN);
            found = true;
        }
    }
    qty_clear(&amount);
    return found;
}

static bool is_resources(const field *value)
{
    return value->key && value->type == QTY_VALUE_OBJECT &&
           (text_is(value->key, value->key_length, "resources") ||
            text_ends_with(value->key, value->key_length, "Resources"));
}

static bool search(const field *value, const void *except, int depth)
{
    char key[64];
    field parent = *value, first = {0};
    bool found = false;

    if (depth > DEEPEST_SEARCH || value->node == except ||
        (value->type != QTY_VALUE_OBJECT && value->type != QTY_VALUE_ARRAY))
        return false;

    /* The host's key does not outlast the next step. */
    if (value->key) {
        parent.key_length = value->key_length < sizeof key ? value->key_length : sizeof key;
        parent.key = memcpy(key, value->key, parent.key_length);
        parent.visited = 0;
    }
    if (is_resources(&parent)) {
        found |= check_list(&parent, "requests");
        found |= check_list(&parent, "limits");
    }

    const field containers = qty_field(&parent, "containers");

    found |= containers.type == QTY_VALUE_ARRAY && qty_next(&containers, &first);
    for (field item = {0}; qty_next(&parent, &item);)
        found |= search(&item, except, depth + 1);
    return found;
}

bool qty_search_amounts(const field *value, const void *except)
{
    return search(value, except, 0);
}

static bool is_like_deployment(const field *root)
{
    reading quiet;
    const field unseen = read_quietly(&quiet, root);

    return qty_field(&unseen, "spec.replicas").type == QTY_VALUE_NUMBER &&
           qty_field(&unseen, "spec.template.spec.containers").type == QTY_VALUE_ARRAY;
}

static void warn_of_unknown_kind(const object *id, const field *root)
{
    const slice version = qty_text_field(root, "apiVersion");
    const phrase whose = version.length    ? qty_excerpt(version.text, version.length)
                         : id->type->group ? qty_name_phrase(id->type->group->text)
                                           : qty_phrase("no apiVersion");

    REPORT_ON(&root->in->out, id, SLIP_UNCOUNTED,
              "%s (%s) is an unknown kind, so its containers and amounts are not counted",
              qty_name_phrase(id->type->kind->text).text, whose.text);
}

object *qty_read_other(qty_inventory *all, const object *id, const field *root)
{
    object found = *id;

    if (strchr(symbol_text(id->type->group), '.') && is_like_deployment(root)) {
        found.rules = &qty_like_deployment;
        return qty_read_workload(all, &found, root);
    }
    for (field part = {0}; qty_next(root, &part);)
        if (!text_is(part.key, part.key_length, "metadata") &&
            !text_is(part.key, part.key_length, "status"))
            found.is_uncounted |= search(&part, NULL, 0);
    if (found.is_uncounted)
        warn_of_unknown_kind(id, root);
    return qty_hold(&root->in->out, all, &found, sizeof found);
}
