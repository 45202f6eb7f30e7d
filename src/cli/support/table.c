#include "support/table.h"

#include <string.h>

enum { GAP = 2, WIDEST_COLUMN = 320 };

static size_t count_characters(const char *text)
{
    size_t count = 0;

    for (; *text; text++)
        count += (*text & 0xc0) != 0x80;
    return count;
}

void end_cell(table *grid)
{
    APPEND(grid->cells, '\0');

    /* A cell wider than any valid name sticks out, so that it does not pad every other row. */
    const size_t width = count_characters(grid->cells.items + grid->cell_start);

    if (width > grid->widths[grid->column])
        grid->widths[grid->column] = width < WIDEST_COLUMN ? width : WIDEST_COLUMN;
    grid->cell_start = grid->cells.count;
    grid->column = grid->alignment[grid->column + 1] ? grid->column + 1 : 0;
}

void add_cell(table *grid, const char *text)
{
    put(&grid->cells, text);
    end_cell(grid);
}

void add_blank_row(table *grid)
{
    do
        end_cell(grid);
    while (grid->column != 0);
}

static void put_spaces(buffer *line, size_t count)
{
    line->items = reserve(line->items, &line->capacity, line->count + count, 1);
    memset(line->items + line->count, ' ', count);
    line->count += count;
}

/** Puts the row that starts at `cell`, and returns the start of the next. */
static const char *put_row(buffer *line, const table *grid, const char *cell)
{
    size_t spaces_due = 0;

    for (size_t column = 0; grid->alignment[column]; column++, cell += strlen(cell) + 1) {
        const size_t width = grid->widths[column], used = count_characters(cell);
        const size_t padding = used < width ? width - used : 0;
        const size_t before = grid->alignment[column] == '>' ? padding : 0;

        if (*cell) {
            put_spaces(line, spaces_due + before);
            put(line, cell);
            spaces_due = padding - before + GAP;
        } else if (width > 0) {
            spaces_due += width + GAP;
        }
    }
    put(line, "\n");
    return cell;
}

void print_table(table *grid)
{
    buffer line = {0};

    for (const char *row = grid->cells.items; row < grid->cells.items + grid->cells.count;) {
        row = put_row(&line, grid, row);
        emit(&line);
    }
    free(line.items);
    free(grid->cells.items);
}
