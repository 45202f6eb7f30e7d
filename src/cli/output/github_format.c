/* Workflow commands for GitHub Actions, which shows them as annotations. */
#include "output/format.h"
#include "support/phrase.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/** `reserved` are the characters that would end the text, or begin an escape. */
static void print_escaped(const char *text, const char *reserved)
{
    /* The text may be a phrase, which the phrases made here would overwrite. */
    char *const copy = allocated(strdup(text));

    for (text = copy; *text;) {
        const size_t plain = strcspn(text, reserved);

        fputs(printable(text, plain), stdout);
        text += plain;
        if (*text)
            printf("%%%02X", (unsigned char)*text++);
    }
    free(copy);
}

static void print_report(full_report *whole)
{
    for (size_t i = 0; i < whole->findings->list.count; i++) {
        const graded_finding *each = &whole->findings->list.items[i];
        const char *file = each->at.file;

        printf("::%s file=", each->grade == GRADE_WARNING ? "warning" : "error");
        print_escaped(starts_with(file, "./") ? file + strlen("./") : file, "%\r\n:,");
        if (each->at.line > 0)
            printf(",line=%" PRIu32 ",col=%" PRIu32, each->at.line, each->at.column);
        printf(",title=%s::", each->code ? each->code : "unreadable input");
        print_escaped(message_phrase(each), "%\r\n");
        putchar('\n');
    }
}

const output_format github_format = {.name = "github", .print_report = print_report};
