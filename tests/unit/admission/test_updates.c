/* Resizes, and the updates of claims and workloads, in each release. */
#include "admission/requests.h"

#define CPU(amount) APP("'requests':{'cpu':" amount "}")
#define STORED(kind, spec, status) "{'kind':'" kind "','spec':{" spec "},'status':{" status "}}"

/** The first letter of the verdict in each release from 1.33 to 1.38. `rule` may be NULL. */
static const char *by_release(const char *rule, const char *part, const char *old,
                              const char *object)
{
    const char *letters = "";

    for (qty_release release = QTY_KUBERNETES_1_33; release <= QTY_KUBERNETES_1_38; release++)
        letters = printed("%s%c", letters,
                          *update_part(in_release(release, policy_of(rule)), part, old, object));
    return letters;
}

#define assert_resize(old, object, expected)                                                       \
    assert_string_equal(by_release(NULL, "resize", old, object), expected)

TEST(a_resize_changes_only_cpu_and_memory_and_removes_nothing)
{
#define DISK(size) APP("'requests':{'cpu':1,'ephemeral-storage':'" size "'}")
    assert_resize(POD(CPU("1")), POD(CPU("2")), "aaaaaa");
    assert_resize(POD(DISK("1Gi")), POD(DISK("2Gi")), "iiiiii");
    assert_resize(POD(CPU("1")), POD(APP("'requests':{'memory':'1Gi'}")), "iiiiii");
    assert_resize(POD(CPU("1")), POD("'containers':[{'name':'other'}]"), "iiiiii");
    assert_resize(POD(APP("")), POD(APP("'requests':{'ephemeral-storage':'1Gi'}")), "aaiiii");
    assert_string_equal(
        update_part(new_policy(), "resize", POD(DISK("1Gi")), POD(CPU("1"))),
        "invalid\ninvalid/resize spec.containers[0].resources.requests[ephemeral-storage]\n");
}

TEST(a_resize_keeps_the_class_in_the_status)
{
    assert_resize(POD(APP("")), POD(CPU("1")), "iiiiii");
    assert_resize(STORED("Pod", CPU("1"), "'qosClass':'Guaranteed'"), POD(CPU("2")), "iiiiii");
}

TEST(some_pods_cannot_be_resized)
{
#define WITH_INIT(cpu)                                                                             \
    POD(CPU("1") ",'initContainers':[{'resources':{'requests':{'cpu':" cpu "}}}]")
#define WITH_LEVEL(cpu) POD(CPU("1") ",'resources':{'requests':{'cpu':" cpu "}}")
#define WITH_CLAIM(cpu) POD(APP("'claims':[{'name':'a'}],'requests':{'cpu':" cpu "}"))
    assert_resize(WITH_INIT("1"), WITH_INIT("2"), "iiiaaa");
    assert_resize(WITH_LEVEL("1"), WITH_LEVEL("2"), "aiiaaa");
    assert_resize(WITH_LEVEL("1"), POD(CPU("1")), "aiiiaa");
    assert_resize(POD(APP("")), POD(APP("") ",'resources':{}"), "aaaiii");
    assert_resize(WITH_CLAIM("1"), WITH_CLAIM("2"), "aiiiaa");
    assert_resize(POD(CPU("1") ",'os':{'name':'windows'}"), POD(CPU("2")), "iiiiii");
    assert_resize(
        "{'kind':'Pod','metadata':{'annotations':{'kubernetes.io/config.mirror':''}},'spec':{" CPU(
            "1") "}}",
        POD(CPU("2")), "iiiiii");
    assert_resize(
        STORED("Pod", CPU("1"), "'containerStatuses':[{'name':'app','state':{'running':{}}}]"),
        POD(CPU("2")), "iiiiia");
}

TEST(in_1_33_a_lower_memory_limit_needs_a_restart)
{
#define MEMORY(size, policy)                                                                       \
    POD("'containers':[{'resources':{'limits':{'memory':'" size "'}},"                             \
        "'resizePolicy':[{'resourceName':'memory','restartPolicy':'" policy "'}]}]")
    assert_resize(MEMORY("2Gi", "NotRequired"), MEMORY("1Gi", "NotRequired"), "iaaaaa");
    assert_resize(MEMORY("2Gi", "RestartContainer"), MEMORY("1Gi", "RestartContainer"), "aaaaaa");
    assert_resize(MEMORY("1Gi", "NotRequired"), MEMORY("1Gi", "RestartContainer"), "iiiiii");
}

