#include "document/yaml_events.h"

#include <string.h>

#define NO_BREAK_SPACE "\xc2\xa0"

/** Shortens `*length` to the end of the last line before a document that opens with a bracket. */
static bool stops_before_json(const char *text, size_t *length)
{
    const char *const end = text + *length;

    for (const char *line = text; (line = memchr(line, '\n', (size_t)(end - line)));) {
        if (*++line != '-' || !is_marker(line))
            continue;

        const char *content = skip_preamble(line, true);

        if (is_bracket(*content)) {
            *length = (size_t)(line - text);
            return true;
        }
        line = content < end ? content : end;
    }
    return false;
}

static int give_bytes(void *context, unsigned char *bytes, size_t size, size_t *given)
{
    event_source *yaml = context;
    const size_t available = yaml->is_json_next ? 0 : source_fill(yaml->in, CHUNK_SIZE);
    const char *text = yaml->in->bytes.items + yaml->in->next;
    buffer *recent = &yaml->recent;

    if (recent->count > (size_t)2 * CHUNK_SIZE) {
        yaml->recent_at = position_after(yaml->recent_at, recent->items, CHUNK_SIZE);
        yaml->recent_offset += CHUNK_SIZE;
        recent->count -= CHUNK_SIZE;
        memmove(recent->items, recent->items + CHUNK_SIZE, recent->count);
    }
    *given = available < size ? available : size;
    yaml->is_json_next |= stops_before_json(text, given);
    memcpy(bytes, text, *given);
    put_bytes(recent, text, *given);
    yaml->in->next += *given;
    yaml->bytes_since_event += *given;
    return !yaml->in->has_failed &&
           check_scalar_length(yaml->in, yaml->at, yaml->bytes_since_event);
}

/** libyaml counts from where it began, which may be after some JSON. */
static position position_of(const event_source *yaml, yaml_mark_t mark)
{
    const position start = yaml->in->at;

    return (position){start.line + (uint32_t)mark.line,
                      (mark.line ? 1 : start.column) + (uint32_t)mark.column};
}

bool check_spaces(source *in, position at, const char *text)
{
    const char *after_key = text + strcspn(text, " :\n");

    if (starts_with(text + (*text == '-'), NO_BREAK_SPACE) ||
        starts_with(after_key, ":" NO_BREAK_SPACE))
        return fail(in, at, "malformed YAML: a no-break space (U+00A0) stands in for a space");
    return true;
}

static bool has_mark(const char *line)
{
    const char *mark = strstr(line, BYTE_ORDER_MARK);

    return mark && mark < line + strcspn(line, "\n");
}

/** Fails if the line of `at` shows a common slip, which libyaml would not name. */
static void blame_line(event_source *yaml, position at)
{
    const char *text = yaml->recent.items;
    uint32_t line = yaml->recent_at.line;

    for (const char *end; line < at.line && (end = strchr(text, '\n')); line++)
        text = end + 1;
    if (line != at.line)
        return;
    while (*text == ' ' || starts_with(text, "- "))
        text++;
    if (*text == '\t' || starts_with(text, "-\t"))
        fail(yaml->in, at, "malformed YAML: this line is indented with a tab; use spaces");
    else if (starts_with(text, "```"))
        fail(yaml->in, at, "malformed YAML or JSON: remove this Markdown fence");
    else if (starts_with(text, "//"))
        fail(yaml->in, at, "malformed YAML or JSON: neither has // comments");
    else if (has_mark(text))
        fail(yaml->in, at,
             "malformed YAML: this line holds a byte-order mark; if files were "
             "joined here, put a line with --- between them");
    else
        check_spaces(yaml->in, at, text);
}

static position position_of_bad_byte(const event_source *yaml)
{
    const size_t offset = yaml->parser.problem_offset - yaml->recent_offset;
    position at = position_after(yaml->recent_at, yaml->recent.items,
                                 offset < yaml->recent.count ? offset : 0);

    /* The character is at fault from its first byte. */
    at.column -= strstr(yaml->parser.problem, "trailing") != NULL;
    return at;
}

static bool fail_as_malformed(event_source *yaml)
{
    const yaml_parser_t *parser = &yaml->parser;
    const bool has_bad_byte = parser->error == YAML_READER_ERROR;
    const position at =
        has_bad_byte ? position_of_bad_byte(yaml) : position_of(yaml, parser->problem_mark);
    const position start = position_of(yaml, parser->context_mark);

    if (parser->error == YAML_MEMORY_ERROR || !parser->problem)
        die_of_no_memory();
    /* It was meant as JSON if that took it further. */
    if (yaml->in->json_fault_at.line > at.line)
        return fail(yaml->in, yaml->in->json_fault_at, yaml->in->json_fault);
    if (has_bad_byte && parser->problem_value >= 0xfe && parser->problem_value <= 0xff)
        return fail(yaml->in, at,
                    "not UTF-8: is this the byte-order mark of a joined UTF-16 file?");
    if (has_bad_byte)
        return fail(yaml->in, at, phrase("not YAML or JSON text in UTF-8: %s", parser->problem));
    if (parser->error == YAML_SCANNER_ERROR) {
        blame_line(yaml, at);
        blame_line(yaml, parser->context ? start : yaml->at);
    }
    if (!parser->context)
        return fail(yaml->in, at, phrase("malformed YAML or JSON: %s", parser->problem));
    return fail(yaml->in, at,
                phrase("malformed YAML or JSON: %s, %s that starts on line %u", parser->problem,
                       parser->context, (unsigned)start.line));
}

bool events_next(event_source *yaml)
{
    yaml_event_delete(&yaml->event);
    if (!yaml_parser_parse(&yaml->parser, &yaml->event))
        return fail_as_malformed(yaml);
    yaml->at = position_of(yaml, yaml->event.start_mark);
    yaml->bytes_since_event = 0;
    return true;
}

void events_open(event_source *yaml, source *in)
{
    *yaml = (event_source){.in = in, .at = in->at, .recent_at = in->at};
    if (!yaml_parser_initialize(&yaml->parser))
        die_of_no_memory();
    yaml_parser_set_encoding(&yaml->parser, YAML_UTF8_ENCODING);
    yaml_parser_set_input(&yaml->parser, give_bytes, yaml);
}

void events_close(event_source *yaml)
{
    yaml->in->at = position_after(yaml->recent_at, yaml->recent.items, yaml->recent.count);
    yaml_event_delete(&yaml->event);
    yaml_parser_delete(&yaml->parser);
    free(yaml->recent.items);
}
