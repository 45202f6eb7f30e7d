/* A whole report: its findings and its rows, from which every format is written. */
#ifndef REPORT_REPORTS_H
#define REPORT_REPORTS_H

#include "report/grades.h"
#include "report/json.h"
#include "report/nodes.h"
#include "report/pods.h"
#include "report/quota.h"
#include "report/usage.h"

/** Set the first four members, and zero the rest. */
typedef struct {
    const qty_reporter *options;
    const qty_inventory *inventory;
    const qty_inventory *baseline; /**< May be NULL. */
    graded_findings *findings; /**< Those that the host has. Their kind is that of the report. */
    bool passes;

    /* The rows of its kind, unless some of the input cannot be read: */
    pods_report pods;
    nodes_report nodes;
    quota_report quota;
    usage_report top;
} full_report;

/** Gathers and sorts the findings, and makes the rows. Release the report in any case. */
qty_status qty_fill_report(full_report *whole);

/** Writes the JSON. */
qty_status qty_write_report(full_report *whole);

/** Leaves the findings to their owner. */
void qty_release_report(full_report *whole);

/* ---- The members that each kind adds to the JSON ---- */

void qty_json_pods(json_writer *out, pods_report *sheet);
void qty_json_nodes(json_writer *out, const nodes_report *sheet);
void qty_json_quota(json_writer *out, const quota_report *sheet);
void qty_json_usage(json_writer *out, usage_report *sheet);

/* ---- What they share ---- */

/** `file` and `line`, if the host has them, `kind`, `namespace`, `name` and perhaps `podGroup`. */
void qty_json_identity(json_writer *out, const qty_reporter *options, const qty_workload *workload);

/** `requests`, `limits`, `unbounded` and perhaps `lowerBound`. */
void qty_json_amounts(json_writer *out, pod_amounts shown);

#endif
