/* Which nodes a pod may go to, and what Nodes tell an inventory. */
#include "cluster.h"

#define TERMS(terms)                                                                               \
    "'affinity':{'nodeAffinity':{'requiredDuringSchedulingIgnoredDuringExecution':"                \
    "{'nodeSelectorTerms':[" terms "]}}},"
#define TERM(list, key, operator, values)                                                          \
    "{'" list "':[{'key':'" key "','operator':'" operator"','values':[" values "]}]}"
#define LABEL_TERM(key, operator, values) TERM("matchExpressions", key, operator, values)
#define TOLERATES(members) "'tolerations':[{" members "}],"
#define CORDONED "'unschedulable':true,"

/** What keeps the one pending pod off the one node. */
static const char *bar_of(const char *objects)
{
    static const char *const names[] = {"cordon", "taint", "selector"};
    const qty_placement *placement = placed(objects, NULL, NULL);

    foreach (i, names)
        if (qty_placement_pending_count(placement, 0, QTY_PENDING_CORDONED_NODES + (int)i) == 1)
            return names[i];
    assert_string_equal(pending_text(placement), "web 1+0/1; ");
    return "none";
}

#define assert_bar(labels, node_spec, pod_spec, expected)                                          \
    assert_string_equal(                                                                           \
        bar_of(NODE("n", "4", labels, node_spec) DEPLOYMENT("web", 1, "1", pod_spec)), expected)

TEST(cordons_and_taints)
{
    assert_bar("", CORDONED, "", "cordon");
    assert_bar("", CORDONED, TOLERATES("'key':'node.kubernetes.io/unschedulable'"), "none");
    assert_bar("", TAINT("k", "PreferNoSchedule"), "", "none");
    assert_bar("", TAINT("k", "NoSchedule"), TOLERATES("'key':'k'"), "taint");
    assert_bar("", TAINT("k", "NoSchedule"), TOLERATES("'key':'k','value':'v'"), "none");
    assert_bar("", TAINT("k", "NoExecute"), TOLERATES("'operator':'Exists'"), "none");
    assert_bar("", TAINT("k", "NoExecute"), TOLERATES("'operator':'Exists','effect':'NoSchedule'"),
               "taint");
    assert_bar("", TAINT("k", "NoSchedule"), TOLERATES("'key':'k','value':'v','operator':'Gt'"),
               "taint");
#define TIER(value) "'taints':[{'key':'k','value':'" value "','effect':'NoSchedule'}],"
    assert_bar("", TIER("10"), TOLERATES("'key':'k','value':'9','operator':'Gt'"), "none");
    assert_bar("", TIER("010"), TOLERATES("'key':'k','value':'9','operator':'Gt'"), "taint");
    assert_bar("", TIER("10"), TOLERATES("'key':'k','value':'10','operator':'Lt'"), "taint");
}

TEST(a_template_that_names_its_node)
{
    assert_bar("", CORDONED TAINT("k", "NoSchedule"), ON("n"), "none");
    assert_bar("", TAINT("k", "NoExecute"), ON("n"), "taint");
    assert_bar("", "", ON("other"), "selector");
}

TEST(selectors_and_affinity)
{
    assert_bar("'z':'a','a':'b',", "", "'nodeSelector':{'z':'a','os':'linux','a':'b'},", "none");
    assert_bar("", "", "'nodeSelector':{'z':''},", "selector");
    assert_bar("", "", TERMS(LABEL_TERM("z", "NotIn", "'a'")), "none");
    assert_bar("", "", TERMS(LABEL_TERM("z", "Exists", "") "," LABEL_TERM("os", "Exists", "")),
               "none");
    assert_bar("", "", "'nodeSelector':{'z':'a'}," TERMS(LABEL_TERM("os", "Exists", "")),
               "selector");
    assert_bar("", "", TERMS("{}"), "selector");
    assert_bar("", "", TERMS(""), "selector");
    assert_bar("", "", TERMS(TERM("matchFields", "metadata.name", "In", "'n'")), "none");
    assert_bar("'c':'10',", "", TERMS(LABEL_TERM("c", "Gt", "'9'")), "none");
    assert_bar("'c':'10',", "", TERMS(LABEL_TERM("c", "Gt", "'10'")), "selector");
    assert_bar("'c':'-2',", "", TERMS(LABEL_TERM("c", "Lt", "'+1'")), "none");
    assert_bar("'c':'1k',", "", TERMS(LABEL_TERM("c", "Gt", "'0'")), "selector");
    assert_bar("'c':'9223372036854775808',", "", TERMS(LABEL_TERM("c", "Gt", "'0'")), "selector");
}

static const char *warning_of(const char *pod_spec)
{
    qty_findings *findings = new_findings();

    placed(printed(PLAIN_NODE("n", "4") DEPLOYMENT("web", 1, "1", "%s"), pod_spec), NULL, findings);
    if (qty_findings_count(findings) == 0)
        return "";
    assert_string_equal(qty_findings_code(findings, 0), "node/unweighed");
    return strstr(qty_findings_message(findings, 0), ": ") + 2;
}

TEST(what_is_not_weighed)
{
    assert_string_equal(warning_of("'volumes':[{'ephemeral':{}}],'schedulerName':'s',"),
                        "ephemeral volumes, another scheduler");
    assert_string_equal(warning_of(MOUNTS("c") "'resourceClaims':[{}],"),
                        "volume claims, resource claims");
    assert_string_equal(warning_of(AVOIDS("a", HOST, "") PORT("'hostPort':80")), "");
    assert_string_equal(warning_of("'tolerations':5,"), "a malformed field");
    assert_string_equal(
        warning_of("'topologySpreadConstraints':[{'whenUnsatisfiable':'ScheduleAnyway'}],"
                   "'volumes':[{'emptyDir':{}}],'schedulerName':'default-scheduler',"
                   "'initContainers':[{'ports':[{'containerPort':80}]}],"),
        "");
}

