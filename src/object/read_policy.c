/* The objects that rule over others: LimitRanges, quotas, and the classes that give defaults. */
#include <stdlib.h>

#include "object/envelope.h"
#include "object/kinds.h"
#include "object/readers.h"

static void read_range_item(range_item *out, const field *item)
{
    qty_keep_origin(item, &out->nodes, RANGE_LISTS);
    for (range_list which = 0; which < RANGE_LISTS; which++) {
        const amount_author author = which == RANGE_RATIO ? AMOUNTS_REPORTED
                                     : which == RANGE_MAX ? AMOUNTS_WRITTEN
                                                          : AMOUNTS_OF_POD;

        qty_read_stored(&out->lists[which], item, qty_range_fields[which], author, &out->nodes,
                        which);
    }
    qty_origins_sort(&out->nodes);
}

static void read_limit_range(policy_object *out, const field *object)
{
    report *r = &object->in->out;
    const field limits = qty_array_field(object, "spec.limits");

    for (field item = {0};
         qty_next_object(&limits, &item) && has_memory(r, RESERVE(out->items, 1));) {
        range_item *added = &out->items.items[out->items.count++];

        *added = (range_item){out->name, out->namespace_name,
                              qty_kept_field(&item, "type", &out->text), .index = item.visited - 1};
        read_range_item(added, &item);
    }
    qty_check_limit_range(r, out->items.items, out->items.count);
}

static void read_scopes(quota *out, const field *spec, arena *pool)
{
    const field plain = qty_array_field(spec, "scopes");
    const field selected = qty_object_field(spec, "scopeSelector");
    const size_t count = qty_item_count(&plain);

    out->scopes = qty_read_expressions(&selected, "scopeName", count, pool);
    for (field item = {0};
         out->scopes.items && out->plain_scopes < count && qty_next(&plain, &item);
         out->plain_scopes++)
        out->scopes.items[out->scopes.count++] = (requirement){
            .key = qty_keep_text(spec->in, pool, qty_text(&item)), .match = MATCH_EXISTS};
}

static void read_quota(policy_object *out, const field *object)
{
    const field spec = qty_object_field(object, "spec");
    const field status = qty_object_field(object, "status");
    quota *added = &out->quota;

    *added =
        (quota){out->name, out->namespace_name, .is_live = qty_field(&status, "used").node != NULL};
    out->is_live |= added->is_live;
    qty_keep_origin(object, &added->nodes, 0);
    qty_read_stored(&added->hard, &spec, "hard", AMOUNTS_WRITTEN, &added->nodes, 0);
    qty_read_stored(&added->used, &status, "used", AMOUNTS_REPORTED, NULL, 0);
    qty_origins_sort(&added->nodes);
    read_scopes(added, &spec, &out->text);
    qty_check_quota(&object->in->out, added);
}

/** NULL if there is no memory. */
static policy_object *read_identity(policy_kind kind, const field *object)
{
    const field metadata = qty_object_field(object, "metadata"), lenient = leniently(&metadata);
    const field created = qty_field(&metadata, "creationTimestamp");
    policy_object *out = malloc(sizeof *out);

    if (!has_memory(&object->in->out, out))
        return NULL;
    *out = (policy_object){
        .kind = kind, .node = qty_kept_node(object), .settings.extended_resource = ""};
    out->name = qty_kept_field(&metadata, "name", &out->text);
    out->namespace_name =
        kind <= POLICY_QUOTA ? qty_kept_field(&lenient, "namespace", &out->text) : "";
    out->uid = qty_kept_field(&lenient, "uid", &out->text);
    out->version = qty_kept_field(&lenient, "resourceVersion", &out->text);
    /* Some hosts hold a time as a value of their own. */
    out->created = created.type == QTY_VALUE_STRING
                       ? qty_keep_text(object->in, &out->text, qty_text(&created))
                       : "";
    out->is_live = *out->uid;
    return out;
}

policy_object *qty_read_policy_object(policy_kind kind, const field *object)
{
    policy_object *out = read_identity(kind, object);

    if (out && kind == POLICY_LIMIT_RANGE)
        read_limit_range(out, object);
    else if (out && kind == POLICY_QUOTA)
        read_quota(out, object);
    else if (out)
        qty_read_class_settings(out, object);
    return out;
}

static void stage(report *r, policy_changes *changes, policy_object *change)
{
    if (change && !PUSH(r, *changes, change))
        qty_policy_object_free(change);
}

static void add(qty_policy *policy, policy_kind kind, const field *object)
{
    policy_changes changes = {0};

    stage(&object->in->out, &changes, qty_read_policy_object(kind, object));
    qty_policy_commit(&object->in->out, policy, &changes);
}

void qty_add_limit_range(qty_policy *policy, const field *object)
{
    add(policy, POLICY_LIMIT_RANGE, object);
}

void qty_add_quota(qty_policy *policy, const field *object)
{
    add(policy, POLICY_QUOTA, object);
}

void qty_add_runtime_class(qty_policy *policy, const field *object)
{
    add(policy, POLICY_RUNTIME_CLASS, object);
}

void qty_add_priority_class(qty_policy *policy, const field *object)
{
    add(policy, POLICY_PRIORITY_CLASS, object);
}

void qty_add_storage_class(qty_policy *policy, const field *object)
{
    add(policy, POLICY_STORAGE_CLASS, object);
}

void qty_add_device_class(qty_policy *policy, const field *object)
{
    add(policy, POLICY_DEVICE_CLASS, object);
}

/** In place of a kind, which the models of some clients leave out. */
static const char unnamed_kind[] = "?";

/** -1 for what is no part of a policy. */
static int kind_of(const found_object *found)
{
    /* By policy_kind. */
    static const kind_role roles[] = {ROLE_LIMIT_RANGE,    ROLE_QUOTA,         ROLE_RUNTIME_CLASS,
                                      ROLE_PRIORITY_CLASS, ROLE_STORAGE_CLASS, ROLE_DEVICE_CLASS};
    const slice kind = found->type.kind;
    const kind_role role = qty_find_kind(kind, qty_group_of(found->type.api_version))->role;

    for (size_t i = 0; i < COUNT_OF(roles); i++)
        if (roles[i] == role)
            return (int)i;
    if (!text_is(kind.text, kind.length, unnamed_kind))
        return -1;

    const field spec = qty_object_field(&found->root, "spec");

    if (qty_field(&spec, "limits").node)
        return POLICY_LIMIT_RANGE;
    return qty_field(&spec, "hard").node ? POLICY_QUOTA : -1;
}

static void take_object(void *changes, const found_object *found)
{
    const int kind = kind_of(found);

    if (kind < 0) {
        qty_report_at(&found->root, INVALID_OBJECT,
                      "expected a LimitRange, a ResourceQuota, a RuntimeClass, a PriorityClass, a "
                      "StorageClass or a DeviceClass");
        return;
    }

    policy_object *change = found->is_deleted
                                ? read_identity((policy_kind)kind, &found->root)
                                : qty_read_policy_object((policy_kind)kind, &found->root);

    if (change && found->is_deleted)
        change->is_deleted = change->is_live = true;
    stage(&found->root.in->out, changes, change);
}

qty_status qty_policy_add(qty_policy *policy, const qty_reader *reader, const void *node,
                          qty_findings *findings)
{
    reading in = {.host = reader, .out.findings = findings};
    policy_changes changes = {0};

    qty_visit_objects(&in, node, (type_names){.kind = {unnamed_kind, strlen(unnamed_kind)}},
                      &(object_visitor){.context = &changes, .take_object = take_object});
    qty_policy_commit(&in.out, policy, &changes);
    return in.out.status;
}
