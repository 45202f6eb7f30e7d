/* quantity diff. */
#include "commands/operands.h"
#include "commands/subcommands.h"
#include "support/text.h"

static int print_differences(const qty_list *from, const qty_list *to, const output_format *format)
{
    qty_list *changes = new_list();
    VECTOR(difference) all = {0};
    difference found;

    must(qty_list_diff(changes, from, to));
    while ((found.change = qty_list_at(changes, all.count, &found.name, &found.name_length))) {
        found.from = qty_list_get(from, found.name, found.name_length);
        found.to = qty_list_get(to, found.name, found.name_length);
        APPEND(all, found);
    }
    format->print_differences(all.items, all.count);
    free(all.items);
    qty_list_free(changes);
    return all.count > 0 ? EXIT_NO : EXIT_YES;
}

int run_diff(const arguments *given)
{
    if (given->operand_count != 2)
        die_of_usage(given, "diff needs two lists, such as cpu=500m,memory=1Gi");

    qty_list *from = new_list(), *to = new_list();
    const int status = parse_list(from, given->operands[0]) && parse_list(to, given->operands[1])
                           ? print_differences(from, to, given->format)
                           : EXIT_TROUBLE;

    qty_list_free(from);
    qty_list_free(to);
    return status;
}
