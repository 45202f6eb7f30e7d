/* Finds the objects in documents and lists, and hands each to the reader of its kind. */
#include "manifest/read.h"

#include "manifest/objects.h"
#include "support/text.h"
#include "yaml/load.h"
#include "yaml/scalar.h"

#include <string.h>

enum { DEEPEST_LIST = 16, DEEPEST_TEMPLATE = 10, OBJECTS_PER_PROGRESS = 1024 };

typedef struct {
    reader in;
    /** How the items of this document were read, where they came before its kind. */
    object_kind guessed_kind;
} document_reader;

/** What a list says of its items. Both may be NULL. */
typedef struct {
    const char *kind, *api_version;
} type_names;

static void (*const readers[KIND_COUNT])(reader *, const object *) = {
    [KIND_POD] = read_workload,
    [KIND_DEPLOYMENT] = read_workload,
    [KIND_REPLICA_SET] = read_workload,
    [KIND_REPLICATION_CONTROLLER] = read_workload,
    [KIND_STATEFUL_SET] = read_workload,
    [KIND_DAEMON_SET] = read_workload,
    [KIND_JOB] = read_workload,
    [KIND_CRON_JOB] = read_workload,
    [KIND_AUTOSCALER] = read_autoscaler,
    [KIND_BUDGET] = read_budget,
    [KIND_LIMIT_RANGE] = read_limit_range,
    [KIND_QUOTA] = read_quota,
    [KIND_RUNTIME_CLASS] = read_runtime_class,
    [KIND_CLAIM] = read_claim,
    [KIND_VOLUME] = read_volume,
    [KIND_POD_METRICS] = read_measurement,
    [KIND_NODE_METRICS] = read_measurement,
};

static type_names type_of(reader *in, const node *mapping)
{
    return (type_names){string_field(in, mapping, "kind"), string_field(in, mapping, "apiVersion")};
}

/** The kind of the items in a typed list such as a PodList. */
static object_kind item_kind_of(type_names list)
{
    char name[64];
    const size_t length = strlen(list.kind) - strlen("List");

    if (!ends_with(list.kind, "List") || length >= sizeof name)
        return KIND_UNKNOWN;
    memcpy(name, list.kind, length);
    name[length] = '\0';
    return find_kind(name, list.api_version);
}

static bool holds_containers(const node *value, int depth)
{
    if (!value || is_scalar(value) || depth > DEEPEST_TEMPLATE)
        return false;

    const node *containers = peek(value, "containers");

    if (containers && containers->type == NODE_SEQUENCE && containers->length > 0)
        return true;
    for (size_t i = 0; i < value->length; i++)
        if (holds_containers(value->entries[i].value, depth + 1))
            return true;
    return false;
}

static void skip_unknown(reader *in, const node *whole, type_names type)
{
    if (holds_containers(peek(whole, "spec"), 0) || holds_containers(peek(whole, "objects"), 0))
        NOTE_AT(in, NOTE_WARNING, whole,
                "%.64s (%.64s) is an unknown kind, so its containers are not counted", type.kind,
                type.api_version ? type.api_version : "no apiVersion");
}

static void read_known(reader *in, const node *whole, object_kind kind, const char *api_version)
{
    object source = {.api_version = api_version,
                     .whole = whole,
                     .metadata = mapping_field(in, whole, "metadata"),
                     .spec = mapping_field(in, whole, "spec")};

    source.id = (identity){
        .kind = kind,
        .where = {in->file, whole->at},
        .home = inventory_namespace(in->all, symbol_field(in, source.metadata, "namespace")),
        .name = symbol_field(in, source.metadata, "name"),
        .generate_name = symbol_field(in, source.metadata, "generateName"),
        .uid = symbol_field(in, source.metadata, "uid"),
    };
    charge_object(in, &source.id);
    if (readers[kind])
        readers[kind](in, &source);
    if (++in->all->object_count % OBJECTS_PER_PROGRESS == 0 && in->all->show_progress)
        in->all->show_progress(in->all->object_count);
}

/** A second `kind` or `items` is a second object, which would otherwise replace the first. */
static bool is_two_objects(reader *in, const node *whole)
{
    size_t kinds = 0, item_lists = 0;

    for (size_t i = 0; i < whole->length; i++) {
        const node *key = whole->entries[i].key;

        if (whole->entries[i].is_merged)
            continue;
        kinds += text_is(key->text, key->length, "kind");
        item_lists += text_is(key->text, key->length, "items");
        if (kinds > 1 || item_lists > 1) {
            NOTE_AT(in, NOTE_ERROR, key, "a second \"%s\" in one object; is a --- missing?",
                    key->text);
            return true;
        }
    }
    return false;
}

