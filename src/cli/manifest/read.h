/* Reads manifests into an inventory. */
#ifndef CLI_READ_H
#define CLI_READ_H

#include "manifest/inventory.h"

/** A reader that adds every object to `all`, and whatever is wrong as a note. */
document_reader *start_reading(inventory *all);

#endif
