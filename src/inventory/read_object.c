/* Adding an object: what it is, who reads it, and whether it has been seen before. */
#include "inventory/readers.h"

uint64_t qty_uid_field(const field *parent)
{
    const slice text = qty_text_field(parent, "uid");
    uint64_t hash = 0;

    for (size_t i = 0; i < text.length; i++)
        hash = (hash + (unsigned char)text.text[i] + 1) * UINT64_C(0x9e3779b97f4a7c15);
    return hash;
}

static namespace_record *find_namespace(report *r, qty_inventory *all, const symbol *name)
{
    symbol *slot = qty_slot(r, &all->homes, name, NULL, NULL);

    if (slot && !slot->value) {
        const namespace_record made = {.name = name,
                                       .index = all->namespaces.count,
                                       .policy = {.release = all->cluster.release,
                                                  .shared_classes = &all->cluster.own_classes}};

        slot->value = qty_hold(r, all, &made, sizeof made);
        if (slot->value)
            (void)PUSH(r, all->namespaces, slot->value);
    }
    return slot ? slot->value : NULL;
}

static void read_metadata(object *id, qty_inventory *all, const field *root)
{
    const field metadata = qty_object_field(root, "metadata");
    const symbol *home = qty_symbol_field(all, &metadata, "namespace");

    id->home = find_namespace(&root->in->out, all, home ? home : all->default_namespace);
    id->name = qty_symbol_field(all, &metadata, "name");
    id->generate_name = qty_symbol_field(all, &metadata, "generateName");
    id->uid = qty_uid_field(&metadata);
    id->waived = qty_read_waivers(&metadata);
    id->origin = qty_kept_node(root);
}

static object *read_ruling(qty_inventory *all, const object *id, const field *root)
{
    report *r = &root->in->out;
    ruling *made = qty_hold(r, all, &(ruling){.id = *id}, sizeof *made);

    if (!made || !PUSH(r, all->rulings, made))
        return NULL;
    if (id->rules->role == ROLE_LIMIT_RANGE) {
        qty_add_limit_range(&made->own, root);
    } else {
        qty_add_quota(&made->own, root);
        /* A quota with a status is live, and has counted itself. */
        if (!id->uid && made->own.quotas.count > 0 && made->own.quotas.items[0].is_live)
            made->id.uid = (uintptr_t)made;
    }
    return &made->id;
}

kept_claim *qty_keep_claim(qty_inventory *all, const field *source)
{
    report *r = &source->in->out;
    kept_claim *made = qty_hold(r, all, &(kept_claim){0}, sizeof *made);

    if (!made || !PUSH(r, all->claims, made))
        return NULL;
    qty_read_claim(&made->contents, source, &all->records);
    return made;
}

static void read_class(qty_inventory *all, const object *id, const field *root)
{
    if (strcmp(id->rules->kind, "RuntimeClass") == 0)
        qty_add_runtime_class(&all->cluster, root);
    else if (strcmp(id->rules->kind, "PriorityClass") == 0)
        qty_add_priority_class(&all->cluster, root);
    else
        qty_add_storage_class(&all->cluster, root);
}

static object *read_by_role(qty_inventory *all, const object *id, const field *root)
{
    report *r = &root->in->out;
    const field lenient = leniently(root);

    switch (id->rules->role) {
    case ROLE_OTHER:
        return qty_read_other(all, id, root);
    case ROLE_AUTOSCALER:
    case ROLE_SCALED_OBJECT:
        return qty_read_autoscaler(all, id, root);
    case ROLE_BUDGET:
        return qty_read_budget(all, id, root);
    case ROLE_LIMIT_RANGE:
    case ROLE_QUOTA:
        return read_ruling(all, id, root);
    case ROLE_CLAIM:
        return qty_hold(r, all, &(claim_object){*id, qty_keep_claim(all, root)},
                        sizeof(claim_object));
    case ROLE_SERVICE:
        return qty_hold(r, all, &(service_object){*id, qty_read_service(&lenient)},
                        sizeof(service_object));
    case ROLE_CLASS:
        read_class(all, id, root);
        break;
    case ROLE_VOLUME:
        qty_check_amount_field(root, "spec.capacity.storage", "storage");
        break;
    case ROLE_NODE:
        return qty_read_node(all, id, root);
    case ROLE_PLAIN:
        break;
    default:
        return qty_read_workload(all, id, root);
    }
    return qty_hold(r, all, id, sizeof *id);
}

