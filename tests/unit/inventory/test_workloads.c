/* Which workloads an inventory has, how many pods each stands for, and what they cost. */
#include "inventory/objects.h"

#define WEB WORKLOAD("Deployment", "web", LIVE("d"), "'replicas':2,")
#define WEB_SET WORKLOAD("ReplicaSet", "web-5d", OWNED("Deployment", "web", ""), "'replicas':2,")
#define WEB_POD(name, cpu)                                                                         \
    POD(name, LIVE(name) "'labels':{'pod-template-hash':'5d'}," OWNED("ReplicaSet", "web-5d", ""), \
        cpu, "")
#define CRON(more)                                                                                 \
    OBJECT("CronJob", "cron", "", "'spec':{" more "'jobTemplate':{'spec':{" TEMPLATE("1") "}}}")
#define ROLLOUT(spec) CUSTOM("argoproj.io/v1alpha1", "Rollout", "r", "", spec)
#define MONITOR(kind, metadata, spec) CUSTOM("monitoring.coreos.com/v1", kind, "m", metadata, spec)
#define JOB(spec, status)                                                                          \
    OBJECT("Job", "j", "", "'spec':{" spec TEMPLATE("1") "},'status':{" status "}")

static const qty_total *total_of(const qty_inventory *inventory)
{
    qty_total *total = new_total();

    assert_ok(qty_inventory_totals(total, new_total(), inventory));
    return total;
}

static const char *requests_of(const char *objects)
{
    return list_text(qty_total_requests(total_of(settled(objects, NULL))));
}

TEST(each_kind_says_how_many_pods_it_has)
{
    assert_rows(WORKLOAD("Deployment", "d", "", ""), "d=1/2");
    assert_rows(WORKLOAD("Deployment", "d", "", "'replicas':4,'strategy':{'type':'Recreate'},"),
                "d=4");
    assert_rows(WORKLOAD("StatefulSet", "s", "", "'replicas':3,"), "s=3");
    assert_rows(JOB("'parallelism':3,'completions':5,", "'succeeded':3"), "j=2");
    assert_rows(JOB("'suspend':true,", ""), "j=0");
    assert_rows(JOB("", "'conditions':[{'type':'Failed','status':'True'}]"), "j=0");
    assert_rows(JOB("", "'conditions':[{'type':'Failed','status':'False'}]"), "j=1");
    assert_rows(CRON(""), "cron=1");
    assert_rows(CRON("'suspend':true,"), "cron=0");
    assert_rows(POD("p", "", "1", "'status':{'phase':'Failed'},"), "p=0");
}

TEST(a_daemon_set_takes_the_best_count_of_nodes)
{
    const char *surging =
        WORKLOAD("DaemonSet", "d", "", "'updateStrategy':{'rollingUpdate':{'maxSurge':9}},");
    qty_inventory *inventory = new_inventory();

    assert_ok(add_all(inventory, objects_in(surging), NULL));
    assert_ok(qty_inventory_settle(inventory, 4, NULL));
    assert_string_equal(rows_text(inventory), "d=4/8");
    assert_false(qty_total_marks(total_of(inventory)) & QTY_TOTAL_GUESSED_NODES);
    assert_true(qty_total_marks(total_of(settled(surging, NULL))) & QTY_TOTAL_GUESSED_NODES);
    assert_rows(OBJECT("DaemonSet", "d", "",
                       "'spec':{" TEMPLATE("1") "},'status':{'desiredNumberScheduled':6}"),
                "d=6");
    assert_rows(WORKLOAD("DaemonSet", "d", "", "") POD("a", OWNED("DaemonSet", "d", ""), "1", "")
                    POD("b", OWNED("DaemonSet", "d", ""), "1", ""),
                "d=2");
}