TEST(from_1_38_a_limit_range_skips_what_is_unchanged)
{
#define SIZED(cpu) POD(APP("'requests':{'cpu':" cpu ",'memory':'1Gi'}"))
    assert_string_equal(by_release(RANGE("{'type':'Container','min':{'memory':'2Gi'}}"), "resize",
                                   SIZED("1"), SIZED("2")),
                        "llllla");
    assert_string_equal(by_release(RANGE("{'type':'Pod','min':{'memory':'2Gi'}}"), "resize",
                                   SIZED("1"), SIZED("2")),
                        "llllla");
    assert_string_equal(
        by_release(RANGE("{'type':'Pod','min':{'cpu':3}}"), "resize", SIZED("1"), SIZED("2")),
        "llllll");
}

TEST(a_resize_pays_for_its_growth_and_is_credited_nothing)
{
    qty_policy *policy = policy_of(QUOTA("'hard':{'cpu':2,'pods':0}"));
    const char *shrinking = STORED(
        "Pod", CPU("1"), "'containerStatuses':[{'name':'app','resources':{'requests':{'cpu':3}}}]");

    assert_string_equal(update_part(policy, "resize", shrinking, POD(CPU("4"))), "admitted");
    assert_string_equal(update_part(policy, "resize", POD(CPU("4")), POD(CPU("1"))), "admitted");
    assert_string_equal(first_used(policy), "cpu=1");
    assert_string_equal(update_part(policy, "resize", POD(CPU("1")), POD(CPU("3"))),
                        "quota\nquota/exceeded spec.hard[cpu]\n");
}

TEST(from_1_36_growth_depends_on_the_node)
{
    const char *placed = POD(CPU("2") ",'nodeName':'a'");

    assert_string_equal(update_part(in_release(36, new_policy()), "resize", placed, POD(CPU("3"))),
                        "admitted\nslip/unchecked-update spec.nodeName\n");
    assert_string_equal(update_part(in_release(36, new_policy()), "resize", placed, POD(CPU("1"))),
                        "admitted");
}

/* ---- Claims ---- */

#define VOLUME(class, size, more)                                                                  \
    "'storageClassName':'" class "','resources':{'requests':{'storage':'" size "'}}" more
#define BOUND(class, size)                                                                         \
    STORED("PersistentVolumeClaim", VOLUME(class, size, ""),                                       \
           "'phase':'Bound','capacity':{'storage':'1Gi'}")
#define PENDING(size, more) OBJECT("PersistentVolumeClaim", VOLUME("grows", size, more))
#define AT_STORAGE " spec.resources.requests[storage]\n"

static qty_policy *with_classes(void)
{
    return policy_of(
        QUOTA("'hard':{'requests.storage':'2Gi','persistentvolumeclaims':0}"),
        RANGE("{'type':'PersistentVolumeClaim','max':{'storage':'8Gi'}}"),
        "{'kind':'StorageClass','metadata':{'name':'grows'},'allowVolumeExpansion':true}",
        "{'kind':'StorageClass','metadata':{'name':'fixed'}}");
}

TEST(a_claim_grows_if_its_class_allows_that)
{
    qty_policy *policy = with_classes();

    assert_string_equal(update(policy, BOUND("fixed", "1Gi"), BOUND("fixed", "2Gi")),
                        "forbidden\ninvalid/expansion" AT_STORAGE);
    assert_string_equal(update(policy, BOUND("", "1Gi"), BOUND("", "2Gi")),
                        "forbidden\ninvalid/expansion" AT_STORAGE);
    assert_string_equal(update(policy, BOUND("other", "1Gi"), BOUND("other", "2Gi")),
                        "admitted\nslip/unchecked-update" AT_STORAGE);
    assert_string_equal(update(policy, BOUND("grows", "8Gi"), BOUND("grows", "9Gi")),
                        "limit-range\nlimit-range/max" AT_STORAGE);
    assert_string_equal(update(policy, BOUND("grows", "9Gi"), BOUND("grows", "9Gi")), "admitted");
    assert_string_equal(update(policy, BOUND("grows", "5Gi"), BOUND("grows", "6Gi")), "admitted");
    assert_string_equal(first_used(policy), "requests.storage=2Gi");
}

