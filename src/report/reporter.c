#include "report/reporter.h"

#include <stdlib.h>

#include "base/phrase.h"

qty_status qty_reporter_new(qty_reporter **out, void *context, qty_write_callback *write,
                            qty_locate_callback *locate)
{
    qty_reporter *made = calloc(1, sizeof *made);

    if (!made)
        return QTY_ERROR_MEMORY;
    *made = (qty_reporter){.context = context, .write = write, .locate = locate};
    *out = made;
    return QTY_OK;
}

void qty_reporter_free(qty_reporter *reporter)
{
    if (!reporter)
        return;
    qty_list_free(reporter->new_node);
    free(reporter->leaving.items);
    qty_arena_release(&reporter->text);
    free(reporter);
}

location qty_locate(const qty_reporter *reporter, const void *node)
{
    location at = {0};

    if (reporter->locate)
        at.file = reporter->locate(reporter->context, node, &at.file_index, &at.line, &at.column);
    return at;
}

static qty_status keep_text(qty_reporter *reporter, const char **kept, const char *text,
                            size_t length)
{
    if (length == 0)
        return QTY_ERROR_ARGUMENT;

    const char *copy = qty_arena_copy(&reporter->text, text, length);

    *kept = copy ? copy : *kept;
    return copy ? QTY_OK : QTY_ERROR_MEMORY;
}

static qty_status set_grouping(qty_reporter *reporter, const char *value, size_t length)
{
    static const char *const words[] = {"workload", "namespace", "node", NULL};
    const int word = qty_word_index(value, length, words);
    const size_t prefix = word < 0 ? strlen("label:") : 0;

    if (word < 0 && !text_starts_with(value, length, "label:"))
        return QTY_ERROR_ARGUMENT;

    const qty_status status =
        keep_text(reporter, &reporter->by_name, value + prefix, length - prefix);

    if (status == QTY_OK)
        reporter->by = word < 0 ? BY_LABEL : (grouping)(BY_WORKLOAD + word);
    return status;
}

static qty_status add_ignored(qty_reporter *reporter, const char *value, size_t length)
{
    code_set ignored = reporter->ignored;

    for (size_t start = 0, end = 0; end <= length; end++) {
        if (end < length && value[end] != ',')
            continue;

        const code_set named = qty_codes_named(value + start, end - start);
        uint32_t any = 0;

        for (size_t i = 0; i < sizeof named.words / sizeof *named.words; i++) {
            ignored.words[i] |= named.words[i];
            any |= named.words[i];
        }
        if (!any)
            return QTY_ERROR_ARGUMENT;
        start = end + 1;
    }
    reporter->ignored = ignored;
    return QTY_OK;
}

static qty_status set_new_node(qty_reporter *reporter, const char *value, size_t length)
{
    qty_list *amounts = NULL;
    qty_status status = qty_list_new(&amounts);

    if (status == QTY_OK)
        status = qty_list_parse(amounts, value, length, 0, NULL);
    if (status == QTY_OK)
        status = qty_list_has_negative(amounts) ? QTY_ERROR_ARGUMENT
                                                : qty_list_round_as_stored(amounts, amounts);
    qty_list_free(status == QTY_OK ? reporter->new_node : amounts);
    if (status == QTY_OK)
        reporter->new_node = amounts;
    return status == QTY_OK || status == QTY_ERROR_MEMORY ? status : QTY_ERROR_ARGUMENT;
}

static qty_status add_leaving(qty_reporter *reporter, const char *value, size_t length, bool fails)
{
    node_choice choice = {.fails = fails};
    const qty_status status = keep_text(reporter, &choice.text, value, length);

    if (status != QTY_OK)
        return status;
    return APPEND_ALL(reporter->leaving, &choice, 1) ? QTY_OK : QTY_ERROR_MEMORY;
}

static qty_status set_headroom(qty_reporter *reporter, const char *value, size_t length)
{
    qty_int_or_percent share;

    if (qty_percent_parse(&share, value, length, 0) != QTY_OK || share.value < 0)
        return QTY_ERROR_ARGUMENT;
    reporter->headroom = share.value;
    return QTY_OK;
}

static qty_status switch_on(bool *setting, size_t length)
{
    *setting |= length == 0;
    return length == 0 ? QTY_OK : QTY_ERROR_ARGUMENT;
}

qty_status qty_reporter_set(qty_reporter *reporter, qty_report_option option, const char *value,
                            size_t length)
{
    if (option == QTY_REPORT_EXPLAIN)
        return switch_on(&reporter->explains, length);
    if (option == QTY_REPORT_STRICT)
        return switch_on(&reporter->is_strict, length);
    if (option == QTY_REPORT_SUGGEST)
        return switch_on(&reporter->suggests, length);
    if (length == 0 || memchr(value, '\0', length))
        return QTY_ERROR_ARGUMENT;
    switch (option) {
    case QTY_REPORT_BY:
        return set_grouping(reporter, value, length);
    case QTY_REPORT_SORT:
        return keep_text(reporter, &reporter->sort, value, length);
    case QTY_REPORT_IGNORE:
        return add_ignored(reporter, value, length);
    case QTY_REPORT_NODE:
        return set_new_node(reporter, value, length);
    case QTY_REPORT_DRAIN:
    case QTY_REPORT_LOSE:
        return add_leaving(reporter, value, length, option == QTY_REPORT_LOSE);
    case QTY_REPORT_HEADROOM:
        return set_headroom(reporter, value, length);
    default:
        return QTY_ERROR_ARGUMENT;
    }
}
