#include "reports/output.h"

#define WEB(replicas) WORKLOAD("Deployment", "web", "", "'replicas':" replicas ",")
#define DB POD("db", "'namespace':'data',", "4", "")

TEST(a_host_without_files_gets_no_places)
{
    const cJSON *report = report_on(PODS, "", WEB("3"));

    assert_at(report, "workloads",
              "[{'kind':'Deployment','namespace':'default','name':'web','replicas':3,"
              "'peakReplicas':4,'qos':'Burstable','requests':{'cpu':'1'},'limits':{},"
              "'unbounded':['cpu','memory']}]");
    assert_at(report, "total.requests", "{'cpu':'3'}");
    assert_at(report, "peak.pods", "4");
    assert_at(report, "warnings", "-");
}

TEST(groups_come_by_name_and_the_nameless_last)
{
    assert_at(report_on(PODS, "by=namespace", WEB("3") DB), "groups.*.name", "'data' 'default'");
    assert_at(report_on(PODS, "by=label:app", DB WEB("3")), "groups.*.name", "'a' null");
    assert_at(report_on(PODS, "by=label:app", WEB("0")), "groups", "[]");
    assert_at(report_on(PODS, "by=workload", WEB("0")), "workloads.*.name", "'web'");
}

TEST(sorting_weighs_all_the_pods_of_a_row)
{
    assert_at(report_on(PODS, "sort=cpu", WEB("3") DB), "workloads.*.name", "'db' 'web'");
    assert_at(report_on(PODS, "sort=cpu", DB WEB("5")), "workloads.*.name", "'web' 'db'");
    assert_at(report_on(PODS, "sort=cpu", WEB("4") DB), "workloads.*.name", "'web' 'db'");
    assert_at(report_on(PODS, "sort=gpu", WEB("3") DB), "workloads.*.name", "'web' 'db'");
    assert_at(report_on(PODS, "sort=cpu by=namespace", WEB("5") DB), "groups.*.pods", "5 1");
}

#define OF_SET OWNED("StatefulSet", "s", "")

TEST(live_pods_count_as_they_are_in_every_grouping)
{
    static const char objects[] = WORKLOAD("StatefulSet", "s", LIVE("s"), "'replicas':3,")
        POD_ON("a", "s-0", OF_SET, "2") POD_ON("b", "s-1", OF_SET "'deletionTimestamp':'t',", "8");
    static const char *const options[] = {"", "by=namespace", "by=node", "by=label:app"};

    foreach (i, options) {
        assert_at(report_on(PODS, options[i], objects), "total.requests", "{'cpu':'12'}");
        assert_at(report_on(PODS, options[i], objects), "total.pods", "4");
    }
    assert_at(report_on(PODS, "by=node", objects), "groups.*.requests.cpu", "'2' '8' '2'");
    assert_at(report_on(PODS, "by=namespace", objects), "groups.*.requests.cpu", "'12'");
    assert_at(report_on(PODS, "", objects), "workloads.0.total.requests", "{'cpu':'12'}");
}

TEST(a_baseline_leaves_the_rows_that_differ)
{
    output *out = new_output("sort=cpu", NULL);

    out->baseline = inventory_of(WEB("3") DB POD("same", "", "1", ""));
    assert_ok(write_report(
        out, PODS, inventory_of(WEB("5") POD("same", "", "1", "") POD("new", "", "3", ""))));
    assert_at(parsed(out), "workloads.*.status", "'added' 'changed' 'removed'");
    assert_at(parsed(out), "workloads.*.change.requests.cpu", "'3' '2' '-4'");
    assert_at(parsed(out), "change.pods", "2");

    assert_ok(set_options(out->reporter, "explain"));
    assert_status(write_report(out, PODS, out->baseline), "argument");
    assert_int_equal(out->length, 0);
}

TEST(an_explanation_names_the_containers)
{
    const cJSON *report =
        report_on(PODS, "explain",
                  OBJECT("Pod", "p", "",
                         "'spec':{'initContainers':[{'name':'side','restartPolicy':'Always',"
                         "'resources':{'limits':{'cpu':1}}},{'name':'init','resources':{'requests':"
                         "{'cpu':5}}}]," CONTAINERS("1") "}"));

    assert_at(report, "workloads.0.explain.requests",
              "{'cpu':{'source':'initContainer','containers':['side','init'],'overhead':null}}");
    assert_at(report, "workloads.0.explain.limits.cpu.containers", "['side']");
}

TEST(names_stay_text)
{
    output *out = new_output("", NULL);

    assert_ok(write_report(
        out, PODS,
        inventory_of(POD("\\u001b\\u009b\\u202e\\'\\\\\xc3\xa9\xff\xe2\x80", "", "1", ""))));
    assert_non_null(
        strstr(out->text, "\"\\u001b\\u009b\\u202e\\\"\\\\\xc3\xa9\\ufffd\\ufffd\\ufffd\""));
}

TEST(a_long_report_comes_in_pieces_until_one_is_refused)
{
    const char *objects = "";
    output *out = new_output("", NULL);

    for (int i = 0; i < 200; i++)
        objects = printed("%s" POD("p%d", "", "1", ""), objects, i);

    const qty_inventory *inventory = inventory_of(objects);

    assert_ok(write_report(out, PODS, inventory));
    assert_at(parsed(out), "workloads.199.name", "'p199'");
    assert_true(out->pieces > 2);
    out->answer = QTY_ERROR_BUFFER;
    assert_int_equal(write_report(out, PODS, inventory), QTY_ERROR_BUFFER);
    assert_int_equal(out->pieces, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENTRY(a_host_without_files_gets_no_places),
        ENTRY(groups_come_by_name_and_the_nameless_last),
        ENTRY(sorting_weighs_all_the_pods_of_a_row),
        ENTRY(live_pods_count_as_they_are_in_every_grouping),
        ENTRY(a_baseline_leaves_the_rows_that_differ),
        ENTRY(an_explanation_names_the_containers),
        ENTRY(names_stay_text),
        ENTRY(a_long_report_comes_in_pieces_until_one_is_refused),
    };

    return run_all(tests);
}
