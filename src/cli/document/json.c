/* yajl tells neither lines nor where a token starts. A token starts at the first byte after the
 * last one that is no separator. Half of kubectl's output is indentation, which yajl would take a
 * byte at a time, so it is given pieces without that, whose lines are known. */
#include "document/parsers.h"

#include <string.h>
#include <yajl/yajl_parse.h>

enum { LINES_IN_PIECE = 64, SHORT_LINE = 64 };

/** One that follows a newline of the piece. */
typedef struct {
    const char *start;
    uint32_t indent; /**< What was left out. */
} line;

typedef struct {
    tree *out;
    yajl_handle parser;
    buffer piece;                   /**< What yajl is parsing, followed by a NUL. */
    line lines[LINES_IN_PIECE + 1]; /**< The last starts past the piece. */
    const line *next_line;          /**< The first that starts after `counted`. */
    const char *cursor;             /**< The end of the last token, or the start of the piece. */
    const char *counted;            /**< The byte whose position is `at`. */
    const char *plain_end;          /**< From `counted` up to here, each byte is a column. */
    position at;
    bool is_ascii;    /**< Of all the bytes in hand, so that each is a column. */
    bool is_in_token; /**< One began in an earlier piece, at `token_at`. */
    position token_at;
    size_t bytes_since_token;
} json_reader;

static const bool is_separator[256] = {[' '] = true,  ['\t'] = true, ['\n'] = true, ['\r'] = true,
                                       ['\v'] = true, ['\f'] = true, [','] = true,  [':'] = true};

static void *reallocate(void *context, void *block, size_t size)
{
    (void)context;
    return allocated(realloc(block, size));
}

static void *allocate(void *context, size_t size)
{
    return reallocate(context, NULL, size);
}

static void release(void *context, void *block)
{
    (void)context;
    free(block);
}

/** yajl checks none of its allocations. */
static yajl_handle new_parser(const yajl_callbacks *callbacks, void *context)
{
    return yajl_alloc(callbacks, &(yajl_alloc_funcs){allocate, reallocate, release, NULL}, context);
}

static OUT_OF_LINE position count_up_to(json_reader *json, const char *byte)
{
    const char *from = json->counted;
    position at = json->at;

    for (; json->next_line->start <= byte; json->next_line++) {
        at = (position){at.line + 1, json->next_line->indent + 1};
        from = json->next_line->start;
    }
    if (json->is_ascii)
        at.column += (uint32_t)(byte - from);
    else
        at = position_after(at, from, (size_t)(byte - from));
    json->counted = byte;
    json->plain_end = json->is_ascii ? json->next_line->start : byte;
    return json->at = at;
}

/** `byte` is `counted`, or comes after it. */
static inline position position_of(json_reader *json, const char *byte)
{
    if (UNLIKELY(byte >= json->plain_end))
        return count_up_to(json, byte);
    return (position){json->at.line, json->at.column + (uint32_t)(byte - json->counted)};
}

/** The next token, or the end of the piece. */
static inline const char *skip_separators(const char *byte)
{
    while (is_separator[(unsigned char)*byte])
        byte++;
    return byte;
}

/** Steps over the token that yajl has just found. */
static inline void pass_token(json_reader *json)
{
    json->is_in_token = false;
    json->bytes_since_token = 0;
    json->cursor = json->piece.items + yajl_get_bytes_consumed(json->parser);
}

/** The same, and gives its position. */
static position take_token(json_reader *json)
{
    const position at = UNLIKELY(json->is_in_token)
                            ? json->token_at
                            : position_of(json, skip_separators(json->cursor));

    pass_token(json);
    return at;
}

/** The same for a string, which needs no position if it is left out. Unless it has an escape or
    began in an earlier piece, yajl's `text` lies in this one, between its quotes. */
static inline position take_string(json_reader *json, const char *text, size_t length)
{
    if (UNLIKELY((uintptr_t)text - (uintptr_t)json->piece.items >= json->piece.count))
        return take_token(json);
    json->bytes_since_token = 0;
    json->cursor = text + length + 1;
    return UNLIKELY(json->out->skipping) ? (position){0} : position_of(json, text - 1);
}

static int on_plain(void *context, const char *text, size_t length)
{
    json_reader *json = context;

    return tree_scalar(json->out, NODE_PLAIN, text, length, take_token(json));
}

static int on_null(void *context)
{
    return on_plain(context, "null", 4);
}

static int on_boolean(void *context, int is_true)
{
    return is_true ? on_plain(context, "true", 4) : on_plain(context, "false", 5);
}

static int on_string(void *context, const unsigned char *bytes, size_t length)
{
    json_reader *json = context;
    const char *text = (const char *)bytes;

    return tree_scalar(json->out, NODE_STRING, text, length, take_string(json, text, length));
}

static int on_key(void *context, const unsigned char *bytes, size_t length)
{
    json_reader *json = context;
    const char *text = (const char *)bytes;

    return tree_key(json->out, text, length, take_string(json, text, length));
}

static int on_object(void *context)
{
    json_reader *json = context;

    return tree_open(json->out, NODE_MAPPING, take_token(json));
}

static int on_array(void *context)
{
    json_reader *json = context;

    return tree_open(json->out, NODE_SEQUENCE, take_token(json));
}

