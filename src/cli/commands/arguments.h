/* The options and operands of a subcommand. */
#ifndef CLI_ARGUMENTS_H
#define CLI_ARGUMENTS_H

#include "output/format.h"
#include "support/message.h"

#include <stdbool.h>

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
    OPTION_SORT,
    OPTION_BASELINE,
    OPTION_IGNORE,
    OPTION_NODE,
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

/** What a subcommand accepts, besides the options that all do. */
typedef struct {
    unsigned options;
    const output_format *format; /**< Besides text and JSON. May be NULL. */
} syntax;

typedef struct {
    option which;
    const char *value;
} given_option;

typedef struct {
    const char *subcommand;
    const char *values[OPTION_COUNT]; /**< The last, or NULL; "" for a switch. */
    VECTOR(given_option) options;
    const output_format *format;
    const char **operands;
    size_t operand_count;
} arguments;

/** Parses the NULL-terminated words after a subcommand, and reorders them. Options may follow
    operands, and a negative number is an operand. Dies on bad usage. Free `options.items`. */
arguments parse_arguments(const char *subcommand, const char **words, syntax accepted);

/** Prints a line of help on each accepted option. */
void print_options(syntax accepted);

/** Steps through the values of an option that may be repeated. `*next` starts at 0. */
const char *next_value(const arguments *given, option which, size_t *next);

/** The value of an option that takes 0 to `largest`, or `fallback`. Dies on any other. */
int64_t count_option(const arguments *given, option which, int64_t largest, int64_t fallback);

/** Dies with a message that points to the subcommand's help. */
PRINTF_LIKE(2) _Noreturn void die_of_usage(const arguments *given, const char *format, ...);

#endif
