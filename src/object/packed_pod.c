/* A pod as two streams. Its frame has all but the amounts, and is shared by most of a cluster's
 * pods. Its numbers, a few bytes to an amount, follow the address of that frame. So even pods that
 * all differ in size take little memory. */
#include "object/recorder.h"

#include "number/storage.h"

/** The start of a frame. The pod's strings follow, then its lists, then each container. */
typedef struct {
    pod_details details; /**< Without its strings and nodes. */
    size_t string_bytes, count, removed;
    bool resize_infeasible;
} frame_head;

/** In place of an amount's flags: its canonical text follows, and then its format. */
#define AS_TEXT UINT64_MAX

typedef struct {
    report *out;
    qty_pod *pod;
    const unsigned char *frame, *numbers;
    qty_list scratch;
} unpacker;

static void put_bytes(const recorder *into, constraint_key *stream, const void *bytes, size_t size)
{
    has_memory(into->out, APPEND_ALL(*stream, bytes, size));
}

/** Seven bits to a byte, lowest first. All bytes but the last have their high bit set. */
static void put_number(const recorder *into, constraint_key *stream, uint64_t number)
{
    enum { MOST_BYTES = 10 };

    if (!has_memory(into->out, RESERVE(*stream, MOST_BYTES)))
        return;
    for (; number >= 0x80; number >>= 7)
        stream->items[stream->count++] = (char)(number | 0x80);
    stream->items[stream->count++] = (char)number;
}

static uint64_t take_number(const unsigned char **stream)
{
    uint64_t number = 0;
    unsigned shift = 0;

    for (; **stream & 0x80; shift += 7)
        number |= (uint64_t)(*(*stream)++ & 0x7f) << shift;
    return number | (uint64_t) * (*stream)++ << shift;
}

static void put_amount(const recorder *into, const qty_quantity *amount)
{
    constraint_key *numbers = &into->known->numbers;
    size_t length = 0;

    put_number(into, numbers, owns_memory(amount) ? AS_TEXT : amount->private_flags);
    if (!owns_memory(amount)) {
        put_number(into, numbers, (uint64_t)amount->private_value);
        put_number(into, numbers, (uint64_t)((int64_t)amount->private_scale - NANO_SCALE));
    } else if (has_memory(into->out, RESERVE(*numbers, QTY_TEXT_SIZE)) &&
               succeeds(into->out, qty_to_string(amount, numbers->items + numbers->count,
                                                 QTY_TEXT_SIZE, &length))) {
        numbers->count += length + 1;
        put_number(into, numbers, (uint64_t)qty_get_format(amount));
    }
}

static qty_quantity take_amount(unpacker *u)
{
    const uint64_t flags = take_number(&u->numbers);
    const char *text = (const char *)u->numbers;
    qty_quantity amount = {0};

    if (flags == AS_TEXT) {
        u->numbers += strlen(text) + 1;
        succeeds(u->out, qty_parse(&amount, text, strlen(text)));
        succeeds(u->out, qty_set_format(&amount, (qty_format)take_number(&u->numbers)));
    } else {
        amount.private_flags = (uint32_t)flags;
        amount.private_value = (int64_t)take_number(&u->numbers);
        amount.private_scale = (int32_t)((int64_t)take_number(&u->numbers) + NANO_SCALE);
    }
    return amount;
}

static void put_list(const recorder *into, const qty_list *list)
{
    constraint_key *frame = &into->known->bytes;

    put_number(into, frame, list ? list_count(list) + 1 : 0);
    for (size_t i = 0; i < list_count(list); i++) {
        const table_entry *entry = list_at(list, i);

        put_number(into, frame, entry->name.length);
        put_bytes(into, frame, entry->name.text, entry->name.length);
        put_amount(into, &entry->amount);
    }
}

static void take_list(unpacker *u, qty_list **slot)
{
    const uint64_t count_and_one = take_number(&u->frame);

    qty_list_clear(&u->scratch);
    for (uint64_t i = 1; i < count_and_one; i++) {
        const size_t length = (size_t)take_number(&u->frame);
        qty_quantity amount = take_amount(u);

        succeeds(u->out, qty_list_set(&u->scratch, (const char *)u->frame, length, &amount));
        qty_clear(&amount);
        u->frame += length;
    }
    if (count_and_one > 0)
        succeeds(u->out, qty_pod_replace(u->pod, slot, &u->scratch));
}

static void put_head(const recorder *into, const qty_pod *pod)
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
    put_bytes(into, &into->known->bytes, &head, sizeof head);
    put_bytes(into, &into->known->bytes, pod->details.strings.items, head.string_bytes);
}

const symbol *qty_pack_pod(const recorder *into, const qty_pod *pod)
{
    constraint_key *frame = &into->known->bytes, *numbers = &into->known->numbers;
    const void *shared = NULL;

    frame->count = numbers->count = 0;
    put_bytes(into, numbers, &shared, sizeof shared);
    put_head(into, pod);
    for (qty_pod_field which = 0; which < POD_FIELDS; which++)
        put_list(into, pod->lists[which]);
    for (size_t i = 0; i < pod->count + pod->removed; i++) {
        put_number(into, frame, (uint64_t)pod->containers[i].kind);
        put_number(into, frame, pod->containers[i].name);
        put_number(into, frame, pod->containers[i].traits);
        for (qty_pod_field which = 0; which < CONTAINER_FIELDS; which++)
            put_list(into, pod->containers[i].lists[which]);
    }
    if (into->out->status != QTY_OK)
        return NULL;
    shared = qty_share(into, frame->items, frame->count);
    memcpy(numbers->items, &shared, sizeof shared);
    return shared ? qty_share(into, numbers->items, numbers->count) : NULL;
}

static bool take_container(unpacker *u, size_t index, bool is_removed)
{
    const qty_container_kind kind = (qty_container_kind)take_number(&u->frame);

    if (!succeeds(u->out, is_removed ? qty_pod_add_removed(u->pod, kind)
                                     : qty_pod_add_container(u->pod, kind, NULL, NULL)))
        return false;
    u->pod->containers[index].name = (pod_string)take_number(&u->frame);
    u->pod->containers[index].traits = (uint32_t)take_number(&u->frame);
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

/** An origin, with the place of its node among those of the record. */
typedef struct {
    uint64_t key, index;
} packed_origin;

const symbol *qty_pack_origins(const recorder *into, const qty_pod *pod)
{
    constraint_key *bytes = &into->known->bytes;
    const origins *wanted = &pod->details.nodes;
    size_t found = 0;

    bytes->count = 0;
    for (size_t i = into->first_kept; i < into->kept->count && found < wanted->count; i++) {
        const packed_origin packed = {wanted->items[found].key, i - into->first_kept};

        if (into->kept->items[i] == wanted->items[found].node) {
            put_bytes(into, bytes, &packed, sizeof packed);
            found++;
        }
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
        all->items[all->count++] = (origin){packed[i].key, nodes[packed[i].index]};
    qty_origins_sort(all);
}
