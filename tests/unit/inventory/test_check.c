/* What checking an inventory finds, budgets aside. */
#include "inventory/objects.h"

#define SET(metadata, replicas) WORKLOAD("StatefulSet", "s", metadata, "'replicas':" #replicas ",")
#define SET_POD(name) POD(name, LIVE(name) OWNED("StatefulSet", "s", ""), "1", "")
#define CLAIMS "'volumeClaimTemplates':[{" CLAIM("10Gi") "}],"
#define RANGE(name, metadata, item)                                                                \
    OBJECT("LimitRange", name, metadata, "'spec':{'limits':[{" item "}]}")
#define IS_BOUND "'status':{'phase':'Bound','capacity':{'storage':'2Gi'}},"
#define EXPANDS OBJECT("StorageClass", "fast", "", "'allowVolumeExpansion':true")
#define WAIVING(codes) "'annotations':{'libquantity/ignore':'" codes "'},"

TEST(pods_and_claims_are_validated_and_limited)
{
#define MAX_CPU(metadata, cpu) RANGE("r", metadata, "'type':'Container','max':{'cpu':" #cpu "}")
#define MAX_STORAGE RANGE("r", "", "'type':'PersistentVolumeClaim','max':{'storage':'1Gi'}")
    assert_codes(
        POD("a", "", "2", "") POD("b", "", "2", "") POD("c", "", "1", "") POD("d", "", "1", "")
            POD("e", LIVE("e"), "2", "") MAX_CPU("", 1),
        "invalid/request-above-limit limit-range/max invalid/request-above-limit limit-range/max");
    assert_codes(MAX_CPU(LIVE("r"), 1) MAX_CPU("", 2) POD("a", "", "2", ""), "");
    assert_codes(MAX_STORAGE OBJECT("PersistentVolumeClaim", "c", "", CLAIM("2Gi")),
                 "limit-range/max");
    assert_codes(MAX_STORAGE WORKLOAD("StatefulSet", "s", "", CLAIMS), "limit-range/max");
    assert_message(MAX_CPU("", 1) RANGE("z", "", "'type':'Container','defaultRequest':{'cpu':2}"),
                   "LimitRange/z defaults the cpu request to 2");
}

static const void *keep_only_objects(void *context, const void *node)
{
    (void)context;
    return cJSON_IsObject(node) ? node : NULL;
}

static const void *keep_only_roots(void *context, const void *node)
{
    (void)context;
    return member(node, "kind") ? node : NULL;
}

/** The findings of checking, which must be just one. */
static const qty_findings *check_with(const qty_reader *reader, const char *objects)
{
    qty_findings *findings = new_findings();
    qty_inventory *inventory = new_inventory();

    assert_ok(qty_inventory_add(inventory, reader, objects_in(objects), NULL, 0, NULL, 0, NULL));
    assert_ok(qty_inventory_settle(inventory, -1, NULL));
    assert_ok(qty_inventory_check(inventory, findings));
    assert_int_equal(qty_findings_count(findings), 1);
    return findings;
}

#define LIMITED(metadata, cpu)                                                                     \
    OBJECT("Pod", "p", metadata,                                                                   \
           "'spec':{'containers':[{'name':'c','resources':{'requests':{'cpu':" #cpu                \
           "},'limits':{'cpu':1}}}]}")
#define DEFAULTED RANGE("r", "", "'type':'Container','default':{'cpu':1}") POD("p", "", "2", "")
#define ABOVE_LIMIT "cpu request 2 is above its limit 1"

TEST(only_a_default_is_called_one_whatever_the_host_keeps)
{
#define VERSIONED LIVE("p") "'resourceVersion':'1',"
    qty_reader *reader = (qty_reader *)json_reader();

    for (int keeps_all = 1; keeps_all >= 0; keeps_all--) {
        qty_reader_set_keep(reader, keeps_all ? NULL : keep_only_objects);
        assert_string_equal(qty_findings_message(check_with(reader, LIMITED("", 2)), 0),
                            ABOVE_LIMIT);
        assert_string_equal(qty_findings_message(
                                check_with(reader, LIMITED(VERSIONED, 1) LIMITED(VERSIONED, 2)), 0),
                            ABOVE_LIMIT);
        assert_string_equal(qty_findings_message(check_with(reader, DEFAULTED), 0),
                            ABOVE_LIMIT ", once a LimitRange has filled in its defaults");
    }
}