TEST(an_autoscaler_bounds_the_replicas)
{
#define BOUNDS AUTOSCALER("StatefulSet", "s", "'minReplicas':3,'maxReplicas':5,")
#define KEDA(more)                                                                                 \
    CUSTOM("keda.sh/v1alpha1", "ScaledObject", "k", "", more "'scaleTargetRef':{'name':'d'}")
    assert_rows(BOUNDS WORKLOAD("StatefulSet", "s", "", ""), "s=3");
    assert_rows(WORKLOAD("StatefulSet", "s", "", "'replicas':4,") BOUNDS, "s=4");
    assert_rows(WORKLOAD("StatefulSet", "s", "", "'replicas':9,") BOUNDS, "s=5");
    assert_rows(WORKLOAD("StatefulSet", "s", "", "'replicas':0,") BOUNDS, "s=0");
    assert_rows(WORKLOAD("Deployment", "d", "", "'replicas':0,") KEDA("'minReplicaCount':4,"),
                "d=4/5");
    assert_rows(WORKLOAD("Deployment", "d", "", "") KEDA(""), "d=1/2");
#define PAUSED(pods)                                                                               \
    CUSTOM("keda.sh/v1alpha1", "ScaledObject", "k",                                                \
           "'annotations':{'autoscaling.keda.sh/paused-replicas':'" pods "'},",                    \
           "'minReplicaCount':4,'scaleTargetRef':{'name':'d'}")
    assert_rows(WORKLOAD("Deployment", "d", "", "") PAUSED("0"), "d=0");
    assert_rows(WORKLOAD("Deployment", "d", "", "") PAUSED("2"), "d=2/3");
    assert_rows(WORKLOAD("Deployment", "d", "", "") PAUSED("-1"), "d=4/5");
}

TEST(the_topmost_owner_stands_for_all_that_it_owns)
{
    assert_rows(WEB_POD("a", "1") WEB_SET WEB, "web=2/3");
    assert_rows(WEB WEB_POD("a", "1"), "web=2/3");
    assert_rows(WEB_POD("a", "1") WEB_POD("b", "1"), "a=1 b=1");
    assert_rows(CRON("") POD("a", OWNED("Job", "cron-21", ""), "1", "")
                    POD("b", OWNED("Job", "cron-22", ""), "1", ""),
                "cron=2");
    assert_rows(WEB POD("a", OWNED("ReplicaSet", "web", ""), "1", ""), "web=2/3 a=1");
    assert_rows(WEB WORKLOAD("ReplicaSet", "old", OWNED("Deployment", "web", "'uid':'gone',"), ""),
                "web=2/3 old=1");
    assert_rows(POD("a", OWNED("Pod", "a", ""), "1", ""), "a=1");
}

TEST(custom_kinds_that_own_each_other_form_no_cycle)
{
    assert_rows(CUSTOM("x.io/v1", "Pod", "p",
                       "'labels':{'pod-template-hash':'h'}," OWNED("ReplicaSet", "d-h", ""),
                       "'replicas':1," TEMPLATE("1"))
                    WORKLOAD("Deployment", "d", OWNED("Pod", "p", "'apiVersion':'x.io/v1',"), ""),
                "p=1/2");
#define RING(name, owner)                                                                          \
    CUSTOM("x.io/v1", "Set", name, OWNED("Set", owner, "'apiVersion':'x.io/v1',"),                 \
           "'replicas':0," TEMPLATE("1"))
    assert_rows(RING("a", "b") RING("b", "a") RING("c", "c"), "a=0 b=0 c=0");
}

TEST(a_new_version_takes_the_place_of_the_live_one)
{
    assert_rows(WEB WEB, "web=2/3");
    assert_rows(WEB WEB_SET WORKLOAD("Deployment", "web", "", "'replicas':8,") WEB, "web=8/10");
    assert_rows(WORKLOAD("Deployment", "web", "", "") WEB, "web=2/3");
    assert_rows(POD("p", "", "1", "") POD("p", "", "1", ""), "p=1 p=1");
    assert_codes(POD("p", "", "1", "") POD("p", "", "1", ""),
                 "slip/repeated-object slip/repeated-object");
}

TEST(live_pods_that_differ_from_their_template_draw_a_warning)
{
    assert_codes(WEB WEB_POD("a", "1") WEB_POD("b", "500m"), "");
    assert_codes(WEB WEB_POD("a", "1") WEB_POD("b", "2"), "");
    assert_message(WEB WEB_POD("b", "2"), "Pod/b requests more than the template");
    assert_message(WORKLOAD("StatefulSet", "s", "", "")
                       OBJECT("Pod", "p", LIVE("p") OWNED("StatefulSet", "s", ""),
                              "'spec':{'containers':[{'resources':{'limits':{'cpu':1}}}]}"),
                   "has limits that are missing from the template");
}

TEST(defaults_apply_within_their_namespace_and_not_to_live_pods)
{
#define RANGE(metadata)                                                                            \
    OBJECT("LimitRange", "r", metadata,                                                            \
           "'spec':{'limits':[{'type':'Container','default':{'memory':'1Gi'}}]}")
    assert_string_equal(requests_of(POD("a", "", "1", "") RANGE("")), "cpu=1,memory=1Gi");
    assert_string_equal(requests_of(POD("a", "", "1", "") RANGE("'namespace':'n',")), "cpu=1");
    assert_string_equal(requests_of(POD("a", LIVE("a"), "1", "") POD("b", "", "1", "") RANGE("")),
                        "cpu=2,memory=1Gi");
    assert_string_equal(
        requests_of(OBJECT("Pod", "a", "", "'spec':{'runtimeClassName':'r'," CONTAINERS("1") "}")
                        OBJECT("RuntimeClass", "r", "", "'overhead':{'podFixed':{'cpu':'250m'}}")),
        "cpu=1250m");
}

