/* quantity budget. */
#include "commands/subcommands.h"

#include <quantity/percent.h>

#include <string.h>

static qty_budget compute_budget(const arguments *given)
{
    const char *minimum = given->values[OPTION_MIN_AVAILABLE];
    const char *maximum = given->values[OPTION_MAX_UNAVAILABLE];
    const char *text = minimum ? minimum : maximum;
    const qty_budget_field field = minimum ? QTY_BUDGET_MIN_AVAILABLE : QTY_BUDGET_MAX_UNAVAILABLE;
    const int64_t pods = count_option(given, OPTION_PODS, INT32_MAX, 0);
    const int64_t healthy = count_option(given, OPTION_HEALTHY, INT32_MAX, pods);
    qty_int_or_percent value;
    qty_budget budget;

    if (!text || (minimum && maximum))
        die_of_usage(given, "budget needs either --min-available or --max-unavailable");
    if (qty_percent_parse(&value, text, strlen(text), QTY_PERCENT_ALLOW_INTEGER) != QTY_OK ||
        qty_budget_status(&budget, field, &value, pods, healthy) != QTY_OK)
        die_of_usage(given, "%s takes a count, or a whole percentage up to 100%%, not \"%s\"",
                     minimum ? "--min-available" : "--max-unavailable", text);
    return budget;
}

int run_budget(const arguments *given)
{
    if (given->operand_count > 0)
        die_of_usage(given, "unexpected operand \"%s\"", given->operands[0]);
    if (!given->values[OPTION_PODS])
        die_of_usage(given, "budget needs --pods N");

    const qty_budget budget = compute_budget(given);

    given->format->print_budget(&budget);
    return EXIT_YES;
}
