/* The parser for every text, behind the one for short ones. */
#ifndef QUANTITY_PARSE_EXACT_H
#define QUANTITY_PARSE_EXACT_H

#include "quantity/scan.h"

/** qty_parse_with, without any short cut. It ignores QTY_PARSE_JSON. */
qty_status qty_parse_exact(qty_quantity *out, const char *text, size_t length, uint32_t flags);

#endif
