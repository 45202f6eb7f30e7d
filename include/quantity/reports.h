/* The reports of the `quantity` command, as JSON. The rules at the top of quantity.h apply.
 *
 * Make a reporter, set its options, and ask it for a report on a settled inventory. A report is
 * one JSON object in UTF-8, whose amounts are strings. Later releases only add keys.
 *
 * An inventory looks for slips only in the objects that were added with a list for findings.
 *
 * A report has the findings that bear on it, each once: those of the inventory, its own, and the
 * `findings` that it is given, which may be NULL. They are under `warnings`, if there are any.
 * `check` and `nodes` always have that key, the errors under `findings`, and `passes`, which is
 * false where the command exits with 1. Their argument `passes`, unless NULL, is set to the same.
 *
 * If some of the input could not be read, there is no answer: the JSON has only findings, with the
 * causes under `unreadable`, and the call fails with QTY_ERROR_OBJECT. After any other failure,
 * discard what was written.
 */
#ifndef QUANTITY_REPORTS_H
#define QUANTITY_REPORTS_H

#include <quantity/inventory.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Takes the next piece of a report, which may end inside a character. Any status but QTY_OK ends
    the report, which fails with it. */
typedef qty_status qty_write_callback(void *context, const char *bytes, size_t length);

/**
 * Gives the name of the file that holds a node, as findings carry it; the node NULL stands for the
 * whole input. The name is NUL-terminated, and must last until the next call. Also sets how many
 * files were read before that one, and the line and the column; all three start as 0.
 */
typedef const char *qty_locate_callback(void *context, const void *node, uint32_t *file_index,
                                        uint32_t *line, uint32_t *column);

/** Where reports go, and their options. @since 1.2 */
typedef struct qty_reporter qty_reporter;

/** Makes a reporter, to be released with qty_reporter_free. Each callback is given `context`. If
    `locate` is NULL, reports have no `file`, `line` or `column`. @since 1.2 */
QTY_API qty_status qty_reporter_new(qty_reporter **out, void *context, qty_write_callback *write,
                                    qty_locate_callback *locate);

/** Releases a reporter. NULL is allowed. @since 1.2 */
QTY_API void qty_reporter_free(qty_reporter *reporter);

/** The command's options of the same names. A report passes over those that it has no use for.
    @since 1.2 */
typedef int32_t qty_report_option;
enum {
    QTY_REPORT_BY = 0,      /**< `workload`, `namespace`, `node` or `label:KEY`. */
    QTY_REPORT_SORT = 1,    /**< A resource. */
    QTY_REPORT_EXPLAIN = 2, /**< A switch, whose value is empty. */
    QTY_REPORT_IGNORE = 3,  /**< Codes and families, separated by commas. Each call adds some. */
    QTY_REPORT_STRICT = 4,  /**< A switch: a warning fails `check` and `nodes` too. */
    QTY_REPORT_NODE = 5,    /**< The allocatable amounts of new nodes, as `cpu=4,memory=16Gi`. */
    QTY_REPORT_DRAIN = 6,   /**< A node's name, or a label as `KEY=VALUE`. Each call adds one. */
    QTY_REPORT_LOSE = 7,    /**< Likewise, for nodes that fail. */
    QTY_REPORT_SUGGEST = 8, /**< A switch. */
    QTY_REPORT_HEADROOM = 9 /**< A whole percentage, as `20%`. */
};

/** Sets an option. A value that it does not take is QTY_ERROR_ARGUMENT. @since 1.2 */
QTY_API qty_status qty_reporter_set(qty_reporter *reporter, qty_report_option option,
                                    const char *value, size_t length);

/** The requests and limits of each workload, or of each group BY which they are totalled, in the
    order that SORT gives. With a `baseline`, which may be NULL, it has what changed since. EXPLAIN
    with groups or a baseline is QTY_ERROR_ARGUMENT. @since 1.2 */
QTY_API qty_status qty_report_pods(const qty_reporter *reporter, const qty_inventory *inventory,
                                   const qty_inventory *baseline, const qty_findings *findings);

/** All that is wrong with the objects. A bad amount is an error here, and not unreadable input.
    @since 1.2 */
QTY_API qty_status qty_report_check(const qty_reporter *reporter, const qty_inventory *inventory,
                                    const qty_findings *findings, int *passes);

/**
 * How full the nodes are, each or BY a label, and whether the pending pods fit: also with more of
 * a NODE, and once the nodes to DRAIN or to LOSE are gone. It fails if a pod does not fit, if a
 * rollout is stuck, or if the cluster does not recover. BY anything but `node` or a label is
 * QTY_ERROR_ARGUMENT, and a DRAIN or a LOSE that selects no node is QTY_ERROR_NAME. @since 1.2
 */
QTY_API qty_status qty_report_nodes(const qty_reporter *reporter, const qty_inventory *inventory,
                                    const qty_findings *findings, int *passes);

/** What each quota allows, and what is needed of it. With SUGGEST, also a ResourceQuota for each
    namespace under which its workloads can scale and roll out, with HEADROOM to spare.
    @since 1.2 */
QTY_API qty_status qty_report_quota(const qty_reporter *reporter, const qty_inventory *inventory,
                                    const qty_findings *findings);

/** The usage in the PodMetrics or the NodeMetrics, each or BY group, in the order that SORT gives.
    Where the pods are there too, it is also given as a share of their requests and limits. Nodes BY
   workload or namespace are QTY_ERROR_ARGUMENT. @since 1.2 */
QTY_API qty_status qty_report_top(const qty_reporter *reporter, const qty_inventory *inventory,
                                  const qty_findings *findings);

#ifdef __cplusplus
}
#endif

#endif
