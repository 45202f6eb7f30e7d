/* What a parser may leave out, and when it may hand over an item. */
#include <quantity/streaming.h>

#include "support/json.h"

#define LIVE_POD "{'apiVersion':'v1','metadata':{'uid':'u'}}"

/** The part at a path such as "spec containers", when each mapping so far is `so_far`. */
static qty_part part_at(const char *so_far, const char *path)
{
    qty_part part = QTY_PART_DOCUMENT;

    for (size_t length; (length = strcspn(path, " ")); path += length + (path[length] == ' '))
        part = qty_member_part(json_reader(), json(so_far), part, path, length);
    return part;
}

TEST(bulk_is_unread)
{
    static const char *const cases[][2] = {
        {"{}", "metadata managedFields"},
        {"{}", "items object metadata managedFields"},
        {"{'apiVersion':'v1'}", "data"},
        {"{'kind':'Secret'}", "stringData"},
        {"{'apiVersion':'v1'}", "status images"},
        {LIVE_POD, "spec initContainers env value"},
        {"{'kind':'CustomResourceDefinition'}", "spec versions schema openAPIV3Schema"},
    };
    const qty_part item = part_at("{'kind':'SecretList','apiVersion':'v1'}", "items");

    foreach (i, cases)
        assert_true(part_at(cases[i][0], cases[i][1]) & QTY_PART_UNREAD);
    assert_true(item & QTY_PART_ITEMS);
    assert_true(qty_member_part(json_reader(), json("{}"), item, TEXT("data")) & QTY_PART_UNREAD);
}

TEST(what_a_rule_may_read_is_kept)
{
    static const char *const cases[][2] = {
        {"{}", "data"},
        {"{'apiVersion':'example.com/v1'}", "data"},
        {"{'apiVersion':'example.com/v1','kind':'Secret'}", "data"},
        {"{'apiVersion':'example.com/v1','metadata':{'uid':'u'}}", "spec containers args"},
        {"{'apiVersion':'v1'}", "spec containers livenessProbe"},
        {LIVE_POD, "spec template spec containers livenessProbe"},
        {LIVE_POD, "spec containers image"},
        {LIVE_POD, "spec containers ports"},
        {LIVE_POD, "spec containers env valueFrom"},
    };

    foreach (i, cases)
        assert_int_equal(part_at(cases[i][0], cases[i][1]), QTY_PART_WHOLE);
}

TEST(an_item_is_ready_once_its_kind_is_known)
{
    const char *const cases[][3] = {
        {NULL, "{}", ":"},
        {NULL, "1", "waits"},
        {"{'kind':'JobList','apiVersion':'batch/v1'}", "{}", "batch/v1:Job"},
        {"{'kind':'List','apiVersion':'v1'}", "{}", ":"},
        {"{'apiVersion':'v1'}", "{'kind':'Job'}", ":"},
        {"{'apiVersion':'v1'}", "{'spec':{'containers':[]}}", ":"},
        {"{'apiVersion':'apps/v1'}", "{'spec':{'template':{}}}", "waits"},
        {"{'kind':'Menu'}", "{'kind':'Job'}", ":"},
        {"{'kind':'Menu'}", "{'spec':{'containers':[]}}", "waits"},
        {"{'kind':'List'}", "{'kind':'List','items':[]}", "waits"},
        {"{'kind':'PartialObjectMetadataList','apiVersion':'meta.k8s.io/v1'}", "{}", "waits"},
        {padded("{'kind':'", 'K', QTY_TYPE_NAME_SIZE, "List'}"), "{}", "waits"},
    };

    foreach (i, cases) {
        char version[QTY_TYPE_NAME_SIZE], kind[QTY_TYPE_NAME_SIZE];
        const int is_ready =
            qty_item_is_ready(json_reader(), cases[i][0] ? json(cases[i][0]) : NULL,
                              json(cases[i][1]), version, kind);

        assert_string_equal(is_ready ? printed("%s:%s", version, kind) : "waits", cases[i][2]);
    }
}

TEST(a_list_without_all_of_its_kind_is_cut_off)
{
    static const char *const cut[] = {"{'apiVersion':null}", "{'apiVersion':'v1','items':null}",
                                      "{'apiVersion':'v1','items':[],'kind':'Lis'}"};
    static const char *const whole[] = {"[]", "{'items':[]}", "{'apiVersion':'v2','name':'chart'}",
                                        "{'apiVersion':'v1','items':[],'kind':'List'}"};

    foreach (i, cut)
        assert_true(qty_document_is_cut_off(json_reader(), json(cut[i])));
    foreach (i, whole)
        assert_false(qty_document_is_cut_off(json_reader(), json(whole[i])));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENTRY(bulk_is_unread),
        ENTRY(what_a_rule_may_read_is_kept),
        ENTRY(an_item_is_ready_once_its_kind_is_known),
        ENTRY(a_list_without_all_of_its_kind_is_cut_off),
    };

    return run_all(tests);
}
