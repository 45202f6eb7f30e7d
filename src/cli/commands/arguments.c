#include "commands/arguments.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

const char *command_name = "quantity";

const option_rules option_table[OPTION_COUNT] = {
    [OPTION_TO] = {"--to", 0, "UNIT", "a suffix such as Mi or m, none, or auto",
                   "n u m k M G T P E Ki Mi Gi Ti Pi Ei none auto"},
    [OPTION_PLACES] = {"--places", 0, "N", "round to N digits after the point", NULL},
    [OPTION_ROUND] = {"--round", 0, "MODE",
                      "up, down, floor, ceiling, half-up, half-down, half-even, exact",
                      "up down floor ceiling half-up half-down half-even exact"},
    [OPTION_STRICT] = {"--strict", 0, NULL, "fail on what otherwise draws a warning", NULL},
    [OPTION_PODS] = {"--pods", 0, "N", "the pods that the budget covers", NULL},
    [OPTION_HEALTHY] = {"--healthy", 0, "N", "those that are ready (default: all)", NULL},
    [OPTION_MIN_AVAILABLE] = {"--min-available", 0, "N[%]", "pods that must stay healthy", NULL},
    [OPTION_MAX_UNAVAILABLE] = {"--max-unavailable", 0, "N[%]", "pods that may be down", NULL},
    [OPTION_EXPLAIN] = {"--explain", 0, NULL, "say which containers set each amount", NULL},
    [OPTION_BY] = {"--by", 0, "GROUP", "total by workload, namespace, node or label:KEY",
                   "workload namespace node label:"},
    [OPTION_BY_LABEL] = {"--by", 0, "label:KEY",
                         "total by a label, such as that of a pool or a zone", "label:"},
    [OPTION_SORT] = {"--sort", 0, "RESOURCE", "put first what takes most of it", "cpu memory"},
    [OPTION_BASELINE] = {"--baseline", 0, "FILE|DIR", "show what changed since these manifests",
                         NULL},
    [OPTION_SUGGEST] = {"--suggest", 0, NULL,
                        "print quotas under which the workloads can scale and roll out", NULL},
    [OPTION_HEADROOM] = {"--headroom", 0, "N%", "add this much to what is suggested", NULL},
    [OPTION_IGNORE] = {"--ignore", 0, "CODE", "waive a code, or a family such as slip", NULL},
    [OPTION_NODE] = {"--node", 0, "LIST", "add nodes with these allocatable amounts", NULL},
    [OPTION_DRAIN] = {"--drain", 0, "NAME|KEY=VALUE", "drain a node, or all that have a label",
                      NULL},
    [OPTION_LOSE] = {"--lose", 0, "NAME|KEY=VALUE",
                     "the same for nodes that fail, which no budget stops", NULL},
    [OPTION_NODES] = {"--nodes", 0, "N", "the nodes on which each DaemonSet runs", NULL},
    [OPTION_NAMESPACE] = {"--namespace", 'n', "NAME",
                          "for objects that name none (default: default)", NULL},
    [OPTION_KUBERNETES] = {"--kubernetes", 0, "VERSION", "whose rules apply (default: 1.34)", NULL},
    [OPTION_KINDS] = {"--kinds", 0, "FILE", "where custom kinds keep their pods", NULL},
    [OPTION_EXCLUDE] = {"--exclude", 0, "GLOB", "leave out these files and folders", NULL},
    [OPTION_OUTPUT] = {"--output", 'o', "FORMAT", NULL, NULL},
    [OPTION_HELP] = {"--help", 'h', NULL, "print this help", NULL},
    [OPTION_VERSION] = {"--version", 0, NULL, "print the version", NULL},
};

bool accepts(const subcommand *chosen, option which)
{
    return (chosen->options | OPTION_BIT(OUTPUT) | OPTION_BIT(HELP) | OPTION_BIT(VERSION)) >>
               which &
           1;
}

static bool is_option(const char *word)
{
    return word[0] == '-' && word[1] != '\0' && !strchr("0123456789.", word[1]);
}

/** Finds the option that `word` names. Sets `*attached` to a value in the same word, or NULL. */
static option find_option(const arguments *given, const char *word, const char **attached)
{
    const size_t name_length = word[1] == '-' ? strcspn(word, "=") : 2;
    const char *rest = word + name_length;

    *attached = *rest == '=' ? rest + 1 : *rest ? rest : NULL;
    for (option which = 0; which < OPTION_COUNT; which++)
        if (accepts(given->subcommand, which) &&
            (word[1] == option_table[which].letter ||
             text_is(word, name_length, option_table[which].name)))
            return which;
    die_of_usage(given, "unknown option %s", word);
}

/** Records the option at `words`, and returns the last word that it takes. */
static const char **take_option(arguments *given, const char **words)
{
    const char *value;
    const option which = find_option(given, *words, &value);

    if (!option_table[which].value && value)
        die_of_usage(given, "%s takes no value", option_table[which].name);
    if (option_table[which].value && !value && !(value = *++words))
        die_of_usage(given, "%s needs a value", option_table[which].name);
    given->values[which] = value ? value : "";
    APPEND(given->all[which], given->values[which]);
    return words;
}

static const char *format_names(const subcommand *chosen)
{
    return chosen->format ? phrase("text, json or %s", chosen->format->name) : "text or json";
}

static const output_format *find_format(const arguments *given)
{
    const output_format *const formats[] = {&text_format, &json_format, given->subcommand->format};
    const char *name = given->values[OPTION_OUTPUT];

    for (size_t i = 0; i < COUNT_OF(formats) && formats[i]; i++)
        if (!name || strcmp(name, formats[i]->name) == 0)
            return formats[i];
    die_of_usage(given, "--output takes %s, not \"%s\"", format_names(given->subcommand), name);
}

arguments parse_arguments(const subcommand *chosen, const char **words)
{
    arguments given = {.subcommand = chosen, .operands = words};

    for (bool options_ended = false; *words; words++) {
        if (options_ended || !is_option(*words))
            given.operands[given.operand_count++] = *words;
        else if (strcmp(*words, "--") == 0)
            options_ended = true;
        else
            words = take_option(&given, words);
    }
    given.format = find_format(&given);
    return given;
}

void print_options(const subcommand *chosen)
{
    for (option which = 0; which < OPTION_COUNT; which++) {
        const char letter = option_table[which].letter, *value = option_table[which].value;

        if (accepts(chosen, which))
            printf("  %-24s%s\n",
                   phrase("%s%s %s", letter ? phrase("-%c, ", letter) : "",
                          option_table[which].name, value ? value : ""),
                   option_table[which].help ? option_table[which].help : format_names(chosen));
    }
}

int64_t count_option(const arguments *given, option which, int64_t largest, int64_t fallback)
{
    const char *text = given->values[which];

    if (!text)
        return fallback;

    const int64_t count = strtoll(text, NULL, 10);

    if (!*text || text[strspn(text, "0123456789")] || count > largest)
        die_of_usage(given, "%s takes a whole number from 0 to %" PRId64 ", not \"%s\"",
                     option_table[which].name, largest, text);
    return count;
}
