/* The names that an operator gives to what it makes, as text with placeholders: {name} for that of
 * the object, {label:KEY} for one of its labels, {group}, {volume}, and {number} for a pod's. */
#ifndef OBJECT_PATTERNS_H
#define OBJECT_PATTERNS_H

#include "base/phrase.h"
#include "kube/labels.h"

/** Each may be NULL. */
typedef struct {
    const symbol *name, *labels, *group, *volume;
} pattern_values;

/** Sets `out` to the pattern with its values, and # for the number. False if it has a placeholder
    that is none of these. */
bool qty_fill_pattern(phrase *out, const char *pattern, const pattern_values *values);

#endif
