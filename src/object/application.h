/* An object of any kind, as admission sees it. */
#ifndef OBJECT_APPLICATION_H
#define OBJECT_APPLICATION_H

#include "object/kinds.h"
#include "object/readers.h"

/** An applicant, and all that it points to. It starts as all zeros, and must not move. */
typedef struct {
    applicant subject;
    const char *kind, *group;
    const kind_rules *rules;
    bool is_suspended;    /**< A Job, as qty_check_job_update asks. */
    qty_pod pod;          /**< A Pod, or the template of a workload. */
    VECTOR(claim) claims; /**< A PersistentVolumeClaim, or the claim templates of a workload. */
    device_claim devices;
    policy_object *ruling; /**< A LimitRange or a ResourceQuota. */
    qty_list usage;
    arena text;
} application;

/** Reads an object as it is written, and validates all but a Pod's amounts. `namespace_name` is for
    one that names none. Release `out` even if the reading fails. */
void qty_read_application(application *out, const field *object, qty_release release,
                          const char *namespace_name);

/** Sets `usage`, with the classes of `policy` unless `flags` has QTY_ADMIT_AS_IS. */
void qty_count_application(report *r, application *a, const qty_policy *policy, uint32_t flags);

void qty_application_release(application *a);

/** The same codes, with or without all those for which Kubernetes refuses an object. */
static inline code_set with_refusals(code_set codes, bool has_them)
{
    for (finding_code code = 0; code <= QUOTA_UNSTATED; code++)
        if (has_code(codes, code) != has_them)
            codes.words[code / 32] ^= UINT32_C(1) << code % 32;
    return codes;
}

/** Starts the reading of an object for a verdict, with the codes that the object waives. */
field qty_start_verdict(reading *in, const void *node);

/** Ends that reading, in which an object that cannot be read is invalid. */
qty_status qty_end_verdict(const reading *in, qty_verdict *verdict);

/** qty_admit_object, with a namespace for an object that names none. */
qty_status qty_admit_new(qty_policy *policy, reading *in, const void *node,
                         const char *namespace_name, uint32_t flags, qty_verdict *verdict);

#endif
