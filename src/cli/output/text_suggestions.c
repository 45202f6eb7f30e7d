/* The manifests of `quantity quota --suggest`. */
#include "output/format.h"
#include "output/readable.h"

#include <stdio.h>

/** Whether YAML reads the text as itself without quotes. */
static bool is_plain(const char *text)
{
    static const char *const keywords[] = {"y",   "n",    "yes",   "no",  "on",
                                           "off", "true", "false", "null"};

    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        if (strcmp(text, keywords[i]) == 0)
            return false;
    return *text >= 'a' && *text <= 'z' &&
           !text[strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789-./")];
}

/* A string of JSON is one of YAML too. */
static void print_scalar(const char *before, const char *text, const char *after)
{
    fputs(before, stdout);
    if (is_plain(text)) {
        fputs(text, stdout);
    } else {
        json_writer out = {.write = write_output};

        qty_json_string(&out, NULL, text);
        must(qty_json_flush(&out));
    }
    fputs(after, stdout);
}

static void print_caveats(const suggestion *made)
{
    if (made->replaces)
        puts("# This replaces the namespace's quota of the same name, and keeps its other keys.");
    if (made->others > 0)
        printf("# The namespace is also held to %s.\n",
               counted((int64_t)made->others, "other quota", "other quotas"));
    if (made->is_lower_bound)
        puts("# This may be too little: not every pod of the namespace could be counted.");
    for (size_t i = 0; i < DEMANDING_KEYS; i++)
        if (made->unstated[i])
            printf("# No %s: %s leaves it out, and would be refused.\n", qty_demanding_key(i),
                   workload_name(made->unstated[i]));
}

void print_suggestions_text(const quota_report *report)
{
    if (report->suggestions.count == 0)
        complain("warning: the input has no pods or claims, so no quota is suggested");
    for (size_t i = 0; i < report->suggestions.count; i++) {
        const suggestion *made = &report->suggestions.items[i];

        puts("---");
        print_caveats(made);
        print_scalar("apiVersion: v1\nkind: ResourceQuota\nmetadata:\n  name: ", made->name, "\n");
        print_scalar("  namespace: ", made->home, "\nspec:\n  hard:\n");
        FOR_EACH_ENTRY (hard, made->hard)
            print_scalar("    ", hard.name, phrase(": \"%s\"\n", canonical(hard.amount)));
    }
}