/** An item of a typed list takes its kind from the list. Other files may lie among manifests. */
static void read_kindless(reader *in, const node *whole, type_names list)
{
    const bool is_typed = list.kind && strcmp(list.kind, "List") != 0;

    if (is_typed && item_kind_of(list) != KIND_UNKNOWN)
        read_known(in, whole, item_kind_of(list), list.api_version);
    else if (is_typed)
        skip_unknown(in, whole, list);
    else if (list.kind || peek(whole, "metadata") || peek(whole, "spec"))
        NOTE_AT(in, NOTE_ERROR, whole, "this object has no kind");
    else if (!peek(whole, "items"))
        NOTE_AT(in, NOTE_WARNING, whole, "skipped: with no kind, this is not a Kubernetes object");
}

static void read_object(reader *in, const node *whole, type_names list, int depth);

/** As for kubectl, whatever has `items` is a list. */
static void read_items(reader *in, const node *whole, type_names type, int depth)
{
    const node *items = peek(whole, "items");

    if (type.kind)
        in->all->has_metrics_list |= readers[item_kind_of(type)] == read_measurement;
    if (!items)
        return;
    if (items->type != NODE_SEQUENCE) {
        if (!type.kind || ends_with(type.kind, "List"))
            wrong_type(in, items, "items", "a list");
    } else if (depth == DEEPEST_LIST) {
        NOTE_AT(in, NOTE_ERROR, items, "lists nest deeper than the limit of %d", DEEPEST_LIST);
    } else {
        for (size_t i = 0; i < items->length; i++)
            read_object(in, items->entries[i].value, type, depth + 1);
    }
}

static void read_object(reader *in, const node *whole, type_names list, int depth)
{
    if (whole->type != NODE_MAPPING) {
        if (!is_null(whole) && (!list.kind || ends_with(list.kind, "List")))
            wrong_type(in, whole, "a Kubernetes object", "a mapping");
        return;
    }
    if (is_two_objects(in, whole))
        return;

    const type_names type = type_of(in, whole);
    const object_kind kind = type.kind ? find_kind(type.kind, type.api_version) : KIND_UNKNOWN;

    if (kind != KIND_UNKNOWN)
        read_known(in, whole, kind, type.api_version);
    else if (type.kind)
        skip_unknown(in, whole, type);
    else
        read_kindless(in, whole, list);
    read_items(in, whole, type, depth);
}

/** Of the server's own kinds, only these two come in great numbers, and their shapes are unique. */
static object_kind guess_kind(const node *item)
{
    if (peek(peek(item, "spec"), "containers"))
        return KIND_POD;
    return peek(item, "containers") && peek(item, "window") ? KIND_POD_METRICS : KIND_UNKNOWN;
}

/* With sorted keys, a typed list's kind comes after its items. Those whose kind can be guessed are
   read at once, and the rest wait in the document. */
static bool take_item(void *context, const node *item, const node *head)
{
    document_reader *document = context;
    const type_names list = type_of(&document->in, head);

    if (!head || list.kind || peek(item, "kind")) {
        read_object(&document->in, item, list, 1);
        return true;
    }

    const object_kind guess = guess_kind(item);

    if (guess == KIND_UNKNOWN || (document->guessed_kind && document->guessed_kind != guess))
        return false;
    document->guessed_kind = guess;
    read_known(&document->in, item, guess, list.api_version);
    return true;
}

static void check_guess(document_reader *document, const node *root)
{
    const type_names list = type_of(&document->in, root);
    const char *guess = kind_name(document->guessed_kind);

    if (!list.kind || item_kind_of(list) != document->guessed_kind)
        NOTE_AT(&document->in, NOTE_ERROR, root,
                "items have no kind and look like a %s, but this is not a %sList", guess, guess);
}

static void take_document(void *context, const node *root)
{
    document_reader *document = context;

    if (document->guessed_kind != KIND_UNKNOWN)
        check_guess(document, root);
    document->guessed_kind = KIND_UNKNOWN;
    if (root->type != NODE_SEQUENCE) {
        read_object(&document->in, root, (type_names){0}, 0);
        return;
    }
    for (size_t i = 0; i < root->length; i++)
        read_object(&document->in, root->entries[i].value, (type_names){0}, 1);
}

const input_file *add_file(inventory *all, const char *name)
{
    const input_file file = {arena_copy(&all->storage, name, strlen(name)), all->file_count++};

    return arena_copy(&all->storage, &file, sizeof file);
}

void read_manifests(inventory *all, const input_file *file, FILE *stream)
{
    document_reader document = {.in = {.all = all, .file = file}};
    const visitor visit = {&document, take_item, take_document};
    load_error error;

    if (!load_documents(stream, &visit, &error))
        add_note(all, NOTE_ERROR, (place){file, error.at}, "%s", error.cause.text);
    free(document.in.entries.items);
    free(document.in.packed.items);
}
