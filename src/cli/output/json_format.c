/* JSON, in which amounts are strings. Keys are only ever added. */
#include "output/format.h"
#include "support/phrase.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static void print_value(const char *text)
{
    printf("\"%s\"\n", text);
}

/** An array is printed whole or not at all. */
static void add_value(buffer *pending, const char *text)
{
    put(pending, pending->count == 0 ? "[\"" : ",\"");
    put(pending, text);
    put(pending, "\"");
}

static void end_values(buffer *pending)
{
    printf("%s]\n", pending->count == 0 ? "[" : pending->items);
}

qty_status write_output(void *context, const char *bytes, size_t length)
{
    (void)context;
    fwrite(bytes, 1, length, stdout);
    require_output();
    return QTY_OK;
}

static void print_differences(const qty_list *from, const qty_list *to, const qty_list *changes)
{
    json_writer out = {.write = write_output};

    qty_json_open(&out, NULL, '{');
    FOR_EACH_ENTRY (change, changes) {
        qty_json_key(&out, change.name, change.length);
        qty_json_open(&out, NULL, '{');
        qty_json_amount(&out, "from", qty_list_get(from, change.name, change.length));
        qty_json_amount(&out, "to", qty_list_get(to, change.name, change.length));
        qty_json_amount(&out, "change", change.amount);
        qty_json_close(&out, '}');
    }
    qty_json_close(&out, '}');
    must(qty_json_finish(&out));
}

static void print_budget(const qty_budget *status)
{
    printf("{\"desiredHealthy\":%" PRId64 ",\"disruptionsAllowed\":%" PRId64 "}\n",
           status->desired_healthy, status->disruptions_allowed);
}

static void print_report(full_report *whole)
{
    must(qty_write_report(whole));
}

const output_format json_format = {
    .name = "json",
    .print_value = print_value,
    .add_value = add_value,
    .end_values = end_values,
    .print_differences = print_differences,
    .print_budget = print_budget,
    .print_report = print_report,
};
