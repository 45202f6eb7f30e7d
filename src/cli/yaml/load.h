/* Builds trees from a stream of documents, holding one list item at a time. */
#ifndef CLI_LOAD_H
#define CLI_LOAD_H

#include "yaml/events.h"

enum {
    DEEPEST_NESTING = 256,
    /** Aliases may expand to this many nodes, plus ALIAS_RATIO for each node written so far. */
    ALIAS_ALLOWANCE = 1000000,
    ALIAS_RATIO = 100
};

/** Nodes are valid only during the call that is given them. */
typedef struct {
    void *context;
    /** Offered each element of a root sequence, or of the root's `items`, as soon as it is read.
        `head` is the root mapping so far, or NULL. An element taken is left out of the root. */
    bool (*take_item)(void *context, const node *item, const node *head);
    void (*take_document)(void *context, const node *root);
} visitor;

/** Visits every document of `file`. Stops at the first fault, fills `error`, and returns false. */
bool load_documents(FILE *file, const visitor *visit, load_error *error);

#endif
