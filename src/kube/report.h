/* How a rule makes findings. */
#ifndef KUBE_REPORT_H
#define KUBE_REPORT_H

#include <quantity/findings.h>

#include "kube/codes.h"
#include "kube/phrase.h"

/** The outcome of a call so far. Start it as `{.findings = findings}`. */
typedef struct {
    qty_findings *findings; /**< May be NULL. */
    qty_status status;      /**< The first failure; QTY_ERROR_OBJECT after a fatal finding. */
    size_t refusals;        /**< Findings for which Kubernetes refuses an object. */
    /** While this is set, a fatal finding is an error: the field is no part of any answer. */
    bool is_lenient;
    uint64_t waived; /**< A bit for each code that makes no finding, unless it is fatal. */
} report;

/** Where a finding points. */
typedef struct {
    const void *node;
    phrase path;
} place;

FORMATS(4) void qty_report(report *r, finding_code code, place where, const char *format, ...);

/** Records a step's status, and tells whether it succeeded. A failure outranks an unreadable
    object, whose findings may then be incomplete. */
static inline bool succeeds(report *r, qty_status status)
{
    if (status != QTY_OK && (r->status == QTY_OK || r->status == QTY_ERROR_OBJECT))
        r->status = status;
    return status == QTY_OK;
}

/** succeeds, for an allocation. */
static inline bool has_memory(report *r, bool is_allocated)
{
    return succeeds(r, is_allocated ? QTY_OK : QTY_ERROR_MEMORY);
}

#endif
