/* The inside of a qty_reporter. */
#ifndef REPORT_REPORTER_H
#define REPORT_REPORTER_H

#include <quantity/reports.h>

#include "base/arena.h"
#include "kube/codes.h"

typedef enum { BY_DEFAULT, BY_WORKLOAD, BY_NAMESPACE, BY_NODE, BY_LABEL } grouping;

/** The nodes that go, by name or by label. */
typedef struct {
    const char *text;
    bool fails; /**< They are lost, not drained. */
} node_choice;

struct qty_reporter {
    void *context;
    qty_write_callback *write;
    qty_locate_callback *locate; /**< May be NULL. */

    grouping by;
    const char *by_name; /**< The grouping's word, or the key of the label. */
    const char *sort;    /**< May be NULL. */
    bool explains, is_strict, suggests;
    code_set ignored;
    qty_list *new_node; /**< May be NULL. */
    VECTOR(node_choice) leaving;
    int32_t headroom; /**< In percent. */
    arena text;
};

/** Where a node is, as the host says. `file` is NULL if that is not known. */
typedef struct {
    const char *file;
    uint32_t file_index, line, column;
} location;

/** Its `file` lasts until the next call. */
location qty_locate(const qty_reporter *reporter, const void *node);

#endif
