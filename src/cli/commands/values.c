/* quantity canon, convert and sum. */
#include "commands/notation.h"
#include "commands/operands.h"
#include "commands/subcommands.h"

typedef struct {
    notation wanted;
    const output_format *format;
    buffer pending;
} listing;

static qty_status add_value(void *context, const qty_quantity *value)
{
    listing *list = context;
    const char *text = NULL;
    const qty_status status = in_notation(&text, value, &list->wanted);

    if (status == QTY_OK)
        list->format->add_value(&list->pending, text);
    return status;
}

int run_canon(const arguments *given)
{
    listing list = {.wanted = notation_of(given), .format = given->format};
    const bool all_good = for_each_quantity(given, add_value, &list);

    if (all_good)
        list.format->end_values(&list.pending);
    free(list.pending.items);
    return all_good ? EXIT_YES : EXIT_TROUBLE;
}

int run_convert(const arguments *given)
{
    if (!given->values[OPTION_TO])
        die_of_usage(given, "convert needs --to UNIT");
    return run_canon(given);
}

typedef struct {
    qty_quantity total;
    size_t count;
} running_sum;

static qty_status add_to_sum(void *context, const qty_quantity *value)
{
    running_sum *sum = context;

    sum->count++;
    return qty_add(&sum->total, &sum->total, value);
}

static int print_total(const qty_quantity *total, const notation *wanted, const arguments *given)
{
    const char *result = NULL;
    const qty_status status = in_notation(&result, total, wanted);

    if (status != QTY_OK)
        return complain("the sum %s: %s", amount_excerpt(total), qty_status_text(status));
    given->format->print_value(result);
    return EXIT_YES;
}

int run_sum(const arguments *given)
{
    const notation wanted = notation_of(given);
    running_sum sum = {0};
    const bool all_good = for_each_quantity(given, add_to_sum, &sum);

    if (all_good && sum.count == 0)
        complain("warning: the input has no values, so their sum is 0");

    const int status = all_good ? print_total(&sum.total, &wanted, given) : EXIT_TROUBLE;

    qty_clear(&sum.total);
    return status;
}
