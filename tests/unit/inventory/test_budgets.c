/* Disruption budgets and evictions. */
#include "inventory/objects.h"

#define WEB(replicas) WORKLOAD("Deployment", "web", "", "'replicas':" #replicas ",")
#define MEMBER(name, status)                                                                       \
    POD(name, LIVE(name) LABELLED OWNED("StatefulSet", "db", ""), "1", "'status':{" status "},")
#define READY "'phase':'Running','conditions':[{'type':'Ready','status':'True'}]"
#define UNREADY "'phase':'Running','conditions':[{'type':'Ready','status':'False'}]"

static void replay_eviction(const cJSON *vector)
{
    const bool is_evictable = cJSON_IsTrue(member(vector, "evictable"));
    qty_inventory *inventory = new_inventory();
    qty_findings *findings = new_findings();

    assert_ok(add_all(inventory, member(vector, "objects"), NULL));
    assert_ok(qty_inventory_settle(inventory, 2, NULL));
    assert_ok(qty_inventory_check(inventory, findings));

    const qty_workload *first = qty_inventory_workload(inventory, 0);

    assert_int_equal(qty_workload_replicas(first), member(vector, "pods")->valueint);
    assert_int_equal(qty_workload_is_evictable(first), is_evictable);
    assert_int_equal(!strstr(findings_text(findings), "budget/blocks-drain"), is_evictable);
}

TEST(evictions_are_as_the_cluster_decided)
{
    assert_int_equal(for_each_json_line("evictions.jsonl", replay_eviction), 109);
}

/** A 1 for each workload whose pod may be evicted. */
static const char *evictable(const char *objects)
{
    const qty_inventory *inventory = settled(objects, NULL);
    const char *text = "";

    for (size_t i = 0; qty_inventory_workload(inventory, i); i++)
        text =
            printed("%s%d", text, qty_workload_is_evictable(qty_inventory_workload(inventory, i)));
    return text;
}

TEST(a_pod_that_is_not_ready_uses_the_budget_up)
{
#define THREE MEMBER("a", READY) MEMBER("b", READY) MEMBER("c", UNREADY)
    const qty_inventory *inventory = settled(WORKLOAD("StatefulSet", "db", "", "'replicas':3,")
                                                 THREE BUDGET("b", "'maxUnavailable':1,"),
                                             NULL);
    const qty_workload *db = qty_inventory_workload(inventory, 0);
    const char *home;
    qty_budget status;

    assert_string_equal(qty_inventory_budget(inventory, 0, &home, &status), "b");
    assert_string_equal(home, "default");
    assert_int_equal(status.desired_healthy, 2);
    assert_int_equal(status.disruptions_allowed, 0);
    assert_false(status.blocks_drain);
    assert_null(qty_inventory_budget(inventory, 1, NULL, NULL));
    assert_false(qty_workload_is_evictable(qty_workload_next_pod(db, NULL)));
    assert_string_equal(evictable(THREE BUDGET("b", "'maxUnavailable':1,")), "001");
    assert_string_equal(evictable(THREE BUDGET("b", "'minAvailable':3,")), "000");
    assert_string_equal(evictable(THREE BUDGET(
                            "b", "'minAvailable':3,'unhealthyPodEvictionPolicy':'AlwaysAllow',")),
                        "001");
    assert_string_equal(
        evictable(MEMBER("a", "'phase':'Pending'") MEMBER("b", "'phase':'Failed'") BUDGET("b", "")),
        "11");
}

