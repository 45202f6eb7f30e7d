/* Reports as text and as trees. All that these calls give lasts until the test ends. */
#ifndef REPORTS_OUTPUT_H
#define REPORTS_OUTPUT_H

#include <quantity/reports.h>

#include "inventory/objects.h"

#define NODE(name, labels, cpu)                                                                    \
    OBJECT("Node", name, "'labels':{" labels "},",                                                 \
           "'status':{'allocatable':{'cpu':'" cpu "','pods':'9'}}")
#define POD_ON(node, name, metadata, cpu)                                                          \
    OBJECT("Pod", name, LIVE(name) "" metadata "",                                                 \
           "'spec':{'nodeName':'" node "'," CONTAINERS(cpu) "}")
#define POD_METRICS(name, cpu)                                                                     \
    OBJECT("PodMetrics", name, "", "'containers':[{'usage':{'cpu':'" cpu "'}}]")
#define NODE_METRICS(name, cpu) OBJECT("NodeMetrics", name, "", "'usage':{'cpu':'" cpu "'}")

typedef enum { PODS, CHECK, NODES, QUOTAS, TOP } report_name;

/** Takes what is written, without allocating. */
typedef struct {
    char text[1 << 16];
    size_t length, pieces;
    qty_status answer; /**< What the callback returns. */
    int passes;
    qty_reporter *reporter;
    const qty_inventory *baseline;
    const qty_findings *findings;
} output;

/** `options` are as in "by=node strict". `locate` may be NULL. */
output *new_output(const char *options, qty_locate_callback *locate);

/** Sets such options, and gives the first failure. It allocates only through the library. */
qty_status set_options(qty_reporter *reporter, const char *options);

/** An inventory that is settled, and may lack objects that cannot be read. */
const qty_inventory *inventory_of(const char *objects);

qty_status write_report(output *out, report_name which, const qty_inventory *inventory);

const cJSON *parsed(const output *out);

/** A report that must succeed. */
const cJSON *report_on(report_name which, const char *options, const char *objects);

/** The JSON at a path such as "groups.0.name", with ' for ". A `*` stands for each element, and
    a space parts their results. "-" where there is nothing. */
const char *text_at(const cJSON *tree, const char *path);

#define assert_at(tree, path, expected) assert_string_equal(text_at(tree, path), expected)

#endif
