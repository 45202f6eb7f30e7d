/* Manifests, read into the library's inventory. */
#include "commands/input.h"

#include <string.h>

/** Findings tell of an object that cannot be read. Any other failure ends the command. */
static void must_take(const input *in, const document *found, qty_status status)
{
    if (status != QTY_OK && status != QTY_ERROR_OBJECT)
        die("%s: %s", place_phrase((place){in->documents.file, found->root->at}),
            status == QTY_ERROR_LIMIT
                ? "a pod's containers times its resources pass the limit of 16777216"
                : qty_status_text(status));
}

static void define_kind(input *in, const document *found)
{
    must_take(
        in, found,
        qty_inventory_define_kind(in->inventory, in->documents.trees, found->root, in->findings));
}

static void add_objects(input *in, const document *found)
{
    enum { MANY_OBJECTS = 4096 };
    const node *kind = find_member(found->root, "kind", strlen("kind"));

    if (in->object_count == MANY_OBJECTS)
        expect_large_heap();
    in->has_metrics_list |=
        kind && is_scalar(kind) && text_ends_with(kind->text, kind->length, "MetricsList");
    must_take(in, found,
              qty_inventory_add(in->inventory, in->documents.trees, found->root, found->api_version,
                                strlen(found->api_version), found->kind, strlen(found->kind),
                                in->findings));
}

void open_manifests(input *in)
{
    const char *home = in->given->values[OPTION_NAMESPACE];
    const char *version = in->given->values[OPTION_KUBERNETES];
    qty_release release = QTY_KUBERNETES_1_34;

    if (version && qty_release_parse(&release, version, strlen(version)) != QTY_OK)
        die_of_usage(in->given, "--kubernetes takes a version such as 1.37, not \"%s\"", version);
    in->nodes = count_option(in->given, OPTION_NODES, INT32_MAX, -1);
    must(qty_inventory_new(&in->inventory, release, home, home ? strlen(home) : 0));
    must(qty_inventory_set_forget(in->inventory, documents_let_go, &in->documents));
    open_input(in);
    if (in->notes.kind == REPORT_PODS) /* Once the input is read, it warns only of whole objects. */
        must(qty_reader_set_flags(in->documents.trees, QTY_READ_FORGET_PARTS));
    in->take = define_kind;
    for (size_t i = 0; i < in->given->all[OPTION_KINDS].count; i++)
        documents_read_path(&in->documents, in->given->all[OPTION_KINDS].items[i]);
    in->take = add_objects;
    in->object_count = 0;
}

bool settle_manifests(input *in)
{
    const qty_status status = qty_inventory_settle(in->inventory, in->nodes, in->findings);

    must(status == QTY_ERROR_OBJECT ? QTY_OK : status);
    take_findings(in);
    return is_readable(in);
}

bool load_manifests(input *in, const char *const *paths, size_t count)
{
    open_manifests(in);
    read_paths(in, paths, count);
    return settle_manifests(in);
}
