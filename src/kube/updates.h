/* What an update may change. Old versions are as the server stored them, with their status. */
#ifndef KUBE_UPDATES_H
#define KUBE_UPDATES_H

#include "kube/policy.h"

/* ---- The new version of a live object, in a manifest. Each takes all of the server's steps but
 * the room in quotas. ---- */

/** Sets the all-zero `out` to what a live pod becomes, which is the pod itself if its resize is
    refused. `allocatable` is that of its node, or NULL. Release `out` even after a failure. */
void qty_judge_pod_manifest(report *r, qty_pod *out, const qty_policy *policy, const qty_pod *live,
                            const qty_pod *written, const qty_list *allocatable);

/** What a live claim becomes, which is the claim itself if its update is refused. It borrows from
    both. */
claim qty_judge_claim_manifest(report *r, const qty_policy *policy, const claim *live,
                               const claim *written);

/* ---- Workloads. Templates are as qty_store_template leaves them. ---- */

/** `is_suspended` tells that the old Job is suspended, and has no active pod. */
void qty_check_job_update(report *r, const qty_pod *old, const qty_pod *template,
                          bool is_suspended);

/** Takes the claim templates of a StatefulSet at one index. Either is NULL where there is none. */
void qty_check_claim_template_update(report *r, const claim *old, const claim *template,
                                     place whole);

/* ---- Pods ---- */

/** Whether two pods have the same containers, in the same order. */
bool qty_same_containers(const qty_pod *a, const qty_pod *b);

/** Whether two pods have the same containers, and the same amounts in their specs. */
bool qty_same_amounts(const qty_pod *a, const qty_pod *b);

/** The first name from `*position` on, which starts as 0, whose amount differs between two lists,
    or is in only one. NULL if there is none. */
const resource_name *qty_next_change(const qty_list *old, const qty_list *list, size_t *position);

/** An update of the pod itself, not of a subresource. */
void qty_check_pod_update(report *r, const qty_pod *old, const qty_pod *pod);

/** Sets the all-zero `out` to `live` with the amounts that a request on its `resize` subresource
    has, before any defaults. Release it even after a failure. */
void qty_draft_resize(report *r, qty_pod *out, const qty_pod *live, const qty_pod *written);

/** What a resize may not do, besides making the pod invalid. Both have the same containers. */
void qty_check_resize(report *r, const qty_pod *old, const qty_pod *pod);

/** `allocatable` is that of the pod's node, or NULL. */
void qty_check_resize_on_node(report *r, const qty_pod *old, const qty_pod *pod,
                              const qty_list *allocatable);

/* ---- Claims ---- */

/** Whether two claims differ in no amount, and in no class. */
bool qty_same_claim(const claim *a, const claim *b);

void qty_check_claim_update(report *r, const claim *old, const claim *subject);
void qty_check_expansion(report *r, const qty_policy *policy, const claim *old,
                         const claim *subject);

/* ---- Quotas ---- */

void qty_check_quota_update(report *r, const quota *old, const quota *subject);

#endif
