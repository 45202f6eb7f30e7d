/* The JSON that every report has. Keys are only ever added. */
#include "report/reports.h"

static void put_name(json_writer *out, const char *key, const char *name)
{
    qty_json_name(out, key, name, strlen(name));
}

static void put_finding(json_writer *out, const graded_finding *found)
{
    qty_json_open(out, NULL, '{');
    if (found->at.file) {
        qty_json_string(out, "file", found->at.file);
        qty_json_number(out, "line", found->at.line);
        qty_json_number(out, "column", found->at.column);
    }
    qty_json_string(out, "message", found->message);
    qty_json_string(out, "code", found->code);
    qty_json_string(out, "path", found->path);
    put_name(out, "kind", found->kind);
    put_name(out, "namespace", found->home);
    put_name(out, "name", found->name);
    qty_json_close(out, '}');
}

static void put_findings(json_writer *out, const char *key, const graded_findings *all,
                         finding_grade grade)
{
    qty_json_open(out, key, '[');
    for (size_t i = 0; i < all->list.count; i++)
        if (all->list.items[i].grade == grade)
            put_finding(out, &all->list.items[i]);
    qty_json_close(out, ']');
}

qty_status qty_write_report(full_report *whole)
{
    const graded_findings *findings = whole->findings;
    json_writer out = {.write = whole->options->write, .context = whole->options->context};

    qty_json_open(&out, NULL, '{');
    if (!is_all_readable(findings))
        put_findings(&out, "unreadable", findings, GRADE_UNREADABLE);
    else if (findings->kind == REPORT_PODS)
        qty_json_pods(&out, &whole->pods);
    else if (findings->kind == REPORT_NODES)
        qty_json_nodes(&out, &whole->nodes);
    else if (findings->kind == REPORT_QUOTA)
        qty_json_quota(&out, &whole->quota);
    else if (findings->kind == REPORT_TOP)
        qty_json_usage(&out, &whole->top);
    if (is_gate(findings->kind))
        put_findings(&out, "findings", findings, GRADE_ERROR);
    if (is_gate(findings->kind) || findings->counts[GRADE_WARNING] > 0)
        put_findings(&out, "warnings", findings, GRADE_WARNING);
    if (is_gate(findings->kind))
        qty_json_boolean(&out, "passes", whole->passes);
    qty_json_close(&out, '}');
    return qty_json_finish(&out);
}
