/* Finds the Kubernetes objects in files of YAML and JSON. Lists, arrays and watch events are
 * unwrapped, and only one object is held at a time. Input that shows itself to be incomplete is an
 * error. Bulky fields that no rule reads are left out of the trees: see unread.c. */
#ifndef CLI_DOCUMENT_H
#define CLI_DOCUMENT_H

#include "document/notes.h"

#include <quantity/objects.h>

#include <stdio.h>

/** Lasts only for the call that is given it. */
typedef struct {
    const node *root;        /**< A mapping. */
    const char *kind;        /**< Its own, or the one that its list implies. Never NULL. */
    const char *api_version; /**< Likewise, but may be NULL. */
} document_object;

/** Set the first six members, and zero the rest. */
typedef struct {
    void *context;
    void (*take_object)(void *context, const document_object *object);
    /** Told of each typed list, even an empty one, with the kind of its items. May be NULL. */
    void (*take_list)(void *context, const document_object *list);
    notes *notes;
    const char *const *excluded; /**< Globs for the files and folders to leave out. */
    size_t excluded_count;

    /** Its nodes are `const node *`, and its findings carry a `const place *`, which lasts. */
    qty_reader *trees;
    const input_file *file; /**< The one that is being read. */
    char number[32];        /**< The text that `trees` last gave for a number. */
    arena storage;
    size_t file_count;
    symbols visited; /**< Files, by device and inode. */
    symbols pages;   /**< What the pages so far can be the sequel to. */
    VECTOR(struct open_page) open_pages;
} document_reader;

/** Makes `trees`. The reader must then stay where it is. */
void documents_open(document_reader *reader);

/** Reads a file, the manifests in a folder at any depth, or standard input for `-`. */
void documents_read_path(document_reader *reader, const char *path);

void documents_read_stream(document_reader *reader, const char *name, FILE *stream);

/** Call after the last file: reports each page of a list whose last page never came. */
void documents_finish(document_reader *reader);

void documents_free(document_reader *reader);

#endif
