/* Admission requests from JSON. Each gives what `admit` does, or "failed" and the findings. */
#ifndef ADMISSION_REQUESTS_H
#define ADMISSION_REQUESTS_H

#include "admission/policies.h"

static inline const char *review(qty_policy *policy, const char *request, uint32_t flags)
{
    qty_findings *findings = new_findings();
    qty_verdict verdict = -1;
    const qty_status status =
        qty_admit_request(policy, json_reader(), json(request), flags, findings, &verdict);

    assert_int_equal(status == QTY_OK, verdict >= 0);
    return printed("%s%s%s", status == QTY_OK ? verdict_word(verdict) : "failed",
                   qty_findings_count(findings) ? "\n" : "", findings_text(findings));
}

static inline const char *update_part(qty_policy *policy, const char *part, const char *old,
                                      const char *object)
{
    return review(policy,
                  printed("{'operation':'UPDATE','subResource':'%s','oldObject':%s,'object':%s}",
                          part, old, object),
                  0);
}

static inline const char *update(qty_policy *policy, const char *old, const char *object)
{
    return update_part(policy, "", old, object);
}

static inline qty_policy *in_release(qty_release release, qty_policy *policy)
{
    assert_ok(qty_policy_set_release(policy, release));
    return policy;
}

static inline const char *first_used(const qty_policy *policy)
{
    const qty_list *amounts = NULL;

    assert_non_null(qty_policy_quota(policy, 0, NULL, &amounts));
    return list_text(amounts);
}

#endif
