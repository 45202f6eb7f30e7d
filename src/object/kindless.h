/* Go's typed clients write an object without its apiVersion and kind. */
#ifndef OBJECT_KINDLESS_H
#define OBJECT_KINDLESS_H

#include "object/envelope.h"

/** The type that a mapping's shape proves, as static text. Its kind is empty if there is none. */
type_names qty_type_by_shape(const field *root);

/** Sets `out` to the type of a mapping that names no kind. Otherwise makes a finding, which is
    fatal if skipping the mapping could spoil an answer, and returns false. */
bool qty_infer_type(type_names *out, const field *root);

#endif
