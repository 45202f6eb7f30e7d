/* Reads Kubernetes objects out of a tree that the calling program, the host, has parsed: JSON or
 * YAML nodes, Python dicts, JavaScript objects. The rules at the top of quantity.h and
 * findings.h apply.
 *
 * A node is any pointer but NULL that means something to the host. The library never
 * dereferences it, and only passes it to the callbacks or returns it in findings. Fields are
 * asked for by their JSON names, and a null field counts as absent. A call that cannot read an
 * object fails with QTY_ERROR_OBJECT, and makes a finding of QTY_SEVERITY_FATAL for each cause.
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
    QTY_VALUE_OTHER = 6, /**< What JSON cannot hold. No field accepts it. */
    /** The host could not look at the node. The call fails with QTY_ERROR_ARGUMENT, and changes
        nothing. After NULL from `text` or `keep`, the type is asked for again. @since 1.2 */
    QTY_VALUE_FAILED = 7
};

/** The type of a node. */
typedef qty_value_type qty_type_callback(void *context, const void *node);

/** The member of an object, or NULL if it has no such member. `name` is NUL-terminated. */
typedef const void *qty_member_callback(void *context, const void *object, const char *name,
                                        size_t name_length);

/**
 * The element of an array or the member of an object at `index`, or NULL past the last. Indexes
 * come in order from 0, and `previous` is the node that was returned for the index before, or NULL.
 * For a member, also sets `*key` and `*key_length`; that text must last until the next call of this
 * callback.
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

/** Returns the value that findings will carry in place of a node. */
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
 * For a host that frees each tree once it is read. The library remembers nodes for later findings,
 * so `keep` must turn each into something that outlasts the tree, such as its line and column. If
 * `keep` is NULL, findings carry the nodes themselves. @since 1.1
 */
QTY_API void qty_reader_set_keep(qty_reader *reader, qty_keep_callback *keep);

enum {
    /** Remembers no nodes of containers and amounts, which saves time and memory. Findings on
        validity and admission then carry the node of the whole object, or none, and may not tell
        whether an amount was a default. @since 1.2 */
    QTY_READ_FORGET_PARTS = 256
};

/** Takes QTY_READ_FORGET_PARTS, and QTY_PARSE_STRICT or QTY_PARSE_REQUIRE_DIGIT. An amount that one
    of the last two refuses is a fatal finding, and null then counts as having no digit. A new
    reader has no flags, and reads as the API server does. @since 1.1 */
QTY_API qty_status qty_reader_set_flags(qty_reader *reader, uint32_t flags);

/**
 * Sets `out` to a Pod with its status, a pod template or a pod spec, as it is written: without
 * defaults. `out` keeps its release. Findings also tell of likely slips, of misplaced fields, and
 * of bad amounts on which no total depends, such as a divisor. None of those fails the call, and
 * they are not looked for if `findings` is NULL. @since 1.1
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
