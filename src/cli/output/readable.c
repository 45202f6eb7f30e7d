#include "output/readable.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

enum { BYTE_PLACES = 2, LARGEST_PLAIN = 1000000000, BAR_CELLS = 20, PERCENT_A_CELL = 5 };

static bool has_size_of_at_least(const qty_quantity *amount, int64_t size)
{
    return qty_cmp_int64(amount, size) >= 0 || qty_cmp_int64(amount, -size) <= 0;
}

/* Only bytes are rounded. Cores and devices read best as 350m, 1.5 and 1024. */
const char *readable(const char *resource, const qty_quantity *amount)
{
    if (!qty_resource_is_in_bytes(resource, strlen(resource)))
        return has_size_of_at_least(amount, 1) && !has_size_of_at_least(amount, LARGEST_PLAIN)
                   ? plain_number(amount)
                   : canonical(amount);

    char *text = blank_phrase(QTY_TEXT_SIZE);

    must(qty_to_human_string(amount, BYTE_PLACES, QTY_HUMAN_BINARY, text, QTY_TEXT_SIZE, NULL));
    return text;
}

const char *percentage(const qty_quantity *percent)
{
    return percent ? phrase("%s%%", plain_number(percent)) : "";
}

/* A cell is filled once any of it is taken. */
const char *bar(const qty_quantity *percent)
{
    if (!percent || !isatty(STDOUT_FILENO))
        return "";

    char *const text = blank_phrase(BAR_CELLS * strlen("█")), *end = text;

    for (int64_t i = 0; i < BAR_CELLS; i++)
        end = stpcpy(end, qty_cmp_int64(percent, i * PERCENT_A_CELL) > 0 ? "█" : "░");
    return text;
}

const char *counted(int64_t count, const char *one, const char *many)
{
    return phrase("%" PRId64 " %s", count, count == 1 ? one : many);
}

const char *label_heading(const char *key)
{
    char *text = blank_phrase(strlen(key));

    for (size_t i = 0; i <= strlen(key); i++)
        text[i] = (char)toupper((unsigned char)key[i]);
    return printable(text, strlen(text));
}

const char *group_name(const symbol *group)
{
    return group->length ? printable(group->text, group->length) : "(none)";
}

const char *workload_field(const qty_workload *workload, qty_workload_field field)
{
    size_t length = 0;
    const char *text = qty_workload_text(workload, field, &length);

    return text ? printable(text, length) : "";
}

static const char *object_name(const qty_workload *workload)
{
    if (qty_workload_text(workload, QTY_WORKLOAD_NAME, NULL))
        return workload_field(workload, QTY_WORKLOAD_NAME);
    if (qty_workload_text(workload, QTY_WORKLOAD_GENERATE_NAME, NULL))
        return phrase("%s*", workload_field(workload, QTY_WORKLOAD_GENERATE_NAME));
    return "(unnamed)";
}

const char *workload_own_name(const qty_workload *workload)
{
    const char *group = workload_field(workload, QTY_WORKLOAD_POD_GROUP);

    return *group ? phrase("%s[%s]", object_name(workload), group) : object_name(workload);
}

const char *workload_name(const qty_workload *workload)
{
    return phrase("%s/%s", workload_field(workload, QTY_WORKLOAD_KIND),
                  workload_own_name(workload));
}
