/* What objects use of a ResourceQuota, and what is left of it. admission.h says whether they are
 * admitted. The rules at the top of quantity.h, findings.h and objects.h apply.
 *
 * A usage is a list whose names are quota keys, with every spelling that a quota may use: a cpu
 * request is there as `cpu` and as `requests.cpu`.
 */
#ifndef QUANTITY_QUOTAS_H
#define QUANTITY_QUOTAS_H

#include <quantity/admission.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Sets `out` to the usage of a pod that has its defaults. A finished pod uses only `count/pods`.
    @since 1.1 */
QTY_API qty_status qty_pod_usage(qty_list *out, const qty_pod *pod);

/** Sets `out` to the usage of a new object of any kind, with the defaults of `policy`. A `count/`
    key takes the regular English plural of the kind, and the group of `apiVersion`. A common
    built-in kind gets its own group even without an `apiVersion`. @since 1.1 */
QTY_API qty_status qty_object_usage(qty_list *out, const qty_policy *policy,
                                    const qty_reader *reader, const void *node,
                                    qty_findings *findings);

/** The name of the quota at `index`, in the order of adding, or NULL past the last. Also gives its
    `hard` and `used` amounts; either may be NULL. All are borrowed until the policy changes.
    @since 1.1 */
QTY_API const char *qty_policy_quota(const qty_policy *policy, size_t index, const qty_list **hard,
                                     const qty_list **used);

/** Gives how many more pods like this template the policy admits: 0 if it refuses the first, and
    INT64_MAX if no quota bounds them. @since 1.1 */
QTY_API qty_status qty_policy_fit_count(const qty_policy *policy, const qty_pod *pod,
                                        int64_t *count);

#ifdef __cplusplus
}
#endif

#endif
