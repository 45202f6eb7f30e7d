/* quantity canon, convert and sum. */
#include "notation.h"
#include "operands.h"
#include "subcommands.h"

typedef struct {
    notation wanted;
    buffer out;
} listing;

static qty_status print_line(void *context, const qty_quantity *value)
{
    listing *list = context;
    const qty_status status = put_in_notation(&list->out, value, &list->wanted);

    if (status == QTY_OK) {
        put(&list->out, "\n");
        emit(&list->out);
    }
    return status;
}

static qty_status add_json_element(void *context, const qty_quantity *value)
{
    listing *list = context;

    put_json_comma(&list->out);
    put(&list->out, "\"");

    const qty_status status = put_in_notation(&list->out, value, &list->wanted);

    put(&list->out, "\"");
    return status;
}

/** Lines are printed as they come; a JSON array is printed whole or not at all. */
static int print_each(const arguments *given)
{
    listing list = {.wanted = notation_of(given)};
    bool all_good;

    if (given->wants_json) {
        put(&list.out, "[");
        all_good = for_each_quantity(given, add_json_element, &list);
        put(&list.out, "]\n");
        if (all_good)
            emit(&list.out);
    } else {
        all_good = for_each_quantity(given, print_line, &list);
    }
    free(list.out.items);
    return all_good ? EXIT_YES : EXIT_TROUBLE;
}

int run_canon(const arguments *given)
{
    return print_each(given);
}

int run_convert(const arguments *given)
{
    if (!given->values[OPTION_TO])
        die_of_usage(given, "convert needs --to UNIT");
    return print_each(given);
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
    buffer result = {0};
    const qty_status status = put_in_notation(&result, total, wanted);

    if (status != QTY_OK)
        return complain("the sum %s: %s", amount_phrase(total).text, qty_status_text(status));
    print_result(&result, given);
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