TEST(a_host_that_forgets_parts_is_shown_the_whole_object)
{
    qty_reader *reader = (qty_reader *)json_reader();

    assert_true(cJSON_IsNumber(qty_findings_node(check_with(reader, LIMITED("", 2)), 0)));
    qty_reader_set_keep(reader, keep_only_roots);
    assert_non_null(member(qty_findings_node(check_with(reader, LIMITED("", 2)), 0), "kind"));
    qty_reader_set_keep(reader, NULL);
    assert_ok(qty_reader_set_flags(reader, QTY_READ_FORGET_PARTS | QTY_PARSE_STRICT));

    const qty_findings *findings = check_with(reader, LIMITED("", 2));

    assert_string_equal(member(qty_findings_node(findings, 0), "kind")->valuestring, "Pod");
    assert_string_equal(qty_findings_path(findings, 0),
                        "spec.containers[0].resources.requests[cpu]");
    assert_string_equal(qty_findings_message(findings, 0), ABOVE_LIMIT);
}

TEST(an_unreadable_pod_still_shows_its_other_faults)
{
    assert_codes(OBJECT("Pod", "p", "",
                        "'spec':{'containers':[{'resources':{'requests':{'cpu':2,'memory':'1GB'},'"
                        "limits':{'cpu':1}}}]}"),
                 "invalid/quantity invalid/request-above-limit");
    assert_codes(POD("p", "", "-1", ""), "invalid/quantity");
    assert_message("{'kind':'Deployment','metadata':{'generateName':'a-'}},",
                   "Deployment/a-* has no containers");
}

TEST(controllers_and_volumes_are_validated)
{
#define METRIC(amount)                                                                             \
    "'maxReplicas':2,'metrics':[{'resource':{'name':'memory','target':{'type':'AverageValue','"    \
    "averageValue':'" amount "'}}}],"
    assert_codes(WORKLOAD("Deployment", "d", "",
                          "'strategy':{'rollingUpdate':{'maxSurge':'0%','maxUnavailable':0}},"),
                 "invalid/strategy");
    assert_codes(
        WORKLOAD("Deployment", "d", "", "'strategy':{'rollingUpdate':{'maxUnavailable':0}},"), "");
    assert_codes(
        CUSTOM("x.io/v1", "Set", "s", "", "'replicas':1,'strategy':'Canary'," TEMPLATE("1")), "");
    assert_codes(AUTOSCALER("Deployment", "d", "'minReplicas':3,'maxReplicas':2,"),
                 "invalid/autoscaler");
    assert_codes(AUTOSCALER("Deployment", "d", METRIC("500MB")), "invalid/quantity");
    assert_codes(AUTOSCALER("Deployment", "d", METRIC("0")), "invalid/autoscaler");
    assert_codes(OBJECT("PersistentVolume", "v", "", "'spec':{'capacity':{'storage':'1GB'}}"),
                 "invalid/quantity");
}

TEST(a_written_quota_is_held_against_all_of_the_input)
{
    assert_codes(QUOTA("'cpu':3") SET("", 3), "");
    assert_message(QUOTA("'cpu':3") SET(LIVE("s"), 3) SET_POD("a") POD("p", "", "1", ""),
                   "cpu in namespace default is 4, above");
    assert_codes(QUOTA("'pods':1,'count/pods':2") SET("", 1)
                     POD("a", OWNED("StatefulSet", "s", ""), "1", "'status':{'phase':'Failed'},")
                         POD("b", "", "1", "'status':{'phase':'Failed'},"),
                 "quota/exceeded");
    assert_codes(QUOTA("'limits.cpu':9") OBJECT("ResourceQuota", "r", "",
                                                "'spec':{'hard':{'limits.cpu':8}}") SET("", 1),
                 "quota/unstated");
    assert_codes(QUOTA("'limits.cpu':9") SET("", 0), "");
    assert_codes(QUOTA("'limits.cpu':9") SET(LIVE("s"), 1) SET_POD("a"), "quota/unstated");
    assert_codes(QUOTA("'limits.cpu':9") SET(LIVE("s"), 1)
                     OBJECT("Pod", "a", LIVE("a") OWNED("StatefulSet", "s", ""),
                            "'spec':{'containers':[{'resources':{'limits':{'cpu':1}}}]}"),
                 "");
    assert_codes(QUOTA("'services.nodeports':0,'count/things.x.io':0")
                     OBJECT("Service", "s", "", "'spec':{'type':'NodePort','ports':[{}]}")
                         CUSTOM("x.io/v1", "Thing", "t", "", ""),
                 "quota/exceeded quota/exceeded");
}

