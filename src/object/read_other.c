/* Objects of unknown kinds, which may be workloads or hold amounts all the same. */
#include "object/recorder.h"

/** Where lists are shared, as YAML's aliases make them, a small tree may have countless paths. */
enum { DEEPEST_SEARCH = 12, MOST_VALUES = 1000000 };

typedef struct {
    const void *except;
    size_t values;
} searcher;

/** Counts a value, and tells whether the search may go on. */
static bool visits(searcher *s, const field *value)
{
    if (++s->values == MOST_VALUES + 1)
        qty_record(&value->in->out, INVALID_OBJECT, false, &(place){.node = qty_kept_node(value)},
                   "this object is too large to search for amounts: it has over 1000000 values");
    return s->values <= MOST_VALUES;
}

/** Policies and templates put patterns and variables where amounts go. */
static bool is_placeholder(const field *value)
{
    const slice text = value->type == QTY_VALUE_STRING ? qty_text(value) : (slice){"", 0};

    for (size_t i = 0; i < text.length; i++)
        if (strchr("?*<>|!$({", text.text[i]))
            return true;
    return value->type != QTY_VALUE_STRING && value->type != QTY_VALUE_NUMBER;
}

static bool check_list(searcher *s, const field *resources, const char *which)
{
    const field list = qty_field(resources, which);
    qty_quantity amount = {0};
    bool found = false;

    for (field item = {0};
         list.type == QTY_VALUE_OBJECT && qty_next(&list, &item) && visits(s, resources);) {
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

static bool search(searcher *s, const field *value, int depth)
{
    char key[64];
    field parent = *value, first = {0};
    bool found = false;

    if (depth > DEEPEST_SEARCH || value->node == s->except ||
        (value->type != QTY_VALUE_OBJECT && value->type != QTY_VALUE_ARRAY))
        return false;

    /* The host's key does not outlast the next step. */
    if (value->key) {
        parent.key_length = value->key_length < sizeof key ? value->key_length : sizeof key;
        parent.key = memcpy(key, value->key, parent.key_length);
        parent.visited = 0;
    }
    if (is_resources(&parent)) {
        found |= check_list(s, &parent, "requests");
        found |= check_list(s, &parent, "limits");
    }

    const field containers = qty_field(&parent, "containers");

    found |= containers.type == QTY_VALUE_ARRAY && qty_next(&containers, &first);
    for (field item = {0}; qty_next(&parent, &item) && visits(s, &parent);)
        found |= search(s, &item, depth + 1);
    return found;
}

bool qty_search_amounts(const field *value, const void *except)
{
    return search(&(searcher){except, 0}, value, 0);
}

bool qty_is_like_deployment(const field *root)
{
    reading quiet;
    const field unseen = read_quietly(&quiet, root);
    const bool is_alike =
        qty_field(&unseen, "spec.replicas").type == QTY_VALUE_NUMBER &&
        qty_field(&unseen, "spec.template.spec.containers").type == QTY_VALUE_ARRAY;

    end_quietly(&quiet, root);
    return is_alike;
}

void qty_read_other(const recorder *into, const field *root)
{
    searcher s = {0};

    into->id->is_uncounted = into->id->rules->kind != NULL;
    for (field part = {0}; qty_next(root, &part);)
        if (!text_is(part.key, part.key_length, "metadata") &&
            !text_is(part.key, part.key_length, "status"))
            into->id->is_uncounted |= search(&s, &part, 0);
}
