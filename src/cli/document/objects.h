/* Finds the objects in documents, lists and watch events. */
#ifndef CLI_DOCUMENT_OBJECTS_H
#define CLI_DOCUMENT_OBJECTS_H

#include "document/source.h"

typedef struct {
    source *in;
    bool has_warned_of_watch;
    /* The rest is of the current document. */
    bool has_no_end_mark; /**< Its root is a YAML block, which can stop anywhere. */
    size_t items_taken;
    const char *guessed_kind; /**< Of the items that came before the list's own kind. */
} object_walk;

/** Offers an element of a root sequence, or of the root's `items`, as soon as it is read. `head` is
    the root mapping so far, or NULL. An element that is taken must be left out of the root. */
bool take_item(object_walk *walk, const node *item, const node *head);

void take_document(object_walk *walk, const node *root);

/** Notes a list, which may be one page of several, for documents_finish. */
void note_page(source *in, const node *list, size_t item_count);

#endif
