#include "report/grades.h"

#include <stdlib.h>

#include "base/phrase.h"

static bool is_ignored(const graded_findings *all, const char *code)
{
    for (finding_code each = 0; each < FINDING_CODE_COUNT; each++)
        if (has_code(all->ignored, each) && strcmp(qty_registered_code(each, NULL), code) == 0)
            return true;
    return false;
}

/** A field or a kind that is passed over may hold an amount that is missing from a total. */
static bool may_hide_an_amount(const char *code)
{
    return strcmp(code, "invalid/unknown-field") == 0 || strcmp(code, "invalid/kind") == 0;
}

/** The warnings that say nothing of a total, and those that the figures of a quota show. */
static bool is_only_for_check(const char *code)
{
    const size_t length = strlen(code);

    if (text_starts_with(code, length, "quota/"))
        return strcmp(code, "quota/unchecked") != 0;
    return strcmp(code, "slip/fractional-bytes") == 0 ||
           text_starts_with(code, length, "autoscaler/");
}

finding_grade qty_grade_of(const graded_findings *all, const char *code, qty_severity severity)
{
    if (!code)
        return GRADE_UNREADABLE;

    /* A bad amount leaves no total, but it is just what `check` looks for. */
    if (all->kind == REPORT_CHECK && strcmp(code, "invalid/quantity") == 0)
        severity = QTY_SEVERITY_ERROR;
    if (severity == QTY_SEVERITY_FATAL && strcmp(code, "slip/empty-input") != 0)
        return GRADE_UNREADABLE;
    if (is_ignored(all, code) || (all->kind != REPORT_CHECK && is_only_for_check(code)))
        return GRADE_NONE;
    if (severity != QTY_SEVERITY_ERROR)
        return severity == QTY_SEVERITY_FATAL ? GRADE_UNREADABLE : GRADE_WARNING;
    if (all->kind == REPORT_CHECK ||
        (all->kind == REPORT_NODES && strcmp(code, "node/stuck-rollout") == 0))
        return GRADE_ERROR;
    return may_hide_an_amount(code) ? GRADE_WARNING : GRADE_NONE;
}

/** Replaces text, which may be NULL, with a copy that lasts. */
static bool keep_text(graded_findings *all, const char **text)
{
    const symbol *kept = qty_symbol(&all->text, *text, *text ? strlen(*text) : 0);

    *text = symbol_text(kept);
    return kept;
}

qty_status qty_keep_graded(graded_findings *all, graded_finding found)
{
    if (found.grade == GRADE_NONE)
        return QTY_OK;
    if ((found.at.file && !keep_text(all, &found.at.file)) || !keep_text(all, &found.message) ||
        !keep_text(all, &found.path) || !keep_text(all, &found.kind) ||
        !keep_text(all, &found.home) || !keep_text(all, &found.name) ||
        !APPEND_ALL(all->list, &found, 1))
        return QTY_ERROR_MEMORY;
    all->counts[found.grade]++;
    return QTY_OK;
}

static int hex_digit(char digit)
{
    return digit <= '9' ? digit - '0' : digit - 'a' + 10;
}

/** A finding escapes all that is not ASCII. Each output has its own escapes, which spare letters.
 */
static phrase unescaped(const char *text)
{
    phrase plain;
    size_t length = 0;

    while (text && *text && length + 1 < sizeof plain.text) {
        const bool is_escape = text[0] == '\\' && text[1] == 'x' && text[2] && text[3];
        const int byte = is_escape ? hex_digit(text[2]) * 16 + hex_digit(text[3]) : 0;
        const bool is_restored = byte >= 0x80 || byte == '\\';

        plain.text[length++] = (char)(is_restored ? byte : *text);
        text += is_restored ? strlen("\\xff") : 1;
    }
    plain.text[length] = '\0';
    return plain;
}

qty_status qty_grade_finding(graded_findings *all, const qty_findings *findings, size_t index,
                             const qty_reporter *host, const location *otherwise)
{
    const void *node = qty_findings_node(findings, index);
    graded_finding found = {.code = qty_findings_code(findings, index)};

    found.grade = qty_grade_of(all, found.code, qty_findings_severity(findings, index));
    if (found.grade == GRADE_NONE)
        return QTY_OK;

    const phrase message = unescaped(qty_findings_message(findings, index));
    const phrase path = unescaped(qty_findings_path(findings, index));

    found.message = message.text;
    found.path = path.text;
    found.kind = qty_findings_object(findings, index, &found.home, &found.name, NULL);
    found.at = node || !otherwise ? qty_locate(host, node) : *otherwise;
    return qty_keep_graded(all, found);
}

static int compare_numbers(uint32_t a, uint32_t b)
{
    return (a > b) - (a < b);
}

/** All but the path. */
static int compare_gist(const graded_finding *a, const graded_finding *b)
{
    int order = compare_numbers(a->at.file_index, b->at.file_index);

    order = order ? order : strcmp(a->at.file ? a->at.file : "", b->at.file ? b->at.file : "");
    order = order ? order : compare_numbers(a->at.line, b->at.line);
    order = order ? order : compare_numbers(a->at.column, b->at.column);
    order = order ? order : strcmp(a->home, b->home);
    order = order ? order : strcmp(a->kind, b->kind);
    order = order ? order : strcmp(a->name, b->name);
    order = order ? order : strcmp(a->message, b->message);
    return order ? order : compare_numbers(a->grade, b->grade);
}

static int compare_findings(const void *left, const void *right)
{
    const graded_finding *a = left, *b = right;
    const int order = compare_gist(a, b);

    return order ? order : strcmp(a->path, b->path);
}

/* A value with a YAML anchor is read once for each alias, under many paths but on one line. */
static bool is_repeated(const graded_finding *a, const graded_finding *b)
{
    return compare_gist(a, b) == 0 && (a->at.line > 0 || strcmp(a->path, b->path) == 0);
}

void qty_sort_graded(graded_findings *all)
{
    graded_finding *items = all->list.items;
    size_t kept = 0;

    if (all->list.count > 1)
        qsort(items, all->list.count, sizeof *items, compare_findings);
    for (size_t i = 0; i < all->list.count; i++) {
        if (kept > 0 && is_repeated(&items[kept - 1], &items[i]))
            all->counts[items[i].grade]--;
        else
            items[kept++] = items[i];
    }
    all->list.count = kept;
}

void qty_release_graded(graded_findings *all)
{
    free(all->list.items);
    qty_symbols_release(&all->text);
}
