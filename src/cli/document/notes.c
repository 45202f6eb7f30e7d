#include "document/notes.h"

#include "support/phrase.h"

#include <inttypes.h>
#include <string.h>

static location location_of(place where)
{
    return (location){where.file->name, (uint32_t)where.file->order, where.at.line,
                      where.at.column};
}

const char *locate_place(void *context, const void *origin, uint32_t *file_index, uint32_t *line,
                         uint32_t *column)
{
    const location at = location_of(origin ? *(const place *)origin : (place){.file = context});

    *file_index = at.file_index;
    *line = at.line;
    *column = at.column;
    return at.file;
}

/** Nothing on a pipe usually means that the command before it has failed, which no gate may pass.
 */
static bool stops_a_gate(place where, const char *code)
{
    return code && strcmp(code, "slip/empty-input") == 0 &&
           strcmp(where.file->name, "<stdin>") == 0;
}

void add_note(notes *all, place where, const char *code, const char *message)
{
    const bool is_fatal = is_gate(all->kind) && stops_a_gate(where, code);
    graded_finding found = {.at = location_of(where), .code = code, .message = message};

    found.grade = qty_grade_of(all, code, is_fatal ? QTY_SEVERITY_FATAL : QTY_SEVERITY_WARNING);
    must(qty_keep_graded(all, found));
}

void add_findings(notes *all, qty_findings *findings, const input_file *file)
{
    static const qty_reporter host = {.locate = locate_place};
    const location otherwise = location_of((place){.file = file});

    for (size_t i = 0; i < qty_findings_count(findings); i++)
        if (!qty_findings_object(findings, i, NULL, NULL, NULL))
            must(qty_grade_finding(all, findings, i, &host, &otherwise));
    qty_findings_clear(findings);
}

void complain_of_notes(const notes *all, finding_grade grade)
{
    for (size_t i = 0; i < all->list.count; i++)
        if (all->list.items[i].grade == grade)
            complain("%s", note_phrase(&all->list.items[i]));
}

static const char *location_phrase(location at)
{
    return at.line > 0 ? phrase("%s:%" PRIu32 ":%" PRIu32, at.file, at.line, at.column) : at.file;
}

const char *place_phrase(place where)
{
    return location_phrase(location_of(where));
}

/** Whether text has these words, and not merely the start of a longer name. */
static bool mentions(const char *text, const char *words)
{
    const char *found = strstr(text, words);

    return found && strchr(" ,;:'", found[strlen(words)]);
}

const char *message_phrase(const graded_finding *found)
{
    const char *object = *found->name ? phrase("%s/%s", found->kind, found->name) : found->kind;
    const bool lacks_object = *object && !mentions(found->message, object);
    const bool lacks_home =
        *found->home && !mentions(found->message, phrase("namespace %s", found->home));

    if (lacks_object)
        return phrase("%s (%s%s%s)", found->message, object, *found->home ? " in " : "",
                      found->home);
    return lacks_home ? phrase("%s (in namespace %s)", found->message, found->home)
                      : found->message;
}

const char *note_phrase(const graded_finding *found)
{
    const char *text =
        phrase("%s%s%s%s", found->at.file ? phrase("%s: ", location_phrase(found->at)) : "",
               found->grade == GRADE_WARNING ? "warning: " : "", message_phrase(found),
               found->code ? phrase(" [%s]", found->code) : "");

    return printable(text, strlen(text));
}
