/* What there is to say about the input: the library's findings, and those of the parsers. */
#ifndef CLI_NOTES_H
#define CLI_NOTES_H

#include "document/document.h"
#include "support/message.h"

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
    VECTOR(note) list;
    size_t counts[NOTE_LEVELS];
    symbol_table text;
} notes;

/** Keeps a copy of its text. */
void add_note(notes *all, note added);

/** Puts the notes in the order of the input, each once. */
void sort_notes(notes *all);

/** Prints those of one level on standard error. */
void complain_of_notes(const notes *all, note_level level);

void notes_free(notes *all);

/** `:line:column`, or nothing for no line. */
phrase position_phrase(position at);

#endif
