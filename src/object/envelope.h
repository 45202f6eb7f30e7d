/* Finds the Kubernetes objects in what wraps them: lists, arrays and watch events. What the server
 * sends in place of objects, such as a failed Status or a Table, draws a fatal finding. */
#ifndef OBJECT_ENVELOPE_H
#define OBJECT_ENVELOPE_H

#include "object/fields.h"
#include "object/pages.h"

/** Either may be empty. */
typedef struct {
    slice api_version, kind;
} type_names;

/** It and its text last for the call that is given it. */
typedef struct {
    field root;      /**< A mapping, from which paths start. */
    type_names type; /**< Its own, or else implied or told by its shape. The kind is not empty. */
    bool is_deleted; /**< It came in a DELETED event. */
} found_object;

/** Set `take_object`; the rest may be NULL. A callback records a failure in the reading. */
typedef struct {
    void *context;
    void (*take_object)(void *context, const found_object *object);
    /** Told of each typed list, even an empty one, before its items, whose type it is given. */
    void (*take_list)(void *context, type_names items);
    page_log *pages; /**< Where each list is staged. */
} object_visitor;

/** Visits each object in `node`, in order. `implied` is for objects that name no type, and may be
    that of their list. The walk goes on after QTY_ERROR_OBJECT, and ends at any other failure. */
void qty_visit_objects(reading *in, const void *node, type_names implied,
                       const object_visitor *visitor);

#endif