/** Stops yajl at the end of the root, since YAML may follow. */
static int on_end(void *context)
{
    json_reader *json = context;

    pass_token(json);
    return tree_close(json->out) && json->out->depth > 0;
}

static const char *skip_indent(const char *text, const char *end)
{
    static const char step[] = "    "; /* kubectl's. */

    while (end - text >= (ptrdiff_t)strlen(step) && memcmp(text, step, strlen(step)) == 0)
        text += strlen(step);
    while (*text == ' ')
        text++;
    return text;
}

/** Copies lines into the piece, up to one that is not indented, and so may end the root. */
static void fill_piece(json_reader *json, const char *text, const char *end)
{
    json->piece.count = 0;

    char *next = room(&json->piece, (size_t)(end - text) + 1);
    line *added = json->lines;

    json->cursor = json->counted = json->plain_end = next;
    json->next_line = json->lines;
    do {
        const char *newline = memchr(text, '\n', (size_t)(end - text));
        const char *const rest = newline ? newline + 1 : end;

        /* Copying more than a short line is quicker than branching on its length. */
        if (rest - text <= SHORT_LINE && end - text >= SHORT_LINE)
            memcpy(next, text, SHORT_LINE);
        else
            memcpy(next, text, (size_t)(rest - text));
        next += rest - text;
        if (!newline)
            break;
        text = skip_indent(rest, end);
        *added++ = (line){next, (uint32_t)(text - rest)};
    } while (added < json->lines + LINES_IN_PIECE && added[-1].indent > 0);
    *next = '\0';
    added->start = next + 1;
    json->piece.count = (size_t)(next - json->piece.items);
}

/** Parses some of the bytes in hand, and moves the source past those that it has taken. */
static yajl_status parse_piece(json_reader *json, source *in)
{
    fill_piece(json, in->bytes.items + in->next, in->bytes.items + in->bytes.count);
    json->bytes_since_token += json->piece.count;

    const char *const start = json->piece.items, *const end = start + json->piece.count;
    const yajl_status status =
        yajl_parse(json->parser, (const unsigned char *)start, json->piece.count);

    if (status == yajl_status_error)
        return status;
    if (status == yajl_status_ok) {
        if (!json->is_in_token && skip_separators(json->cursor) < end) {
            json->token_at = position_of(json, skip_separators(json->cursor));
            json->is_in_token = true;
        }
        json->cursor = end;
    }
    in->at = count_up_to(json, json->cursor);
    in->next += (size_t)(json->cursor - start);
    for (const line *each = json->lines; each < json->next_line; each++)
        in->next += each->indent;
    return status;
}

static const char *describe_error(yajl_handle parser)
{
    unsigned char *error = yajl_get_error(parser, 0, NULL, 0);
    const char *colon = strchr((const char *)error, ':');
    const char *cause = colon ? colon + 2 : (const char *)error;
    const char *message = phrase("malformed JSON: %.*s", (int)strcspn(cause, ".\n"), cause);

    yajl_free_error(parser, error);
    return message;
}

/** Parses until the root ends or the bytes in hand run out. Returns whether to go on. */
static bool parse_chunk(json_reader *json, source *in)
{
    yajl_status status = yajl_status_ok;

    json->is_ascii = in->file.ascii_bytes >= in->bytes.count - in->next;
    while (status == yajl_status_ok && in->next < in->bytes.count)
        status = parse_piece(json, in);
    if (status == yajl_status_error)
        fail(in, take_token(json), describe_error(json->parser));
    return status == yajl_status_ok &&
           check_scalar_length(in, json->is_in_token ? json->token_at : json->at,
                               json->bytes_since_token);
}

void read_json(tree *out)
{
    static const yajl_callbacks callbacks = {
        .yajl_null = on_null,
        .yajl_boolean = on_boolean,
        .yajl_number = on_plain,
        .yajl_string = on_string,
        .yajl_start_map = on_object,
        .yajl_map_key = on_key,
        .yajl_end_map = on_end,
        .yajl_start_array = on_array,
        .yajl_end_array = on_end,
    };
    source *in = out->in;
    json_reader json = {.out = out, .at = in->at};

    json.parser = new_parser(&callbacks, &json);
    while (parse_chunk(&json, in)) {
        /* yajl scans a token anew with each piece of it, so the pieces of a long one must grow. */
        if (source_fill(in, 1 + json.bytes_since_token / 4) == 0) {
            fail(in, in->at, "malformed JSON: the input is cut off");
            break;
        }
    }
    yajl_free(json.parser);
    free(json.piece.items);
}

bool starts_as_json(source *in)
{
    yajl_handle parser = new_parser(NULL, NULL);
    const size_t length = source_fill(in, PROBE_SIZE);
    const char *text = in->bytes.items + in->next;

    yajl_config(parser, yajl_allow_trailing_garbage, 1);

    const bool is_json = yajl_parse(parser, (const unsigned char *)text, length) == yajl_status_ok;

    if (!is_json) {
        snprintf(in->json_fault, sizeof in->json_fault, "%s", describe_error(parser));
        in->json_fault_at = position_after(in->at, text, yajl_get_bytes_consumed(parser));
    }
    yajl_free(parser);
    return is_json;
}
