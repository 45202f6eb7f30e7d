/* quantity nodes. */
#include "commands/input.h"
#include "commands/operands.h"
#include "commands/subcommands.h"

/** The amounts of --node, or NULL. Dies on bad ones. */
static qty_list *new_node_option(const arguments *given)
{
    const char *text = given->values[OPTION_NODE];

    if (!text)
        return NULL;

    qty_list *list = new_list();
    if (!parse_list(list, text) || qty_list_count(list) == 0 || qty_list_has_negative(list))
        die_of_usage(given, "--node takes allocatable amounts, such as cpu=4,memory=16Gi");
    return list;
}

static int print_placement(const arguments *given, const qty_placement *placement)
{
    nodes_report report = {.placement = placement,
                           .has_nodes = qty_placement_node(placement, 0, NULL, NULL) != NULL,
                           .adds_nodes = given->values[OPTION_NODE] != NULL};

    if (!report.has_nodes && !report.adds_nodes)
        return complain("the input has no Nodes: add the output of 'kubectl get nodes,pods -A -o "
                        "json', or describe a node with --node");
    for (size_t i = 0; qty_placement_pending(placement, i, NULL); i++) {
        report.pods += qty_placement_pending_count(placement, i, QTY_PENDING_PODS);
        report.placed += qty_placement_pending_count(placement, i, QTY_PENDING_PLACED);
        report.added += qty_placement_pending_count(placement, i, QTY_PENDING_ON_NEW_NODES);
    }
    given->format->print_nodes(&report);
    return report.placed == report.pods ? EXIT_YES : EXIT_NO;
}

int run_nodes(const arguments *given)
{
    qty_list *new_node = new_node_option(given);
    input in = {.given = given};
    qty_placement *placement = NULL;

    if (load_manifests(&in, given->operands, given->operand_count)) {
        must(qty_placement_new(&placement, in.inventory, new_node, in.findings));
        take_findings(&in);
    }

    const int status = complain_of_input(&in) ? print_placement(given, placement) : EXIT_TROUBLE;

    qty_placement_free(placement);
    qty_list_free(new_node);
    close_input(&in);
    return status;
}
