/* Custom kinds with groups of pods and with volumes. */
#include "inventory/objects.h"

#define RAY(metadata, more, workers)                                                               \
    CUSTOM("ray.io/v1", "RayCluster", "r", metadata,                                               \
           more "'headGroupSpec':{" TEMPLATE("1") "},'workerGroupSpecs':[" workers "]")
#define WORKERS(name, more) "{'groupName':'" name "'," more TEMPLATE("2") "}"
#define RAY_POD(name, group, cpu)                                                                  \
    POD(name,                                                                                      \
        LIVE(name) "'labels':{'ray.io/group':'" group                                              \
                   "'}," OWNED("RayCluster", "r", "'apiVersion':'ray.io/v1',"),                    \
        cpu, "")
#define POSTGRES(metadata, spec) CUSTOM("postgresql.cnpg.io/v1", "Cluster", "pg-16", metadata, spec)
#define DATA(count, size) "'instances':" count ",'storage':{'size':'" size "'}"
#define ASLEEP "'annotations':{'cnpg.io/hibernation':'on'},"
#define ELASTIC(metadata, sets)                                                                    \
    CUSTOM("elasticsearch.k8s.elastic.co/v1", "Elasticsearch", "e", metadata,                      \
           "'nodeSets':[" sets "]")
#define OF_HOT_SET "'labels':{'elasticsearch.k8s.elastic.co/statefulset-name':'e-es-hot'},"
#define POOL(metadata, storage)                                                                    \
    CUSTOM("kafka.strimzi.io/v1beta2", "KafkaNodePool", "p",                                       \
           metadata "'labels':{'strimzi.io/cluster':'k'},",                                        \
           "'replicas':3,'resources':{'requests':{'cpu':1}},'storage':{" storage "}")
#define JBOD                                                                                       \
    "'type':'jbod','volumes':[{'id':0,'size':'10Gi'},{'id':1,'type':'ephemeral'},{'id':2,'size':'" \
    "1Gi','class':'fast'}]"
#define MADE_CLAIM(name, size) OBJECT("PersistentVolumeClaim", name, LIVE(name), CLAIM(size))
#define HARD                                                                                       \
    "'requests.cpu':99,'requests.memory':'99Gi','requests.storage':'1Ti','fast.storageclass."      \
    "storage.k8s.io/requests.storage':'1Ti'"

static const char *amount_in(const qty_inventory *inventory, qty_quota_field which, const char *key)
{
    const qty_quantity *found =
        qty_list_get(qty_inventory_quota(inventory, NULL, 0, TEXT("q"), which), key, strlen(key));
    qty_list *alone = list("");

    if (!found)
        return "0";
    assert_ok(qty_list_set(alone, TEXT("x"), found));
    return list_text(alone) + strlen("x=");
}

#define assert_need(objects, key, expected)                                                        \
    assert_string_equal(amount_in(settled(objects, NULL), QTY_QUOTA_NEEDED, key), expected)
#define assert_storage(objects, expected)                                                          \
    assert_need(QUOTA(HARD) objects "", "requests.storage", expected)
#define USING(used) LIVE_QUOTA(HARD, used)

TEST(each_group_is_a_workload)
{
    const qty_inventory *inventory = settled(
        RAY("", "", WORKERS("a", "'replicas':2,") ",{" TEMPLATE("1") "}") POD("p", "", "1", ""),
        NULL);
    const char *const names[] = {"headGroupSpec", "a", "workerGroupSpecs-1"};

    assert_string_equal(rows_text(inventory), "r=1 r=2 r=0 p=1");
    foreach (i, names)
        assert_string_equal(
            qty_workload_text(qty_inventory_workload(inventory, i), QTY_WORKLOAD_POD_GROUP, NULL),
            names[i]);
    assert_null(
        qty_workload_text(qty_inventory_workload(inventory, 3), QTY_WORKLOAD_POD_GROUP, NULL));
    assert_codes(RAY("", "",
                     "{'template':{'spec':{'containers':[{'name':'c','resources':{'requests':{'cpu'"
                     ":2},'limits':{'cpu':1}}}]}}}"),
                 "invalid/request-above-limit");
    assert_codes(RAY("", "", "{'groupName':'bare'}"), "invalid/object slip/uncounted");
}

