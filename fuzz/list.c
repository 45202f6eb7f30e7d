/* Any bytes as a resource list, and as a resource name. */
#include "fuzz.h"

typedef qty_status list_writer(const qty_list *, char *, size_t, size_t *);

/** The list's text in a buffer of just its size, or NULL if a name is refused. Free it. */
static char *write_list(list_writer *write, const qty_list *list, size_t *length)
{
    size_t needed = 0;
    const qty_status status = write(list, NULL, 0, &needed);

    if (status == QTY_ERROR_NAME)
        return NULL;

    char *text = malloc(needed + 1);
    REQUIRE(text && status == QTY_ERROR_BUFFER);
    REQUIRE(write(list, text, needed + 1, length) == QTY_OK);
    REQUIRE(*length == needed && strlen(text) == needed);
    return text;
}

/** Requires that JSON text has no control character, and two strings for each name. */
static void check_json(const qty_list *list)
{
    size_t length = 0, quotes = 0;
    char *json = write_list(qty_list_to_json, list, &length);

    REQUIRE(json && json[0] == '{' && json[length - 1] == '}');
    for (size_t i = 0; i < length; i++) {
        REQUIRE((unsigned char)json[i] >= ' ');
        quotes += json[i] == '"';
        i += json[i] == '\\';
    }
    REQUIRE(quotes == 4 * qty_list_count(list));
    free(json);
}

/** Returns whether the list could be written. */
static bool check_round_trip(const qty_list *list)
{
    size_t length = 0;
    char *text = write_list(qty_list_to_string, list, &length);
    qty_list *again = NULL;

    check_json(list);
    if (!text)
        return false;
    REQUIRE(qty_list_new(&again) == QTY_OK);
    REQUIRE(qty_list_parse(again, text, length, QTY_PARSE_STRICT, NULL) == QTY_OK);
    REQUIRE(qty_list_equal(again, list));
    qty_list_free(again);
    free(text);
    return true;
}

static bool is_plain_name(const char *name, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if ((unsigned char)name[i] <= ' ' || name[i] == 0x7f)
            return false;
    return true;
}

/** Builds the list an entry at a time. False if any entry is bad. */
static bool build_plainly(qty_list *list, const char *text, size_t length)
{
    for (size_t start = 0, end; length > 0 && start <= length; start = end + 1) {
        const char *name = text + start, *comma = memchr(name, ',', length - start);

        end = comma ? (size_t)(comma - text) : length;
        const char *equals = memchr(name, '=', end - start);
        if (!equals)
            return false;

        const size_t name_length = (size_t)(equals - name);
        if (!is_plain_name(name, name_length) || qty_list_get(list, name, name_length) ||
            qty_list_set_text(list, name, name_length, equals + 1, end - start - name_length - 1))
            return false;
    }
    return true;
}

static void check_list(qty_list *list, const char *text, size_t length)
{
    qty_diagnosis diagnosis;
    qty_list *expected = NULL;

    REQUIRE(qty_list_new(&expected) == QTY_OK);
    REQUIRE(qty_list_set_text(list, "kept", 4, "1", 1) == QTY_OK);

    const bool parsed = qty_list_parse(list, text, length, 0, &diagnosis) == QTY_OK;
    REQUIRE(parsed == build_plainly(expected, text, length));
    REQUIRE(parsed == (*diagnosis.cause == '\0') && diagnosis.offset <= length);
    if (parsed)
        REQUIRE(qty_list_equal(list, expected) && check_round_trip(list));
    else
        REQUIRE(qty_list_count(list) == 1 && qty_list_get(list, "kept", 4));
    qty_list_free(expected);
}

/** Whether the text is of `ends` and `inside`, with one of `ends` at each end. */
static bool is_word(const char *text, size_t length, const char *ends, const char *inside)
{
    for (size_t i = 0; i < length; i++) {
        const bool at_end = i == 0 || i == length - 1;

        if (!text[i] || !(strchr(ends, text[i]) || (!at_end && strchr(inside, text[i]))))
            return false;
    }
    return length > 0;
}

#define LOWER_ALPHANUMERIC "abcdefghijklmnopqrstuvwxyz0123456789"

static bool is_subdomain(const char *text, size_t length)
{
    for (size_t start = 0, end = 0; end <= length; end++) {
        if (end < length && text[end] != '.')
            continue;
        if (!is_word(text + start, end - start, LOWER_ALPHANUMERIC, "-"))
            return false;
        start = end + 1;
    }
    return length <= 253;
}

static bool is_qualified_name(const char *text, size_t length)
{
    const char *slash = memchr(text, '/', length);
    const size_t start = slash ? (size_t)(slash - text) + 1 : 0;

    return (!slash || is_subdomain(text, start - 1)) && length - start <= 63 &&
           is_word(text + start, length - start, LOWER_ALPHANUMERIC "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
                   "-_.");
}

static void check_name(qty_list *list, const char *name, size_t length)
{
    qty_diagnosis diagnosis;
    const bool valid = is_qualified_name(name, length);

    REQUIRE(qty_validate_name(name, length, &diagnosis) == (valid ? QTY_OK : QTY_ERROR_NAME));
    REQUIRE(valid == (*diagnosis.cause == '\0') && diagnosis.offset <= length);
    qty_list_clear(list);
    if (qty_list_set_text(list, name, length, "1", 1) == QTY_OK)
        REQUIRE(check_round_trip(list) || !valid);
    else
        REQUIRE(length == 0 || length > 65535);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    qty_list *list = NULL;

    REQUIRE(qty_list_new(&list) == QTY_OK);
    check_list(list, (const char *)data, size);
    check_name(list, (const char *)data, size);
    qty_list_free(list);
    return 0;
}
