/* A pod as two streams. Its frame has all but the amounts, and is shared by most of a cluster's
 * pods. Its numbers, a few bytes to an amount, follow the address of that frame. So even pods that
 * all differ in size take little memory. */
#include "inventory/packed.h"

/** The start of a frame. The pod's strings follow, then its lists, then each container. */
typedef struct {
    pod_details details; /**< Without its strings and nodes. */
    size_t string_bytes, count, removed;
    bool resize_infeasible;
} frame_head;

typedef struct {
    report *out;
    packed_store *store;
} packer;

typedef struct {
    report *out;
    qty_pod *pod;
    const unsigned char *frame, *numbers;
    qty_list scratch;
} unpacker;

static void put_bytes(const packer *p, byte_vector *stream, const void *bytes, size_t size)
{
    has_memory(p->out, APPEND_ALL(*stream, bytes, size));
}

/** Seven bits to a byte, lowest first. All bytes but the last have their high bit set. */
static void put_number(const packer *p, byte_vector *stream, uint64_t number)
{
    enum { MOST_BYTES = 10 };

    if (!has_memory(p->out, RESERVE(*stream, MOST_BYTES)))
        return;
    for (; number >= 0x80; number >>= 7)
        stream->items[stream->count++] = (unsigned char)(number | 0x80);
    stream->items[stream->count++] = (unsigned char)number;
}

static uint64_t take_number(const unsigned char **stream)
{
    uint64_t number = 0;
    unsigned shift = 0;

    for (; **stream & 0x80; shift += 7)
        number |= (uint64_t)(*(*stream)++ & 0x7f) << shift;
    return number | (uint64_t) * (*stream)++ << shift;
}

static void put_list(const packer *p, const qty_list *list)
{
    byte_vector *frame = &p->store->frame_draft, *numbers = &p->store->numbers_draft;

    put_number(p, frame, list ? list_count(list) + 1 : 0);
    for (size_t i = 0; i < list_count(list); i++) {
        const table_entry *entry = list_at(list, i);
        const qty_quantity amount = qty_lasting_amount(p->out, p->store, &entry->amount);

        put_number(p, frame, entry->name.length);
        put_bytes(p, frame, entry->name.text, entry->name.length);
        put_number(p, numbers, (uint64_t)amount.private_value);
        put_number(p, numbers, (uint64_t)((int64_t)amount.private_scale - NANO_SCALE));
        put_number(p, numbers, amount.private_flags);
    }
}

static void take_list(unpacker *u, qty_list **slot)
{
    const uint64_t count_and_one = take_number(&u->frame);

    qty_list_clear(&u->scratch);
    for (uint64_t i = 1; i < count_and_one; i++) {
        const size_t length = (size_t)take_number(&u->frame);
        qty_quantity amount;

        amount.private_value = (int64_t)take_number(&u->numbers);
        amount.private_scale = (int32_t)((int64_t)take_number(&u->numbers) + NANO_SCALE);
        amount.private_flags = (uint32_t)take_number(&u->numbers);
        succeeds(u->out, qty_list_set(&u->scratch, (const char *)u->frame, length, &amount));
        u->frame += length;
    }
    if (count_and_one > 0)
        succeeds(u->out, qty_pod_replace(u->pod, slot, &u->scratch));
}

static void put_head(const packer *p, const qty_pod *pod)
{
    frame_head head;

    memset(&head, 0, sizeof head);
    memcpy(&head.details, &pod->details, sizeof head.details);
    memset(&head.details.strings, 0, sizeof head.details.strings);
    memset(&head.details.nodes, 0, sizeof head.details.nodes);
    head.string_bytes = pod->details.strings.count;
    head.count = pod->count;
    head.removed = pod->removed;
    head.resize_infeasible = pod->resize_infeasible;
    put_bytes(p, &p->store->frame_draft, &head, sizeof head);
    put_bytes(p, &p->store->frame_draft, pod->details.strings.items, head.string_bytes);
}

symbol *qty_pack_pod(report *r, packed_store *store, const qty_pod *pod)
{
    const packer p = {r, store};
    byte_vector *frame = &store->frame_draft, *numbers = &store->numbers_draft;
    const void *shared = NULL;

    frame->count = numbers->count = 0;
    put_bytes(&p, numbers, &shared, sizeof shared);
    put_head(&p, pod);
    for (qty_pod_field which = 0; which < POD_FIELDS; which++)
        put_list(&p, pod->lists[which]);
    for (size_t i = 0; i < pod->count + pod->removed; i++) {
        put_number(&p, frame, (uint64_t)pod->containers[i].kind);
        put_number(&p, frame, pod->containers[i].name);
        for (qty_pod_field which = 0; which < CONTAINER_FIELDS; which++)
            put_list(&p, pod->containers[i].lists[which]);
    }
    if (r->status != QTY_OK)
        return NULL;
    shared = qty_intern(r, &store->known, frame->items, frame->count);
    memcpy(numbers->items, &shared, sizeof shared);
    return qty_intern(r, &store->pods, numbers->items, numbers->count);
}

static bool take_container(unpacker *u, size_t index, bool is_removed)
{
    const qty_container_kind kind = (qty_container_kind)take_number(&u->frame);

    if (!succeeds(u->out, is_removed ? qty_pod_add_removed(u->pod, kind)
                                     : qty_pod_add_container(u->pod, kind, NULL, NULL)))
        return false;
    u->pod->containers[index].name = (pod_string)take_number(&u->frame);
    for (qty_pod_field which = 0; which < CONTAINER_FIELDS; which++)
        take_list(u, &u->pod->containers[index].lists[which]);
    return true;
}

void qty_unpack_pod(report *r, qty_pod *out, const symbol *pod)
{
    const void *shared;
    frame_head head;

    memcpy(&shared, pod->text, sizeof shared);

    const char *frame = ((const symbol *)shared)->text;

    memcpy(&head, frame, sizeof head);
    out->details = head.details;
    out->resize_infeasible = head.resize_infeasible;
    has_memory(r, APPEND_ALL(out->details.strings, frame + sizeof head, head.string_bytes));

    unpacker u = {.out = r,
                  .pod = out,
                  .frame = (const unsigned char *)frame + sizeof head + head.string_bytes,
                  .numbers = (const unsigned char *)pod->text + sizeof shared};

    for (qty_pod_field which = 0; which < POD_FIELDS; which++)
        take_list(&u, &out->lists[which]);
    for (size_t i = 0; i < head.count + head.removed && take_container(&u, i, i >= head.count);)
        i++;
    list_release(&u.scratch);
}
