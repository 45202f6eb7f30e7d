/* The claims that an operator makes for each pod of a group. */
#include "object/groups.h"

static field first_present(const field *source, const char *const paths[2])
{
    const field absent = {.in = source->in};
    const field first = paths[0] ? qty_field(source, paths[0]) : absent;

    return first.node || !paths[1] ? first : qty_field(source, paths[1]);
}

/** Rounds `size` as it is stored. NULL after a failure. */
static claim *add_claim(const recorder *into, pod_group *out, const volume_rules *rules,
                        const symbol *name, qty_quantity *size)
{
    claim_template *added = qty_record_memory(into, sizeof *added);

    if (!added)
        return NULL;
    added->name = name;
    added->description = rules;
    added->stem = qty_share_pattern(into, rules->claim_name, out->name, name);
    added->contents.attributes_class = added->contents.namespace_name = "";
    added->next = out->template.claims;
    out->template.claims = added;
    if (succeeds(into->out, round_as_stored(size, size)))
        succeeds(into->out,
                 qty_list_set(&added->contents.requests, "storage", strlen("storage"), size));
    return &added->contents;
}

/** A volume without a size, such as an ephemeral one, has no claim. */
static void read_volume(const recorder *into, pod_group *out, const volume_rules *rules,
                        const field *source)
{
    const resource_name storage = NAME("storage");
    const field size = first_present(source, rules->size);
    const field class_name = first_present(source, rules->storage_class);
    const symbol *name = rules->name ? qty_share_field(into, source, rules->name) : NULL;
    qty_quantity amount = {0};
    claim *added = size.node && qty_read_amount(&amount, &size, &storage, AMOUNTS_WRITTEN)
                       ? add_claim(into, out, rules, name, &amount)
                       : NULL;

    qty_clear(&amount);
    if (!added)
        return;
    added->where = qty_place(&size);
    if (class_name.node)
        added->storage_class = qty_keep_text(source->in, &into->id->memory, qty_text(&class_name));
    qty_check_claim(into->out, added);
}

static bool has_volume(const field *source, const char *template, const char *name)
{
    reading quiet;
    const field unseen = read_quietly(&quiet, source), pod = qty_field(&unseen, template);
    const field volumes = qty_array_field(&pod, "spec.volumes");
    bool found = false;

    for (field item = {0}; !found && qty_next_object(&volumes, &item);)
        found = qty_field_is(&item, "name", name);
    end_quietly(&quiet, source);
    return found;
}

static void add_usual_claim(const recorder *into, pod_group *out, const volume_rules *rules,
                            const field *missing)
{
    const symbol *name = qty_share(into, rules->usual_name, strlen(rules->usual_name));
    qty_quantity amount = {0};
    claim *added =
        succeeds(into->out, qty_parse(&amount, rules->usual_size, strlen(rules->usual_size)))
            ? add_claim(into, out, rules, name, &amount)
            : NULL;

    qty_clear(&amount);
    if (added)
        added->where = qty_place(missing);
}

void qty_read_volumes(const recorder *into, pod_group *out, const kind_rules *rules,
                      const field *source)
{
    for (const volume_rules *each = rules->volumes; each; each = each->next) {
        const field found = qty_field(source, each->path);
        size_t count = 0;

        for (field item = {0}; qty_next_mapping(&found, &item); count++)
            read_volume(into, out, each, &item);
        if (count == 0 && each->usual_size &&
            !(rules->template && has_volume(source, rules->template, each->usual_name)))
            add_usual_claim(into, out, each, &found);
    }
}
