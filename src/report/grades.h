/* What each finding means to a report: whether it is shown, and whether it makes that fail. */
#ifndef REPORT_GRADES_H
#define REPORT_GRADES_H

#include "base/symbols.h"
#include "report/reporter.h"

typedef enum { REPORT_PODS, REPORT_CHECK, REPORT_NODES, REPORT_QUOTA, REPORT_TOP } report_kind;

/** Whether a report passes or fails. The others only inform. */
static inline bool is_gate(report_kind kind)
{
    return kind == REPORT_CHECK || kind == REPORT_NODES;
}

typedef enum {
    GRADE_NONE,       /**< It is waived, or has no bearing on the report. */
    GRADE_WARNING,    /**< Something that the answer assumes or leaves out. */
    GRADE_ERROR,      /**< Part of the answer, which it makes fail. */
    GRADE_UNREADABLE, /**< There is no answer. */
    GRADES
} finding_grade;

/** Its text is as the user wrote it, without escapes. */
typedef struct {
    location at;
    const char *code; /**< Static text; NULL for input that cannot be parsed. */
    const char *message;
    const char *path, *kind, *home, *name; /**< Each may be empty, or NULL when it is added. */
    finding_grade grade;
} graded_finding;

/** Set the first two members, and zero the rest. */
typedef struct {
    report_kind kind;
    code_set ignored;
    VECTOR(graded_finding) list;
    size_t counts[GRADES];
    symbols text;
} graded_findings;

finding_grade qty_grade_of(const graded_findings *all, const char *code, qty_severity severity);

/** Keeps a copy of a finding, unless its grade is GRADE_NONE. */
qty_status qty_keep_graded(graded_findings *all, graded_finding found);

/** Grades and keeps one of a list, where `host` locates it. One without a node is at `otherwise`
 * or, if that is NULL, in the whole input. */
qty_status qty_grade_finding(graded_findings *all, const qty_findings *findings, size_t index,
                             const qty_reporter *host, const location *otherwise);

/** Puts them in the order of the input, or else of their objects, each once. */
void qty_sort_graded(graded_findings *all);

void qty_release_graded(graded_findings *all);

static inline bool is_all_readable(const graded_findings *all)
{
    return all->counts[GRADE_UNREADABLE] == 0;
}

#endif
