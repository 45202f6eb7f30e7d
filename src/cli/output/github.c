/* Workflow commands for GitHub Actions, which shows them as annotations. */
#include "output/format.h"

#include <string.h>

/** `reserved` are the characters that would end the text, or begin an escape. */
static void put_escaped(buffer *out, const char *text, const char *reserved)
{
    char escape[sizeof "%FF"];

    for (;;) {
        const size_t plain = strcspn(text, reserved);

        put_printable(out, text, plain);
        if (!text[plain])
            return;
        snprintf(escape, sizeof escape, "%%%02X", (unsigned char)text[plain]);
        put(out, escape);
        text += plain + 1;
    }
}

static void put_annotation(buffer *out, const note *subject)
{
    const char *file = subject->where.file->name;

    put(out, subject->level == NOTE_WARNING ? "::warning file=" : "::error file=");
    put_escaped(out, starts_with(file, "./") ? file + strlen("./") : file, "%\r\n:,");
    if (subject->where.at.line > 0) {
        put(out, ",line=");
        put_count(out, subject->where.at.line);
        put(out, ",col=");
        put_count(out, subject->where.at.column);
    }
    put(out, ",title=");
    put(out, subject->code ? subject->code : "unreadable input");
    put(out, "::");
    put_escaped(out, subject->message, "%\r\n");
    put(out, "\n");
}

static void print_findings(const notes *all)
{
    buffer out = {0};

    for (size_t i = 0; i < all->list.count; i++) {
        put_annotation(&out, &all->list.items[i]);
        emit(&out);
    }
    free(out.items);
}

const output_format github_format = {.name = "github", .print_findings = print_findings};
