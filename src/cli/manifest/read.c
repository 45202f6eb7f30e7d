/* Hands each object to the reader of its kind. */
#include "manifest/read.h"

#include "manifest/objects.h"

enum { DEEPEST_TEMPLATE = 10, OBJECTS_PER_PROGRESS = 1024 };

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

static bool holds_containers(const node *value, int depth)
{
    if (!value || is_scalar(value) || depth > DEEPEST_TEMPLATE)
        return false;

    const node *containers = peek(value, "containers");

    if (containers && containers->type == NODE_SEQUENCE && containers->length > 0)
        return true;
    for (size_t i = 0; i < value->length; i++)
        if (holds_containers(&value->children[i], depth + 1))
            return true;
    return false;
}

static void skip_unknown(reader *in, const node *whole, const document_object *type)
{
    if (holds_containers(peek(whole, "spec"), 0) || holds_containers(peek(whole, "objects"), 0))
        NOTE_AT(in, NOTE_WARNING, whole,
                "%.64s (%.64s) is an unknown kind, so its containers are not counted", type->kind,
                type->api_version ? type->api_version : "no apiVersion");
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

static void take_object(void *context, const document_object *found)
{
    reader in = {.all = context, .file = found->file};
    const object_kind kind = find_kind(found->kind, found->api_version);

    if (kind == KIND_UNKNOWN)
        skip_unknown(&in, found->root, found);
    else
        read_known(&in, found->root, kind, found->api_version);
    free(in.entries.items);
    free(in.packed.items);
}

static void take_list(void *context, const document_object *list)
{
    inventory *all = context;

    all->has_metrics_list |= readers[find_kind(list->kind, list->api_version)] == read_measurement;
}

static void take_report(void *context, place where, const char *code, const char *message)
{
    add_note(context, code ? NOTE_WARNING : NOTE_ERROR, where, "%s", message);
}

document_reader *start_reading(inventory *all)
{
    all->documents = (document_reader){
        .context = all, .take_object = take_object, .take_list = take_list, .report = take_report};
    return &all->documents;
}