/** Only a uid proves that two objects are one: manifests may be bound for different clusters. */
static void compare_with_namesake(report *r, qty_inventory *all, object *added)
{
    symbol *slot = qty_slot(r, &all->names, added->home, added->type, added->name);
    object *first = slot ? slot->value : NULL;

    if (!first) {
        if (slot)
            slot->value = added;
    } else if (added->uid &&
               added->uid == (first->live_version ? first->live_version : first)->uid) {
        added->is_replaced = true;
    } else if (!first->live_version && !added->uid != !first->uid) {
        object *live = added->uid ? added : first, *written = added->uid ? first : added;

        live->is_replaced = true;
        written->live_version = live;
        slot->value = written;
    } else {
        added->has_namesake = first->has_namesake = true;
    }
}

/** `version` and `kind` are for an object that names none. */
static qty_status add_object(qty_inventory *all, const field *source, const symbol *version,
                             const symbol *kind)
{
    reading in = {
        .host = source->in->host, .out.findings = source->in->out.findings, .bounds_amounts = true};
    field root = qty_root(&in, source->node);
    const symbol *own_kind = qty_symbol_field(all, &root, "kind");
    const slice own_version = qty_text_field(&root, "apiVersion");
    object id = {.type = qty_object_type(&in.out, all, own_kind ? own_kind : kind,
                                         own_version.length || !version
                                             ? own_version
                                             : (slice){version->text, version->length})};

    if (in.out.status == QTY_OK && !id.type->kind)
        qty_report_at(&root, INVALID_OBJECT, "this object has no kind");
    if (in.out.status != QTY_OK)
        return in.out.status;

    /* We do not know all that a custom kind allows, so a fault in one spoils no total. */
    id.rules = id.type->rules;
    if (id.rules->is_custom)
        root = leniently(&root);
    read_metadata(&id, all, &root);
    in.out.waived = id.waived;

    object *added = id.home ? read_by_role(all, &id, &root) : NULL;

    if (added && in.out.status == QTY_OK && PUSH(&in.out, all->objects, added) && added->name)
        compare_with_namesake(&in.out, all, added);
    return in.out.status;
}

/** A typed list, such as a PodList, gives its items their kind. */
static void add_list(qty_inventory *all, const field *root, const field *items, slice list_kind)
{
    report *r = &root->in->out;
    const symbol *kind =
        qty_pack_text(r, &all->store, (slice){list_kind.text, list_kind.length - strlen("List")});
    const symbol *version = qty_symbol_field(all, root, "apiVersion");

    for (field item = {0};
         (r->status == QTY_OK || r->status == QTY_ERROR_OBJECT) && qty_next(items, &item);)
        succeeds(r, add_object(all, &item, kind ? version : NULL, kind));
}

qty_status qty_inventory_add(qty_inventory *inventory, const qty_reader *reader, const void *node,
                             const char *api_version, size_t api_version_length, const char *kind,
                             size_t kind_length, qty_findings *findings)
{
    if (inventory->failure != QTY_OK)
        return inventory->failure;
    if (inventory->stage == STAGE_SETTLED)
        return QTY_ERROR_ARGUMENT;
    inventory->stage = STAGE_ADDING;

    reading in = {.host = reader, .out.findings = findings};
    const field root = qty_root(&in, node);
    const field items = qty_field(&root, "items");
    const slice own_kind =
        items.type == QTY_VALUE_ARRAY ? qty_text_field(&root, "kind") : (slice){"", 0};
    packed_store *store = &inventory->store;

    if (text_ends_with(own_kind.text, own_kind.length, "List"))
        add_list(inventory, &root, &items, own_kind);
    else if (in.out.status == QTY_OK)
        succeeds(&in.out,
                 add_object(inventory, &root,
                            qty_pack_text(&in.out, store, (slice){api_version, api_version_length}),
                            qty_pack_text(&in.out, store, (slice){kind, kind_length})));
    return qty_outcome(inventory, &in.out);
}
