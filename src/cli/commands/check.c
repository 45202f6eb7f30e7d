/* quantity check. */
#include "commands/subcommands.h"
#include "inventory/load.h"

#include <string.h>

/** Whether the word that `words` begins with, up to a comma, is a code or its family. */
static bool names_code(const char *words, const char *code)
{
    const size_t length = strcspn(words, ",");

    return strncmp(code, words, length) == 0 && (code[length] == '\0' || code[length] == '/');
}

/** The word after the next comma, or NULL. */
static const char *next_word(const char *words)
{
    const char *comma = strchr(words, ',');

    return comma ? comma + 1 : NULL;
}

static bool is_ignored(const arguments *given, const char *code)
{
    const char *words;

    for (size_t next = 0; (words = next_value(given, OPTION_IGNORE, &next));)
        for (; words; words = next_word(words))
            if (names_code(words, code))
                return true;
    return false;
}

static void refuse_unknown_codes(const arguments *given)
{
    const char *words, *code;

    for (size_t next = 0; (words = next_value(given, OPTION_IGNORE, &next));) {
        for (; words; words = next_word(words)) {
            for (size_t i = 0; (code = qty_registered_code(i, NULL)) && !names_code(words, code);)
                i++;
            if (!code)
                die_of_usage(given,
                             "--ignore takes a code or a family, such as slip/no-unit or slip, "
                             "not \"%.*s\"",
                             (int)strcspn(words, ","), words);
        }
    }
}

/* A bad amount leaves no total, but it is just what `check` looks for. */
static note_level grade(const arguments *given, const char *code, qty_severity severity)
{
    if (severity == QTY_SEVERITY_FATAL && strcmp(code, "invalid/quantity") != 0)
        return NOTE_ERROR;
    if (is_ignored(given, code))
        return NOTE_NONE;
    return severity == QTY_SEVERITY_WARNING ? NOTE_WARNING : NOTE_FINDING;
}

int run_check(const arguments *given)
{
    manifests all = {.source = {.given = given, .grade = grade}};
    input *in = &all.source;
    const size_t *counts = in->notes.counts;

    refuse_unknown_codes(given);
    if (load_manifests(&all, given->operands, given->operand_count)) {
        must(qty_inventory_check(all.inventory, in->findings));
        take_findings(in);
        if (in->object_count == 0)
            add_warning(in, NULL, "slip/empty-input", "the input holds nothing to check");
    }
    sort_notes(&in->notes);
    given->format->print_findings(&in->notes);
    complain_of_notes(&in->notes, NOTE_ERROR);

    const bool fails =
        counts[NOTE_FINDING] || (given->values[OPTION_STRICT] && counts[NOTE_WARNING]);
    const int status = !is_readable(in) ? EXIT_TROUBLE : fails ? EXIT_NO : EXIT_YES;

    close_manifests(&all);
    return status;
}