TEST(equal_pods_cost_what_their_own_namespace_makes_of_them)
{
#define ELSEWHERE(name) POD(name, "'namespace':'n',", "1", "")
    assert_string_equal(requests_of(POD("a", "", "1", "") ELSEWHERE("b") ELSEWHERE("c")
                                        POD("d", "", "1", "") RANGE("'namespace':'n',")),
                        "cpu=4,memory=2Gi");
}

TEST(a_pod_comes_back_as_it_was_read)
{
    const char *text =
        OBJECT("Pod", "p", "",
               "'spec':{'overhead':{'cpu':'1n'},'resources':{'limits':{}},'initContainers':[{'name'"
               ":'s','restartPolicy':'Always'}],"
               "'containers':[{'name':'c','resources':{'requests':{'cpu':'1e300','memory':'0.1Gi'},"
               "'limits':{'x.io/a':'8Ei','b':'123456789012345678.123456789'}}}]},"
               "'status':{'containerStatuses':[{'name':'c','allocatedResources':{'cpu':'"
               "12345678901234567890123456789012'}}]}");
    qty_pod *direct = pod(""), *kept = pod("");

    assert_ok(qty_pod_read(direct, json_reader(), objects_in(text)->child, NULL));
    assert_ok(qty_workload_pod(kept, qty_inventory_workload(settled(text, NULL), 0), 0));
    assert_string_equal(pod_text(kept), pod_text(direct));
    assert_string_equal(qty_pod_container_name(kept, 1, NULL), "c");
}

TEST(custom_workloads_count)
{
    const char *operators =
        MONITOR("Prometheus", "", "'replicas':2,'shards':3,'resources':{'limits':{'memory':'1Gi'}}")
            MONITOR("Alertmanager", "", "'replicas':1")
                CUSTOM("postgresql.cnpg.io/v1", "Cluster", "db", "",
                       "'instances':3,'resources':{'requests':{'cpu':2}}");

    assert_rows(operators, "m=6 m=1 db=3");
    assert_string_equal(requests_of(operators), "cpu=6,memory=6344Mi");
    assert_true(qty_total_marks(total_of(settled(operators, NULL))) & QTY_TOTAL_LOWER_BOUND);
    assert_rows(CUSTOM("x.io/v1", "Set", "s", "", "'replicas':4," TEMPLATE("1")), "s=4/5");
    assert_rows(MONITOR("Prometheus", LIVE("m"), "'replicas':2")
                    WORKLOAD("StatefulSet", "s",
                             OWNED("Prometheus", "m", "'apiVersion':'monitoring.coreos.com/v1',"),
                             "'replicas':2,"),
                "s=2");
    assert_codes(MONITOR("Prometheus", "", "'resources':{'limits':{'memory':'1GB'}}"),
                 "invalid/quantity slip/uncounted");
}

TEST(argo_rollouts_count)
{
#define REFERENCE(more) "'replicas':4,'workloadRef':{" more "'kind':'Deployment','name':'web'}"
    assert_rows(ROLLOUT("'replicas':4,'strategy':{'canary':{'maxSurge':2}}," TEMPLATE("1")),
                "r=4/6");
    assert_rows(ROLLOUT("'replicas':4,'strategy':{'blueGreen':{}}," TEMPLATE("1")), "r=4/8");
    assert_rows(ROLLOUT(REFERENCE("")) WEB, "r=4/5 web=2/3");
    assert_rows(ROLLOUT(REFERENCE("'scaleDown':'onsuccess',")) WEB, "r=4/5 web=0/2");
    assert_rows(ROLLOUT(REFERENCE("")) WEB WORKLOAD(
                    "ReplicaSet", "x", OWNED("Rollout", "r", "'apiVersion':'argoproj.io/v1',"), ""),
                "r=4/5 web=2/3");
    assert_message(ROLLOUT(REFERENCE("")), "its pod template is not in the input");
}

