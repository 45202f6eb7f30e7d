#include "output/readable.h"

#include <string.h>

enum { BYTE_PLACES = 2, LARGEST_PLAIN = 1000000000 };

bool is_in_bytes(const char *resource)
{
    return strcmp(resource, "memory") == 0 || strcmp(resource, "storage") == 0 ||
           strcmp(resource, "ephemeral-storage") == 0 || starts_with(resource, "hugepages-");
}

/* Only bytes are rounded. Cores and devices read best as 350m, 1.5 and 1024. */
void put_readable(buffer *out, const char *resource, const qty_quantity *amount)
{
    char text[QTY_TEXT_SIZE];
    size_t length = 0;
    qty_quantity size = {0};

    must(qty_abs(&size, amount));
    if (is_in_bytes(resource)) {
        must(
            qty_to_human_string(amount, BYTE_PLACES, QTY_HUMAN_BINARY, text, sizeof text, &length));
        put_bytes(out, text, length);
    } else if (qty_cmp_int64(&size, 1) >= 0 && qty_cmp_int64(&size, LARGEST_PLAIN) < 0) {
        put_plain(out, amount);
    } else {
        put_amount(out, amount);
    }
    qty_clear(&size);
}

void put_workload_text(buffer *out, const qty_workload *workload, qty_workload_field field)
{
    size_t length = 0;
    const char *text = qty_workload_text(workload, field, &length);

    if (text)
        put_printable(out, text, length);
}

void put_workload_own_name(buffer *out, const qty_workload *workload)
{
    if (qty_workload_text(workload, QTY_WORKLOAD_NAME, NULL)) {
        put_workload_text(out, workload, QTY_WORKLOAD_NAME);
    } else {
        put_workload_text(out, workload, QTY_WORKLOAD_GENERATE_NAME);
        put(out, qty_workload_text(workload, QTY_WORKLOAD_GENERATE_NAME, NULL) ? "*" : "(unnamed)");
    }
}

void put_workload_name(buffer *out, const qty_workload *workload)
{
    put_workload_text(out, workload, QTY_WORKLOAD_KIND);
    put(out, "/");
    put_workload_own_name(out, workload);
}
