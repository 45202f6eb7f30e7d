/* Resource lists and their names as text. */
#include "support/support.h"

TEST(parses_the_form_of_kubectl)
{
    assert_list(qty_list_parse(out, TEXT("memory=0.5Gi,cpu=0.5"), 0, NULL),
                "cpu=500m,memory=512Mi");
    assert_list(qty_list_parse(out, NULL, 0, 0, NULL), "");
    assert_list(qty_list_parse(out, "a=12,b", 3, 0, NULL), "a=1");
    assert_list(qty_list_parse(out, TEXT("memory=Mi"), 0, NULL), "memory=0");
    assert_list(qty_list_parse(out, TEXT("memory=Mi"), QTY_PARSE_STRICT, NULL), "syntax");
    assert_list(qty_list_parse(out, TEXT("memory=Mi"), QTY_PARSE_REQUIRE_DIGIT, NULL), "syntax");
    assert_list(qty_list_parse(out, TEXT("a=1"), QTY_PARSE_JSON, NULL), "argument");
    assert_list(qty_list_parse(out, BYTES("a\0b=1"), 0, NULL), "name");
    assert_list(qty_list_parse(out, TEXT(padded("", 'x', 65536, "=1")), 0, NULL), "limit");
}

TEST(says_where_a_list_is_at_fault)
{
    static const struct {
        const char *text, *outcome;
        size_t offset;
        const char *suggestion;
    } examples[] = {
        {"cpu=1", "cpu=1", 0, ""},
        {"cpu", "syntax", 3, ""},
        {"cpu=", "syntax", 4, ""},
        {"cpu=1,", "syntax", 6, ""},
        {",cpu=1", "syntax", 0, ""},
        {"cpu=1=2", "syntax", 5, ""},
        {"cpu=1,=2", "name", 6, ""},
        {"cpu=1, memory=2", "name", 6, ""},
        {"c\x7fpu=1", "name", 1, ""},
        {"cpu=12345678901234567890123,cpu=1", "name", 28, ""},
        {"cpu=1,memory=6GiB", "syntax", 16, "6Gi"},
    };

    foreach (i, examples) {
        const size_t length = strlen(examples[i].text);
        const char *text = memcpy(before_guard_page(length), examples[i].text, length);
        qty_diagnosis diagnosis;

        memset(&diagnosis, 'x', sizeof diagnosis);
        assert_list(qty_list_parse(out, text, length, 0, &diagnosis), examples[i].outcome);
        assert_int_equal(diagnosis.offset, examples[i].offset);
        assert_int_equal(*diagnosis.cause == '\0', i == 0);
        assert_string_equal(diagnosis.suggestion, examples[i].suggestion);
    }
}

static const qty_list *list_named(const char *name, size_t length)
{
    qty_list *amounts = list("");

    assert_ok(qty_list_set_text(amounts, name, length, TEXT("1")));
    return amounts;
}

TEST(prints_what_it_can_parse)
{
    const qty_list *amounts = list("memory=0.5Gi,cpu=0.5");

    assert_text(qty_list_to_string(amounts, OUT_TEXT), "cpu=500m,memory=512Mi");
    assert_text(qty_list_to_string(list(""), OUT_TEXT), "");
    assert_text(qty_list_to_string(list_named(BYTES("a=1,b")), OUT_TEXT), "name");
    assert_text(qty_list_to_string(list_named(BYTES("a b")), OUT_TEXT), "name");
    assert_text(qty_list_to_string(list_named(BYTES("a\0")), OUT_TEXT), "name");
}

TEST(prints_json_with_names_escaped)
{
    const qty_list *amounts = list("memory=0.5Gi,cpu=2");

    assert_text(qty_list_to_json(amounts, OUT_TEXT), "{\"cpu\":\"2\",\"memory\":\"512Mi\"}");
    assert_text(qty_list_to_json(list(""), OUT_TEXT), "{}");
    assert_text(qty_list_to_json(list_named(BYTES("\"\\/\0\x1f\u00e9")), OUT_TEXT),
                "{\"\\\"\\\\/\\u0000\\u001f\u00e9\":\"1\"}");
}

static void check_name(const char *name, const char *status, size_t offset)
{
    qty_diagnosis diagnosis;

    assert_status(qty_validate_name(TEXT(name), NULL), status);
    assert_status(qty_validate_name(TEXT(name), &diagnosis), status);
    assert_int_equal(diagnosis.offset, offset);
    assert_int_equal(*diagnosis.cause == '\0', strcmp(status, "ok") == 0);
}

TEST(validates_qualified_names)
{
    static const char *const valid[] = {"cpu", "nvidia.com/gpu", "hugepages-2Mi", "A", "1/a_b.C"};
    static const struct {
        const char *name;
        size_t offset;
    } invalid[] = {
        {"", 0},       {"-a", 0},     {"a.", 1},     {"a b", 1},  {"\u00e9", 0},
        {"/a", 0},     {"a/", 2},     {"a/b/c", 3},  {"A/b", 0},  {"a_b/c", 1},
        {"a..b/c", 1}, {"a.-b/c", 2}, {"a-.b/c", 1}, {"a./b", 1}, {".a/b", 0},
    };

    foreach (i, valid)
        check_name(valid[i], "ok", 0);
    foreach (i, invalid)
        check_name(invalid[i].name, "name", invalid[i].offset);
    check_name(padded(padded("", 'a', 253, "/"), 'b', 63, ""), "ok", 0);
    check_name(padded("", 'a', 254, "/b"), "name", 253);
    check_name(padded("a/", 'b', 64, ""), "name", 65);
    assert_status(qty_validate_name(NULL, 0, NULL), "name");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENTRY(parses_the_form_of_kubectl), ENTRY(says_where_a_list_is_at_fault),
        ENTRY(prints_what_it_can_parse),   ENTRY(prints_json_with_names_escaped),
        ENTRY(validates_qualified_names),
    };

    return run_all(tests);
}