TEST(workers_keep_to_their_bounds)
{
#define BOUNDED WORKERS("a", "'replicas':1,'maxReplicas':4,'numOfHosts':2,")
    assert_rows(RAY("", "",
                    WORKERS("a", "'minReplicas':2,") "," WORKERS(
                        "b", "'replicas':9,'maxReplicas':3,'numOfHosts':2,")),
                "r=1 r=2 r=6");
    assert_rows(RAY("", "", WORKERS("a", "'minReplicas':2,'suspend':true,")), "r=1 r=0");
    assert_rows(RAY("", "'suspend':true,", BOUNDED), "r=0 r=0");
    assert_rows(RAY("", "", BOUNDED)
                    OBJECT("HorizontalPodAutoscaler", "h", "",
                           "'spec':{'minReplicas':3,'maxReplicas':4,'scaleTargetRef':{'apiVersion':"
                           "'ray.io/v1','kind':'RayCluster','name':'r'}}"),
                "r=1 r=2");
    assert_string_equal(
        amount_in(settled(QUOTA(HARD) RAY("", "", BOUNDED), NULL), QTY_QUOTA_MOST, "requests.cpu"),
        "5");
    assert_string_equal(
        amount_in(settled(QUOTA(HARD) RAY("", "'enableInTreeAutoscaling':true,", BOUNDED), NULL),
                  QTY_QUOTA_MOST, "requests.cpu"),
        "17");
}

TEST(pods_that_an_operator_has_made_count_once)
{
#define ONE_WORKER WORKERS("a", "'replicas':1,")
#define RAY_PODS RAY_POD("h", "headgroup", "1") RAY_POD("w", "a", "2")
#define GROWN RAY("", "", WORKERS("new", "'replicas':1,") "," WORKERS("a", "'replicas':3,"))
    assert_rows(RAY(LIVE("r"), "", ONE_WORKER) RAY_PODS, "h=1 w=1");
    assert_rows(RAY("", "", ONE_WORKER) RAY_PODS RAY_POD("x", "gone", "1"), "r=1 r=1 x=1");
    assert_need(USING("'requests.cpu':3") RAY(LIVE("r"), "", ONE_WORKER), "requests.cpu", "3");
    assert_need(USING("'requests.cpu':3") RAY(LIVE("r"), "", ONE_WORKER) GROWN, "requests.cpu",
                "9");
    assert_need(USING("'requests.cpu':3") RAY_PODS GROWN, "requests.cpu", "9");
    assert_rows(ELASTIC(LIVE("e"), "{'name':'hot','count':2}") WORKLOAD(
                    "StatefulSet", "s",
                    LIVE("s") OF_HOT_SET OWNED("Elasticsearch", "e",
                                               "'apiVersion':'elasticsearch.k8s.elastic.co/v1',"),
                    "'replicas':2,"),
                "s=2");
    assert_rows(ELASTIC("", "{'name':'hot','count':2}")
                    POD("a", LIVE("a") OF_HOT_SET OWNED("StatefulSet", "e-es-hot", ""), "1", ""),
                "e=2");
    assert_rows(POOL("", JBOD)
                    POD("a",
                        LIVE("a") "'labels':{'strimzi.io/pool-name':'p'}," OWNED(
                            "StrimziPodSet", "k-p", "'apiVersion':'core.strimzi.io/v1beta2',"),
                        "1", ""),
                "p=3");
    assert_rows(RAY("", "", ONE_WORKER) POD("other",
                                            "'labels':{'ray.io/group':'a'}," OWNED(
                                                "RayCluster", "x", "'apiVersion':'ray.io/v1',"),
                                            "1", ""),
                "r=1 r=1 other=1");
}

