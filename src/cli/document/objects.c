#include "document/objects.h"

#include "document/scalar.h"

#include <string.h>

enum { DEEPEST_LIST = 16 };

/** Both may be NULL. */
typedef struct {
    const char *kind, *api_version;
} type_names;

typedef struct {
    char text[400];
} kind_name;

static void read_object(object_walk *walk, const node *whole, type_names list, int depth);

static type_names type_of(const node *mapping)
{
    return (type_names){peek_text(mapping, "kind"), peek_text(mapping, "apiVersion")};
}

static bool has_member(const node *mapping, const char *key)
{
    return find_member(mapping, key, strlen(key));
}

static bool is_list_kind(const char *kind)
{
    return kind && ends_with(kind, "List");
}

/** The kind of the items of a typed list such as a PodList. Empty for any other kind. */
static kind_name item_kind_of(const char *list_kind)
{
    kind_name kind = {""};

    if (list_kind && is_list_kind(list_kind))
        snprintf(kind.text, sizeof kind.text, "%.*s", (int)(strlen(list_kind) - strlen("List")),
                 list_kind);
    return kind;
}

static void wrong_type(object_walk *walk, const node *value, const char *rule)
{
    report(walk->in, value->at, NULL, phrase("%s, not %s", rule, describe_value(value)));
}

/** What the server sends in place of the objects that were asked for. */
static bool is_server_reply(object_walk *walk, const node *whole, type_names type)
{
    const bool is_meta = type.api_version && starts_with(type.api_version, "meta.k8s.io/");
    const bool is_core = is_meta || !type.api_version || strcmp(type.api_version, "v1") == 0;

    if (is_core && strcmp(type.kind, "Status") == 0) {
        const char *status = peek_text(whole, "status"), *message = peek_text(whole, "message");

        if (!status || strcmp(status, "Success") != 0)
            report(walk->in, whole->at, NULL,
                   phrase("the server answered with a failure: %s",
                          message ? message : "it gave no message"));
        return true;
    }
    if (!is_meta && !(is_core && strcmp(type.kind, "Table") == 0))
        return false;
    report(walk->in, whole->at, NULL,
           phrase("a %.64s holds no resources; ask for whole objects, as kubectl get -o json does",
                  type.kind));
    return true;
}

static void hand_over(object_walk *walk, const node *whole, type_names type)
{
    const document_reader *reader = walk->in->reader;
    const document_object object = {whole, type.kind, type.api_version};

    if (!is_server_reply(walk, whole, type))
        reader->take_object(reader->context, &object);
}

static void read_watch_event(object_walk *walk, const node *event, const char *type, int depth)
{
    const bool is_deleted = strcmp(type, "DELETED") == 0;

    if ((is_deleted || strcmp(type, "MODIFIED") == 0) && !walk->has_warned_of_watch) {
        walk->has_warned_of_watch = true;
        report(walk->in, event->at, "slip/watch-history",
               "this watch changes or deletes objects, but each counts as it was first seen");
    }
    if (!is_deleted && strcmp(type, "BOOKMARK") != 0)
        read_object(walk, peek(event, "object"), (type_names){0}, depth + 1);
}

/** An item of a typed list takes its kind from the list. Other files may lie among manifests. */
static void read_kindless(object_walk *walk, const node *whole, type_names list, int depth)
{
    const kind_name implied = item_kind_of(list.kind);
    const char *event_type = peek_text(whole, "type");

    if (implied.text[0])
        hand_over(walk, whole, (type_names){implied.text, list.api_version});
    else if (event_type && peek_text(peek(whole, "object"), "kind"))
        read_watch_event(walk, whole, event_type, depth);
    else if (list.kind || peek(whole, "metadata") || peek(whole, "spec"))
        report(walk->in, whole->at, NULL, "this object has no kind");
    else if (!peek(whole, "items"))
        report(walk->in, whole->at, "slip/not-an-object",
               "skipped: with no kind, this is not a Kubernetes object");
}

static void note_list(object_walk *walk, const node *whole, type_names type, size_t item_count)
{
    const document_reader *reader = walk->in->reader;
    const kind_name kind = item_kind_of(type.kind);
    const document_object list = {whole, kind.text, type.api_version};

    if (is_server_reply(walk, whole, type))
        return;
    if (kind.text[0] && reader->take_list)
        reader->take_list(reader->context, &list);
    note_page(walk->in, whole, item_count);
}

