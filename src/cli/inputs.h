/* The files, folders and standard input that a subcommand is given. */
#ifndef CLI_INPUTS_H
#define CLI_INPUTS_H

#include "arguments.h"
#include "manifest/inventory.h"
#include "support/text.h"

/** Reads every operand into `all`, whose `is_checking` is set already. Dies on bad usage. */
void read_inputs(inventory *all, const arguments *given);

/** Prints, on standard error, the notes that are not findings of `check`. Returns false if any of
    them means that the input could not be read. */
bool print_notes(inventory *all);

bool is_finding(const inventory *all, const note *subject);

/** Puts a name, which may be NULL, for a terminal. */
void put_name(buffer *out, const symbol *name);

/** Puts a name, or null for NULL. */
void put_json_name(buffer *out, const symbol *name);

/** Puts the members `file` and `line`. */
void put_json_place(buffer *out, place where);

#endif
