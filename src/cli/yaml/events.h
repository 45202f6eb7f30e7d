/* libyaml's events, from all that kubectl reads. libyaml alone refuses two things in JSON: a run of
 * values with no `---` between them, and a character escaped as a surrogate pair. */
#ifndef CLI_EVENTS_H
#define CLI_EVENTS_H

#include "support/message.h"
#include "yaml/node.h"

#include <stdio.h>
#include <yaml.h>

typedef struct {
    position at;
    phrase cause;
} load_error;

enum { SURROGATE_PAIR_LENGTH = sizeof "\\ud83d\\ude00" - 1 };

typedef struct {
    yaml_parser_t parser;
    yaml_event_t event; /**< The current one. */
    FILE *file;
    int read_errno;
    bool is_root_next, root_is_flow;
    char held[SURROGATE_PAIR_LENGTH]; /**< An escape that the last read may have cut short. */
    size_t held_length;
} event_source;

/** The source must stay at its address until it is closed. */
void events_open(event_source *source, FILE *file);

void events_close(event_source *source);

/** Replaces the current event, or fills `error` and returns false. */
bool events_next(event_source *source, load_error *error);

static inline position position_of_mark(yaml_mark_t mark)
{
    return (position){(uint32_t)mark.line + 1, (uint32_t)mark.column + 1};
}

#endif
