#include "inventory/load.h"

#include <string.h>

/** The source is the first member. */
static qty_inventory *inventory_of(input *in)
{
    return ((manifests *)in)->inventory;
}

/** Findings tell of an object that cannot be read. Any other failure ends the command. */
static void must_take(qty_status status, const document_object *object)
{
    if (status != QTY_OK && status != QTY_ERROR_OBJECT)
        die("%s%s: %s", object->file->name, position_phrase(object->root->at).text,
            status == QTY_ERROR_LIMIT
                ? "a pod's containers times its resources pass the limit of 16777216"
                : qty_status_text(status));
}

static void define_kind(input *in, const document_object *row)
{
    must_take(qty_inventory_define_kind(inventory_of(in), in->host.reader, row->root, in->findings),
              row);
}

static void add_object(input *in, const document_object *object)
{
    const char *version = object->api_version ? object->api_version : "";

    must_take(qty_inventory_add(inventory_of(in), in->host.reader, object->root, version,
                                strlen(version), object->kind, strlen(object->kind), in->findings),
              object);
}

void open_manifests(manifests *all)
{
    input *in = &all->source;
    const char *home = in->given->values[OPTION_NAMESPACE];
    const char *version = in->given->values[OPTION_KUBERNETES], *path;
    qty_release release = QTY_KUBERNETES_1_34;

    if (version && qty_release_parse(&release, version, strlen(version)) != QTY_OK)
        die_of_usage(in->given, "--kubernetes takes a version such as 1.37, not \"%s\"", version);
    all->nodes = count_option(in->given, OPTION_NODES, INT32_MAX, -1);
    must(qty_inventory_new(&all->inventory, release, home, home ? strlen(home) : 0));
    open_input(in);
    in->take_object = define_kind;
    for (size_t next = 0; (path = next_value(in->given, OPTION_KINDS, &next));)
        documents_read_path(&in->documents, path);
    in->take_object = add_object;
    in->object_count = 0;
}

bool settle_manifests(manifests *all)
{
    if (!is_readable(&all->source))
        return false;
    must(qty_inventory_settle(all->inventory, all->nodes, all->source.findings));
    take_findings(&all->source);
    return true;
}

bool load_manifests(manifests *all, const char *const *paths, size_t count)
{
    open_manifests(all);
    read_paths(&all->source, paths, count);
    return settle_manifests(all);
}

void close_manifests(manifests *all)
{
    qty_inventory_free(all->inventory);
    close_input(&all->source);
}
