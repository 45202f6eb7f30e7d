#include "manifest/pairs.h"

#include <string.h>

bool has_pairs(pairs map)
{
    return map.packed && map.packed->length > 0;
}

bool next_pair(pairs map, pair *current)
{
    if (!map.packed)
        return false;
    current->key = current->key ? current->value + current->value_length + 1 : map.packed->text;
    if (current->key == map.packed->text + map.packed->length)
        return false;
    current->key_length = strlen(current->key);
    current->value = current->key + current->key_length + 1;
    current->value_length = strlen(current->value);
    return true;
}

const char *pairs_get(pairs map, const char *key)
{
    for (pair each = {0}; next_pair(map, &each);)
        if (strcmp(each.key, key) == 0)
            return each.value;
    return NULL;
}

qty_list *pairs_to_list(qty_list *out, pairs amounts)
{
    if (!amounts.packed)
        return NULL;
    qty_list_clear(out);
    for (pair each = {0}; next_pair(amounts, &each);)
        must(qty_list_set_text(out, each.key, each.key_length, each.value, each.value_length));
    return out;
}
