#include "output/table.h"

#include <stdio.h>
#include <string.h>

/** A cell wider than any valid name sticks out, so that it does not pad every other row. */
enum { WIDEST_COLUMN = 320, MOST_COLUMNS = 16, GAP = 2 };

/** The characters of a cell, up to WIDEST_COLUMN. */
static int width_of(const char *cell, size_t length)
{
    int width = 0;

    for (size_t i = 0; i < length && width < WIDEST_COLUMN; i++)
        width += (cell[i] & 0xc0) != 0x80;
    return width;
}

/** Prints the line that starts at `cell`, and returns the start of the next. */
static const char *print_row(const char *cell, const int *widths, const char *alignment)
{
    for (int column = 0, spaces_due = 0;; column++) {
        const size_t length = strcspn(cell, "\t\n");
        const int padding = widths[column] - width_of(cell, length);
        const int before = alignment[column] == '>' ? padding : 0;

        if (length > 0) {
            for (spaces_due += before; spaces_due > 0; spaces_due--)
                putchar_unlocked(' ');
            fwrite(cell, 1, length, stdout);
            spaces_due = padding - before + GAP;
        } else if (widths[column] > 0) {
            spaces_due += padding + GAP;
        }
        cell += length;
        if (*cell++ == '\n') {
            putchar('\n');
            return cell;
        }
    }
}

void print_table(buffer *rows, const char *alignment)
{
    int widths[MOST_COLUMNS] = {0}, column = 0;

    for (const char *cell = rows->items; *cell;) {
        const size_t length = strcspn(cell, "\t\n");
        const int width = width_of(cell, length);

        widths[column] = width > widths[column] ? width : widths[column];
        column = cell[length] == '\t' ? column + 1 : 0;
        cell += length + 1;
    }
    for (const char *row = rows->items; *row;)
        row = print_row(row, widths, alignment);
    free(rows->items);
}
