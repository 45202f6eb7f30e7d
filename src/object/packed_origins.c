/* Which of a record's nodes stands for each part of its pod. Pods of one shape share this. */
#include "object/recorder.h"

/** An origin, with the place of its node among those of the record. */
typedef struct {
    uint64_t key, index;
} packed_origin;

#define NO_NODE UINT64_MAX

const symbol *qty_pack_origins(const recorder *into, const qty_pod *pod)
{
    constraint_key *bytes = &into->known->bytes;
    const origins *wanted = &pod->details.nodes;
    const kept_nodes *kept = into->kept;
    size_t next = into->first_kept;

    bytes->count = 0;
    for (size_t i = 0; i < wanted->count; i++) {
        const origin *each = &wanted->items[i];
        packed_origin packed = {each->key, NO_NODE};
        const size_t size = sizeof packed;

        while (each->node && packed.index == NO_NODE && next < kept->count)
            if (kept->items[next++] == each->node)
                packed.index = next - 1 - into->first_kept;
        has_memory(into->out, APPEND_ALL(*bytes, &packed, size));
    }
    return qty_share(into, bytes->items, bytes->count);
}

void qty_unpack_origins(report *r, qty_pod *out, const pod_template *source)
{
    const size_t count = symbol_items(source->origins, sizeof(packed_origin));
    const packed_origin *packed = (const void *)symbol_text(source->origins);
    const void **nodes = (const void **)source->holder->holdings + source->holder->held_count;
    origins *all = &out->details.nodes;

    if (!has_memory(r, RESERVE(*all, count)))
        return;
    for (size_t i = 0; i < count; i++)
        all->items[all->count++] =
            (origin){packed[i].key, packed[i].index == NO_NODE ? NULL : nodes[packed[i].index]};
    qty_origins_sort(all);
}
