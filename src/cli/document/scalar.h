/* What a scalar means to kubectl, which follows YAML 1.1 but for base 60. */
#ifndef CLI_SCALAR_H
#define CLI_SCALAR_H

#include "document/node.h"

typedef struct {
    enum {
        SCALAR_NONE, /**< A sequence or a mapping. */
        SCALAR_NULL,
        SCALAR_BOOLEAN,
        SCALAR_INTEGER,
        SCALAR_REAL, /**< Also an integer past an int64. May be infinite or NaN. */
        SCALAR_TEXT
    } type;
    int64_t integer;    /**< A boolean is 0 or 1. */
    double real;        /**< With SCALAR_REAL. */
    bool is_bare_octal; /**< A leading zero has changed the value, as in 010. */
} scalar;

scalar resolve_scalar(const node *value);

bool is_null(const node *value);

#endif
