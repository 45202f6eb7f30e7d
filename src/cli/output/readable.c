#include "output/readable.h"

#include <string.h>

enum { BYTE_PLACES = 2, LARGEST_PLAIN = 1000000000 };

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

const char *workload_field(const qty_workload *workload, qty_workload_field field)
{
    size_t length = 0;
    const char *text = qty_workload_text(workload, field, &length);

    return text ? printable(text, length) : "";
}

const char *workload_own_name(const qty_workload *workload)
{
    if (qty_workload_text(workload, QTY_WORKLOAD_NAME, NULL))
        return workload_field(workload, QTY_WORKLOAD_NAME);
    if (qty_workload_text(workload, QTY_WORKLOAD_GENERATE_NAME, NULL))
        return phrase("%s*", workload_field(workload, QTY_WORKLOAD_GENERATE_NAME));
    return "(unnamed)";
}

const char *workload_name(const qty_workload *workload)
{
    return phrase("%s/%s", workload_field(workload, QTY_WORKLOAD_KIND),
                  workload_own_name(workload));
}