TEST(other_objects_with_amounts_are_left_out_aloud)
{
#define KAFKA(amount)                                                                              \
    CUSTOM("x.io/v1", "Kafka", "k", "", "'a':[{'resources':{'limits':{'memory':'" amount "'}}}]")
    assert_int_equal(qty_inventory_uncounted(
                         settled(KAFKA("1Gi") CUSTOM("x.io/v1", "Job", "j", "", TEMPLATE("1"))
                                     CUSTOM("x.io/v1", "Menu", "m", "", "'resources':[1]"),
                                 NULL)),
                     2);
    assert_codes(KAFKA("1GB"), "invalid/quantity slip/uncounted");
    assert_codes(KAFKA("?*"), "");
}

static qty_status define(qty_inventory *inventory, const char *more)
{
    return qty_inventory_define_kind(
        inventory, json_reader(), json(printed("{%s'apiVersion':'x.io/v1','kind':'Kafka'}", more)),
        NULL);
}

TEST(a_host_may_describe_kinds)
{
    const char *const faulty[] = {"",
                                  "'resources':'a','template':'b',",
                                  "'resources':'a..b',",
                                  "'resources':'a[0]',",
                                  "'resources':3,",
                                  "'resource':'a',",
                                  "'kind':'Pod','apiVersion':'v1','resources':'a',",
                                  padded("'resources':'", 'a', 64, ".b',")};
    qty_inventory *inventory = new_inventory();

    foreach (i, faulty)
        assert_int_equal(define(inventory, faulty[i]), QTY_ERROR_OBJECT);
    assert_ok(define(inventory, "'replicas':'spec.a.count','resources':'spec.a.size',"));
    assert_ok(add_all(inventory,
                      objects_in(CUSTOM("x.io/v2", "Kafka", "k", "",
                                        "'a':{'count':3,'size':{'limits':{'cpu':2}}}")),
                      NULL));
    assert_int_equal(define(inventory, "'resources':'a',"), QTY_ERROR_ARGUMENT);
    assert_ok(qty_inventory_settle(inventory, -1, NULL));
    assert_string_equal(list_text(qty_total_requests(total_of(inventory))), "cpu=6");
    assert_int_equal(qty_total_marks(total_of(inventory)), QTY_TOTAL_UNBOUNDED_MEMORY);
    assert_string_equal(
        qty_workload_text(qty_inventory_workload(inventory, 0), QTY_WORKLOAD_GROUP, NULL), "x.io");
}

TEST(lists_and_hosts_give_items_their_kind)
{
#define BARE(name) "{'metadata':{'name':'" name "'},'spec':{" CONTAINERS("1") "}}"
    qty_inventory *inventory = new_inventory();

    assert_ok(qty_inventory_add(inventory, json_reader(), json(BARE("a")), TEXT("v1"), TEXT("Pod"),
                                NULL));
    assert_ok(add_all(inventory, objects_in("{'kind':'PodList','items':[" BARE("b") "]},"), NULL));
    assert_int_equal(
        add_all(inventory,
                objects_in("{'kind':'List','items':[" BARE("c") "," POD("d", "", "1", "") "3]},"),
                NULL),
        QTY_ERROR_OBJECT);
    assert_ok(qty_inventory_settle(inventory, -1, NULL));
    assert_string_equal(rows_text(inventory), "a=1 b=1 c=1 d=1");
}

TEST(a_workload_tells_what_it_is)
{
    const qty_inventory *inventory = settled(
        OBJECT("Deployment", "web", "'namespace':'shop','labels':{'app':'outer','team':'t'},",
               "'spec':{'template':{'metadata':{'labels':{'app':'a'}},'spec':{'nodeName':'n','"
               "containers':[{'resources':{'limits':{'cpu':1}}}]}}}")
            POD("a",
                "'namespace':'shop','labels':{'pod-template-hash':'5d'}," OWNED("ReplicaSet",
                                                                                "web-5d", ""),
                "1", ""),
        NULL);
    const qty_workload *web = qty_inventory_workload(inventory, 0),
                       *own_pod = qty_workload_next_pod(web, NULL);
    qty_pod *out = pod("");
    size_t length;

    assert_string_equal(qty_workload_text(web, QTY_WORKLOAD_NAMESPACE, &length), "shop");
    assert_int_equal(length, 4);
    assert_string_equal(qty_workload_text(web, QTY_WORKLOAD_NODE_NAME, NULL), "n");
    assert_null(qty_workload_text(web, QTY_WORKLOAD_GROUP, NULL));
    assert_null(qty_workload_text(web, 99, NULL));
    assert_string_equal(qty_workload_label(web, TEXT("app")), "a");
    assert_string_equal(qty_workload_label(web, TEXT("team")), "t");
    assert_null(qty_workload_label(web, TEXT("ap")));
    assert_string_equal(member(qty_workload_origin(web), "kind")->valuestring, "Deployment");
    assert_int_equal(qty_workload_qos(web), QTY_QOS_BURSTABLE);
    assert_ok(qty_workload_pod(out, web, 0));
    assert_null(qty_pod_get_container_list(out, 0, QTY_FIELD_REQUESTS));
    assert_ok(qty_workload_pod(out, web, QTY_WORKLOAD_STORED));
    assert_string_equal(list_text(qty_pod_get_container_list(out, 0, QTY_FIELD_REQUESTS)), "cpu=1");
    assert_int_equal(qty_workload_pod(out, web, 2), QTY_ERROR_ARGUMENT);
    assert_string_equal(qty_workload_text(own_pod, QTY_WORKLOAD_NAME, NULL), "a");
    assert_null(qty_workload_next_pod(web, own_pod));
}

