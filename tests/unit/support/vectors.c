/* Tab-separated tables, in which quotes and spaces are part of the value. */
#define _DEFAULT_SOURCE

#include "support/support.h"

enum { MAX_LINE = 4096, MAX_FIELDS = 16 };

static void check_line(char *line, size_t field_count, void (*check)(char *const *fields))
{
    char *fields[MAX_FIELDS];
    size_t count = 0;

    line[strcspn(line, "\r\n")] = '\0';
    while (line && count < MAX_FIELDS)
        fields[count++] = strsep(&line, "\t");
    assert_int_equal(count, field_count);
    check(fields);
    release_objects();
}

void for_each_row(const char *path, size_t row_count, size_t field_count,
                  void (*check)(char *const *fields))
{
    FILE *file = fopen(path, "r");
    char line[MAX_LINE];
    size_t lines = 0;

    if (!file) {
        fail_msg("cannot read %s", path);
        return;
    }
    while (fgets(line, sizeof line, file))
        if (lines++ > 0)
            check_line(line, field_count, check);
    fclose(file);
    assert_int_equal(lines, row_count + 1);
}
