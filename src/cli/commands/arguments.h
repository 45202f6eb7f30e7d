/* The options and operands of a subcommand. */
#ifndef CLI_ARGUMENTS_H
#define CLI_ARGUMENTS_H

#include "output/format.h"
#include "support/phrase.h"

typedef enum {
    OPTION_TO,
    OPTION_PLACES,
    OPTION_ROUND,
    OPTION_STRICT,
    OPTION_PODS,
    OPTION_HEALTHY,
    OPTION_MIN_AVAILABLE,
    OPTION_MAX_UNAVAILABLE,
    OPTION_EXPLAIN,
    OPTION_BY,
    OPTION_BY_LABEL,
    OPTION_SORT,
    OPTION_BASELINE,
    OPTION_SUGGEST,
    OPTION_HEADROOM,
    OPTION_IGNORE,
    OPTION_NODE,
    OPTION_DRAIN,
    OPTION_LOSE,
    OPTION_NODES,
    OPTION_NAMESPACE,
    OPTION_KUBERNETES,
    OPTION_KINDS,
    OPTION_EXCLUDE,
    OPTION_OUTPUT,
    OPTION_HELP,
    OPTION_VERSION,
    OPTION_COUNT
} option;

#define OPTION_BIT(name) (1U << OPTION_##name)

typedef struct {
    const char *name;
    char letter;
    const char *value; /**< NULL for a switch. */
    const char *help;
    const char *choices; /**< The usual values, between spaces. May be NULL. */
} option_rules;

extern const option_rules option_table[OPTION_COUNT];

/** How the user calls the command: `quantity`, or `kubectl quantity`. */
extern const char *command_name;

typedef struct arguments arguments;

typedef struct {
    const char *name;
    int (*run)(const arguments *given); /**< Returns the exit status. */
    unsigned options;                   /**< Besides those that all accept. */
    const char *operands, *summary, *details, *example;
    const output_format *format; /**< Besides text and JSON. May be NULL. */
} subcommand;

struct arguments {
    const subcommand *subcommand;
    const char *values[OPTION_COUNT];       /**< The last, or NULL; "" for a switch. */
    VECTOR(const char *) all[OPTION_COUNT]; /**< For the options that may be repeated. */
    const output_format *format;
    const char **operands;
    size_t operand_count;
};

/** Parses the NULL-terminated words after a subcommand, and reorders them. Options may follow
    operands, and a negative number is an operand. Dies on bad usage. Free each of `all`. */
arguments parse_arguments(const subcommand *chosen, const char **words);

bool accepts(const subcommand *chosen, option which);

/** Prints a line of help on each accepted option. */
void print_options(const subcommand *chosen);

/** The value of an option that takes 0 to `largest`, or `fallback`. Dies on any other. */
int64_t count_option(const arguments *given, option which, int64_t largest, int64_t fallback);

/** Dies with a message that points to the subcommand's help. */
#define die_of_usage(given, ...)                                                                   \
    die("%.1000s (see '%s %s --help')", phrase(__VA_ARGS__), command_name,                         \
        (given)->subcommand->name)

#endif
