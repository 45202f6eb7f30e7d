/* Reads manifests into an inventory. */
#ifndef CLI_READ_H
#define CLI_READ_H

#include "manifest/inventory.h"

#include <stdio.h>

/** Registers a file, so that notes can point into it. */
const input_file *add_file(inventory *all, const char *name);

/** Adds every object in `stream`. Whatever is wrong with it becomes a note. */
void read_manifests(inventory *all, const input_file *file, FILE *stream);

#endif
