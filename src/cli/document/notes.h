/* What there is to say about the input, and where: the library's findings, and the parsers'. */
#ifndef CLI_NOTES_H
#define CLI_NOTES_H

#include "document/node.h"
#include "report/grades.h"
#include "support/memory.h"

typedef struct {
    const char *name; /**< `<stdin>` for standard input. */
    size_t order;     /**< How many files came before it. */
} input_file;

typedef struct {
    const input_file *file;
    position at;
} place;

typedef graded_findings notes;

/** Adds a warning, or if `code` is NULL an error, after which there must be no result. */
void add_note(notes *all, place where, const char *code, const char *message);

/** Moves findings whose nodes are places. Those without one are of `file` as a whole. Those on an
 * object are dropped, since the inventory keeps them for as long as it keeps that. */
void add_findings(notes *all, qty_findings *findings, const input_file *file);

/** For nodes that are places. Its context is the input_file that stands for the whole input. */
qty_locate_callback locate_place;

/** Prints those of one grade on standard error. */
void complain_of_notes(const notes *all, finding_grade grade);

/** `file:line:column`, or the file alone for no line. */
const char *place_phrase(place where);

/** The message, and as much of its object's kind, name and namespace as that leaves unsaid. */
const char *message_phrase(const graded_finding *found);

/** The place, the message and the code, made printable. */
const char *note_phrase(const graded_finding *found);

#endif
