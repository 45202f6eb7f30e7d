/* Shows the library a tree as the JSON that kubectl would send for it. */
#ifndef CLI_HOST_H
#define CLI_HOST_H

#include "document/document.h"

#include <quantity/objects.h>

/** All-zero is closed. */
typedef struct {
    const input_file *file; /**< Set this to the file of each tree before it is read. */
    qty_reader *reader;
    arena places;
    char number[32];
} tree_host;

/** A reader whose nodes are `const node *`, and whose findings carry a `const place *`. Both the
    reader and the places last until the host is closed, and the host must stay where it is. */
const qty_reader *tree_host_open(tree_host *host);

void tree_host_close(tree_host *host);

#endif