TEST(elasticsearch_has_its_operators_defaults)
{
#define SET(spec) ELASTIC("", "{'name':'hot','count':2,'podTemplate':{'spec':{" spec "}}}")
#define OWN(resources) "'containers':[{'name':'elasticsearch','resources':{" resources "}}]"
    assert_need(QUOTA(HARD) ELASTIC("", "{'name':'hot','count':3},{'name':'idle'}"),
                "requests.memory", "6Gi");
    assert_need(QUOTA(HARD) SET(OWN("'requests':{'cpu':1}")), "requests.memory", "0");
    assert_need(QUOTA(HARD)
                    SET("'containers':[{'name':'x','resources':{'limits':{'memory':'1Gi'}}}]"),
                "requests.memory", "6Gi");
    assert_codes(QUOTA("'limits.memory':'8Gi'") SET("'initContainers':[{'name':'sysctl'}]"),
                 "quota/unchecked");
    assert_storage(SET(""), "2Gi");
    assert_storage(SET("'volumes':[{'name':'elasticsearch-data','emptyDir':{}}]"), "0");
    assert_storage(
        ELASTIC("",
                "{'name':'hot','count':2,'volumeClaimTemplates':[{'metadata':{'name':'d'}," CLAIM(
                    "5Gi") "}]}") MADE_CLAIM("d-e-es-hot-0", "5Gi"),
        "10Gi");
}

TEST(each_pod_has_a_claim_for_each_volume)
{
    assert_storage(
        POSTGRES(
            "",
            DATA("3", "10Gi") ",'walStorage':{'pvcTemplate':{'resources':{'requests':{'storage':'"
                              "2Gi'}}}},'tablespaces':[{'name':'t','storage':{'size':'1Gi'}}]"),
        "39Gi");
    assert_storage(POOL("", "'type':'persistent-claim','size':'5Gi'"), "15Gi");
    assert_storage(POOL("", "'type':'ephemeral'"), "0");
    assert_storage(POOL("", JBOD), "33Gi");
    assert_need(QUOTA(HARD) POOL("", JBOD), "fast.storageclass.storage.k8s.io/requests.storage",
                "3Gi");
    assert_codes(POSTGRES("", DATA("1", "0")), "invalid/claim slip/uncounted");
    assert_message(
        OBJECT("LimitRange", "l", "",
               "'spec':{'limits':[{'type':'PersistentVolumeClaim','max':{'storage':'1Gi'}}]}")
            POSTGRES("", DATA("1", "2Gi")),
        "1Gi");
}

TEST(claims_that_an_operator_has_made_count_once)
{
#define RUNNING USING("'requests.storage':'20Gi'") POSTGRES(LIVE("c"), DATA("2", "10Gi"))
    assert_storage(POSTGRES("", DATA("2", "10Gi") ",'walStorage':{'size':'1Gi'}")
                       MADE_CLAIM("pg-16-7", "10Gi") MADE_CLAIM("pg-16-7-wal", "1Gi"),
                   "22Gi");
    assert_storage(POOL("", JBOD) MADE_CLAIM("data-0-k-p-4", "10Gi")
                       MADE_CLAIM("data-0-k-other-4", "10Gi"),
                   "43Gi");
    assert_need(RUNNING, "requests.storage", "20Gi");
    assert_need(RUNNING POSTGRES("", DATA("3", "10Gi")), "requests.storage", "30Gi");
    assert_need(RUNNING POSTGRES("", DATA("3", "15Gi")), "requests.storage", "45Gi");
    assert_need(RUNNING POSTGRES("", DATA("2", "10Gi") ",'walStorage':{'size':'1Gi'}"),
                "requests.storage", "22Gi");
}

TEST(a_hibernated_database_keeps_only_its_volumes)
{
#define EXPORTED LIVE("c") "'resourceVersion':'1',"
    assert_rows(POSTGRES(ASLEEP, DATA("3", "1Gi")), "pg-16=0");
    assert_rows(POSTGRES("'annotations':{'cnpg.io/hibernation':'off'},", DATA("3", "1Gi")),
                "pg-16=3");
    assert_rows(POSTGRES(EXPORTED, DATA("3", "1Gi")) POSTGRES(EXPORTED ASLEEP, DATA("3", "1Gi")),
                "pg-16=0");
    assert_storage(POSTGRES(ASLEEP, DATA("3", "1Gi")), "3Gi");
    assert_need(USING("'requests.storage':'3Gi'") POSTGRES(LIVE("c") ASLEEP, DATA("3", "1Gi"))
                    POSTGRES("", DATA("3", "1Gi")),
                "requests.storage", "3Gi");
}

TEST(spark_is_reported_as_uncounted)
{
    assert_codes(
        CUSTOM("sparkoperator.k8s.io/v1beta2", "SparkApplication", "s", "", "'driver':{'cores':1}"),
        "slip/uncounted");
}

