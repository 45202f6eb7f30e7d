#include "reports/output.h"

static qty_status take(void *context, const char *bytes, size_t length)
{
    output *out = context;

    assert_in_range(length, 1, sizeof out->text - out->length - 1);
    memcpy(out->text + out->length, bytes, length);
    out->length += length;
    out->text[out->length] = '\0';
    out->pieces++;
    return out->answer;
}

static void free_reporter(void *reporter)
{
    qty_reporter_free(reporter);
}

qty_status set_options(qty_reporter *reporter, const char *options)
{
    /* In the order of qty_report_option. */
    static const char *const names[] = {"by",   "sort",  "explain", "ignore",  "strict",
                                        "node", "drain", "lose",    "suggest", "headroom"};
    qty_status status = QTY_OK;

    while (status == QTY_OK && *options) {
        const size_t length = strcspn(options, " "), name = strcspn(options, "= ");
        const size_t start = name + (name < length);
        size_t which = 0;

        while (which < LENGTH_OF(names) &&
               (strlen(names[which]) != name || strncmp(names[which], options, name) != 0))
            which++;
        status =
            qty_reporter_set(reporter, (qty_report_option)which, options + start, length - start);
        options += length + (options[length] == ' ');
    }
    return status;
}

output *new_output(const char *options, qty_locate_callback *locate)
{
    output *out = scratch(sizeof *out);

    assert_ok(qty_reporter_new(&out->reporter, out, take, locate));
    own(out->reporter, free_reporter);
    assert_ok(set_options(out->reporter, options));
    return out;
}

const qty_inventory *inventory_of(const char *objects)
{
    qty_inventory *inventory = new_inventory();
    const qty_status status = add_all(inventory, objects_in(objects), new_findings());

    assert_true(status == QTY_OK || status == QTY_ERROR_OBJECT);
    assert_ok(qty_inventory_settle(inventory, -1, NULL));
    return inventory;
}

qty_status write_report(output *out, report_name which, const qty_inventory *inventory)
{
    out->length = out->pieces = 0;
    switch (which) {
    case PODS:
        return qty_report_pods(out->reporter, inventory, out->baseline, out->findings);
    case CHECK:
        return qty_report_check(out->reporter, inventory, out->findings, &out->passes);
    case NODES:
        return qty_report_nodes(out->reporter, inventory, out->findings, &out->passes);
    case QUOTAS:
        return qty_report_quota(out->reporter, inventory, out->findings);
    default:
        return qty_report_top(out->reporter, inventory, out->findings);
    }
}

static void free_tree(void *tree)
{
    cJSON_Delete(tree);
}

const cJSON *parsed(const output *out)
{
    cJSON *tree = cJSON_ParseWithOpts(out->text, NULL, true);

    assert_non_null(tree);
    return own(tree, free_tree);
}

const cJSON *report_on(report_name which, const char *options, const char *objects)
{
    output *out = new_output(options, NULL);

    assert_ok(write_report(out, which, inventory_of(objects)));
    return parsed(out);
}

static const char *tree_text(const cJSON *tree)
{
    enum { LONGEST = 4096 };
    char *text = scratch(LONGEST);

    assert_true(cJSON_PrintPreallocated((cJSON *)tree, text, LONGEST, false));
    for (char *quote = text; (quote = strchr(quote, '"'));)
        *quote = '\'';
    return text;
}

const char *text_at(const cJSON *tree, const char *path)
{
    const size_t length = strcspn(path, ".");
    const char *rest = path + length + (path[length] == '.'), *text = "";

    if (!tree || !*path)
        return tree ? tree_text(tree) : "-";
    if (*path != '*')
        return text_at(cJSON_IsArray(tree) ? cJSON_GetArrayItem(tree, (int)strtol(path, NULL, 10))
                                           : member(tree, printed("%.*s", (int)length, path)),
                       rest);
    for (const cJSON *each = tree->child; each; each = each->next)
        text = printed("%s%s%s", text, *text ? " " : "", text_at(each, rest));
    return text;
}