TEST(a_scoped_quota_counts_what_it_covers)
{
#define OF_CLASS(name)                                                                             \
    OBJECT("ResourceQuota", "q", "",                                                               \
           "'spec':{'hard':{'pods':1},'scopeSelector':{'matchExpressions':[{'scopeName':'"         \
           "PriorityClass','operator':'In','values':['" name "']}]}}")
#define USUAL OBJECT("PriorityClass", "usual", "", "'globalDefault':true")
    assert_codes(OF_CLASS("usual") SET("", 2) USUAL, "quota/exceeded");
    assert_codes(OF_CLASS("high") SET("", 2) USUAL, "");
}

TEST(claims_come_with_their_pods)
{
#define EPHEMERAL                                                                                  \
    OBJECT("Pod", "p", "",                                                                         \
           "'spec':{'volumes':[{'ephemeral':{'volumeClaimTemplate':{" CLAIM(                       \
               "1Gi") "}}}]," CONTAINERS("1") "}")
#define FAST                                                                                       \
    OBJECT("StorageClass", "fast",                                                                 \
           "'annotations':{'storageclass.kubernetes.io/is-default-class':'true'},",                \
           "'provisioner':'p'")
    assert_message(QUOTA("'requests.storage':'1Gi'") WORKLOAD("StatefulSet", "s", "", CLAIMS)
                       AUTOSCALER("StatefulSet", "s", "'minReplicas':3,'maxReplicas':3,") EPHEMERAL,
                   " is 31Gi,");
    assert_codes(QUOTA("'requests.storage':'1Gi'") WORKLOAD("StatefulSet", "s", LIVE("s"), CLAIMS),
                 "");
    assert_codes(QUOTA("'fast.storageclass.storage.k8s.io/persistentvolumeclaims':0")
                     EPHEMERAL FAST,
                 "quota/exceeded");
}

TEST(a_live_quota_takes_only_what_is_added)
{
#define FULL LIVE_QUOTA("'cpu':3", "'cpu':3")
#define OVER LIVE_QUOTA("'cpu':3", "'cpu':5")
#define STORAGE                                                                                    \
    LIVE_QUOTA("'requests.storage':'3Gi'", "'requests.storage':'2Gi'")                             \
    OBJECT("PersistentVolumeClaim", "c", LIVE("c"),                                                \
           IS_BOUND                                                                                \
           "'spec':{'storageClassName':'fast','resources':{'requests':{'storage':'2Gi'}}}")        \
    EXPANDS
    assert_codes(FULL SET(LIVE("s"), 3) SET_POD("a"), "");
    assert_codes(FULL SET(LIVE("s"), 3) SET("", 3), "");
    assert_message(FULL SET(LIVE("s"), 2) SET("", 3), " is 4 with the 3 in use,");
    assert_codes(FULL SET_POD("a") SET_POD("b") SET("", 2), "");
    assert_codes(FULL SET_POD("a") SET("", 2), "quota/exceeded");
    assert_message(FULL SET_POD("a") SET_POD("b") WORKLOAD("StatefulSet", "s", "", "")
                       POD("p", "", "1", ""),
                   " is 4 with");
    assert_codes(FULL SET(LIVE("s"), 3) SET("", 2) POD("p", "", "1", ""), "");
    assert_codes(FULL OBJECT("StatefulSet", "s", LIVE("s"),
                             "'spec':{'replicas':4," TEMPLATE("1") "},'status':{'replicas':3}"),
                 "quota/exceeded");
    assert_codes(FULL QUOTA("'cpu':4") POD("p", "", "1", ""), "");
    assert_codes(FULL QUOTA("'cpu':4") POD("p", "", "2", ""), "quota/exceeded");
    assert_codes(OVER SET(LIVE("s"), 5) SET("", 5), "quota/already-exceeded");
    assert_codes(OVER SET(LIVE("s"), 5) SET("", 4) POD("p", "", "500m", ""), "quota/exceeded");
    assert_codes(STORAGE OBJECT("PersistentVolumeClaim", "c", "", CLAIM("3Gi")), "");
    assert_codes(STORAGE OBJECT("PersistentVolumeClaim", "c", "", CLAIM("4Gi")), "quota/exceeded");
    assert_codes(LIVE_QUOTA("'resourcequotas':1", "'resourcequotas':1"), "");
}