TEST(each_cause_of_a_blocked_drain_is_named)
{
    assert_message(WEB(1) BUDGET("b", "'minAvailable':'50%',"),
                   "of Deployment/web: minAvailable 50% lets 0 of 1 pod go");
    assert_message(WEB(2) BUDGET("b", ""), "sets neither");
    assert_message(WEB(2) WORKLOAD("Job", "j", "", "") BUDGET("b", "'maxUnavailable':1,"),
                   "and 1 more: maxUnavailable 1 needs a scale");
    assert_message(POD("p", LABELLED, "1", "") BUDGET("b", "'maxUnavailable':1,"), "no controller");
    assert_message(WEB(3) BUDGET("a", "'maxUnavailable':1,") BUDGET("b", "'minAvailable':1,"),
                   "PodDisruptionBudget/a selects it too");
    assert_codes(WEB(2) BUDGET("b", "'maxUnavailable':'80%',"), "budget/allows-outage");
}

TEST(what_only_may_block_a_drain_is_a_warning)
{
    assert_codes(WEB(3) AUTOSCALER("Deployment", "web", "'maxReplicas':5,")
                     BUDGET("b", "'minAvailable':2,"),
                 "budget/autoscaler");
    assert_codes(WEB(2) WORKLOAD("Job", "j", "", "") BUDGET("b", "'minAvailable':2,"),
                 "budget/job");
    assert_codes(WEB(1) WORKLOAD("DaemonSet", "d", "", "") BUDGET("b", "'minAvailable':3,"),
                 "budget/unchecked");
}

TEST(budgets_that_block_no_drain)
{
    assert_codes(
        WORKLOAD("DaemonSet", "d", "", "") BUDGET("a", "'maxUnavailable':1,") BUDGET("b", ""), "");
    assert_codes(WEB(1) WORKLOAD("DaemonSet", "d", "", "") BUDGET("b", "'minAvailable':1,"), "");
    assert_codes(WEB(0) BUDGET("b", "'minAvailable':1,"), "");
    assert_codes(WEB(3) BUDGET("b", "'minAvailable':1,") BUDGET("b", "'minAvailable':2,"),
                 "slip/repeated-object");
    assert_codes(WEB(3) OBJECT("PodDisruptionBudget", "b", LIVE("b"), "'spec':{'selector':{}}")
                     BUDGET("b", "'minAvailable':2,"),
                 "");
    assert_codes(WEB(1) OBJECT("PodDisruptionBudget", "b", "", "'spec':{'minAvailable':1}"),
                 "budget/selects-nothing");
    assert_codes(WEB(1) CUSTOM("policy/v1beta1", "PodDisruptionBudget", "b", "", "'selector':{}"),
                 "budget/selects-nothing");
    assert_codes(BUDGET("b", "'minAvailable':1,'maxUnavailable':1,"), "invalid/object");
}

#define WHERE(key, operator, values)                                                               \
    "{'key':'" key "','operator':'" operator"','values':[" values "]}"
#define BUDGET_WHERE(name, more, expressions)                                                      \
    OBJECT("PodDisruptionBudget", name, "",                                                        \
           "'spec':{" more "'selector':{'matchExpressions':[" expressions "]}}")

TEST(pods_have_the_labels_of_their_controllers)
{
#define BESIDE_JOB(expression)                                                                     \
    WEB(2) WORKLOAD("Job", "j", "", "") BUDGET_WHERE("b", "'maxUnavailable':1,", expression)
    assert_codes(BESIDE_JOB(WHERE("job-name", "DoesNotExist", "")), "");
    assert_codes(BESIDE_JOB(WHERE("batch.kubernetes.io/job-name", "DoesNotExist", "")), "");
    assert_message(BESIDE_JOB(WHERE("job-name", "Exists", "")), "of Job/j: ");
    assert_message(
        WEB(1) BUDGET_WHERE("b", "'minAvailable':1,", WHERE("pod-template-hash", "Exists", "")),
        "0 of 1 pod");
}

