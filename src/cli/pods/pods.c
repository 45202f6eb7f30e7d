/* quantity pods. */
#include "inputs.h"
#include "manifest/settle.h"
#include "pods/report.h"
#include "subcommands.h"

static void print_report(inventory *all, const arguments *given)
{
    const bool explains = given->values[OPTION_EXPLAIN] != NULL;

    if (all->workloads.count == 0)
        complain("warning: the input holds no workload");
    if (given->wants_json) {
        print_pods_json(all, explains);
        return;
    }
    print_pods_table(all);
    if (explains)
        print_explanations(all);
}

int run_pods(const arguments *given)
{
    inventory all = {0};

    read_inputs(&all, given);
    if (!has_note(&all, NOTE_ERROR) && !has_note(&all, NOTE_REFUSAL))
        settle_inventory(&all);

    const bool is_readable = print_notes(&all);

    if (is_readable)
        print_report(&all, given);
    inventory_free(&all);
    return is_readable ? EXIT_YES : EXIT_TROUBLE;
}
