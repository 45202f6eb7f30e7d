#include "reports/output.h"

#define POOLS NODE("c", "", "1") NODE("a", "'pool':'x'", "2") NODE("b", "'pool':'x'", "4")
#define WEB(replicas) WORKLOAD("Deployment", "web", "", "'replicas':" replicas ",")
#define OF_SET OWNED("ReplicaSet", "r", "")

TEST(groups_and_the_total_have_percentages_of_their_own)
{
    const cJSON *report = report_on(NODES, "by=label:pool", POOLS POD_ON("a", "p", "", "1500m"));

    assert_at(report, "nodes.*.requestsPercent.cpu", "75 0 0");
    assert_at(report, "groups.*.name", "'x' null");
    assert_at(report, "groups.*.requestsPercent.cpu", "25 0");
    assert_at(report, "total",
              "{'nodes':3,'cordonedNodes':0,'pods':1,'allocatable':{'cpu':'7','pods':'27'},"
              "'requests':{'cpu':'1500m'},'limits':{},'free':{'cpu':'5500m','pods':'26'},"
              "'requestsPercent':{'cpu':21},'limitsPercent':{'cpu':0}}");
    assert_at(report, "drain", "-");
    assert_status(write_report(new_output("by=namespace", NULL), NODES, inventory_of(POOLS)),
                  "argument");
}

TEST(it_passes_if_every_pod_fits_on_the_nodes_that_there_are)
{
    const cJSON *report = report_on(NODES, "node=cpu=9 node=cpu=2", POOLS WEB("10"));

    assert_at(report_on(NODES, "", POOLS WEB("7")), "passes", "true");
    assert_at(report, "passes", "false");
    assert_at(report, "pending.*.placed", "7");
    assert_at(report, "pending.*.lacking", "['cpu']");
    assert_at(report, "pending.*.atMost", "false");
    assert_at(report, "newNodes", "2");
}

TEST(a_drain_passes_if_the_cluster_recovers)
{
    static const char objects[] = POOLS POD_ON("a", "p", OF_SET, "3");
    const cJSON *one = report_on(NODES, "drain=a", objects);
    const cJSON *pool = report_on(NODES, "lose=pool=x", objects);

    assert_at(one, "drain.pods.*.destination", "'b'");
    assert_at(one, "passes", "true");
    assert_at(pool, "drain.nodes", "['a','b']");
    assert_at(pool, "drain.pods.*.outcome", "'noPlace'");
    assert_at(pool, "passes", "false");
    assert_status(write_report(new_output("drain=a drain=d", NULL), NODES, inventory_of(objects)),
                  "name");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENTRY(groups_and_the_total_have_percentages_of_their_own),
        ENTRY(it_passes_if_every_pod_fits_on_the_nodes_that_there_are),
        ENTRY(a_drain_passes_if_the_cluster_recovers),
    };

    return run_all(tests);
}
