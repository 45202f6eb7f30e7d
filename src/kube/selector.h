/* Label selectors, which are also the form of a quota's scopes and of node affinity. */
#ifndef KUBE_SELECTOR_H
#define KUBE_SELECTOR_H

#include <stdbool.h>
#include <stddef.h>

typedef enum { MATCH_IN, MATCH_NOT_IN, MATCH_EXISTS, MATCH_DOES_NOT_EXIST } match_operator;

/** One condition. Its text belongs to an arena. */
typedef struct {
    const char *key;
    match_operator match;
    const char **values;
    size_t value_count;
} requirement;

/** All of its conditions must hold. */
typedef struct {
    requirement *items;
    size_t count;
} selector;

/** `value` is that of the requirement's key, or NULL where the key is absent. */
bool qty_requirement_holds(const requirement *wanted, const char *value);

#endif
