#include "cluster.h"
#include "nodes.h"

#define TWO_NODES PLAIN_NODE("b", "4") PLAIN_NODE("a", "4")
#define POD_OF(kind, owner, name, cpu, spec)                                                       \
    POD_WITH(name, LIVE(name) OWNED(kind, owner, ""), cpu, spec)

TEST(how_full_a_node_is)
{
    const qty_placement *placement = placed(
        NODE("b", "0", "", "'unschedulable':true,") PLAIN_NODE("a", "1")
            POD_WITH("p", "", "290m", ON("a")) OBJECT("Pod", "done", "",
                                                      "'status':{'phase':'Failed'},'spec':{" ON("a")
                                                          CONTAINERS("1") "}")
                OBJECT("Pod", "q", "",
                       "'spec':{" ON("b") "'containers':[{'resources':{'limits':{'cpu':'2'}}}]}")
                    PLAIN_NODE("c", "3") POD_WITH("r", "", "1e30", ON("c"))
                        DEPLOYMENT("web", 1, "100m", ""),
        NULL, NULL);
    int64_t pods = -1;
    int is_cordoned = -1;

    assert_string_equal(qty_placement_node(placement, 0, &pods, &is_cordoned), "a");
    assert_true(pods == 1 && !is_cordoned);
    assert_string_equal(qty_placement_node(placement, 1, NULL, &is_cordoned), "b");
    assert_true(is_cordoned);
    assert_list(qty_placement_node_list(out, placement, 0, QTY_NODE_ALLOCATABLE), "cpu=1,pods=9");
    assert_list(qty_placement_node_list(out, placement, 0, QTY_NODE_REQUESTS), "cpu=290m");
    assert_list(qty_placement_node_list(out, placement, 0, QTY_NODE_FREE), "cpu=710m,pods=8");
    assert_list(qty_placement_node_list(out, placement, 0, QTY_NODE_REQUEST_PERCENTAGES), "cpu=28");
    assert_list(qty_placement_node_list(out, placement, 0, QTY_NODE_LIMIT_PERCENTAGES), "cpu=0");
    assert_list(qty_placement_node_list(out, placement, 1, QTY_NODE_LIMITS), "cpu=2");
    assert_list(qty_placement_node_list(out, placement, 1, QTY_NODE_FREE), "cpu=-2,pods=8");
    assert_list(qty_placement_node_list(out, placement, 1, QTY_NODE_LIMIT_PERCENTAGES), "cpu=0");
    assert_list(qty_placement_node_list(out, placement, 2, QTY_NODE_REQUEST_PERCENTAGES),
                "cpu=33333333333333333333333333333333");

    assert_null(qty_placement_node(placement, 3, NULL, NULL));
    assert_list(qty_placement_node_list(out, placement, 3, QTY_NODE_FREE), "argument");
    assert_list(qty_placement_node_list(out, placement, 0, 6), "argument");
    assert_int_equal(qty_placement_pending_count(placement, 1, QTY_PENDING_PODS), -1);
    assert_int_equal(qty_placement_pending_count(placement, 0, QTY_PENDING_LOST_NODES + 1), -1);
}

TEST(the_largest_go_first)
{
    assert_pending(TWO_NODES DEPLOYMENT("small", 3, "1", "") DEPLOYMENT("large", 3, "3", ""),
                   "large 2+0/3 cpu=2; small 2+0/3 cpu=1; ");
    assert_pending(TWO_NODES DEPLOYMENT("free", 20, "0", ""), "free 18+0/20 pods=1; ");
    assert_pending(TWO_NODES POD_WITH("p", "", "3", "") POD_WITH("q", "", "3", "")
                       POD_WITH("r", "", "3", "") POD_WITH("s", "", "3", ""),
                   "p 1+0/1; q 1+0/1; r 0+0/1 cpu=2; s 0+0/1 cpu=2; ");
}

