/* The files, folders and standard input of a subcommand, shown to the library object by object. */
#ifndef CLI_INPUT_H
#define CLI_INPUT_H

#include "commands/arguments.h"
#include "document/host.h"
#include "inventory/notes.h"

/** What a finding is to a subcommand. */
typedef note_level grading(const arguments *given, const char *code, qty_severity severity);

/** Set `given`, perhaps `grade`, and zero the rest. It must then stay where it is. */
typedef struct input {
    const arguments *given;
    /** Without one, all that is fatal is an error, and only what bears on totals is a warning. */
    grading *grade;

    /* For read_paths. They leave their findings in `findings`. */
    void (*take_object)(struct input *in, const document_object *object);
    void (*take_list)(struct input *in, const document_object *list); /**< May be NULL. */

    document_reader documents;
    tree_host host;
    qty_findings *findings;
    notes notes;
    size_t object_count;
    input_file whole; /**< Stands for all of the input. */
} input;

/** Makes `documents`, `host` and `findings` ready, unless they are. */
void open_input(input *in);

/** Dies on bad usage. */
void read_paths(input *in, const char *const *paths, size_t count);

/** Moves `findings` into `notes`. */
void take_findings(input *in);

/** Adds a warning of the command's own. NULL is the input as a whole. */
void add_warning(input *in, const place *where, const char *code, const char *message);

static inline bool is_readable(const input *in)
{
    return in->notes.counts[NOTE_ERROR] == 0;
}

/** Prints the warnings and the errors. Returns is_readable. */
bool complain_of_input(input *in);

void close_input(input *in);

#endif