#define DESCRIBED(more) "{'apiVersion':'x.io/v1','kind':'Grid'," more "}"
#define WITH_VOLUME(more) DESCRIBED("'resources':'r','volumes':[{" more "}]")

TEST(a_faulty_description_is_refused)
{
    const char *const faulty[][2] = {
        {DESCRIBED("'groups':[]"), "at least one group"},
        {DESCRIBED("'groups':[{'template':'t'}]"), "needs a path"},
        {DESCRIBED("'groups':[{'path':'p'}]"), "either template or resources"},
        {DESCRIBED("'groups':[{'path':'p','template':'t'}],'replicas':'r'"),
         "replicas is not a field"},
        {DESCRIBED("'groups':[{'path':'p','template':'t','podLabel':'pool'}]"), "a label such as"},
        {DESCRIBED("'template':'t','memoryLimit':'1Gi'"), "needs a container"},
        {DESCRIBED("'resources':'r','memoryLimit':'1GB'"), "an amount such as"},
        {WITH_VOLUME("'path':'p'"), "a path and a size"},
        {WITH_VOLUME("'path':'p','size':['a','b','c']"), "a path such as"},
        {WITH_VOLUME("'path':'p','size':'s','claimName':'{nmae}'"), "a name such as"},
        {WITH_VOLUME("'path':'p','size':'s','claimName':'{name'"), "a name such as"},
        {WITH_VOLUME("'path':'p','size':'s','defaultSize':'1Gi'"), "go together"},
    };

    foreach (i, faulty) {
        qty_findings *findings = new_findings();

        assert_int_equal(
            qty_inventory_define_kind(new_inventory(), json_reader(), json(faulty[i][0]), findings),
            QTY_ERROR_OBJECT);
        assert_int_equal(qty_findings_count(findings), 1);
        assert_non_null(strstr(qty_findings_message(findings, 0), faulty[i][1]));
    }
}

TEST(a_failed_allocation_is_reported_and_leaks_nothing)
{
    const qty_reader *reader = json_reader();
    const cJSON *kind = json(DESCRIBED(
        "'suspendAnnotation':'a=b','groups':[{'path':'spec.a','resources':'r','memoryRequest':'1Gi'"
        ",'podLabel':'a={name}','volumes':[{'path':'v','size':['s','t'],'claimName':'{name}'}]}]"));
    const cJSON *all[] = {
        objects_in(QUOTA(HARD) CUSTOM("x.io/v1", "Grid", "g", "", "'a':{'v':{'t':'1Gi'}}")
                       RAY(LIVE("r"), "", ONE_WORKER) RAY_PODS GROWN),
        objects_in(RUNNING POSTGRES("", DATA("3", "15Gi")) MADE_CLAIM("pg-16-1", "10Gi")
                       SET("'initContainers':[{'name':'i'}]") POOL("", JBOD))};
    qty_findings *findings = new_findings();

    foreach (i, all) {
        bool has_failed = true;

        for (size_t nth = 1; has_failed; nth++) {
            qty_inventory *inventory = NULL;

            qty_findings_clear(findings);
            fail_allocation(nth);

            qty_status status = qty_inventory_new(&inventory, QTY_KUBERNETES_1_34, NULL, 0);

            status = status ? status : qty_inventory_define_kind(inventory, reader, kind, findings);
            status = status
                         ? status
                         : qty_inventory_add(inventory, reader, all[i], NULL, 0, NULL, 0, findings);
            status = status ? status : qty_inventory_settle(inventory, -1, findings);
            status = status ? status : qty_inventory_check(inventory, findings);
            has_failed = stop_failing();
            assert_int_equal(status, has_failed ? QTY_ERROR_MEMORY : QTY_OK);
            qty_inventory_free(inventory);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENTRY(each_group_is_a_workload),
        ENTRY(workers_keep_to_their_bounds),
        ENTRY(pods_that_an_operator_has_made_count_once),
        ENTRY(elasticsearch_has_its_operators_defaults),
        ENTRY(each_pod_has_a_claim_for_each_volume),
        ENTRY(claims_that_an_operator_has_made_count_once),
        ENTRY(a_hibernated_database_keeps_only_its_volumes),
        ENTRY(spark_is_reported_as_uncounted),
        ENTRY(a_faulty_description_is_refused),
        ENTRY(a_failed_allocation_is_reported_and_leaks_nothing),
    };

    return run_all(tests);
}