TEST(little_else_of_a_claim_changes)
{
    qty_policy *policy = with_classes();

    assert_string_equal(update(policy, BOUND("grows", "3Gi"), BOUND("grows", "2Gi")), "admitted");
    assert_string_equal(update(policy, BOUND("grows", "3Gi"), BOUND("grows", "1Gi")),
                        "invalid\ninvalid/update" AT_STORAGE);
    assert_string_equal(update(policy, PENDING("1Gi", ""), BOUND("grows", "2Gi")),
                        "invalid\ninvalid/update" AT_STORAGE);
    assert_string_equal(update(policy, BOUND("fixed", "1Gi"), BOUND("grows", "1Gi")),
                        "invalid\ninvalid/update spec.storageClassName\n");
    assert_string_equal(
        update(policy, PENDING("1Gi", ""), PENDING("1Gi", ",'volumeAttributesClassName':'a'")),
        "invalid\ninvalid/update spec.volumeAttributesClassName\n");
    assert_string_equal(
        update(policy, CLAIM("1Gi"),
               OBJECT("PersistentVolumeClaim",
                      "'resources':{'requests':{'storage':'1Gi'},'limits':{'storage':'1Gi'}}")),
        "invalid\ninvalid/update spec.resources.limits[storage]\n");
}

/* ---- Workloads ---- */

#define TEMPLATE(spec) "'template':{'spec':{" spec "}}"
#define IN_TEMPLATE "spec.template.spec.containers[0].resources"

TEST(a_template_is_validated_as_it_is_written)
{
    qty_policy *policy = policy_of(RANGE("{'type':'Container','max':{'cpu':1}}"));

    assert_string_equal(admit(policy, OBJECT("Deployment", TEMPLATE(CPU("2")))), "admitted");
    assert_string_equal(admit(policy, OBJECT("Deployment", TEMPLATE(CPU("-1")))),
                        "invalid\ninvalid/negative " IN_TEMPLATE ".requests[cpu]\n");
    assert_string_equal(
        admit(policy, OBJECT("DaemonSet", TEMPLATE(APP("'limits':{'memory':'1GB'}")))),
        "invalid\ninvalid/quantity " IN_TEMPLATE ".limits[memory]\n");
    assert_string_equal(
        admit(policy, OBJECT("ReplicaSet", TEMPLATE(APP("'limits':{'hugepages-2Mi':'2Mi'}")))),
        "invalid\ninvalid/hugepages " IN_TEMPLATE "\n");
    assert_string_equal(
        admit(policy, OBJECT("Deployment", "'strategy':{'type':'Recreate','rollingUpdate':{}}")),
        "invalid\ninvalid/strategy spec.strategy.rollingUpdate\n");
    assert_string_equal(admit(policy, OBJECT("Deployment", "'replicas':-1")),
                        "invalid\ninvalid/type spec.replicas\n");
    assert_string_equal(
        admit(policy,
              "{'apiVersion':'a.io/v1','kind':'Deployment','spec':{" TEMPLATE(CPU("-1")) "}}"),
        "admitted");
    assert_string_equal(
        update_part(policy, "scale", OBJECT("Scale", ""), OBJECT("Scale", "'replicas':9")),
        "admitted");
    assert_string_equal(
        update_part(policy, "scale", OBJECT("Scale", ""), OBJECT("Scale", "'replicas':-1")),
        "invalid\ninvalid/type spec.replicas\n");
}

TEST(an_update_of_a_workload_is_validated_but_not_charged)
{
    qty_policy *policy = policy_of(QUOTA("'hard':{'count/deployments.apps':0}"));
    const char *good = OBJECT("Deployment", TEMPLATE(CPU("1"))),
               *bad = OBJECT("Deployment", TEMPLATE(CPU("-1")));

    assert_string_equal(update(policy, good, OBJECT("Deployment", TEMPLATE(CPU("2")))), "admitted");
    assert_non_null(strstr(update(policy, good, bad), "invalid\n"));
    assert_string_equal(update(policy, bad, bad), "admitted");
    assert_non_null(
        strstr(update(policy, bad, OBJECT("Deployment", TEMPLATE(CPU("-2")))), "invalid\n"));
}

