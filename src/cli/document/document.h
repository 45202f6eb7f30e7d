/* Reads files of YAML and JSON into trees for the library. A long list is handed over item by item,
 * so that only one is held at a time, and what the library does not read is left out. */
#ifndef CLI_DOCUMENT_H
#define CLI_DOCUMENT_H

#include "document/notes.h"

#include <quantity/streaming.h>

#include <stdio.h>

/** A document, or an item of its list. It lasts only for the call that is given it. */
typedef struct {
    const node *root;
    const char *api_version, *kind; /**< What its list implies. Either may be empty. */
} document;

/** Set the first five members, and zero the rest. */
typedef struct {
    void *context;
    void (*take)(void *context, const document *found);
    notes *notes;
    const char *const *excluded; /**< Globs for the files and folders to leave out. */
    size_t excluded_count;

    /** Its nodes are `const node *`, and its findings carry a `const place *`, which lasts until it
        is let go. */
    qty_reader *trees;
    const input_file *file; /**< The one that is being read, or was last. */
    bool is_empty;          /**< The current path has shown nothing so far. */
    char number[32];        /**< The text that `trees` last gave for a number. */
    arena storage;
    union kept_place *spare_places;
    size_t file_count;
    symbols visited; /**< Files, by device and inode. */
} document_reader;

/** Makes `trees`. The reader must then stay where it is. */
void documents_open(document_reader *reader);

/** Reads a file, the manifests in a folder at any depth, or standard input for `-`. Returns what
    stands for the path if it is empty: if it has neither a document nor a fault. Otherwise NULL. */
const input_file *documents_read_path(document_reader *reader, const char *path);

void documents_read_stream(document_reader *reader, const char *name, FILE *stream);

/** Takes back a place that `trees` kept. `reader` is a document_reader. */
void documents_let_go(void *reader, const void *kept);

void documents_free(document_reader *reader);

#endif
