/* How --to, --places and --round say that a result is to be written. */
#ifndef CLI_NOTATION_H
#define CLI_NOTATION_H

#include "commands/arguments.h"

typedef struct {
    enum { NOTATION_CANONICAL, NOTATION_UNIT, NOTATION_AUTOMATIC } style;
    const char *unit; /**< With NOTATION_UNIT. */
    int32_t places;   /**< QTY_ALL_PLACES unless given. */
    qty_rounding rounding;
} notation;

/** Dies on bad usage. */
notation notation_of(const arguments *given);

/** Sets `*out` to a phrase, which is of use only on success. */
qty_status in_notation(const char **out, const qty_quantity *value, const notation *wanted);

#endif