TEST(nodes_count_a_daemon_set)
{
#define NODES                                                                                      \
    PLAIN_NODE("a", "4")                                                                           \
    NODE("b", "4", "'gpu':'1',", CORDONED)                                                         \
    NODE("c", "4", "", TAINT("k", "NoSchedule"))                                                   \
    NODE("d", "4", "", TAINT("node.kubernetes.io/unreachable", "NoExecute"))                       \
    NODE("e", "4", "", TAINT("node.kubernetes.io/network-unavailable", "NoSchedule"))

    assert_rows(NODES DAEMON_SET("d", "1", ""), "d=3");
    assert_rows(NODES DAEMON_SET("d", "1", "'hostNetwork':true,"), "d=4");
    assert_rows(NODES DAEMON_SET("d", "1", TOLERATES("'operator':'Exists'")), "d=5");
    assert_rows(NODES DAEMON_SET("d", "1", "'nodeSelector':{'gpu':'1'},"), "d=1");
    assert_rows(NODES DAEMON_SET("d", "1", "'nodeSelector':{'gpu':'2'},"), "d=0");
}

TEST(which_nodes_count)
{
#define LIVE_NODE OBJECT("Node", "a", LIVE("u"), "'status':{'capacity':{'cpu':'4','pods':'9'}}")
#define NODE_MANIFEST(name) OBJECT("Node", name, "", "'spec':{}")

    assert_rows(LIVE_NODE LIVE_NODE NODE_MANIFEST("a") NODE_MANIFEST("b") DAEMON_SET("d", "1", ""),
                "d=1");
    assert_codes(LIVE_NODE NODE_MANIFEST("a") DEPLOYMENT("web", 1, "5", ""), "node/never-fits");
    assert_codes(PLAIN_NODE("a", "4") PLAIN_NODE("a", "4"), "slip/repeated-object");
    assert_codes(PLAIN_NODE("a", "4GB"), "invalid/quantity");
}

TEST(a_pod_that_no_node_could_hold)
{
#define SMALL PLAIN_NODE("a", "1930m") PLAIN_NODE("b", "1")

    assert_message(SMALL DEPLOYMENT("web", 1, "3", ""), "short of cpu by 1070m or more");
    assert_message(SMALL POD_WITH("p", "", "1", "'nodeSelector':{'z':'a'},"),
                   "keep it off them all");
    assert_codes(SMALL POD_WITH("p", "", "3", "") POD_WITH("q", "", "3", "")
                     POD_WITH("r", "", "1", ""),
                 "node/never-fits node/never-fits");
    assert_codes(SMALL DAEMON_SET("d", "3", ""), "node/never-fits");
    assert_codes(SMALL NODE("c", "4", "", TAINT("k", "NoSchedule")) DEPLOYMENT("web", 1, "3", ""),
                 "node/never-fits");

    assert_codes(SMALL NODE("c", "4", "", CORDONED) DEPLOYMENT("web", 1, "3", ""), "");
    assert_codes(SMALL POD_WITH("p", "", "3", ON("a")) DEPLOYMENT("web", 9, "1930m", ""), "");
    assert_codes(
        SMALL DEPLOYMENT("web", 0, "3", "") DAEMON_SET("d", "3", "'nodeSelector':{'z':'a'},"), "");
    assert_codes(DEPLOYMENT("web", 1, "3", ""), "");
}

TEST(only_like_pods_share_a_verdict)
{
#define IN_ZONE(name, zone, key)                                                                   \
    POD_WITH(name, "", "1",                                                                        \
             TERMS(LABEL_TERM("z", "In", "'" zone "'"))                                            \
                 TOLERATES("'operator':'Exists','key':'" key "'"))

    assert_string_equal(
        pending_text(placed(NODE("n", "4", "'z':'a',", TAINT("k", "NoSchedule"))
                                IN_ZONE("p", "b", "k") IN_ZONE("q", "b", "k") IN_ZONE("r", "a", "k")
                                    IN_ZONE("s", "a", "j") IN_ZONE("t", "a", "k"),
                            NULL, NULL)),
        "p 0+0/1; q 0+0/1; s 0+0/1; r 1+0/1; t 1+0/1; ");
}

TEST(a_pinned_pod_gains_nothing_from_new_nodes)
{
    assert_string_equal(
        pending_text(
            placed(POD_WITH("p", "", "1", TERMS(TERM("matchFields", "metadata.name", "In", "'n'")))
                       POD_WITH("q", "", "1", "'nodeSelector':{'kubernetes.io/hostname':'n'},")
                           POD_WITH("r", "", "1", TERMS(LABEL_TERM("z", "In", "'a'"))),
                   "cpu=4", NULL)),
        "p 0+0/1; q 0+0/1; r 0+1/1; ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENTRY(cordons_and_taints),
        ENTRY(a_template_that_names_its_node),
        ENTRY(selectors_and_affinity),
        ENTRY(what_is_not_weighed),
        ENTRY(nodes_count_a_daemon_set),
        ENTRY(which_nodes_count),
        ENTRY(a_pod_that_no_node_could_hold),
        ENTRY(only_like_pods_share_a_verdict),
        ENTRY(a_pinned_pod_gains_nothing_from_new_nodes),
    };

    return run_all(tests);
}
