#include "document/scalar.h"

#include <string.h>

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
