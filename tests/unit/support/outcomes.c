/* Results as text, so that one string comparison checks a status and a value. */
#include <inttypes.h>

#include "support/support.h"

const char *status_word(qty_status status)
{
    static const char *const words[] = {
        "ok",     "syntax",   "suffix",           "limit", "overflow", "inexact", "memory",
        "buffer", "argument", "division by zero", "name",  "offsets",  "object",
    };

    assert_in_range(status, 0, LENGTH_OF(words) - 1);
    return words[status];
}

const char *canonical_text(const qty_quantity *quantity)
{
    char text[QTY_TEXT_SIZE];

    assert_ok(qty_to_string(quantity, text, sizeof text, NULL));
    return printed("%s", text);
}

const char *quantity_text(const qty_quantity *quantity)
{
    assert_true(is_stored_well(quantity));
    return canonical_text(quantity);
}

const char *dec_text(const qty_dec *decimal)
{
    size_t length = 0;

    assert_status(qty_dec_to_string(decimal, NULL, 0, &length), "buffer");

    char *text = scratch(length + 1);
    assert_ok(qty_dec_to_string(decimal, text, length + 1, NULL));
    return text;
}

const char *list_text(const qty_list *amounts)
{
    const char *text = amounts ? "" : "-", *name = NULL;
    const qty_quantity *amount;

    for (size_t i = 0; amounts && (amount = qty_list_at(amounts, i, &name, NULL)); i++)
        text = printed("%s%s%s=%s", text, i ? "," : "", name, quantity_text(amount));
    return text;
}

const char *quantity_outcome(qty_status status, const qty_quantity *out)
{
    if (status == QTY_OK)
        return quantity_text(out);
    assert_string_equal(canonical_text(out), QUANTITY_PLACEHOLDER);
    return status_word(status);
}

const char *dec_outcome(qty_status status, const qty_dec *out)
{
    if (status == QTY_OK)
        return dec_text(out);
    assert_string_equal(dec_text(out), DEC_PLACEHOLDER);
    return status_word(status);
}

const char *list_outcome(qty_status status, const qty_list *out)
{
    if (status == QTY_OK)
        return list_text(out);
    assert_string_equal(list_text(out), LIST_PLACEHOLDER);
    return status_word(status);
}

const char *int64_outcome(qty_status status, const int64_t *value)
{
    if (status == QTY_OK)
        return printed("%" PRId64, *value);
    if (status == QTY_ERROR_OVERFLOW && (*value == INT64_MAX || *value == INT64_MIN))
        return *value > 0 ? "overflow up" : "overflow down";
    assert_int_equal(*value, INT64_PLACEHOLDER);
    return status_word(status);
}

enum { LARGE_BUFFER, NO_BUFFER, SHORT_BUFFER, EXACT_BUFFER, NO_LENGTH, ATTEMPT_COUNT };
enum { LARGE_SIZE = 12000, UNWRITTEN = '#', UNREPORTED = 424242 };

static void assert_unwritten(const text_trial *trial)
{
    size_t unwritten = 0;

    while (unwritten < trial->size && trial->buffer[unwritten] == UNWRITTEN)
        unwritten++;
    assert_int_equal(unwritten, trial->size);
}

static void check_attempt(text_trial *trial, size_t attempt, qty_status status)
{
    const bool is_short = attempt == NO_BUFFER || attempt == SHORT_BUFFER;

    if (attempt == LARGE_BUFFER)
        trial->outcome = status == QTY_OK ? trial->buffer : status_word(status);
    else
        assert_status(status, is_short ? "buffer" : "ok");
    if (status == QTY_OK)
        assert_string_equal(trial->buffer, trial->outcome);
    else
        assert_unwritten(trial);
    assert_int_equal(trial->reported, trial->length && (status == QTY_OK || is_short)
                                          ? strlen(trial->outcome)
                                          : UNREPORTED);
}

bool next_text_trial(text_trial *trial, qty_status status)
{
    const size_t attempt = trial->attempt++;

    if (attempt > 0)
        check_attempt(trial, attempt - 1, status);
    if (attempt == ATTEMPT_COUNT || (attempt == NO_BUFFER && status != QTY_OK))
        return false;

    if (attempt == LARGE_BUFFER || attempt == NO_BUFFER)
        trial->size = attempt == LARGE_BUFFER ? LARGE_SIZE : 0;
    else if (attempt == NO_LENGTH)
        trial->size += QTY_SHORT_TEXT_SIZE;
    else
        trial->size = strlen(trial->outcome) + (attempt == EXACT_BUFFER);
    trial->buffer =
        trial->size ? memset(before_guard_page(trial->size), UNWRITTEN, trial->size) : NULL;
    trial->reported = UNREPORTED;
    trial->length = attempt == NO_LENGTH ? NULL : &trial->reported;
    return true;
}
