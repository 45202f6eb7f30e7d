/* The objects that rule over others: LimitRanges, quotas, and the classes that give defaults. */
#include <stdlib.h>

#include "object/readers.h"

static const char *name_of_object(qty_policy *policy, const field *object)
{
    return qty_kept_field(object, "metadata.name", &policy->text);
}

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

void qty_add_limit_range(qty_policy *policy, const field *object)
{
    report *r = &object->in->out;
    const char *name = name_of_object(policy, object);
    const field limits = qty_array_field(object, "spec.limits");
    VECTOR(range_item) items = {0};

    for (field item = {0}; qty_next_object(&limits, &item) && has_memory(r, RESERVE(items, 1));) {
        range_item *added = &items.items[items.count++];

        *added = (range_item){.name = name,
                              .type = qty_kept_field(&item, "type", &policy->text),
                              .index = item.visited - 1};
        read_range_item(added, &item);
    }
    qty_check_limit_range(r, items.items, items.count);
    if (r->status != QTY_OK ||
        !succeeds(r, qty_policy_take_ranges(policy, items.items, items.count)))
        for (size_t i = 0; i < items.count; i++)
            qty_range_item_release(&items.items[i]);
    free(items.items);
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

void qty_add_quota(qty_policy *policy, const field *object)
{
    report *r = &object->in->out;
    const field spec = qty_object_field(object, "spec");
    const field status = qty_object_field(object, "status");
    quota added = {.name = name_of_object(policy, object),
                   .is_live = qty_field(&status, "used").node != NULL};

    qty_keep_origin(object, &added.nodes, 0);
    qty_read_stored(&added.hard, &spec, "hard", AMOUNTS_WRITTEN, &added.nodes, 0);
    qty_read_stored(&added.used, &status, "used", AMOUNTS_REPORTED, NULL, 0);
    qty_origins_sort(&added.nodes);
    read_scopes(&added, &spec, &policy->text);
    qty_check_quota(r, &added);
    if (r->status != QTY_OK || !has_memory(r, APPEND_ALL(policy->quotas, &added, 1)))
        qty_quota_release(&added);
}

void qty_add_runtime_class(qty_policy *policy, const field *object)
{
    report *r = &object->in->out;
    runtime_class added = {.name = name_of_object(policy, object)};

    qty_read_stored(&added.overhead, object, "overhead.podFixed", AMOUNTS_OF_POD, NULL, 0);
    if (r->status != QTY_OK || !has_memory(r, APPEND_ALL(policy->own_classes.runtimes, &added, 1)))
        list_release(&added.overhead);
}

static void set_default(qty_policy *policy, const char **slot, const field *object)
{
    const char *name = name_of_object(policy, object);

    if (object->in->out.status == QTY_OK)
        *slot = name;
}

void qty_add_priority_class(qty_policy *policy, const field *object)
{
    if (qty_flag_field(object, "globalDefault", false))
        set_default(policy, &policy->own_classes.default_priority, object);
}

void qty_add_storage_class(qty_policy *policy, const field *object)
{
    const field annotations = qty_object_field(object, "metadata.annotations");
    const field mark = qty_member(&annotations, "storageclass.kubernetes.io/is-default-class");
    const slice text = qty_text(&mark);

    if (text_is(text.text, text.length, "true"))
        set_default(policy, &policy->own_classes.default_storage, object);
}

/** The items of a typed list, and the models of some clients, have no kind. */
static slice kind_of_policy(const field *object)
{
    const slice kind = qty_text_field(object, "kind");

    if (kind.length > 0)
        return kind;

    const field spec = qty_object_field(object, "spec");
    const char *shape = qty_field(&spec, "limits").node ? "LimitRange"
                        : qty_field(&spec, "hard").node ? "ResourceQuota"
                                                        : "";

    return (slice){shape, strlen(shape)};
}

qty_status qty_policy_add(qty_policy *policy, const qty_reader *reader, const void *node,
                          qty_findings *findings)
{
    static const char *const kinds[] = {"LimitRange",    "ResourceQuota", "RuntimeClass",
                                        "PriorityClass", "StorageClass",  NULL};
    static void (*const adders[])(qty_policy *, const field *) = {
        qty_add_limit_range, qty_add_quota, qty_add_runtime_class, qty_add_priority_class,
        qty_add_storage_class};
    reading in = {.host = reader, .out.findings = findings};
    const field root = qty_root(&in, node);
    const slice kind = kind_of_policy(&root);
    const int index = qty_word_index(kind.text, kind.length, kinds);

    if (index >= 0)
        adders[index](policy, &root);
    else if (in.out.status == QTY_OK)
        qty_report_at(
            &root, INVALID_OBJECT,
            "expected a LimitRange, a ResourceQuota, a RuntimeClass, a PriorityClass or a "
            "StorageClass");
    return in.out.status;
}
