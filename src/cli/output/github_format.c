/* Workflow commands for GitHub Actions, which shows them as annotations. */
#include "output/format.h"
#include "support/phrase.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/** `reserved` are the characters that would end the text, or begin an escape. */
static void print_escaped(const char *text, const char *reserved)
{
    for (;;) {
        const size_t plain = strcspn(text, reserved);

        fputs(printable(text, plain), stdout);
        if (!text[plain])
            return;
        printf("%%%02X", (unsigned char)text[plain]);
        text += plain + 1;
    }
}

static void print_findings(const notes *all)
{
    for (size_t i = 0; i < all->list.count; i++) {
        const note *each = &all->list.items[i];
        const char *file = each->where.file->name;

        printf("::%s file=", each->level == NOTE_WARNING ? "warning" : "error");
        print_escaped(starts_with(file, "./") ? file + strlen("./") : file, "%\r\n:,");
        if (each->where.at.line > 0)
            printf(",line=%" PRIu32 ",col=%" PRIu32, each->where.at.line, each->where.at.column);
        printf(",title=%s::", each->code ? each->code : "unreadable input");
        print_escaped(each->message, "%\r\n");
        putchar('\n');
    }
}

const output_format github_format = {.name = "github", .print_findings = print_findings};
