/* The problems that the library finds in an object, as data. The rules at the top of quantity.h
 * apply.
 *
 * A call that takes `findings` appends all that it finds, even if it then fails. `findings` may
 * be NULL unless the call says otherwise.
 */
#ifndef QUANTITY_FINDINGS_H
#define QUANTITY_FINDINGS_H

#include <quantity/quantity.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef int32_t qty_severity;
enum {
    QTY_SEVERITY_WARNING = 0, /**< It may go wrong, or it went unchecked. */
    QTY_SEVERITY_ERROR = 1,   /**< Kubernetes will refuse it, or it is very likely a mistake. */
    QTY_SEVERITY_FATAL = 2    /**< The object cannot be read, so nothing can be computed from it. */
};

/** Findings, in the order in which they were made. Their text is printable ASCII, with `\xNN` for
    any other byte of the input and for a backslash before an x. It is valid until the list is
    cleared or freed. @since 1.1 */
typedef struct qty_findings qty_findings;

/** Makes an empty list, to be released with qty_findings_free. @since 1.1 */
QTY_API qty_status qty_findings_new(qty_findings **out);

/** Releases a list. NULL is allowed. @since 1.1 */
QTY_API void qty_findings_free(qty_findings *findings);

/** Removes every finding. @since 1.1 */
QTY_API void qty_findings_clear(qty_findings *findings);

/** The number of findings. @since 1.1 */
QTY_API size_t qty_findings_count(const qty_findings *findings);

/** A finding's code, such as "quota/exceeded", which keeps its meaning in every release. Static
    text; NULL past the end. @since 1.1 */
QTY_API const char *qty_findings_code(const qty_findings *findings, size_t index);

/** A finding's severity; QTY_SEVERITY_WARNING past the end. @since 1.1 */
QTY_API qty_severity qty_findings_severity(const qty_findings *findings, size_t index);

/** The field at fault, such as "spec.containers[0].resources.limits[cpu]"; "" for a whole object,
    and NULL past the end. @since 1.1 */
QTY_API const char *qty_findings_path(const qty_findings *findings, size_t index);

/** The host's node for that field, or for its nearest ancestor if the field is absent: see
    objects.h. NULL if the object was not read from a tree, and past the end. @since 1.1 */
QTY_API const void *qty_findings_node(const qty_findings *findings, size_t index);

/** A sentence for people, which a later release may reword; NULL past the end. @since 1.1 */
QTY_API const char *qty_findings_message(const qty_findings *findings, size_t index);

/** The kind of the inventory's object that a finding is on; NULL for any other finding, and past
    the last. Also gives the object's namespace, its name or else its `generateName`, and its node;
    each is NULL where there is none, and each argument may be NULL. This text is as it was
    written. @since 1.2 */
QTY_API const char *qty_findings_object(const qty_findings *findings, size_t index,
                                        const char **namespace_name, const char **name,
                                        const void **origin);

/** The registered code at `index`, or NULL past the last. Also gives a sentence that describes it,
    unless `description` is NULL. Both are static text. @since 1.1 */
QTY_API const char *qty_registered_code(size_t index, const char **description);

#ifdef __cplusplus
}
#endif

#endif
