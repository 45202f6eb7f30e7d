/* The fields that are bulky, and that no rule reads. */
#ifndef CLI_UNREAD_H
#define CLI_UNREAD_H

#include <stdbool.h>
#include <stddef.h>

/** A kind of mapping in which some fields are unread. */
typedef struct section section;

/** The top level of an object. */
extern const section *const object_section;

/** The section that a mapping is if it is the value of `key`, or in a list that is. Or NULL. */
const section *section_under(const char *key, size_t length);

bool is_unread(const section *parent, const char *key, size_t length);

#endif
