/* What becomes of each pod in `quantity nodes --drain` and `--lose`. */
#include "output/format.h"
#include "output/readable.h"
#include "output/table.h"

#include <inttypes.h>
#include <stdio.h>

enum { FATES = QTY_FATE_NEEDS_NEW_NODE + 1 };

/** Words and a text of the pod, or nothing if it has no such text. */
static const char *detail(const qty_placement *placement, size_t index, const char *words,
                          qty_drained_field which)
{
    const char *text = qty_placement_drained_text(placement, index, which);

    return text ? phrase("%s%s", words, printable(text, strlen(text))) : "";
}

static void put_pod(buffer *rows, const qty_placement *placement, size_t index)
{
    /* In the order of qty_pod_fate. */
    static const char *const fates[FATES] = {"moves",          "is blocked", "is up to an operator",
                                             "finds no place", "is lost",    "needs a new node"};
    qty_pod_fate fate;
    const qty_workload *pod = qty_placement_drained_pod(placement, index, &fate);
    const bool is_at_most = qty_placement_drained_text(placement, index, QTY_DRAINED_UNWEIGHED);

    put(rows, phrase("%s\t%s\t%s\t%s%s%s%s%s\n", workload_field(pod, QTY_WORKLOAD_NAMESPACE),
                     workload_own_name(pod), detail(placement, index, "", QTY_DRAINED_NODE),
                     is_at_most && fate == QTY_FATE_MOVES ? "may move" : fates[fate],
                     detail(placement, index, " to ", QTY_DRAINED_DESTINATION),
                     detail(placement, index, ", under the budget ", QTY_DRAINED_BUDGET),
                     detail(placement, index, ": ", QTY_DRAINED_REASON),
                     detail(placement, index, "; not weighed: ", QTY_DRAINED_UNWEIGHED)));
}

static bool all_fail(const qty_reporter *options)
{
    for (size_t i = 0; i < options->leaving.count; i++)
        if (!options->leaving.items[i].fails)
            return false;
    return true;
}

static void print_verdict(const nodes_report *report, uint32_t outcome)
{
    const bool is_one = report->total.leaving == 1;
    const char *nodes =
        is_one ? "The node" : phrase("The %" PRId64 " nodes", report->total.leaving);
    const char *went =
        all_fail(report->options) ? (is_one ? "fails" : "fail") : (is_one ? "empties" : "empty");

    if (!(outcome & QTY_DRAIN_EMPTIES))
        printf("%s cannot be emptied.\n", nodes);
    else
        printf("%s %s, %s.\n", nodes, went,
               !(outcome & QTY_DRAIN_RECOVERS) ? "and the cluster does not recover"
               : outcome & QTY_DRAIN_AT_MOST   ? "and the cluster may recover: not all was weighed"
                                               : "and the cluster recovers");
}

void print_drain_text(const nodes_report *report)
{
    const uint32_t outcome = qty_placement_drain_outcome(report->placement);
    int64_t pods = 0, moved = 0;
    qty_pod_fate fate;
    buffer rows = {0};

    for (; qty_placement_drained_pod(report->placement, (size_t)pods, &fate); pods++) {
        put(&rows, pods == 0 ? "NAMESPACE\tPOD\tNODE\tOUTCOME\n" : "");
        put_pod(&rows, report->placement, (size_t)pods);
        moved += fate == QTY_FATE_MOVES;
    }
    if (pods > 0) {
        put(&rows, "\n");
        print_table(&rows, "<<<<");
        printf("%s%" PRId64 " of %s %s. ", outcome & QTY_DRAIN_AT_MOST ? "At most " : "", moved,
               counted(pods, "pod", "pods"), moved == 1 || pods == 1 ? "moves" : "move");
    } else if (report->total.pods == 0) {
        fputs("The input has no pod on any node. ", stdout);
    }
    print_verdict(report, outcome);
}
