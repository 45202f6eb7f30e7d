#include "yaml/events.h"

#include <errno.h>
#include <string.h>

/** The value of a `\uXXXX` escape, or 0. */
static unsigned long escaped_unit(const char *escape)
{
    char digits[5] = "";

    if (escape[0] != '\\' || escape[1] != 'u')
        return 0;
    memcpy(digits, escape + 2, 4);
    return strtoul(digits, NULL, 16);
}

/** Rewrites a surrogate pair at `escape` as YAML's shorter `\UXXXXXXXX`. Returns the new end. */
static char *join_surrogates(char *escape, char *end)
{
    const unsigned long high = escaped_unit(escape), low = escaped_unit(escape + 6);
    const char *rest = escape + SURROGATE_PAIR_LENGTH;

    if (high >> 10 != 0xd800 >> 10 || low >> 10 != 0xdc00 >> 10)
        return end;

    const int length = snprintf(escape, SURROGATE_PAIR_LENGTH, "\\U%08lx",
                                0x10000 + ((high & 0x3ff) << 10 | (low & 0x3ff)));

    memmove(escape + length, rest, (size_t)(end - rest));
    return end - (SURROGATE_PAIR_LENGTH - length);
}

/* libyaml asks for kilobytes at a time, so holding an escape back never leaves it with nothing. */
static int read_bytes(void *context, unsigned char *bytes, size_t size, size_t *size_read)
{
    event_source *source = context;
    char *const start = (char *)bytes;
    char *end = start + source->held_length;

    memcpy(start, source->held, source->held_length);
    end += fread(end, 1, size - source->held_length, source->file);
    source->held_length = 0;
    if (ferror(source->file)) {
        source->read_errno = errno;
        return 0;
    }
    for (char *at = start; (at = memchr(at, '\\', (size_t)(end - at))); at += 2) {
        if (end - at < SURROGATE_PAIR_LENGTH) {
            source->held_length = feof(source->file) ? 0 : (size_t)(end - at);
            memcpy(source->held, at, source->held_length);
            break;
        }
        end = join_surrogates(at, end);
    }
    *size_read = (size_t)(end - start) - source->held_length;
    return 1;
}

void events_open(event_source *source, FILE *file)
{
    *source = (event_source){.file = file};
    if (!yaml_parser_initialize(&source->parser))
        die("out of memory");
    yaml_parser_set_input(&source->parser, read_bytes, source);
}

void events_close(event_source *source)
{
    yaml_event_delete(&source->event);
    yaml_parser_delete(&source->parser);
}

/** libyaml gives a bad byte no line. It lies just past the text that has been decoded. */
static position position_of_bad_byte(const yaml_parser_t *parser)
{
    position at = position_of_mark(parser->mark);

    for (const yaml_char_t *c = parser->buffer.pointer; c < parser->buffer.last; c++) {
        if (*c == '\n')
            at = (position){at.line + 1, 1};
        else if ((*c & 0xc0) != 0x80)
            at.column++;
    }
    return at;
}

static void describe_failure(const event_source *source, load_error *error)
{
    const yaml_parser_t *parser = &source->parser;
    char *cause = error->cause.text;
    const size_t size = sizeof error->cause.text;

    if (parser->error == YAML_MEMORY_ERROR || !parser->problem)
        die("out of memory");
    error->at = position_of_mark(parser->problem_mark);
    if (source->read_errno) {
        error->at = (position){0};
        snprintf(cause, size, "%s", strerror(source->read_errno));
    } else if (parser->error == YAML_READER_ERROR) {
        error->at = position_of_bad_byte(parser);
        snprintf(cause, size, "not YAML or JSON text in UTF-8: %s", parser->problem);
    } else if (parser->context) {
        snprintf(cause, size, "malformed YAML or JSON: %s, %s that starts on line %zu",
                 parser->problem, parser->context, parser->context_mark.line + 1);
    } else {
        snprintf(cause, size, "malformed YAML or JSON: %s", parser->problem);
    }
}

static bool opens_flow_collection(const yaml_event_t *event)
{
    if (event->type == YAML_SEQUENCE_START_EVENT)
        return event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE;
    return event->type == YAML_MAPPING_START_EVENT &&
           event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE;
}

bool events_next(event_source *source, load_error *error)
{
    yaml_event_delete(&source->event);
    if (!yaml_parser_parse(&source->parser, &source->event)) {
        describe_failure(source, error);
        return false;
    }
    if (source->is_root_next)
        source->root_is_flow = opens_flow_collection(&source->event);
    source->is_root_next = source->event.type == YAML_DOCUMENT_START_EVENT;

    /* After a JSON value, let the next one start as a file's first document does. */
    if (source->event.type == YAML_DOCUMENT_END_EVENT && source->root_is_flow)
        source->parser.state = YAML_PARSE_IMPLICIT_DOCUMENT_START_STATE;
    return true;
}