TEST(a_claim_that_exists_is_not_made_again)
{
#define NAMED_CLAIMS "'volumeClaimTemplates':[{'metadata':{'name':'data'}," CLAIM("1Gi") "}],"
#define DATABASE(metadata, replicas)                                                               \
    WORKLOAD("StatefulSet", "s", metadata, "'replicas':" #replicas "," NAMED_CLAIMS)
#define KEPT(name) OBJECT("PersistentVolumeClaim", name, LIVE(name), CLAIM("1Gi"))
#define TWO_KEPT                                                                                   \
    LIVE_QUOTA("'persistentvolumeclaims':2", "'persistentvolumeclaims':2") KEPT("data-s-0")
    assert_codes(TWO_KEPT KEPT("data-s-1") DATABASE(LIVE("s"), 1) DATABASE("", 2), "");
    assert_codes(TWO_KEPT KEPT("data-s-1") DATABASE("", 2), "");
    assert_codes(TWO_KEPT KEPT("data-s-1") DATABASE("", 1)
                     AUTOSCALER("StatefulSet", "s", "'maxReplicas':2,"),
                 "");
    assert_message(TWO_KEPT KEPT("data-s-1") DATABASE("", 3), " is 3 with");
    assert_message(TWO_KEPT KEPT("data-s-2") KEPT("logs-s-1") KEPT("data-s-x") DATABASE("", 2),
                   " is 3 with");
}

TEST(claims_are_numbered_from_the_first_ordinal)
{
#define FROM(start)                                                                                \
    WORKLOAD("StatefulSet", "s", "", "'replicas':2,'ordinals':{'start':" #start "}," NAMED_CLAIMS)
    assert_codes(TWO_KEPT KEPT("data-s-5") KEPT("data-s-6") FROM(5), "");
    assert_message(TWO_KEPT KEPT("data-s-1") FROM(1), " is 3 with");
    assert_codes(TWO_KEPT FROM(-1), "invalid/type quota/exceeded");
}

TEST(a_resized_claim_is_limited_and_keeps_its_class)
{
#define FAST_STORAGE(size) "'fast.storageclass.storage.k8s.io/requests.storage':'" size "'"
#define WRITTEN(size) OBJECT("PersistentVolumeClaim", "c", "", CLAIM(size))
#define BOUND                                                                                      \
    OBJECT("PersistentVolumeClaim", "c", LIVE("c"),                                                \
           IS_BOUND                                                                                \
           "'spec':{'storageClassName':'fast','resources':{'requests':{'storage':'2Gi'}}}")        \
    EXPANDS
    assert_codes(MAX_STORAGE BOUND WRITTEN("2Gi"), "");
    assert_codes(MAX_STORAGE BOUND WRITTEN("3Gi"), "limit-range/max");
    assert_message(LIVE_QUOTA(FAST_STORAGE("2Gi"), FAST_STORAGE("2Gi")) BOUND WRITTEN("3Gi"),
                   " is 3Gi with");
    assert_message(QUOTA(FAST_STORAGE("2Gi")) WRITTEN("3Gi"), "default StorageClass is not");
    assert_codes(QUOTA(FAST_STORAGE("2Gi")) KEPT("c") WRITTEN("3Gi"), "invalid/update");
}

TEST(a_live_quota_has_counted_only_the_pods_that_run)
{
#define REPORTING(kind, status)                                                                    \
    OBJECT(kind, "w", LIVE("w"), "'spec':{" TEMPLATE("1") "},'status':{" status "}")
#define NIGHTLY(metadata, cpu)                                                                     \
    OBJECT("CronJob", "n", metadata, "'spec':{'jobTemplate':{'spec':{" TEMPLATE(cpu) "}}}")
    assert_codes(FULL REPORTING("Job", "'startTime':'t','active':1"), "");
    assert_codes(FULL REPORTING("Job", "'startTime':'t'"), "quota/exceeded");
    assert_codes(
        FULL REPORTING("DaemonSet", "'desiredNumberScheduled':3,'currentNumberScheduled':3"), "");
    assert_message(
        FULL REPORTING("DaemonSet", "'desiredNumberScheduled':5,'currentNumberScheduled':3"),
        " is 5 with");
    assert_codes(FULL NIGHTLY(LIVE("n"), "3") NIGHTLY("", "3"), "");
    assert_message(FULL NIGHTLY(LIVE("n"), "3") NIGHTLY("", "1") SET("", 1), " is 4 with");
}

TEST(the_extra_pods_of_a_rollout_under_way_count_once)
{
#define ROLLING                                                                                    \
    OBJECT("Deployment", "d", LIVE("d"),                                                           \
           "'spec':{'replicas':2," TEMPLATE("1") "},'status':{'replicas':3}")
#define UP_TO(most) AUTOSCALER("Deployment", "d", "'maxReplicas':" #most ",")
    assert_codes(FULL ROLLING, "");
    assert_codes(FULL ROLLING UP_TO(3), "");
    assert_message(FULL ROLLING UP_TO(4), " is 4 at the autoscalers' maximum");
    assert_codes(FULL ROLLING POD("p", "", "1", ""), "quota/exceeded");
    assert_message(QUOTA("'cpu':2") ROLLING, " is 3 during a rollout");
    assert_codes(LIVE_QUOTA("'persistentvolumeclaims':3", "'persistentvolumeclaims':3")
                     OBJECT("Deployment", "d", LIVE("d"),
                            "'spec':{'replicas':2,'template':{'spec':{'volumes':[{'ephemeral':{'"
                            "volumeClaimTemplate':{" CLAIM("1Gi") "}}}]," CONTAINERS(
                                "1") "}}},'status':{'replicas':3}"),
                 "");
}

TEST(what_may_pass_a_quota_or_goes_unchecked_is_a_warning)
{
    assert_codes(QUOTA("'pods':4") WORKLOAD("Deployment", "d", "", "'replicas':4,"),
                 "quota/rollout");
    assert_codes(QUOTA("'pods':2") SET("", 1) AUTOSCALER("StatefulSet", "s", "'maxReplicas':3,"),
                 "quota/autoscaler");
    assert_message(QUOTA("'pods':0") WORKLOAD("DaemonSet", "d", "", ""),
                   "DaemonSet/d runs on an unknown number");
    assert_message(QUOTA("'pods':1") CUSTOM("postgresql.cnpg.io/v1", "Cluster", "c", "", ""),
                   "may use more");
    assert_codes(QUOTA("'pods':1") CUSTOM("x.io/v1", "Thing", "t", "", TEMPLATE("1")),
                 "slip/uncounted quota/unchecked");
    assert_codes(QUOTA("'secrets':0,'count/jobs.batch':0") WORKLOAD("DaemonSet", "d", "", ""), "");
    assert_codes(
        QUOTA("'requests.x.io/gpu':1,'a.storageclass.storage.k8s.io/requests.storage':'1Gi'"), "");
    assert_message(QUOTA("'count/replicasets.apps':9") WORKLOAD("Deployment", "d", "", ""),
                   "controllers make");
    assert_codes(QUOTA("'count/mice.x.io':1,'x.io/gpu':1"), "quota/unchecked quota/unchecked");
}

TEST(an_annotation_waives_findings_on_its_object)
{
#define TIGHT(metadata) OBJECT("ResourceQuota", "q", metadata, "'spec':{'hard':{'cpu':1}}")
    assert_codes(POD("p", WAIVING("slip"), "500", "") TIGHT(""), "quota/exceeded");
    assert_codes(POD("p", WAIVING("quota"), "500", "") TIGHT(WAIVING("budget, quota/exceeded")),
                 "slip/no-unit");
    assert_codes(POD("p", WAIVING("sli,slip/no"), "500", ""), "slip/no-unit");
    assert_codes(POD("p", WAIVING("invalid"), "1GB", ""), "invalid/quantity");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENTRY(pods_and_claims_are_validated_and_limited),
        ENTRY(only_a_default_is_called_one_whatever_the_host_keeps),
        ENTRY(a_host_that_forgets_parts_is_shown_the_whole_object),
        ENTRY(an_unreadable_pod_still_shows_its_other_faults),
        ENTRY(controllers_and_volumes_are_validated),
        ENTRY(a_written_quota_is_held_against_all_of_the_input),
        ENTRY(a_scoped_quota_counts_what_it_covers),
        ENTRY(claims_come_with_their_pods),
        ENTRY(a_live_quota_takes_only_what_is_added),
        ENTRY(a_claim_that_exists_is_not_made_again),
        ENTRY(claims_are_numbered_from_the_first_ordinal),
        ENTRY(a_resized_claim_is_limited_and_keeps_its_class),
        ENTRY(a_live_quota_has_counted_only_the_pods_that_run),
        ENTRY(the_extra_pods_of_a_rollout_under_way_count_once),
        ENTRY(what_may_pass_a_quota_or_goes_unchecked_is_a_warning),
        ENTRY(an_annotation_waives_findings_on_its_object),
    };

    return run_all(tests);
}
