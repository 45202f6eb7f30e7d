/* What holds of all findings, for the targets that judge objects. */
#ifndef FUZZ_FINDINGS_H
#define FUZZ_FINDINGS_H

#include <quantity/admission.h>

#include "fuzz.h"

static inline bool is_printable(const char *text)
{
    for (; *text; text++)
        if (*text < ' ' || *text > '~')
            return false;
    return true;
}

/** The server's steps, in their order. */
enum { STEP_INVALID, STEP_LIMIT_RANGE, STEP_FORBIDDEN, STEP_QUOTA, STEP_NONE };

static inline unsigned refusing_step(const qty_findings *findings, size_t index)
{
    const char *code = qty_findings_code(findings, index);
    const char *overhead = strstr(qty_findings_path(findings, index), "overhead");

    if (qty_findings_severity(findings, index) == QTY_SEVERITY_WARNING)
        return STEP_NONE;
    if (strcmp(code, "invalid/expansion") == 0 ||
        (strcmp(code, "invalid/pod") == 0 && overhead && strcmp(overhead, "overhead") == 0))
        return STEP_FORBIDDEN;
    if (strstr(code, "invalid/") || strstr(code, "autoscaler/invalid"))
        return STEP_INVALID;
    if (strstr(code, "limit-range/"))
        return STEP_LIMIT_RANGE;
    return strstr(code, "quota/") ? STEP_QUOTA : STEP_NONE;
}

/** Requires that the findings are well formed and go with the status, and clears them. Returns the
    verdict that they imply. */
static inline qty_verdict take_findings(qty_findings *findings, qty_status status,
                                        bool may_be_fatal)
{
    static const qty_verdict verdicts[] = {QTY_VERDICT_INVALID, QTY_VERDICT_LIMIT_RANGE,
                                           QTY_VERDICT_FORBIDDEN, QTY_VERDICT_QUOTA,
                                           QTY_VERDICT_ADMITTED};
    unsigned first = STEP_NONE;
    bool has_fatal = false;

    for (size_t i = 0; i < qty_findings_count(findings); i++) {
        const unsigned step = refusing_step(findings, i);

        REQUIRE(is_printable(qty_findings_path(findings, i)));
        REQUIRE(is_printable(qty_findings_message(findings, i)));
        REQUIRE(*qty_findings_message(findings, i) && qty_findings_node(findings, i));
        has_fatal |= qty_findings_severity(findings, i) == QTY_SEVERITY_FATAL;
        first = step < first ? step : first;
    }
    REQUIRE(status == QTY_ERROR_LIMIT ||
            status == (has_fatal && !may_be_fatal ? QTY_ERROR_OBJECT : QTY_OK));
    qty_findings_clear(findings);
    return verdicts[first];
}

#endif