TEST(totals_are_exact_and_refuse_what_they_cannot_hold)
{
    const qty_inventory *inventory =
        settled(WEB OBJECT("Pod", "p", "",
                           "'spec':{'containers':[{'resources':{'requests':{'ephemeral-storage':'"
                           "12345678901234567890123456789012'}}}]}"),
                NULL);
    qty_total *total = new_total(), *peak = new_total();

    assert_ok(qty_inventory_totals(total, peak, inventory));
    assert_int_equal(qty_total_pods(peak), 4);
    assert_string_equal(list_text(qty_total_requests(peak)),
                        "cpu=3,ephemeral-storage=12345678901234567890123456789012");
    assert_string_equal(list_text(qty_total_limits(peak)), "");
    assert_true(qty_total_marks(total) & QTY_TOTAL_UNBOUNDED_EPHEMERAL_STORAGE);
    assert_int_equal(qty_total_add(total, qty_inventory_workload(inventory, 0), -1),
                     QTY_ERROR_ARGUMENT);
    assert_int_equal(qty_total_add(total, qty_inventory_workload(inventory, 0), INT64_MAX),
                     QTY_ERROR_OVERFLOW);
    qty_total_clear(total);
    assert_ok(qty_total_add(total, qty_inventory_workload(inventory, 0), 5));
    assert_string_equal(list_text(qty_total_requests(total)), "cpu=5");
    assert_int_equal(qty_total_marks(total), QTY_TOTAL_UNBOUNDED_CPU | QTY_TOTAL_UNBOUNDED_MEMORY);
}

TEST(calls_come_in_order)
{
    qty_inventory *inventory = new_inventory(), *unmade;

    assert_int_equal(qty_inventory_new(&unmade, -1, NULL, 0), QTY_ERROR_ARGUMENT);
    assert_ok(add_all(inventory, objects_in(WEB), NULL));
    assert_null(qty_inventory_workload(inventory, 0));
    assert_int_equal(qty_inventory_check(inventory, new_findings()), QTY_ERROR_ARGUMENT);
    assert_int_equal(qty_inventory_totals(new_total(), new_total(), inventory), QTY_ERROR_ARGUMENT);
    assert_int_equal(qty_inventory_settle(inventory, -2, NULL), QTY_ERROR_ARGUMENT);
    assert_ok(qty_inventory_settle(inventory, -1, NULL));
    assert_ok(qty_inventory_settle(inventory, -1, NULL));
    assert_non_null(qty_inventory_workload(inventory, 0));
    assert_ok(add_all(inventory, objects_in(WEB), NULL));
    assert_null(qty_inventory_workload(inventory, 0));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENTRY(each_kind_says_how_many_pods_it_has),
        ENTRY(a_daemon_set_takes_the_best_count_of_nodes),
        ENTRY(an_autoscaler_bounds_the_replicas),
        ENTRY(the_topmost_owner_stands_for_all_that_it_owns),
        ENTRY(custom_kinds_that_own_each_other_form_no_cycle),
        ENTRY(a_new_version_takes_the_place_of_the_live_one),
        ENTRY(live_pods_that_differ_from_their_template_draw_a_warning),
        ENTRY(defaults_apply_within_their_namespace_and_not_to_live_pods),
        ENTRY(equal_pods_cost_what_their_own_namespace_makes_of_them),
        ENTRY(a_pod_comes_back_as_it_was_read),
        ENTRY(custom_workloads_count),
        ENTRY(argo_rollouts_count),
        ENTRY(other_objects_with_amounts_are_left_out_aloud),
        ENTRY(a_host_may_describe_kinds),
        ENTRY(lists_and_hosts_give_items_their_kind),
        ENTRY(a_workload_tells_what_it_is),
        ENTRY(totals_are_exact_and_refuse_what_they_cannot_hold),
        ENTRY(calls_come_in_order),
    };

    return run_all(tests);
}
