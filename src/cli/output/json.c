/* JSON, in which amounts are strings. Keys are only ever added. */
#include "output/format.h"
#include "output/nodes_report.h"
#include "output/pods_report.h"

#include <inttypes.h>
#include <string.h>

static void print_value(const buffer *text)
{
    printf("\"%.*s\"\n", (int)text->count, text->items);
}

/** An array is printed whole or not at all. */
static void add_value(buffer *pending, const buffer *text)
{
    put(pending, pending->count == 0 ? "[" : ",");
    put_json_string(pending, text->items, text->count);
}

static void end_values(buffer *pending)
{
    put(pending, pending->count == 0 ? "[]\n" : "]\n");
    emit(pending);
}

static void print_differences(const difference *items, size_t count)
{
    buffer out = {0};

    put(&out, "{");
    for (size_t i = 0; i < count; i++) {
        put_json_key(&out, items[i].name, items[i].name_length);
        put(&out, "{\"from\":");
        put_json_amount(&out, items[i].from);
        put(&out, ",\"to\":");
        put_json_amount(&out, items[i].to);
        put(&out, ",\"change\":");
        put_json_amount(&out, items[i].change);
        put(&out, "}");
    }
    put(&out, "}\n");
    emit_and_free(&out);
}

static void print_budget(const qty_budget *status)
{
    printf("{\"desiredHealthy\":%" PRId64 ",\"disruptionsAllowed\":%" PRId64 "}\n",
           status->desired_healthy, status->disruptions_allowed);
}

static void put_symbol(buffer *out, const symbol *name)
{
    if (name)
        put_json_string(out, name->text, name->length);
    else
        put(out, "null");
}

static void print_usage(const usage_report *report)
{
    buffer out = {0};

    put(&out, "{\"items\":[");
    for (size_t i = 0; i < report->items.count; i++) {
        put(&out, i ? ",{\"namespace\":" : "{\"namespace\":");
        put_symbol(&out, report->items.items[i].home);
        put(&out, ",\"name\":");
        put_symbol(&out, report->items.items[i].name);
        put(&out, ",\"usage\":");
        put_json_list(&out, report->items.items[i].usage);
        put(&out, "}");
        emit(&out);
    }
    put(&out, "]");
    for (size_t i = 0; i < STATISTIC_COUNT; i++) {
        put_json_key(&out, report->statistics[i].name->text, report->statistics[i].name->length);
        put_json_list(&out, report->statistics[i].usage);
    }
    put(&out, "}\n");
    emit_and_free(&out);
}

static void put_text_member(buffer *out, const char *key, const char *text)
{
    put_json_key(out, key, strlen(key));
    put_json_string(out, text, strlen(text));
}

static void put_notes(buffer *out, const notes *all, note_level level)
{
    for (size_t i = 0; i < all->list.count; i++) {
        const note *each = &all->list.items[i];

        if (each->level != level)
            continue;
        put_json_comma(out);
        put(out, "{");
        put_text_member(out, "file", each->where.file->name);
        put(out, ",\"line\":");
        put_count(out, each->where.at.line);
        put(out, ",\"column\":");
        put_count(out, each->where.at.column);
        put_text_member(out, "message", each->message);
        put_text_member(out, "code", each->code);
        put_text_member(out, "path", each->path);
        put(out, "}");
        emit(out);
    }
}

static void print_findings(const notes *all)
{
    buffer out = {0};

    complain_of_notes(all, NOTE_WARNING);
    put(&out, "{\"findings\":[");
    put_notes(&out, all, NOTE_FINDING);
    put(&out, "],\"warnings\":[");
    put_notes(&out, all, NOTE_WARNING);
    put(&out, "]}\n");
    emit_and_free(&out);
}

const output_format json_format = {
    .name = "json",
    .print_value = print_value,
    .add_value = add_value,
    .end_values = end_values,
    .print_differences = print_differences,
    .print_budget = print_budget,
    .print_usage = print_usage,
    .print_findings = print_findings,
    .print_pods = print_pods_json,
    .print_nodes = print_nodes_json,
};
