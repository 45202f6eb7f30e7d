/* What objects use besides the requests of pods: storage, places in a quota, and measured use. */
#include "manifest/amounts.h"
#include "manifest/cost.h"
#include "manifest/objects.h"
#include "support/text.h"

#include <string.h>

enum { LONGEST_CLASS_NAME = 253 };

static void charge(qty_list *usage, const char *storage_class, const char *key, const char *amount,
                   int64_t copies)
{
    buffer name = {0};
    qty_quantity each = {0};

    if (storage_class) {
        put(&name, storage_class);
        put(&name, ".storageclass.storage.k8s.io/");
    }
    put(&name, key);
    must(qty_parse(&each, amount, strlen(amount)));
    add_amount(usage, name.items, name.count, &each, copies);
    qty_clear(&each);
    free(name.items);
}

void charge_object(reader *in, const identity *id)
{
    if (in->all->is_checking && kind_quota_key(id->kind))
        charge(id->home->object_usage, NULL, kind_quota_key(id->kind), "1", 1);
}

void charge_claim(reader *in, namespace_contents *home, const node *spec, int64_t copies)
{
    const char *storage_class = string_field(in, spec, "storageClassName");
    pairs requests, limits;

    read_resources(in, spec, &requests, &limits);

    const char *size = pairs_get(requests, "storage"), *bytes = size ? size : "0";

    charge(home->object_usage, NULL, "count/persistentvolumeclaims", "1", copies);
    charge(home->object_usage, NULL, "requests.storage", bytes, copies);
    if (storage_class && strlen(storage_class) <= LONGEST_CLASS_NAME) {
        charge(home->object_usage, storage_class, "persistentvolumeclaims", "1", copies);
        charge(home->object_usage, storage_class, "requests.storage", bytes, copies);
    }
}

void read_claim(reader *in, const object *source)
{
    charge_claim(in, source->id.home, source->spec, 1);
}

void read_volume(reader *in, const object *source)
{
    amounts_field(in, source->spec, "capacity", AMOUNTS_WRITTEN);
}

static pairs usage_field(reader *in, const node *owner)
{
    if (!peek(owner, "usage"))
        NOTE_AT(in, NOTE_ERROR, owner, "these metrics have no usage");
    return amounts_field(in, owner, "usage", AMOUNTS_REPORTED);
}

void read_measurement(reader *in, const object *source)
{
    const node *containers = records_field(in, source->whole, "containers");
    const bool is_node = source->id.kind == KIND_NODE_METRICS;
    const size_t count = is_node ? 1 : containers->length;
    pairs *parts = arena_allocate(&in->all->storage, count * sizeof *parts);

    for (size_t i = 0; i < count; i++)
        parts[i] = usage_field(in, is_node ? source->whole : &containers->children[i]);
    APPEND(in->all->measurements, (measurement){source->id, parts, count});
}
