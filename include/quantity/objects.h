/* Reads Kubernetes objects out of a tree that the host has parsed: JSON or YAML nodes, Python
 * dicts, JavaScript objects. The rules at the top of quantity.h and findings.h apply.
 *
 * A node is any pointer but NULL that means something to the host. The library only hands it back,
 * to the callbacks during a call and in findings. Fields have their names in JSON, and a null one
 * is absent. A call that cannot read an object fails with QTY_ERROR_OBJECT, and makes a finding of
 * QTY_SEVERITY_FATAL for each cause.
 */
#ifndef QUANTITY_OBJECTS_H
#define QUANTITY_OBJECTS_H

#include <quantity/findings.h>
#include <quantity/pod.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef int32_t qty_value_type;
enum {
    QTY_VALUE_NULL = 0,
    QTY_VALUE_BOOLEAN = 1,
    QTY_VALUE_NUMBER = 2,
    QTY_VALUE_STRING = 3,
    QTY_VALUE_ARRAY = 4,
    QTY_VALUE_OBJECT = 5,
    QTY_VALUE_OTHER = 6 /**< What JSON cannot hold. No field accepts it. */
};

/** The type of a node. */
typedef qty_value_type qty_type_callback(void *context, const void *node);

/** The member of an object, or NULL if it has none such. `name` is NUL-terminated. */
typedef const void *qty_member_callback(void *context, const void *object, const char *name,
                                        size_t name_length);

/**
 * The element of an array or the member of an object at `index`, or NULL past the last. Indexes
 * come in order from 0, and `previous` is what the one before gave, or NULL. For a member, also
 * sets `*key` and `*key_length`; that text must last until the next call of this callback.
 */
typedef const void *qty_element_callback(void *context, const void *parent, size_t index,
                                         const void *previous, const char **key,
                                         size_t *key_length);

/**
 * The text of a string, of a number as JSON writes it, or of a boolean (`true` or `false`). It
 * must last until the next call of this callback, and needs no NUL. As in YAML 1.1, a whole number
 * with a leading zero is octal.
 */
typedef const char *qty_text_callback(void *context, const void *scalar, size_t *length);

/** What findings are to carry in place of a node. */
typedef const void *qty_keep_callback(void *context, const void *node);

/** A way to look into the host's trees. It is as safe to share between threads as its callbacks
    are. @since 1.1 */
typedef struct qty_reader qty_reader;

/** Makes a reader, to be released with qty_reader_free. Each callback is given `context`, which
    may be NULL. @since 1.1 */
QTY_API qty_status qty_reader_new(qty_reader **out, void *context, qty_type_callback *type,
                                  qty_member_callback *member, qty_element_callback *element,
                                  qty_text_callback *text);

/** Releases a reader. NULL is allowed. @since 1.1 */
QTY_API void qty_reader_free(qty_reader *reader);

/**
 * For a host that frees each tree once it is read. What was read remembers its nodes for later
 * findings, and `keep` turns a node into something that lasts, such as its line and column. NULL
 * restores the nodes themselves. @since 1.1
 */
QTY_API void qty_reader_set_keep(qty_reader *reader, qty_keep_callback *keep);

/** Makes an amount fatal that QTY_PARSE_STRICT or QTY_PARSE_REQUIRE_DIGIT refuses; null has no
    digit. A new reader has no flags, and reads as the API server does. @since 1.1 */
QTY_API qty_status qty_reader_set_flags(qty_reader *reader, uint32_t flags);

/**
 * Sets `out` to a Pod with its status, a pod template or a pod spec, as it is written: without
 * defaults. `out` keeps its release. Findings also tell of likely slips, of misplaced fields, and
 * of bad amounts that are no part of a total, such as a divisor; none of those fails the call, and
 * with NULL they are not looked for. @since 1.1
 */
QTY_API qty_status qty_pod_read(qty_pod *out, const qty_reader *reader, const void *node,
                                qty_findings *findings);

/** Sets `out` to an object of amounts, such as `requests`. As for the API server, an amount is a
    number, a string that spaces may surround, or null, which is zero. @since 1.1 */
QTY_API qty_status qty_list_read(qty_list *out, const qty_reader *reader, const void *node,
                                 qty_findings *findings);

#ifdef __cplusplus
}
#endif

#endif
