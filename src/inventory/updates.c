/* What the server makes of a new version of a live object. */
#include "inventory/settled.h"

static const claim *claim_in(const entry *subject)
{
    return &((const claim_record *)subject->record)->contents;
}

/* The server gave the live claim its class and its status, and a manifest changes neither. */
claim qty_stored_claim(const entry *subject)
{
    const entry *live = live_version(subject);
    claim stored = *claim_in(subject);

    if (live) {
        stored.allocated = claim_in(live)->allocated;
        if (!stored.storage_class)
            stored.storage_class = claim_in(live)->storage_class;
    }
    return stored;
}
