#include "kube/selector.h"

#include <string.h>

bool qty_requirement_holds(const requirement *wanted, const char *value)
{
    bool is_listed = false;

    if (wanted->match == MATCH_EXISTS || wanted->match == MATCH_DOES_NOT_EXIST)
        return (value != NULL) == (wanted->match == MATCH_EXISTS);
    for (size_t i = 0; value && !is_listed && i < wanted->value_count; i++)
        is_listed = strcmp(wanted->values[i], value) == 0;
    return is_listed == (wanted->match == MATCH_IN);
}
