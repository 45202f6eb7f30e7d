/* A file that is being read: its bytes as UTF-8, and a way to say what is wrong with it. */
#ifndef CLI_SOURCE_H
#define CLI_SOURCE_H

#include "document/document.h"
#include "document/encoding.h"
#include "support/phrase.h"

enum { LONGEST_SCALAR = 32 * 1000 * 1000 };

typedef struct {
    document_reader *reader;
    decoder file;
    buffer bytes;         /**< Followed by a NUL. */
    size_t next;          /**< The first of the bytes that is still unread. */
    position at;          /**< Of that byte, between one document and the next. */
    bool has_failed;      /**< Reading has ended with an error, which has been reported. */
    char json_fault[256]; /**< Why the last document that seemed to be JSON was not. */
    position json_fault_at;
} source;

void source_open(source *in, document_reader *reader, FILE *stream);

void source_close(source *in);

/** Reads until at least `wanted` bytes are unread, or the file ends. Returns how many there are.
    May move them. */
size_t source_fill(source *in, size_t wanted);

/** Where the text that follows these bytes lies. */
position position_after(position start, const char *text, size_t length);

/** Whether a line starts with YAML's `---` or `...`. */
bool is_marker(const char *line);

/** Steps over the white space, comments and marks between two documents. */
const char *skip_preamble(const char *text, bool starts_line);

static inline bool is_bracket(char first)
{
    return first == '{' || first == '[';
}

/** Reports a warning, or an error if `code` is NULL. */
void report(source *in, position at, const char *code, const char *message);

/** Reports an error that ends the reading of this file, unless one has already. Returns false. */
bool fail(source *in, position at, const char *message);

/** Fails if a parser has been given too many bytes with no result, since it holds them all. */
bool check_scalar_length(source *in, position at, size_t length);

#endif
