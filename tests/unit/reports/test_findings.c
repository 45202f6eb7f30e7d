#include "reports/output.h"

#define SLIP(name) POD(name, "'namespace':'shop',", "500M", "")
#define BAD_AMOUNT POD("bad", "", "1KB", "")
#define GUESS WORKLOAD("DaemonSet", "logs", "", "") QUOTA("'pods':9")

static const char *locate_by_value(void *context, const void *node, uint32_t *file_index,
                                   uint32_t *line, uint32_t *column)
{
    const char *text = cJSON_GetStringValue(node);

    (void)context;
    *file_index = text && *text == '5';
    *line = text ? (uint32_t)strlen(text) : 0;
    *column = text ? 2 : 0;
    return !node ? "all" : *file_index ? "a.yaml" : "z.yaml";
}

TEST(findings_name_their_objects_and_come_in_that_order)
{
    const cJSON *report = report_on(CHECK, "", SLIP("b") SLIP("\xc3\xa9") SLIP("a"));

    assert_at(report, "findings.*.name", "'a' 'b' '\xc3\xa9'");
    assert_at(report, "findings.0.kind", "'Pod'");
    assert_at(report, "findings.0.namespace", "'shop'");
    assert_at(report, "findings.0.code", "'slip/wrong-unit'");
    assert_at(report, "findings.0.path", "'spec.containers[0].resources.requests[cpu]'");
    assert_at(report, "findings.0.file", "-");
    assert_at(report, "passes", "false");
}

TEST(with_places_they_come_in_the_order_of_the_input)
{
    output *out = new_output("", locate_by_value);

    assert_ok(write_report(
        out, CHECK, inventory_of(SLIP("a") POD("b", "", "900M", "") POD("c", "", "9M", ""))));
    assert_at(parsed(out), "findings.*.name", "'c' 'b' 'a'");
    assert_at(parsed(out), "findings.*.file", "'z.yaml' 'z.yaml' 'a.yaml'");
    assert_at(parsed(out), "findings.*.line", "2 4 4");
    assert_ok(write_report(out, PODS, inventory_of("")));
    assert_at(parsed(out), "warnings.*.file", "'all'");
}

TEST(what_fails_a_check)
{
    static const struct {
        const char *objects, *options;
        int passes;
    } cases[] = {
        {SLIP("a"), "", 0},
        {SLIP("a"), "ignore=slip", 1},
        {SLIP("a"), "ignore=quota,slip/wrong-unit", 1},
        {SLIP("a"), "ignore=slip ignore=quota", 1},
        {SLIP("a"), "ignore=slip/no-unit", 0},
        {BAD_AMOUNT, "", 0},
        {BAD_AMOUNT, "ignore=invalid/quantity", 1},
        {GUESS, "", 1},
        {GUESS, "strict", 0},
        {GUESS, "strict ignore=quota,node", 1},
    };

    foreach (i, cases) {
        output *out = new_output(cases[i].options, NULL);

        assert_ok(write_report(out, CHECK, inventory_of(cases[i].objects)));
        assert_int_equal(out->passes, cases[i].passes);
        assert_at(parsed(out), "passes", cases[i].passes ? "true" : "false");
    }
}

TEST(other_reports_warn_only_of_what_bears_on_totals)
{
    assert_at(report_on(PODS, "", SLIP("a")), "warnings", "-");
    assert_at(report_on(PODS, "", GUESS), "warnings.*.code", "'node/unknown-count'");
    assert_at(
        report_on(PODS, "", OBJECT("Pod", "p", "", "'spec':{'containers':[{'resource':{}}]}")),
        "warnings.*.code", "'invalid/unknown-field'");
}

TEST(unreadable_input_gives_no_answer_and_cannot_be_waived)
{
    output *out = new_output("ignore=invalid", NULL);

    for (report_name which = PODS; which <= TOP; which++) {
        out->passes = -1;
        assert_int_equal(
            write_report(
                out, which,
                inventory_of(which == CHECK ? OBJECT("Pod", "bad", "", "'spec':1") : BAD_AMOUNT)),
            QTY_ERROR_OBJECT);
        assert_at(parsed(out), "unreadable.0.name", "'bad'");
        assert_at(parsed(out), "total", "-");
        assert_int_equal(out->passes, -1);
    }
}

TEST(the_findings_of_a_host_count_once)
{
    qty_inventory *inventory = new_inventory();
    qty_findings *findings = new_findings();
    output *out = new_output("", NULL);

    out->findings = findings;
    assert_ok(add_all(inventory, objects_in(SLIP("a")), findings));
    assert_status(write_report(out, CHECK, inventory), "argument");
    assert_ok(qty_inventory_settle(inventory, -1, findings));
    assert_ok(write_report(out, CHECK, inventory));
    assert_at(parsed(out), "findings.*.name", "'a'");

    add_all(inventory, objects_in("{'kind':'Status','status':'Failure','code':403},"), findings);
    assert_ok(qty_inventory_settle(inventory, -1, findings));
    assert_int_equal(write_report(out, PODS, inventory), QTY_ERROR_OBJECT);
    assert_at(parsed(out), "unreadable.*.code", "'invalid/input'");
}

TEST(a_bad_option_changes_nothing)
{
    static const char *const options[] = {
        "by=pod",       "by=label:",    "by=",           "sort=",    "explain=yes",
        "ignore=slipp", "ignore=slip,", "ignore=slip,x", "node=cpu", "node=cpu=-1",
        "drain=",       "headroom=20",  "headroom=-1%",  "unknown=1"};
    output *out = new_output("", NULL);

    foreach (i, options)
        assert_status(set_options(out->reporter, options[i]), "argument");
    assert_status(qty_reporter_set(out->reporter, QTY_REPORT_SORT, BYTES("cpu\0")), "argument");
    assert_ok(write_report(out, CHECK, inventory_of(SLIP("a"))));
    assert_int_equal(out->passes, 0);
    assert_ok(write_report(out, PODS, inventory_of(SLIP("a"))));
    assert_at(parsed(out), "workloads.0.explain", "-");
    qty_reporter_free(NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENTRY(findings_name_their_objects_and_come_in_that_order),
        ENTRY(with_places_they_come_in_the_order_of_the_input),
        ENTRY(what_fails_a_check),
        ENTRY(other_reports_warn_only_of_what_bears_on_totals),
        ENTRY(unreadable_input_gives_no_answer_and_cannot_be_waived),
        ENTRY(the_findings_of_a_host_count_once),
        ENTRY(a_bad_option_changes_nothing),
    };

    return run_all(tests);
}
