/* quantity check. */
#include "manifest/check.h"

#include "inputs.h"
#include "manifest/settle.h"
#include "subcommands.h"

#include <string.h>

static void put_line(buffer *out, const note *finding)
{
    put_printable(out, finding->where.file->name, strlen(finding->where.file->name));
    put(out, position_phrase(finding->where.at).text);
    put(out, ": ");
    put_printable(out, finding->message, strlen(finding->message));
    put(out, "\n");
}

static void put_element(buffer *out, const note *finding)
{
    put_json_comma(out);
    put(out, "{");
    put_json_place(out, finding->where);
    put(out, ",\"column\":");
    put_count(out, finding->where.at.column);
    put(out, ",\"message\":");
    put_json_string(out, finding->message, strlen(finding->message));
    put(out, "}");
}

static size_t print_findings(const inventory *all, bool as_json)
{
    buffer out = {0};
    size_t count = 0;

    put(&out, as_json ? "{\"findings\":[" : "");
    for (size_t i = 0; i < all->notes.count; i++) {
        if (is_finding(all, &all->notes.items[i])) {
            (as_json ? put_element : put_line)(&out, &all->notes.items[i]);
            emit(&out);
            count++;
        }
    }
    put(&out, as_json ? "]}\n" : "");
    emit_and_free(&out);
    return count;
}

int run_check(const arguments *given)
{
    inventory all = {.is_checking = true};

    read_inputs(&all, given);

    /* Totals over input that was only partly read would mislead. */
    if (!has_note(&all, NOTE_ERROR)) {
        settle_inventory(&all);
        check_inventory(&all);
    }

    const bool is_readable = print_notes(&all);
    const size_t findings = print_findings(&all, given->wants_json);

    if (is_readable && all.object_count == 0)
        complain("warning: the input holds nothing to check");
    inventory_free(&all);
    return !is_readable ? EXIT_TROUBLE : findings > 0 ? EXIT_NO : EXIT_YES;
}
