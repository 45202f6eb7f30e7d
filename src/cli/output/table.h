/* Text in aligned columns. */
#ifndef CLI_TABLE_H
#define CLI_TABLE_H

#include "support/text.h"

/** Prints lines of printable cells between tabs, and releases them. `alignment` has `<` or `>` for
    each column. A column of empty cells takes no room. */
void print_table(buffer *rows, const char *alignment);

#endif
