#include "object/envelope.h"

#include "object/kindless.h"

enum {
    DEEPEST_LIST = 16,
    MOST_INNER_LISTS = 10000, /**< Lists that share their items can stand for billions. */
    LONGEST_TYPE_NAME = 1024
};

typedef struct {
    const object_visitor *visitor;
    size_t inner_lists;
    bool is_past_limit;
} walk;

/** What an object takes from all that lies around it. */
typedef struct {
    type_names implied;
    unsigned depth;
    bool is_deleted;
} wrapping;

static void visit(walk *all, const field *value, wrapping around);

static bool is(slice text, const char *word)
{
    return text_is(text.text, text.length, word);
}

static bool is_list_kind(slice kind)
{
    return text_ends_with(kind.text, kind.length, "List");
}

/** Copies a member's text to `copy`, where it outlasts the host's. False after a finding. */
static bool read_type_name(slice *out, char *copy, const field *root, const char *name)
{
    const field value = qty_member(root, name);
    const slice text = qty_text(&value);

    if (text.length > LONGEST_TYPE_NAME) {
        qty_report_at(&value, INVALID_OBJECT, "%s is longer than the limit of %zu bytes", name,
                      (size_t)LONGEST_TYPE_NAME);
        return false;
    }
    *out = (slice){memcpy(copy, text.text, text.length), text.length};
    return value.type <= QTY_VALUE_STRING;
}

static void report_failure(const field *status)
{
    const slice message = qty_peek_text(status, "message");
    const phrase cause = qty_excerpt(message.text, message.length);

    qty_report_at(status, INVALID_INPUT, "the server answered with a failure: %s",
                  message.length ? cause.text : "it gave no message");
}

/** Whether the server sent this in place of the objects that were asked for. */
static bool is_server_reply(const field *root, type_names type)
{
    const slice version = type.api_version;
    const bool is_meta = text_starts_with(version.text, version.length, "meta.k8s.io/");
    const bool is_core = is_meta || version.length == 0 || is(version, "v1");

    if (is_core && is(type.kind, "Status")) {
        if (!is(qty_peek_text(root, "status"), "Success"))
            report_failure(root);
        return true;
    }
    if (!is_meta && !(is_core && is(type.kind, "Table")))
        return false;
    qty_report_at(root, INVALID_INPUT,
                  "a %s holds no resources; ask for whole objects, as kubectl get -o json does",
                  qty_excerpt(type.kind.text, type.kind.length).text);
    return true;
}

static bool goes_on(const walk *all, const field *value)
{
    const qty_status status = value->in->out.status;

    return !all->is_past_limit && (status == QTY_OK || status == QTY_ERROR_OBJECT);
}

static bool may_enter(walk *all, const field *wrapper, unsigned depth)
{
    all->inner_lists += depth >= 2 && wrapper->type == QTY_VALUE_ARRAY;
    if (depth >= DEEPEST_LIST)
        qty_report_at(wrapper, INVALID_INPUT, "lists nest deeper than the limit of %zu",
                      (size_t)DEEPEST_LIST);
    else if (all->inner_lists > MOST_INNER_LISTS)
        qty_report_at(wrapper, INVALID_INPUT, "lists within lists pass the limit of %zu",
                      (size_t)MOST_INNER_LISTS);
    else
        return true;
    all->is_past_limit = true;
    return false;
}

/** With `needs_kind`, items that name none are passed over. Returns the number of items. */
static size_t visit_items(walk *all, const field *items, wrapping around, bool needs_kind)
{
    field item = {0};
    size_t count = 0;

    if (items->type != QTY_VALUE_ARRAY || !may_enter(all, items, around.depth++))
        return 0;
    for (; goes_on(all, items) && qty_next(items, &item); count++)
        if (!needs_kind || has_member(&item, "kind"))
            visit(all, &item, around);
    return count;
}

