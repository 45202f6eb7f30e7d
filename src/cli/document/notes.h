/* What there is to say about the input: the library's findings, and those of the parsers. */
#ifndef CLI_NOTES_H
#define CLI_NOTES_H

#include "document/node.h"
#include "support/memory.h"

#include <quantity/findings.h>

typedef struct {
    const char *name; /**< `<stdin>` for standard input. */
    size_t order;     /**< How many files came before it. */
} input_file;

typedef struct {
    const input_file *file;
    position at;
} place;

typedef enum {
    NOTE_NONE,    /**< The subcommand has no use for it. */
    NOTE_WARNING, /**< Something that the answer assumes or leaves out. */
    NOTE_FINDING, /**< Part of the answer of `check`. */
    NOTE_ERROR,   /**< The input cannot be read. */
    NOTE_LEVELS
} note_level;

typedef struct {
    note_level level;
    place where;
    const char *code; /**< Static text; NULL for some errors. */
    const char *path, *message;
} note;

/** All-zero is empty. */
typedef struct {
    /** What a finding is to the subcommand. Without it, all that is fatal is an error, and only
     * what bears on totals is a warning. */
    note_level (*grade)(const void *context, const char *code, qty_severity severity);
    const void *context;
    VECTOR(note) list;
    size_t counts[NOTE_LEVELS];
    symbols text;
} notes;

/** Adds a warning, or if `code` is NULL an error, after which there must be no result. */
void add_note(notes *all, place where, const char *code, const char *message);

/** Moves findings whose nodes are places. Those without one are of `file` as a whole. */
void add_findings(notes *all, qty_findings *findings, const input_file *file);

/** Puts the notes in the order of the input, each once. */
void sort_notes(notes *all);

/** Prints those of one level on standard error. */
void complain_of_notes(const notes *all, note_level level);

void notes_free(notes *all);

/** `file:line:column`, or the file alone for no line. */
const char *place_phrase(place where);

/** The place, the message and the code, made printable. */
const char *note_phrase(const note *subject);

#endif
