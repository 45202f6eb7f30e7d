/* The files, folders and standard input of a subcommand, as the library is shown them. */
#ifndef CLI_INPUT_H
#define CLI_INPUT_H

#include "commands/arguments.h"
#include "document/document.h"

#include <quantity/inventory.h>

/** Set `given`, and zero the rest. It must then stay where it is. */
typedef struct input {
    const arguments *given;
    /** Leaves its findings in `findings`. */
    void (*take)(struct input *in, const document *found);
    document_reader documents; /**< Its context is this input. */
    qty_findings *findings;
    notes notes;
    size_t object_count;   /**< Items of lists, and other documents. */
    size_t empty_operands; /**< Each has drawn a warning. */
    bool has_empty_stdin, has_metrics_list;
    input_file whole;         /**< Stands for all of the input. */
    qty_inventory *inventory; /**< Of manifests. Its workloads' origins are `const place *`. */
    int64_t nodes;            /**< For each DaemonSet, or -1. */
} input;

/** Makes `documents` and `findings` ready. */
void open_input(input *in);

/** Dies on bad usage. */
void read_paths(input *in, const char *const *paths, size_t count);

/** Moves `findings` into `notes`. */
void take_findings(input *in);

static inline bool is_readable(const input *in)
{
    return is_all_readable(&in->notes);
}

void close_input(input *in);

/** Opens the input, so that its objects go into a new inventory. Dies on bad usage. */
void open_manifests(input *in);

/** Settles the inventory, even if the input was only partly read. Returns is_readable. */
bool settle_manifests(input *in);

/** Opens, reads and settles. Prints nothing. */
bool load_manifests(input *in, const char *const *paths, size_t count);

#endif
