/* From a pod's claims to the nodes that can reach their volumes. */
#include <stdlib.h>

#include "placement/live_cluster.h"

typedef VECTOR(const constraints *) volume_list;

static const entry *find_claim(const qty_workload *user, const char *name)
{
    return qty_find_named(settlement_of(user)->all, user->source->home, "PersistentVolumeClaim",
                          name, strlen(name));
}

static const entry *find_own_claim(const qty_workload *workload, const claim_template *from,
                                   int64_t ordinal)
{
    if (ordinal == UNSTATED || from->is_ephemeral)
        return NULL;
    return find_claim(workload, qty_phrase("%s-%s-%lld", symbol_text(from->name),
                                           symbol_text(id_of(workload)->name), (long long)ordinal)
                                    .text);
}

bool qty_has_claims(const qty_workload *workload, int64_t ordinal)
{
    for (const claim_template *each = workload->template->claims; each; each = each->next)
        if (find_own_claim(workload, each, ordinal))
            return true;
    return false;
}

/** A manifest seldom names the volume to which its live version is bound. */
static const symbol *volume_name(const entry *request)
{
    const symbol *name = ((const claim_record *)request->record)->volume_name;

    return name || !live_version(request) ? name : volume_name(live_version(request));
}

/** Tells whether the claim, which may be NULL, is bound to a volume of the input. */
static bool add_volume(live_cluster *live, volume_list *out, const entry *request)
{
    const qty_inventory *all = live->inventory;
    const symbol *name = request ? volume_name(request) : NULL;
    const entry *volume =
        name ? qty_find_named(all, &all->cluster, "PersistentVolume", name->text, name->length)
             : NULL;
    const constraints *rules = volume ? ((const volume_record *)volume->record)->rules : NULL;

    if (rules)
        (void)PUSH(live->out, *out, rules);
    return volume;
}

const symbol *qty_volumes_of(live_cluster *live, const qty_workload *workload, int64_t ordinal,
                             bool *are_all_known)
{
    const name_list *named = &constraints_of(workload)->claims;
    volume_list found = {0};

    for (size_t i = 0; i < named->count; i++)
        *are_all_known &= add_volume(live, &found, find_claim(workload, named->items[i]));
    for (const claim_template *each = workload->template->claims; each; each = each->next)
        if (!each->is_ephemeral)
            *are_all_known &= add_volume(live, &found, find_own_claim(workload, each, ordinal));

    const symbol *volumes = found.count > 0 ? qty_intern(live->out, &live->texts, found.items,
                                                         found.count * sizeof(void *))
                                            : NULL;

    free(found.items);
    return volumes;
}
