/* quantity nodes. */
#include "commands/operands.h"
#include "commands/subcommands.h"
#include "inventory/load.h"
#include "output/nodes_report.h"

/** The amounts of --node, or NULL. Dies on bad ones. */
static qty_list *new_node_option(const arguments *given)
{
    const char *text = given->values[OPTION_NODE];

    if (!text)
        return NULL;

    qty_list *amounts = new_list();
    if (!parse_list(amounts, text) || qty_list_count(amounts) == 0 ||
        qty_list_has_negative(amounts))
        die_of_usage(given, "--node takes allocatable amounts, such as cpu=4,memory=16Gi");
    return amounts;
}

static void count_pending(nodes_report *report)
{
    for (size_t i = 0; qty_placement_pending(report->placement, i, NULL); i++) {
        report->pods += qty_placement_pending_count(report->placement, i, QTY_PENDING_PODS);
        report->placed += qty_placement_pending_count(report->placement, i, QTY_PENDING_PLACED);
        report->added +=
            qty_placement_pending_count(report->placement, i, QTY_PENDING_ON_NEW_NODES);
    }
}

static int print_placement(const arguments *given, const qty_placement *placement,
                           const qty_list *new_node)
{
    nodes_report report = {.placement = placement, .new_node = new_node};

    if (!new_node && !qty_placement_node(placement, 0, NULL, NULL))
        return complain("the input has no Nodes: add the output of 'kubectl get nodes,pods -A -o "
                        "json', or describe a node with --node");
    count_pending(&report);
    given->format->print_nodes(&report);
    return report.placed == report.pods ? EXIT_YES : EXIT_NO;
}

int run_nodes(const arguments *given)
{
    qty_list *new_node = new_node_option(given);
    manifests all = {.source.given = given};
    qty_placement *placement = NULL;

    if (load_manifests(&all, given->operands, given->operand_count)) {
        must(qty_placement_new(&placement, all.inventory, new_node, all.source.findings));
        take_findings(&all.source);
    }

    const int status =
        complain_of_input(&all.source) ? print_placement(given, placement, new_node) : EXIT_TROUBLE;

    qty_placement_free(placement);
    qty_list_free(new_node);
    close_manifests(&all);
    return status;
}