TEST(a_budget_selects_live_pods_by_the_labels_that_they_were_given)
{
#define AS(name, role)                                                                             \
    POD(name, LIVE(name) "'labels':{'app':'a','role':'" role "'}," OWNED("StatefulSet", "db", ""), \
        "1", "")
#define DATABASE                                                                                   \
    WORKLOAD("StatefulSet", "db", LIVE("db"), "'replicas':3,")                                     \
    AS("a", "leader") AS("b", "standby") AS("c", "standby")
#define OF_ROLE(more, roles) BUDGET_WHERE("role", more, WHERE("role", "In", roles))
    const qty_workload *db =
        qty_inventory_workload(settled(DATABASE OF_ROLE("'minAvailable':1,", "'leader'"), NULL), 0);
    const qty_workload *leader = qty_workload_next_pod(db, NULL);

    assert_false(qty_workload_is_evictable(leader));
    assert_true(qty_workload_is_evictable(qty_workload_next_pod(db, leader)));
    assert_message(DATABASE OF_ROLE("'minAvailable':1,", "'leader'"),
                   "of StatefulSet/db: minAvailable 1 lets 0 of 1 pod go");
    assert_codes(DATABASE OF_ROLE("'minAvailable':1,", "'standby'"), "");
    assert_message(DATABASE OF_ROLE("'maxUnavailable':1,", "'standby'"), "lets 0 of 2 pods go");
    assert_codes(DATABASE OF_ROLE("'maxUnavailable':1,", "'leader','standby'"), "");
    assert_message(DATABASE OF_ROLE("'minAvailable':1,", "'standby'")
                       BUDGET("all", "'minAvailable':2,"),
                   "selects it too");
    assert_codes(DATABASE OF_ROLE("'minAvailable':1,", "'none'") BUDGET("all", "'minAvailable':3,"),
                 "budget/blocks-drain budget/selects-nothing");
}

/** Pod i of 64 has the label b<n> for each bit n of i, with the value "even" or "odd" as i is. */
static const char *labelled_pods(void)
{
    const char *text = "";

    for (int i = 0; i < 64; i++) {
        const char *labels = printed("'id':'%d'", i);

        for (int bit = 0; bit < 6; bit++)
            if (i >> bit & 1)
                labels = printed("%s,'b%d':'%s'", labels, bit, i % 2 ? "odd" : "even");
        text = printed("%s" POD("p%d", "'labels':{%s},", "1", ""), text, labels, i);
    }
    return text;
}

TEST(the_index_finds_what_each_selector_selects)
{
    static const struct {
        const char *expressions;
        int pods;
    } cases[] = {
        {"", 64},
        {WHERE("b1", "Exists", ""), 32},
        {WHERE("b1", "DoesNotExist", ""), 32},
        {WHERE("b1", "In", "'odd','odd','none'"), 16},
        {WHERE("b1", "NotIn", "'odd'"), 48},
        {WHERE("b1", "Exists", "") "," WHERE("id", "In", "'1','2','3'"), 2},
        {WHERE("b2", "In", "'even','odd'") "," WHERE("b3", "DoesNotExist", ""), 16},
        {WHERE("absent", "Exists", ""), 0},
    };
    const char *pods = labelled_pods();

    foreach (i, cases) {
        const char *objects =
            printed("%s" OBJECT("PodDisruptionBudget", "b", "",
                                "'spec':{'minAvailable':0,'selector':{'matchExpressions':[%s]}}"),
                    pods, cases[i].expressions);
        qty_budget status;

        qty_inventory_budget(settled(objects, NULL), 0, NULL, &status);
        assert_int_equal(status.disruptions_allowed, cases[i].pods);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENTRY(evictions_are_as_the_cluster_decided),
        ENTRY(a_pod_that_is_not_ready_uses_the_budget_up),
        ENTRY(each_cause_of_a_blocked_drain_is_named),
        ENTRY(what_only_may_block_a_drain_is_a_warning),
        ENTRY(budgets_that_block_no_drain),
        ENTRY(pods_have_the_labels_of_their_controllers),
        ENTRY(a_budget_selects_live_pods_by_the_labels_that_they_were_given),
        ENTRY(the_index_finds_what_each_selector_selects),
    };

    return run_all(tests);
}