TEST(hooks_take_turns_beside_the_rest)
{
#define HOOKED "'annotations':{'helm.sh/hook':'pre-upgrade'},"
#define HOOK(name, pods, cpu, spec)                                                                \
    OBJECT("Job", name, HOOKED,                                                                    \
           "'spec':{'parallelism':" #pods ",'template':{'spec':{" spec CONTAINERS(cpu) "}}}")
#define ONE_NODE PLAIN_NODE("n", "4")

    assert_pending(ONE_NODE HOOK("a", 1, "3", "") HOOK("b", 1, "3", "")
                       POD_WITH("c", HOOKED, "2", "") DEPLOYMENT("web", 1, "1", ""),
                   "a 1+0/1; b 1+0/1; c 1+0/1; web 1+0/1; ");
    assert_pending(ONE_NODE HOOK("a", 1, "1", PORT("'hostPort':80"))
                       HOOK("b", 1, "1", PORT("'hostPort':80")),
                   "a 1+0/1; b 1+0/1; ");

    /* Nobody waits for a Deployment to end, nor for a Job that is no hook. */
    assert_pending(ONE_NODE HOOK("a", 1, "3", "") SET("Deployment", "b", HOOKED, 1, "3", ""),
                   "a 1+0/1; b 0+0/1 cpu=2; ");
    assert_pending(ONE_NODE HOOK("a", 1, "3", "") SET("Job", "b", "", null, "3", ""),
                   "a 1+0/1; b 0+0/1 cpu=2; ");
}

TEST(where_turns_do_not_place_all_hooks_keep_their_rank)
{
#define IN(pool) "'nodeSelector':{'pool':'" pool "'},"
#define POOLED(name) NODE(name, "4", "'pool':'" name "',", "")

    assert_pending(POOLED("m") POOLED("n") PLAIN_NODE("o", "2") HOOK("a", 1, "3", IN("n"))
                       HOOK("b", 1, "3", IN("m")) DEPLOYMENT("web", 1, "2", ""),
                   "a 1+0/1; b 1+0/1; web 1+0/1; ");
    assert_string_equal(with_new_nodes(ONE_NODE HOOK("a", 1, "1", "'priority':9,")
                                           HOOK("b", 4, "500m", "'priority':9,")
                                               DEPLOYMENT("web", 3, "1", ""),
                                       "cpu=4"),
                        "a 1+0/1; b 4+0/4; web 1+2/3 cpu=1; 1");
}

TEST(the_least_shortfall_of_any_node_is_told)
{
#define NO_PODS(name) OBJECT("Node", name, "", "'status':{'allocatable':{'cpu':'9'}}")

    assert_pending(PLAIN_NODE("a", "2") PLAIN_NODE("b", "4") PLAIN_NODE("c", "1") NO_PODS("d")
                       NO_PODS("e") DEPLOYMENT("web", 1, "5", ""),
                   "web 0+0/1 cpu=1,pods=1; ");
}

TEST(pods_on_nodes_are_not_pending)
{
#define RUNNING(cpu) TWO_NODES POD_OF("StatefulSet", "db", "db-0", cpu, ON("a"))

    assert_pending(RUNNING("3") SET("StatefulSet", "db", "", 1, "3", ""), "");
    assert_pending(RUNNING("3") SET("StatefulSet", "db", "", 3, "3", ""), "db 1+0/2 cpu=2; ");
    /* The live pod that waits is what must fit, even beyond the replicas. */
    assert_pending(RUNNING("3") SET("StatefulSet", "db", LIVE("u"), 1, "3", "")
                       POD_OF("StatefulSet", "db", "db-1", "5", ""),
                   "db 0+0/1 cpu=1; ");
    /* A pod that is going keeps its room, but is no replica. */
    assert_pending(PLAIN_NODE("a", "4") SET("StatefulSet", "db", "", 1, "3", "")
                       POD_WITH("db-0", "'deletionTimestamp':'t'," OWNED("StatefulSet", "db", ""),
                                "3", ON("a")),
                   "db 0+0/1 cpu=2; ");
}

TEST(a_manifest_that_asks_for_more_replaces_its_pods)
{
    assert_pending(RUNNING("3") SET("StatefulSet", "db", "", 2, "4", ""), "db 2+0/2; ");
    assert_pending(RUNNING("3") SET("StatefulSet", "db", "", 1, "5", ""), "db 0+0/1 cpu=1; ");
    assert_pending(RUNNING("3") SET("StatefulSet", "db", LIVE("u"), 1, "5", ""), "");
}

TEST(a_smaller_new_version_frees_room)
{
#define DB(live, replicas, cpu) SET("StatefulSet", "db", live, replicas, cpu, "")
#define SHRUNK(live_cpu, replicas, cpu)                                                            \
    RUNNING("3") DB(LIVE("u"), 1, live_cpu) DB("", replicas, cpu)
    assert_pending(SHRUNK("3", 4, "2"), "db 4+0/4; ");
    assert_pending(SHRUNK("3", 0, "3") DEPLOYMENT("web", 2, "4", ""), "web 2+0/2; ");
    assert_pending(SHRUNK("3", 1, "3"), "");
    /* A sidecar may be what makes the pod larger than its manifest. */
    assert_pending(SHRUNK("2", 1, "2"), "");
    assert_pending(RUNNING("3") SET("StatefulSet", "db", "", 1, "2", ""), "");
}

TEST(a_manifest_with_other_constraints_replaces_its_pods)
{
#define ELSEWHERE "'nodeSelector':{'z':'a'},"
#define DB_WITH(spec) SET("StatefulSet", "db", "", 1, "3", spec)

    assert_pending(RUNNING("3") DB_WITH(ELSEWHERE), "db 0+0/1; ");
    assert_pending(RUNNING("3") DB_WITH(AVOIDS("x", HOST, "")), "db 1+0/1; ");
    assert_pending(RUNNING("3") DB_WITH("'nodeSelector':{'os':'linux'},"), "");
    assert_pending(RUNNING("3") DB(LIVE("u"), 1, "3") DB_WITH("'nodeSelector':{'os':'linux'},"),
                   "db 1+0/1; ");
    /* A node's labels may have changed since the pod came. */
    assert_pending(
        RUNNING("3") SET("StatefulSet", "db", LIVE("u"), 1, "3", ELSEWHERE) DB_WITH(ELSEWHERE), "");
}

TEST(a_strategy_may_leave_pods_alone)
{
#define DB_POD(name) POD_WITH(name, LIVE(name) OWNED("StatefulSet", "db", ""), "1", ON("a"))
#define UPDATED(strategy)                                                                          \
    PLAIN_NODE("a", "3")                                                                           \
    DB_POD("db-0")                                                                                 \
    DB_POD("db-1")                                                                                 \
    OBJECT("StatefulSet", "db", "",                                                                \
           "'spec':{'replicas':2,'updateStrategy':{" strategy "}," TEMPLATE("2") "}")
    assert_pending(UPDATED(""), "db 1+0/2 cpu=1; ");
    assert_pending(UPDATED("'rollingUpdate':{'partition':1}"), "db 1+0/1; ");
    assert_pending(UPDATED("'type':'OnDelete'"), "");
}

TEST(amounts_past_a_double_and_many_resources_are_exact)
{
#define MANY(last)                                                                                 \
    "'x.io/a':1,'x.io/b':1,'x.io/c':1,'x.io/d':1,'x.io/e':1,'x.io/f':1,'x.io/g':1,'x.io/h':" #last
#define NODE_OF(name, amounts)                                                                     \
    OBJECT("Node", name, "", "'status':{'allocatable':{'pods':9," amounts "}}")

    assert_pending(PLAIN_NODE("a", "100000000000000000001") PLAIN_NODE("b", "100000000000000000002")
                       DEPLOYMENT("web", 1, "100000000000000000003", ""),
                   "web 0+0/1 cpu=1; ");
    assert_pending(NODE_OF("a", MANY(1)) NODE_OF("b", MANY(2))
                       OBJECT("Pod", "p", "",
                              "'spec':{'containers':[{'resources':{'limits':{" MANY(3) "}}}]}"),
                   "p 0+0/1 x.io/h=1; ");
}

TEST(a_device_class_may_supply_what_a_node_lacks)
{
#define DEVICE_USER                                                                                \
    OBJECT("DeviceClass", "gpu", "",                                                               \
           "'apiVersion':'resource.k8s.io/v1','spec':{'extendedResourceName':'x.io/a'}")           \
    OBJECT("Pod", "p", "", "'spec':{'containers':[{'resources':{'limits':{'x.io/a':2}}}]}")
    static const struct {
        const char *objects, *pending;
        qty_release release;
        bool is_upper_bound;
    } cases[] = {{PLAIN_NODE("a", "1") DEVICE_USER, "p 1+0/1; ", 36, true},
                 {PLAIN_NODE("a", "1") DEVICE_USER, "p 0+0/1 x.io/a=2; ", 35, false},
                 {NODE_OF("a", MANY(1)) DEVICE_USER, "p 0+0/1 x.io/a=1; ", 36, false}};

    foreach (i, cases) {
        qty_inventory *inventory = NULL;
        qty_placement *placement = NULL;

        assert_ok(qty_inventory_new(&inventory, cases[i].release, NULL, 0));
        assert_ok(add_all(inventory, objects_in(cases[i].objects), NULL));
        assert_ok(qty_inventory_settle(inventory, -1, NULL));
        assert_ok(qty_placement_new(&placement, inventory, NULL, NULL));
        assert_string_equal(pending_text(placement), cases[i].pending);
        assert_int_equal(qty_placement_pending_unweighed(placement, 0) != NULL,
                         cases[i].is_upper_bound);
        qty_placement_free(placement);
        qty_inventory_free(inventory);
    }
}

TEST(a_daemon_set_has_one_pod_on_each_node)
{
    assert_pending(TWO_NODES DEPLOYMENT("web", 2, "4", "") DAEMON_SET("logs", "1", ""),
                   "logs 2+0/2; web 0+0/2 cpu=1; ");
    assert_pending(TWO_NODES POD_WITH("p", "", "4", ON("b")) DAEMON_SET("logs", "1", ""),
                   "logs 1+0/2 cpu=1; ");
    assert_pending(TWO_NODES POD_OF("DaemonSet", "logs", "p", "3", ON("b"))
                       DAEMON_SET("logs", "3", ""),
                   "logs 1+0/1; ");
}

TEST(new_nodes)
{
    assert_string_equal(with_new_nodes(TWO_NODES DEPLOYMENT("web", 2, "4", ""), "cpu=4"),
                        "web 2+0/2; 0");
    assert_string_equal(with_new_nodes(DEPLOYMENT("free", 111, "0", ""), "cpu=4"),
                        "free 0+111/111; 2");
    assert_string_equal(with_new_nodes(DEPLOYMENT("free", 111, "0", ""), "pods=10"),
                        "free 0+111/111; 12");
    assert_string_equal(with_new_nodes(DEPLOYMENT("web", 2, "5", ""), "cpu=4"), "web 0+0/2; 0");
    assert_string_equal(with_new_nodes(DEPLOYMENT("web", 2147483647, "1", ""), "cpu=2"),
                        "web 0+2147483647/2147483647; 1073741824");
}

TEST(new_nodes_run_the_daemon_sets)
{
#define WEB DEPLOYMENT("web", 12, "1", "")
#define FULL_NODE PLAIN_NODE("a", "0")

    assert_string_equal(with_new_nodes(WEB DAEMON_SET("logs", "1", ""), "cpu=4"), "web 0+12/12; 4");
    assert_string_equal(with_new_nodes(WEB DAEMON_SET("logs", "5", ""), "cpu=4"), "web 0+0/12; 0");
    assert_string_equal(
        with_new_nodes(FULL_NODE WEB DAEMON_SET("logs", "1", "'nodeSelector':{'os':'windows'},"),
                       "cpu=4"),
        "web 0+12/12 cpu=1; 3");
    assert_string_equal(with_new_nodes(FULL_NODE WEB POD_OF("DaemonSet", "logs", "p", "1", ON("a"))
                                           POD_OF("DaemonSet", "logs", "q", "1", ON("a")),
                                       "cpu=4"),
                        "web 0+12/12 cpu=3; 4");
}

/** New nodes are kept in groups. This packs the same pods one at a time. */
TEST(new_nodes_are_those_of_a_plain_first_fit)
{
    enum { CORES = 16, MOST_PODS = 5, MOST_REPLICAS = 12 };
    uint32_t seed = 1;

    for (int round = 0; round < 100; round++) {
        int cores[CORES * MOST_REPLICAS] = {0}, pods[CORES * MOST_REPLICAS] = {0}, needed = 0;
        const char *objects = "";

        for (int size = CORES; size > 0; size--) {
            const int replicas =
                (int)((seed = seed * 1664525 + 1013904223) >> 16) % (3 * MOST_REPLICAS);

            if (replicas >= MOST_REPLICAS)
                continue;
            objects = printed(
                OBJECT("Deployment", "d%d", "", "'spec':{'replicas':%d," TEMPLATE("%d") "}") "%s",
                size, replicas, size, objects);
            for (int i = 0, node = 0; i < replicas; i++) {
                while (cores[node] + size > CORES || pods[node] == MOST_PODS)
                    node++;
                needed += pods[node]++ == 0;
                cores[node] += size;
            }
        }
        assert_int_equal(qty_placement_new_nodes(placed(objects, "cpu=16,pods=5", NULL)), needed);
        release_objects();
    }
}

TEST(warnings)
{
    qty_findings *findings = new_findings();

    placed(POD_WITH("p", "", "1", ON("gone")) POD_WITH("q", "", "1", ON("gone"))
               POD_OF("Job", "j", "r", "1", "'nodeSelector':{'z':'a'},")
                   POD_OF("Job", "j", "s", "1", "'nodeSelector':{'z':'a'},")
                       CUSTOM("monitoring.coreos.com/v1", "Prometheus", "main", "", ""),
           "cpu=4", findings);
    assert_string_equal(findings_text(findings),
                        "node/missing \nnode/unweighed \nnode/unweighed \n");
}

TEST(refusals)
{
    qty_placement *unmade = NULL;

    assert_status(qty_placement_new(&unmade, new_inventory(), NULL, NULL), "argument");
    assert_status(qty_placement_new(&unmade, settled("", NULL), list("cpu=-1"), NULL), "argument");
    assert_null(unmade);
}

static const char *text_of(const cJSON *tree)
{
    return own(cJSON_PrintUnformatted(tree), cJSON_free);
}

static void check_recorded_fit(const cJSON *vector)
{
    const char *objects =
        printed(OBJECT("Node", "n", "", "'status':{'allocatable':%s}")
                    OBJECT("Pod", "new", "", "'spec':%s"),
                text_of(member(vector, "allocatable")), text_of(member(vector, "spec")));
    const cJSON *each;
    const qty_list *lacking;
    size_t count = 0;

    cJSON_ArrayForEach(each, member(vector, "bound")) objects = printed(
        "%s" OBJECT("Pod", "p%zu", "", "'status':{'phase':'%s'},'spec':{" ON("n") "%s"), objects,
        count++, member(each, "phase")->valuestring, text_of(member(each, "spec")) + 1);

    const qty_placement *placement = placed(objects, NULL, NULL);
    assert_non_null(qty_placement_pending(placement, 0, &lacking));
    assert_int_equal(qty_list_count(lacking), cJSON_GetArraySize(member(vector, "lacking")));
    cJSON_ArrayForEach(each, member(vector, "lacking"))
        assert_non_null(qty_list_get(lacking, TEXT(each->valuestring)));
    assert_int_equal(qty_placement_pending_count(placement, 0, QTY_PENDING_PLACED),
                     qty_list_count(lacking) == 0);
}

TEST(the_recorded_decisions_of_the_scheduler)
{
    assert_int_equal(for_each_json_line("fits.jsonl", check_recorded_fit), 200);
}

#define BUSY_CLUSTER                                                                               \
    RUNNING("1")                                                                                   \
    NODE("c", "1", "'z':'a',", TAINT("k", "NoSchedule"))                                           \
    SET("StatefulSet", "db", "", 9, "2", "")                                                       \
    DAEMON_SET("logs", "1e30", "")                                                                 \
    POD_OF("DaemonSet", "x", "x", "1", ON("gone"))                                                 \
    DEPLOYMENT("web", 9, "1", "'nodeSelector':{'z':'a'},")                                         \
    POD_WITH("p", "", "9", "") POD_WITH("q", "", "9", "")

static qty_status read_and_check(const qty_reader *reader, const cJSON *objects,
                                 qty_inventory *inventory, qty_findings *findings)
{
    qty_status status = QTY_OK;

    for (const cJSON *each = objects->child; status == QTY_OK && each; each = each->next)
        status = qty_inventory_add(inventory, reader, each, NULL, 0, NULL, 0, findings);
    if (status == QTY_OK)
        status = qty_inventory_settle(inventory, -1, findings);
    return status == QTY_OK ? qty_inventory_check(inventory, findings) : status;
}

TEST(failing_allocations)
{
    const qty_reader *reader = json_reader();
    const cJSON *objects = objects_in(BUSY_CLUSTER);
    const qty_list *new_node = list("cpu=1000000000000000000000000000006");
    qty_inventory *inventory = NULL;
    qty_placement *placement = NULL;
    qty_findings *findings = NULL;

    assert_survives_failures((inventory = new_inventory(), findings = new_findings()),
                             read_and_check(reader, objects, inventory, findings), "");
    assert_survives_failures(findings = new_findings(),
                             qty_placement_new(&placement, inventory, new_node, findings),
                             placement ? "made" : "");
    /* The DaemonSets leave each 5 cpus, for five pods of 2 and nine of 1. */
    assert_int_equal(qty_placement_new_nodes(placement), 4);
    qty_placement_free(placement);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENTRY(how_full_a_node_is),
        ENTRY(the_largest_go_first),
        ENTRY(hooks_take_turns_beside_the_rest),
        ENTRY(where_turns_do_not_place_all_hooks_keep_their_rank),
        ENTRY(the_least_shortfall_of_any_node_is_told),
        ENTRY(pods_on_nodes_are_not_pending),
        ENTRY(a_manifest_that_asks_for_more_replaces_its_pods),
        ENTRY(a_smaller_new_version_frees_room),
        ENTRY(a_manifest_with_other_constraints_replaces_its_pods),
        ENTRY(a_strategy_may_leave_pods_alone),
        ENTRY(amounts_past_a_double_and_many_resources_are_exact),
        ENTRY(a_device_class_may_supply_what_a_node_lacks),
        ENTRY(a_daemon_set_has_one_pod_on_each_node),
        ENTRY(new_nodes),
        ENTRY(new_nodes_run_the_daemon_sets),
        ENTRY(new_nodes_are_those_of_a_plain_first_fit),
        ENTRY(warnings),
        ENTRY(refusals),
        ENTRY(the_recorded_decisions_of_the_scheduler),
        ENTRY(failing_allocations),
    };

    return run_all(tests);
}
