/* quantity check. */
#include "commands/input.h"
#include "commands/subcommands.h"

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
    for (size_t i = 0; i < given->all[OPTION_IGNORE].count; i++)
        for (const char *words = given->all[OPTION_IGNORE].items[i]; words;
             words = next_word(words))
            if (names_code(words, code))
                return true;
    return false;
}

static bool names_any_code(const char *words)
{
    const char *code;

    for (size_t i = 0; (code = qty_registered_code(i, NULL)); i++)
        if (names_code(words, code))
            return true;
    return false;
}

static void refuse_unknown_codes(const arguments *given)
{
    for (size_t i = 0; i < given->all[OPTION_IGNORE].count; i++)
        for (const char *words = given->all[OPTION_IGNORE].items[i]; words;
             words = next_word(words))
            if (!names_any_code(words))
                die_of_usage(given,
                             "--ignore takes a code or a family, such as slip/no-unit or slip, "
                             "not \"%.*s\"",
                             (int)strcspn(words, ","), words);
}

/* A bad amount leaves no total, but it is just what `check` looks for. */
static note_level grade(const void *given, const char *code, qty_severity severity)
{
    if (severity == QTY_SEVERITY_FATAL && strcmp(code, "invalid/quantity") != 0)
        return NOTE_ERROR;
    if (is_ignored(given, code))
        return NOTE_NONE;
    return severity == QTY_SEVERITY_WARNING ? NOTE_WARNING : NOTE_FINDING;
}

int run_check(const arguments *given)
{
    input in = {.given = given, .notes = {.grade = grade, .context = given}};
    const size_t *counts = in.notes.counts;

    refuse_unknown_codes(given);
    if (load_manifests(&in, given->operands, given->operand_count)) {
        must(qty_inventory_check(in.inventory, in.findings));
        take_findings(&in);
        if (in.object_count == 0)
            add_note(&in.notes, (place){.file = &in.whole}, "slip/empty-input",
                     "the input holds nothing to check");
    }
    sort_notes(&in.notes);
    given->format->print_findings(&in.notes);
    complain_of_notes(&in.notes, NOTE_ERROR);

    const bool fails =
        counts[NOTE_FINDING] || (given->values[OPTION_STRICT] && counts[NOTE_WARNING]);
    const int status = !is_readable(&in) ? EXIT_TROUBLE : fails ? EXIT_NO : EXIT_YES;

    close_input(&in);
    return status;
}
