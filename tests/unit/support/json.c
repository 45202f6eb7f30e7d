#include "support/json.h"

#include <quantity/adapters/cjson.h>
#include <stdio.h>

enum { LONGEST_LINE = 1 << 16 };

static void release_reader(void *reader)
{
    qty_reader_free(reader);
}

static void release_tree(void *tree)
{
    cJSON_Delete(tree);
}

static void release_findings(void *findings)
{
    qty_findings_free(findings);
}

const qty_reader *json_reader(void)
{
    qty_reader *reader = NULL;

    assert_ok(qty_cjson_reader_new(&reader, scratch(sizeof(qty_cjson_scratch))));
    return own(reader, release_reader);
}

static const cJSON *parsed(const char *text)
{
    cJSON *tree = cJSON_Parse(text);

    if (!tree)
        fail_msg("not JSON: %s", text);
    return own(tree, release_tree);
}

const cJSON *json(const char *text)
{
    char *quoted = scratch(strlen(text) + 1);

    for (size_t i = 0; text[i]; i++)
        quoted[i] = (char)(text[i] == '\'' ? '"' : text[i]);
    return parsed(quoted);
}

const cJSON *member(const cJSON *object, const char *name)
{
    return cJSON_GetObjectItemCaseSensitive(object, name);
}

size_t for_each_json_line(const char *name, void (*run)(const cJSON *vector))
{
    static char line[LONGEST_LINE];
    FILE *file = fopen(*name == '/' ? name : printed(VECTORS "/%s", name), "r");
    size_t count = 0;

    assert_non_null(file);
    for (; fgets(line, sizeof line, file); count++) {
        run(parsed(line));
        release_objects();
    }
    fclose(file);
    return count;
}

qty_findings *new_findings(void)
{
    qty_findings *findings = NULL;

    assert_ok(qty_findings_new(&findings));
    return own(findings, release_findings);
}

const char *findings_text(const qty_findings *findings)
{
    const char *text = "";

    for (size_t i = 0; i < qty_findings_count(findings); i++)
        text = printed("%s%s %s\n", text, qty_findings_code(findings, i),
                       qty_findings_path(findings, i));
    return text;
}
