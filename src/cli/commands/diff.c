/* quantity diff. */
#include "commands/operands.h"
#include "commands/subcommands.h"

int run_diff(const arguments *given)
{
    if (given->operand_count != 2)
        die_of_usage(given, "diff needs two lists, such as cpu=500m,memory=1Gi");

    qty_list *from = new_list(), *to = new_list(), *changes = new_list();
    int status = EXIT_TROUBLE;

    if (parse_list(from, given->operands[0]) && parse_list(to, given->operands[1])) {
        must(qty_list_diff(changes, from, to));
        given->format->print_differences(from, to, changes);
        status = qty_list_count(changes) > 0 ? EXIT_NO : EXIT_YES;
    }
    qty_list_free(from);
    qty_list_free(to);
    qty_list_free(changes);
    return status;
}
