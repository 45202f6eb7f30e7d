/* Amounts in manifests: what kubectl sends for them, and what is wrong with them. */
#ifndef CLI_AMOUNTS_H
#define CLI_AMOUNTS_H

#include "manifest/fields.h"

typedef enum {
    AMOUNTS_WRITTEN, /**< By a person, so `check` looks for slips. */
    AMOUNTS_REPORTED /**< By the cluster. */
} amount_origin;

/** The canonical text of an amount. */
typedef struct {
    char text[QTY_TEXT_SIZE];
} amount_text;

/** Reads an amount of the named resource. False, with a note, if it is refused. */
bool read_amount(reader *in, amount_text *out, const char *name, const node *value,
                 amount_origin origin);

/** read_amount for an entry of a resource list, whose key may be refused too. */
bool read_named_amount(reader *in, amount_text *out, const node *written, amount_origin origin);

/** A resource list, without the amounts that are refused. */
pairs amounts_field(reader *in, const node *mapping, const char *key, amount_origin origin);

/** Reads the `resources` of a container, a pod or a claim, as its author wrote them. */
void read_resources(reader *in, const node *owner, pairs *requests, pairs *limits);

#endif
