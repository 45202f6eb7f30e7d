/* The order of two live versions of one object, for inventories and policies alike. */
#ifndef KUBE_VERSIONS_H
#define KUBE_VERSIONS_H

#include <stdbool.h>
#include <string.h>

static inline bool is_numbered_version(const char *version)
{
    return *version && !version[strspn(version, "0123456789")];
}

/** Whether the `resourceVersion` that arrives is older than the one that is held. They are decimal
    numbers of any length. Where either is "" or is no number, the one that arrives counts. */
static inline bool is_older_version(const char *arriving, const char *held)
{
    if (!is_numbered_version(arriving) || !is_numbered_version(held))
        return false;
    arriving += strspn(arriving, "0");
    held += strspn(held, "0");
    return strlen(arriving) != strlen(held) ? strlen(arriving) < strlen(held)
                                            : strcmp(arriving, held) < 0;
}

#endif
