#include "document/notes.h"

#include "support/phrase.h"

#include <inttypes.h>
#include <string.h>

/** The library escapes all that is not ASCII. Each output has its own escapes, which spare
    letters. */
static const char *unescaped(const char *text)
{
    char *const plain = blank_phrase(strlen(text)), *end = plain;

    while (*text) {
        const bool is_escape = starts_with(text, "\\x") && text[2] && text[3];
        const long byte = is_escape ? strtol((char[]){text[2], text[3], '\0'}, NULL, 16) : 0;
        const bool is_restored = byte >= 0x80 || byte == '\\';

        *end++ = (char)(is_restored ? byte : *text);
        text += is_restored ? strlen("\\xff") : 1;
    }
    *end = '\0';
    return plain;
}

/* A field that is ignored may be an amount that is missing from a total. */
static note_level level_of(const notes *all, const char *code, qty_severity severity)
{
    if (all->grade)
        return all->grade(all->context, code, severity);
    if (severity == QTY_SEVERITY_FATAL)
        return NOTE_ERROR;
    return severity == QTY_SEVERITY_WARNING || strcmp(code, "invalid/unknown-field") == 0
               ? NOTE_WARNING
               : NOTE_NONE;
}

static void keep(notes *all, note added)
{
    added.path = intern(&all->text, added.path, strlen(added.path))->text;
    added.message = intern(&all->text, added.message, strlen(added.message))->text;
    all->counts[added.level]++;
    APPEND(all->list, added);
}

void add_note(notes *all, place where, const char *code, const char *message)
{
    const note_level level = code ? level_of(all, code, QTY_SEVERITY_WARNING) : NOTE_ERROR;

    if (level != NOTE_NONE)
        keep(all, (note){level, where, code, "", message});
}

void add_findings(notes *all, qty_findings *findings, const input_file *file)
{
    for (size_t i = 0; i < qty_findings_count(findings); i++) {
        const char *code = qty_findings_code(findings, i);
        const place *where = qty_findings_node(findings, i);
        const note_level level = level_of(all, code, qty_findings_severity(findings, i));

        if (level != NOTE_NONE)
            keep(all, (note){level, where ? *where : (place){.file = file}, code,
                             unescaped(qty_findings_path(findings, i)),
                             unescaped(qty_findings_message(findings, i))});
    }
    qty_findings_clear(findings);
}

static int compare_notes(const void *left, const void *right)
{
    const note *a = left, *b = right;

    if (a->where.file->order != b->where.file->order)
        return a->where.file->order < b->where.file->order ? -1 : 1;
    if (a->where.at.line != b->where.at.line)
        return a->where.at.line < b->where.at.line ? -1 : 1;
    if (a->where.at.column != b->where.at.column)
        return a->where.at.column < b->where.at.column ? -1 : 1;
    return strcmp(a->message, b->message);
}

/* An anchored value is read once for each alias, so its notes are repeated. */
void sort_notes(notes *all)
{
    note *items = all->list.items;
    size_t kept = 0;

    SORT(all->list, compare_notes);
    for (size_t i = 0; i < all->list.count; i++)
        if (kept == 0 || compare_notes(&items[kept - 1], &items[i]) != 0)
            items[kept++] = items[i];
    all->list.count = kept;
}

void complain_of_notes(const notes *all, note_level level)
{
    for (size_t i = 0; i < all->list.count; i++)
        if (all->list.items[i].level == level)
            complain("%s", note_phrase(&all->list.items[i]));
}

void notes_free(notes *all)
{
    free(all->list.items);
    qty_symbols_release(&all->text);
}

const char *place_phrase(place where)
{
    return where.at.line > 0
               ? phrase("%s:%" PRIu32 ":%" PRIu32, where.file->name, where.at.line, where.at.column)
               : where.file->name;
}

const char *note_phrase(const note *subject)
{
    const char *text = phrase("%s: %s%s%s", place_phrase(subject->where),
                              subject->level == NOTE_WARNING ? "warning: " : "", subject->message,
                              subject->code ? phrase(" [%s]", subject->code) : "");

    return printable(text, strlen(text));
}