/** As for kubectl, whatever has `items` is a list. In a custom kind they may be anything. */
static void read_items(object_walk *walk, const node *items, type_names type, int depth)
{
    const bool is_custom = type.kind && !is_list_kind(type.kind);

    if (items->type != NODE_SEQUENCE) {
        if (!is_custom)
            wrong_type(walk, items, "items must be a list");
    } else if (depth >= DEEPEST_LIST) {
        report(walk->in, items->at, NULL,
               phrase("lists nest deeper than the limit of %d", DEEPEST_LIST));
    } else {
        for (size_t i = 0; i < items->length; i++)
            if (!is_custom || peek(&items->children[i], "kind"))
                read_object(walk, &items->children[i], type, depth + 1);
    }
}

static bool is_text_or_absent(object_walk *walk, const node *value, const char *rule)
{
    if (value && !is_scalar(value))
        wrong_type(walk, value, rule);
    return !value || is_scalar(value);
}

static void read_object(object_walk *walk, const node *whole, type_names list, int depth)
{
    if (whole->type != NODE_MAPPING) {
        if (!is_null(whole))
            wrong_type(walk, whole, "a Kubernetes object must be a mapping");
        return;
    }

    const type_names type = type_of(whole);
    const node *items = peek(whole, "items");
    const size_t item_count = (items ? items->length : 0) + (depth == 0 ? walk->items_taken : 0);

    if (!is_text_or_absent(walk, peek(whole, "kind"), "kind must be text") ||
        !is_text_or_absent(walk, peek(whole, "apiVersion"), "apiVersion must be text"))
        return;
    if (!type.kind)
        read_kindless(walk, whole, list, depth);
    else if (is_list_kind(type.kind) && !peek(whole, "spec"))
        note_list(walk, whole, type, item_count);
    else
        hand_over(walk, whole, type);
    if (items)
        read_items(walk, items, type, depth);
}

/** Of the server's own kinds, only these two come in great numbers, and their shapes are unique. */
static const char *guess_kind(const node *item)
{
    if (peek(peek(item, "spec"), "containers"))
        return "Pod";
    return peek(item, "containers") && peek(item, "window") ? "PodMetrics" : NULL;
}

/* With sorted keys, a typed list's kind comes after its items. Those whose kind can be guessed are
   read at once, and the rest wait in the document. */
bool take_item(object_walk *walk, const node *item, const node *head)
{
    const type_names list = type_of(head);

    if (!head || is_list_kind(list.kind) || peek(item, "kind")) {
        read_object(walk, item, list, 1);
    } else {
        const char *guess = list.kind ? NULL : guess_kind(item);

        if (!guess || (walk->guessed_kind && strcmp(walk->guessed_kind, guess) != 0))
            return false;
        walk->guessed_kind = guess;
        hand_over(walk, item, (type_names){guess, list.api_version});
    }
    walk->items_taken++;
    return true;
}

/** kubectl writes a list's `apiVersion`, then its `items`, and only then `kind: List`. */
static bool is_cut_off(const node *root)
{
    const char *kind = peek_text(root, "kind");

    if (!has_member(root, "apiVersion") || (root->length > 1 && !has_member(root, "items")))
        return false;
    return !kind || (starts_with("List", kind) && strcmp(kind, "List") != 0);
}

void take_document(object_walk *walk, const node *root)
{
    const char *guess = walk->guessed_kind;

    if (walk->has_no_end_mark && is_cut_off(root))
        report(walk->in, root->at, NULL,
               "this list is cut off: it ends before its kind, which kubectl writes last");
    else if (guess && strcmp(item_kind_of(peek_text(root, "kind")).text, guess) != 0)
        report(walk->in, root->at, NULL,
               phrase("items have no kind and look like a %s, but this is not a %sList", guess,
                      guess));
    else if (root->type == NODE_SEQUENCE)
        read_items(walk, root, (type_names){0}, 0);
    else
        read_object(walk, root, (type_names){0}, 0);
    *walk = (object_walk){.in = walk->in, .has_warned_of_watch = walk->has_warned_of_watch};
}
