#include "inventory/groups.h"

uint32_t qty_workloads_in(const entry *subject)
{
    uint32_t count = 0;

    if (!is_workload(role_in(subject)) || subject->record->is_unread)
        return 0;
    for (const pod_group *each = ((const workload_record *)subject->record)->spec->groups; each;
         each = each->next)
        count++;
    return count > 0 ? count : 1;
}

static void put(symbol *slot, qty_workload *row)
{
    if (slot)
        slot->value = row;
}

static qty_workload *get(const symbol *slot)
{
    return slot ? slot->value : NULL;
}

void qty_index_group(report *r, group_index *index, qty_workload *row)
{
    const pod_group *group = group_of(row);

    put(qty_slot(r, &index->slots, row->source, group->name, NULL), row);
    if (!group->label || !counts(row->source))
        return;

    const symbol *pair = qty_intern(r, &index->slots, group->label->text, group->label->length);

    index->has_labels = true;
    put(qty_slot(r, &index->slots, row->source, NULL, pair), row);
    if (group->is_label_unique)
        put(qty_slot(r, &index->slots, NULL, NULL, pair), row);
}

qty_workload *qty_named_group(report *r, group_index *index, const entry *source,
                              const symbol *name)
{
    return source ? get(qty_slot(r, &index->slots, source, name, NULL)) : NULL;
}

qty_workload *qty_labelled_group(report *r, group_index *index, const entry *source,
                                 const symbol *labels)
{
    qty_workload *found = NULL;

    for (size_t i = 0; index->has_labels && !found && i < qty_label_count(labels); i++) {
        const label each = qty_label_at(labels, i);
        const phrase pair = qty_phrase("%s=%s", each.key, each.value);
        const symbol *known = qty_find_symbol(&index->slots, pair.text, strlen(pair.text));

        if (known)
            found = get(qty_slot(r, &index->slots, source, NULL, known));
    }
    return found;
}
