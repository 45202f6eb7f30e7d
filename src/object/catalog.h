/* What the records of one inventory share: the kinds that it has met, and each text, set of labels,
 * pod's frame and set of constraints, kept once for as long as a record holds it. */
#ifndef OBJECT_CATALOG_H
#define OBJECT_CATALOG_H

#include "kube/labels.h"
#include "kube/pod.h"
#include "node/constraints.h"
#include "object/kinds.h"

/** A kind and its group. Either may be "". */
typedef struct {
    const char *kind, *group;
    const kind_rules *rules;
} object_type;

/** The `value` of a symbol that stands for constraints. */
typedef struct {
    constraints rules;
    arena memory;
} shared_constraints;

/** All zeros is empty. */
typedef struct {
    qty_release release;
    symbols shared; /**< Each counts its holders. */
    /** The names of objects, each in the scope of its namespace and its type, and those of the
        namespaces. They count their holders too, and their values are for the catalog's user. */
    symbols names, namespaces;
    symbols types; /**< Of object_type. Like `memory`, they last as long as the catalog. */
    arena memory;
    object_type *last_type; /**< The next object mostly has it too. */

    /* Room for reading one object. */
    VECTOR(symbol *) held;
    constraint_key bytes, numbers;
    VECTOR(label) labels;
    qty_pod pod; /**< Empty between uses. */
} catalog;

/** Every record must have been freed. */
void qty_catalog_release(catalog *known);

/** Gives up one hold on a symbol of `shared`. */
void qty_let_go(catalog *known, symbol *held);

static inline symbol_scope scope_of_names(const symbol *namespace_name, const void *type)
{
    return (symbol_scope){{namespace_name, type}};
}

/** Takes a hold on one of a catalog's `names` or `namespaces`. NULL after a failure, and for no
 * text. */
symbol *qty_hold_name(report *r, symbols *names, symbol_scope within, slice name);

/** Gives that up. Does nothing for NULL. */
void qty_let_name_go(symbols *names, symbol *name);

/** The one type of this kind and apiVersion. NULL after a failure. */
object_type *qty_object_type(report *r, catalog *known, slice kind, slice api_version);

/** qty_object_type of the fields `kind` and `apiVersion`; `otherwise` is the kind if it has none.
 */
object_type *qty_read_type(catalog *known, const field *source, const char *otherwise);

/** The type of a kind in the table, or NULL if it has not been met. */
const object_type *qty_met_type(const catalog *known, const char *kind);

/** Reads a description of a custom kind, which then takes the place of its rules. */
void qty_define_kind(catalog *known, const field *row);

#endif
