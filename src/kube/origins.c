#include "kube/origins.h"

#include <stdlib.h>

/** As FNV-1a, but the name's key stands for its first bytes. */
static uint64_t key_of(size_t part, const resource_name *name)
{
    const uint64_t prime = 0x100000001b3;
    uint64_t key = (0xcbf29ce484222325 ^ part) * prime;

    if (name)
        key = (key ^ name->key ^ name->key >> 32) * prime;
    for (size_t i = KEY_BYTES; name && i < name->length; i++)
        key = (key ^ (unsigned char)name->text[i]) * prime;
    return key;
}

bool qty_origins_add(origins *all, size_t part, const resource_name *name, const void *node)
{
    const origin added = {key_of(part, name), node};

    return APPEND_ALL(*all, &added, 1);
}

static int compare_keys(const void *left, const void *right)
{
    const origin *a = left, *b = right;

    return (a->key > b->key) - (a->key < b->key);
}

void qty_origins_sort(origins *all)
{
    if (all->count > 1)
        qsort(all->items, all->count, sizeof *all->items, compare_keys);
}

origin *qty_find_origin(const origins *all, size_t part, const resource_name *name)
{
    const origin wanted = {.key = key_of(part, name)};

    return all->count ? bsearch(&wanted, all->items, all->count, sizeof wanted, compare_keys)
                      : NULL;
}

const void *qty_origin(const origins *all, size_t part, const resource_name *name,
                       const void *otherwise)
{
    const origin *found = qty_find_origin(all, part, name);

    return found && found->node ? found->node : otherwise;
}
