#include "reports/output.h"

#define REPLICA "'labels':{'pod-template-hash':'5d'}," OWNED("ReplicaSet", "web-5d", "")
#define RUNNING                                                                                    \
    POD_ON("a", "w1", REPLICA, "1")                                                                \
    POD_ON("b", "w2", REPLICA, "3")                                                                \
    POD_ON("a", "j", OWNED("Job", "once", ""), "1")                                                \
    POD_ON("a", "static", OWNED("Node", "a", ""), "1")
#define MEASURED                                                                                   \
    POD_METRICS("w1", "290m")                                                                      \
    POD_METRICS("w2", "710m")                                                                      \
    POD_METRICS("j", "2") POD_METRICS("static", "0") POD_METRICS("gone", "5")

TEST(metrics_alone_have_no_shares)
{
    assert_at(report_on(TOP, "", POD_METRICS("p", "9") POD_METRICS("p", "1")), "",
              "{'items':[{'namespace':'default','name':'p','usage':{'cpu':'1'}}],'sum':{'cpu':'1','"
              "memory':'0'},"
              "'median':{'cpu':'1'},'p95':{'cpu':'1'},'max':{'cpu':'1'}}");
}

TEST(shares_are_of_the_pods_that_are_there)
{
    const cJSON *report = report_on(TOP, "", MEASURED RUNNING);

    assert_at(report, "items.*.requestsPercent.cpu", "29 23 200 0 -");
    assert_at(report, "total.requestsPercent", "{'cpu':50}");
    assert_at(report, "total.limitsPercent", "{}");
    assert_at(report, "total.unmatched", "1");
}

TEST(pods_alone_name_their_workloads)
{
    const cJSON *report = report_on(TOP, "by=workload sort=cpu", MEASURED RUNNING);

    assert_at(report, "groups.*.kind", "'Pod' 'Job' 'Deployment' 'Pod'");
    assert_at(report, "groups.*.name", "'gone' 'once' 'web' 'static'");
    assert_at(report, "groups.2.requestsPercent", "{'cpu':25}");
    assert_at(report, "median", "{'cpu':'1'}");
}

TEST(groups_of_pods)
{
    assert_at(report_on(TOP, "by=node", MEASURED RUNNING), "groups.*.pods", "3 1 1");
    assert_at(report_on(TOP, "by=namespace", MEASURED), "groups.*.name", "'default'");
    assert_at(report_on(TOP, "by=label:pod-template-hash", MEASURED RUNNING), "groups.*.pods",
              "2 3");
}

TEST(nodes_are_measured_against_what_they_have_and_hold)
{
    static const char objects[] =
        RUNNING NODE("a", "'pool':'x'", "8") NODE_METRICS("a", "2") NODE_METRICS("b", "1");
    const cJSON *report = report_on(TOP, "by=label:pool", objects);

    assert_at(report, "groups.*.allocatablePercent", "{'cpu':25} {}");
    assert_at(report, "groups.*.requestsPercent.cpu", "66 33");
    assert_at(report, "total.allocatablePercent", "{}");
    assert_status(write_report(new_output("by=workload", NULL), TOP, inventory_of(objects)),
                  "argument");
}

TEST(pods_and_nodes_do_not_mix)
{
    output *out = new_output("", NULL);

    assert_int_equal(write_report(out, TOP, inventory_of(MEASURED NODE_METRICS("a", "2"))),
                     QTY_ERROR_OBJECT);
    assert_at(parsed(out), "unreadable.*.code", "'invalid/input'");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENTRY(metrics_alone_have_no_shares),
        ENTRY(shares_are_of_the_pods_that_are_there),
        ENTRY(pods_alone_name_their_workloads),
        ENTRY(groups_of_pods),
        ENTRY(nodes_are_measured_against_what_they_have_and_hold),
        ENTRY(pods_and_nodes_do_not_mix),
    };

    return run_all(tests);
}
