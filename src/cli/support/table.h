/* Text in aligned columns. */
#ifndef CLI_TABLE_H
#define CLI_TABLE_H

#include "support/text.h"

enum { MAX_COLUMNS = 12 };

/** Zero it and set `alignment`. Put each cell's printable text into `cells`, then end the cell. */
typedef struct {
    const char *alignment; /**< `<` or `>` for each column. */
    buffer cells;
    size_t cell_start, column;
    size_t widths[MAX_COLUMNS];
} table;

/** Ends a cell; a row ends with its last column. */
void end_cell(table *grid);

/** Adds a whole cell of our own text. */
void add_cell(table *grid, const char *text);

void add_blank_row(table *grid);

/** Prints the table and releases it. A column of empty cells takes no room. */
void print_table(table *grid);

#endif
