#include "inventory/notes.h"

#include <inttypes.h>
#include <string.h>

/** The library escapes all that is not ASCII. Each output has its own escapes, which spare
    letters. */
static const char *keep_message(notes *all, const char *text)
{
    char plain[2048];
    size_t length = 0;

    while (*text && length < sizeof plain) {
        if (text[0] == '\\' && text[1] == 'x' && strspn(text + 2, "89abcdef") >= 1 &&
            strspn(text + 2, "0123456789abcdef") >= 2) {
            plain[length++] = (char)strtol((char[]){text[2], text[3], '\0'}, NULL, 16);
            text += strlen("\\xff");
        } else {
            plain[length++] = *text++;
        }
    }
    return intern(&all->text, plain, length)->text;
}

void add_note(notes *all, note added)
{
    if (added.level == NOTE_NONE)
        return;
    added.path = keep_message(all, added.path ? added.path : "");
    added.message = keep_message(all, added.message);
    all->counts[added.level]++;
    APPEND(all->list, added);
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
    for (size_t i = 0; i < all->list.count; i++) {
        const note *each = &all->list.items[i];

        if (each->level == level)
            complain("%s%s: %s%s%s%s%s", each->where.file->name,
                     position_phrase(each->where.at).text, level == NOTE_WARNING ? "warning: " : "",
                     each->message, each->code ? " [" : "", each->code ? each->code : "",
                     each->code ? "]" : "");
    }
}

void notes_free(notes *all)
{
    free(all->list.items);
    symbol_table_free(&all->text);
}

phrase position_phrase(position at)
{
    phrase result = {""};

    if (at.line > 0)
        snprintf(result.text, sizeof result.text, ":%" PRIu32 ":%" PRIu32, at.line, at.column);
    return result;
}