TEST(from_1_36_a_suspended_job_can_be_resized)
{
#define SUSPENDED(status) STORED("Job", "'suspend':true," TEMPLATE(CPU("1")), status)
    const char *larger = OBJECT("Job", TEMPLATE(CPU("2")));

    assert_string_equal(by_release(NULL, "", OBJECT("Job", TEMPLATE(CPU("'2000m'"))), larger),
                        "aaaaaa");
    assert_string_equal(by_release(NULL, "", OBJECT("Job", TEMPLATE(CPU("1"))), larger), "iiiiii");
    assert_string_equal(by_release(NULL, "", SUSPENDED(""), larger), "iiiaaa");
    assert_string_equal(by_release(NULL, "", SUSPENDED("'active':1"), larger), "iiiiii");
    assert_string_equal(by_release(NULL, "", SUSPENDED("'startTime':'a'"), larger), "iiiiii");
    assert_string_equal(
        by_release(NULL, "",
                   SUSPENDED("'startTime':'a','conditions':[{'type':'Suspended','status':'True'}]"),
                   larger),
        "iiiaaa");
}

TEST(claim_templates_never_change)
{
#define SET(claims) OBJECT("StatefulSet", "'volumeClaimTemplates':[" claims "]")
    assert_string_equal(update(new_policy(), SET(CLAIM("1Gi")), SET(CLAIM("1024Mi"))), "admitted");
    assert_string_equal(
        update(new_policy(), SET(CLAIM("1Gi")), SET(CLAIM("2Gi"))),
        "invalid\ninvalid/update spec.volumeClaimTemplates[0].spec.resources.requests[storage]\n");
    assert_string_equal(update(new_policy(), SET(CLAIM("1Gi")), SET("")),
                        "invalid\ninvalid/update spec.volumeClaimTemplates\n");
}

TEST(in_1_33_a_stateful_set_need_only_be_readable)
{
    const char *negative = OBJECT("StatefulSet", TEMPLATE(CPU("-1")));

    assert_string_equal(admit(in_release(33, new_policy()), negative), "admitted");
    assert_string_equal(admit(in_release(33, new_policy()), SET(CLAIM("0"))), "admitted");
    assert_non_null(strstr(admit(in_release(33, new_policy()), SET(CLAIM("1GB"))),
                           "invalid\ninvalid/quantity"));
    assert_non_null(strstr(admit(new_policy(), negative), "invalid\n"));
}

TEST(from_1_34_a_claim_has_an_attributes_class)
{
#define GOLD ",'volumeAttributesClassName':'gold'"
#define APPLIED(status)                                                                            \
    STORED("PersistentVolumeClaim", VOLUME("grows", "1Gi", GOLD), "'phase':'Bound'" status)
    assert_string_equal(by_release(NULL, "", PENDING("1Gi", ""), PENDING("1Gi", GOLD)), "aiiiii");
    assert_string_equal(by_release(NULL, "", APPLIED(""), PENDING("1Gi", "")), "aaaaaa");
    assert_string_equal(by_release(NULL, "", APPLIED(",'currentVolumeAttributesClassName':'gold'"),
                                   PENDING("1Gi", "")),
                        "aiiiii");
}

TEST(an_autoscaler_is_validated)
{
#define SCALER(bounds)                                                                             \
    OBJECT("HorizontalPodAutoscaler",                                                              \
           "'scaleTargetRef':{'apiVersion':'apps/v1','kind':'Deployment','name':'a'}," bounds)
    assert_string_equal(admit(new_policy(), SCALER("'maxReplicas':2")), "admitted");
    assert_string_equal(admit(new_policy(), SCALER("'minReplicas':3,'maxReplicas':2")),
                        "invalid\ninvalid/autoscaler spec.maxReplicas\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENTRY(a_resize_changes_only_cpu_and_memory_and_removes_nothing),
        ENTRY(a_resize_keeps_the_class_in_the_status),
        ENTRY(some_pods_cannot_be_resized),
        ENTRY(in_1_33_a_lower_memory_limit_needs_a_restart),
        ENTRY(from_1_38_a_limit_range_skips_what_is_unchanged),
        ENTRY(a_resize_pays_for_its_growth_and_is_credited_nothing),
        ENTRY(from_1_36_growth_depends_on_the_node),
        ENTRY(a_claim_grows_if_its_class_allows_that),
        ENTRY(little_else_of_a_claim_changes),
        ENTRY(a_template_is_validated_as_it_is_written),
        ENTRY(an_update_of_a_workload_is_validated_but_not_charged),
        ENTRY(from_1_36_a_suspended_job_can_be_resized),
        ENTRY(claim_templates_never_change),
        ENTRY(in_1_33_a_stateful_set_need_only_be_readable),
        ENTRY(from_1_34_a_claim_has_an_attributes_class),
        ENTRY(an_autoscaler_is_validated),
    };

    return run_all(tests);
}
