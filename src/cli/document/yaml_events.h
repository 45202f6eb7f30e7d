/* libyaml's events, with their positions in the file, and its errors, with their causes. */
#ifndef CLI_YAML_EVENTS_H
#define CLI_YAML_EVENTS_H

#include "document/source.h"

#include <yaml.h>

typedef struct {
    source *in;
    yaml_parser_t parser;
    yaml_event_t event; /**< The current one. */
    position at;        /**< Of that event. */
    size_t bytes_since_event;
    bool is_json_next;
    buffer recent; /**< What libyaml was given last, in which to find the cause of an error. */
    position recent_at;
    size_t recent_offset;
} event_source;

/** The events end before a `---` that a bracket follows. `yaml` must stay where it is. */
void events_open(event_source *yaml, source *in);

void events_close(event_source *yaml);

/** Replaces the current event, or fails the source and returns false. */
bool events_next(event_source *yaml);

/** Fails if a line's first word, with any colon after it, has a no-break space for a space. */
bool check_spaces(source *in, position at, const char *text);

#endif