/** A typed list, such as a PodList, gives its items their type. */
static void visit_list(walk *all, const field *root, type_names type, wrapping around)
{
    const object_visitor *visitor = all->visitor;
    const field items = qty_array_field(root, "items");

    if (is_list_kind(type.kind))
        type.kind.length -= strlen("List");
    if (type.kind.length > 0 || is_list_kind(around.implied.kind))
        around.implied = type;
    if (type.kind.length > 0 && visitor->take_list)
        visitor->take_list(visitor->context, type);

    const size_t count = visit_items(all, &items, around, false);

    if (visitor->pages && goes_on(all, root))
        qty_stage_page(visitor->pages, root, type.kind, count);
}

static bool is_event(const field *root)
{
    return qty_member(root, "object").type == QTY_VALUE_OBJECT &&
           qty_peek_text(root, "type").length > 0;
}

static void visit_event(walk *all, const field *event, wrapping around)
{
    const field object = qty_member(event, "object");
    const slice type = qty_peek_text(event, "type");

    around.is_deleted = is(type, "DELETED");
    if (is(type, "ERROR"))
        report_failure(&object);
    else if (!is(type, "BOOKMARK") && may_enter(all, &object, around.depth++))
        visit(all, &object, around);
}

/** As for kubectl, whatever has `items` is a list too. In a custom kind they may be anything. */
static void visit_object(walk *all, const field *root, type_names type, wrapping around)
{
    const field items = qty_member(root, "items");

    all->visitor->take_object(all->visitor->context,
                              &(found_object){*root, type, around.is_deleted});
    around.implied = (type_names){{"", 0}, {"", 0}};
    visit_items(all, &items, around, true);
}

static void visit_kindless(walk *all, const field *root, type_names own, wrapping around)
{
    type_names type = around.implied;

    if (own.api_version.length > 0)
        type.api_version = own.api_version;
    if (is_event(root))
        visit_event(all, root, around);
    else if (is_list_kind(type.kind) || (has_member(root, "items") && !has_member(root, "spec")))
        visit_list(all, root, type, around);
    else if ((type.kind.length > 0 || qty_infer_type(&type, root)) && !is_server_reply(root, type))
        visit_object(all, root, type, around);
}

static void visit_mapping(walk *all, const field *root, wrapping around)
{
    char kind[LONGEST_TYPE_NAME], version[LONGEST_TYPE_NAME];
    type_names type;

    if (!read_type_name(&type.kind, kind, root, "kind") ||
        !read_type_name(&type.api_version, version, root, "apiVersion"))
        return;
    if (type.kind.length == 0) {
        visit_kindless(all, root, type, around);
        return;
    }
    if (type.api_version.length == 0)
        type.api_version = around.implied.api_version;
    if (is_server_reply(root, type))
        return;
    if (is_list_kind(type.kind) && !has_member(root, "spec"))
        visit_list(all, root, type, around);
    else
        visit_object(all, root, type, around);
}

/** An item may be null, as one is that the host has added already. */
static void visit(walk *all, const field *value, wrapping around)
{
    const field root = as_root(value->in, node_of_field(value));

    if (root.type == QTY_VALUE_OBJECT)
        visit_mapping(all, &root, around);
    else if (root.type == QTY_VALUE_ARRAY && around.depth == 0)
        visit_items(all, &root, around, false);
    else if (root.type != QTY_VALUE_NULL)
        qty_wrong_type(&root, "a mapping");
}

void qty_visit_objects(reading *in, const void *node, type_names implied,
                       const object_visitor *visitor)
{
    const field root = qty_any_root(in, node);

    implied.kind.text = implied.kind.length ? implied.kind.text : "";
    implied.api_version.text = implied.api_version.length ? implied.api_version.text : "";
    if (root.node && root.type == QTY_VALUE_NULL)
        qty_wrong_type(&root, "a mapping");
    else
        visit(&(walk){.visitor = visitor}, &root, (wrapping){.implied = implied});
}
