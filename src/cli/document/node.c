#include "document/scalar.h"

#include <string.h>

const node *find_member(const node *mapping, const char *key, size_t length)
{
    if (!mapping || mapping->type != NODE_MAPPING)
        return NULL;
    for (size_t i = 0; i < mapping->length; i++) {
        const node *member = &mapping->children[i];

        if (member->key_length == length && memcmp(member->key, key, length) == 0)
            return member;
    }
    return NULL;
}

const node *peek(const node *mapping, const char *key)
{
    const node *member = find_member(mapping, key, strlen(key));

    return member && !is_null(member) ? member : NULL;
}

const char *peek_text(const node *mapping, const char *key)
{
    const node *member = peek(mapping, key);

    return member && is_scalar(member) && member->length > 0 ? member->text : NULL;
}
