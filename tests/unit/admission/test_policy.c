/* LimitRanges, quotas and classes, and the accounts that a policy keeps. */
#include "admission/policies.h"

#define ONE_CORE POD(APP("'requests':{'cpu':1}"))
#define LIVE_QUOTA(hard, used)                                                                     \
    "{'metadata':{'name':'live'},'spec':{'hard':{" hard "}},'status':{'used':{" used "}}}"

static const char *used(const qty_policy *policy, size_t index)
{
    const qty_list *amounts = NULL;

    assert_non_null(qty_policy_quota(policy, index, NULL, &amounts));
    return list_text(amounts);
}

static const char *stored(const qty_policy *policy, const char *object)
{
    qty_pod *template = pod_of(json(object), 0);

    assert_ok(qty_policy_apply_defaults(template, policy));
    return pod_text(template);
}

static const char *usage(const qty_policy *policy, const char *object)
{
    qty_list *out = list("");

    assert_ok(qty_object_usage(out, policy, json_reader(), json(object), NULL));
    return list_text(out);
}

TEST(a_limit_range_bounds_containers_pods_and_claims)
{
    qty_policy *policy = policy_of(RANGE("{'type':'Container','min':{'cpu':1}},{'type':'Pod',"
                                         "'max':{'memory':'1Gi'}},{'type':'PersistentVolumeClaim',"
                                         "'max':{'storage':'1Gi'}}"));

    assert_string_equal(
        complaint(policy, POD(APP("'limits':{'cpu':0.5,'memory':'1Gi'}"))),
        "container app has a cpu request of 500m, where LimitRange/r sets a min of 1");
    assert_string_equal(complaint(policy, ONE_CORE),
                        "the pod has no memory limit, where LimitRange/r sets a max of 1Gi");
    assert_string_equal(admit(policy, CLAIM("2Gi")),
                        "limit-range\nlimit-range/max spec.resources.requests[storage]\n");
    assert_string_equal(admit(policy, CLAIM("1Gi")), "admitted");
}

TEST(a_ratio_needs_both_amounts)
{
    qty_policy *policy = policy_of(RANGE("{'type':'Container','maxLimitRequestRatio':{'cpu':2}}"));
    const char *wide = POD(APP("'requests':{'cpu':1},'limits':{'cpu':3}"));

    assert_string_equal(complaint(policy, ONE_CORE),
                        "container app has no cpu limit above zero, "
                        "where LimitRange/r sets a maxLimitRequestRatio of 2");
    assert_string_equal(
        admit(policy, wide),
        "limit-range\nlimit-range/ratio spec.containers[0].resources.limits[cpu]\n");
    assert_string_equal(
        admit(policy_of(RANGE("{'type':'Pod','maxLimitRequestRatio':{'cpu':'1E'}}")), wide),
        "admitted");
}

TEST(the_first_limit_range_by_name_gives_a_default)
{
#define DEFAULT(name, cpu)                                                                         \
    "{'metadata':{'name':'" name "'},'spec':{'limits':[{'type':'Container','default':{'cpu':" cpu  \
    "}}]}}"
    const char *expected = "container cpu=1 cpu=1; pod";

    assert_string_equal(stored(policy_of(DEFAULT("a", "1"), DEFAULT("b", "2")), POD(APP(""))),
                        expected);
    assert_string_equal(
        stored(policy_of(DEFAULT("b", "2"), DEFAULT("a", "1"), RANGE("")), POD(APP(""))), expected);
    assert_string_equal(complaint(policy_of(DEFAULT("a", "1")), POD(APP("'requests':{'cpu':2}"))),
                        "cpu request 2 is above its limit 1, "
                        "once a LimitRange has filled in its defaults");
}

TEST(classes_give_overhead_priority_and_storage)
{
    qty_policy *policy = policy_of(
        "{'kind':'RuntimeClass','metadata':{'name':'kata'},'overhead':{'podFixed':{'cpu':'250m'}}}",
        "{'kind':'PriorityClass','metadata':{'name':'usual'},'globalDefault':true}",
        "{'kind':'PriorityClass','metadata':{'name':'other'}}",
        "{'kind':'StorageClass','metadata':{'name':'ssd',"
        "'annotations':{'storageclass.kubernetes.io/is-default-class':'true'}}}",
        QUOTA("'hard':{'pods':0},'scopeSelector':{'matchExpressions':["
              "{'scopeName':'PriorityClass','operator':'In','values':['usual']}]}"));

    assert_string_equal(stored(policy, POD(APP("") ",'runtimeClassName':'kata'")),
                        "container; pod - - - - - cpu=250m");
    assert_string_equal(stored(policy, POD(APP("") ",'runtimeClassName':'runc'")),
                        "container; pod");
    assert_string_equal(admit(policy, ONE_CORE), "quota\nquota/exceeded spec.hard[pods]\n");
    assert_string_equal(admit(policy, POD(APP("") ",'priorityClassName':'other'")), "admitted");
    assert_non_null(strstr(usage(policy, CLAIM("1Gi")),
                           "ssd.storageclass.storage.k8s.io/requests.storage=1Gi"));
    assert_null(
        strstr(usage(policy, OBJECT("PersistentVolumeClaim", "'storageClassName':''")), "ssd"));
}

TEST(refuses_what_is_no_policy)
{
    qty_policy *policy = new_policy();
    qty_findings *findings = new_findings();

    assert_int_equal(qty_policy_add(policy, json_reader(), json(ONE_CORE), findings),
                     QTY_ERROR_OBJECT);
    assert_int_equal(
        qty_policy_add(policy, json_reader(), json(QUOTA("'hard':{'cpu':'x'}")), findings),
        QTY_ERROR_OBJECT);
    assert_int_equal(qty_policy_add(policy, json_reader(),
                                    json("{'kind':'PriorityClass','globalDefault':'yes'}"),
                                    findings),
                     QTY_ERROR_OBJECT);
    assert_string_equal(findings_text(findings), "invalid/object \n"
                                                 "invalid/quantity spec.hard[cpu]\n"
                                                 "invalid/type globalDefault\n");
    assert_null(qty_policy_quota(policy, 0, NULL, NULL));
    assert_string_equal(admit(policy, "{}"), "invalid\ninvalid/object \n");
    assert_status(qty_policy_set_release(policy, -1), "argument");
    qty_policy_free(NULL);
}

TEST(a_quota_is_charged_until_it_is_full)
{
    qty_policy *policy = policy_of(LIVE_QUOTA("'requests.cpu':3,'pods':9", "'requests.cpu':1"),
                                   QUOTA("'hard':{'pods':1},'scopes':['BestEffort']"));
    const qty_list *hard = NULL;

    assert_string_equal(admit(policy, ONE_CORE), "admitted");
    assert_string_equal(admit(policy, ONE_CORE), "admitted");
    assert_string_equal(
        complaint(policy, ONE_CORE),
        "ResourceQuota/live has no room for 1 more of requests.cpu: 3 of its 3 are used");
    assert_string_equal(used(policy, 0), "pods=2,requests.cpu=3");
    assert_string_equal(used(policy, 1), "");
    assert_string_equal(qty_policy_quota(policy, 0, &hard, NULL), "live");
    assert_string_equal(list_text(hard), "pods=9,requests.cpu=3");
}

TEST(an_exceeded_key_refuses_only_what_adds_to_it)
{
    qty_policy *policy = policy_of(LIVE_QUOTA("'cpu':1", "'cpu':5"));

    assert_string_equal(admit(policy, POD(APP("'requests':{'cpu':0}"))), "admitted");
    assert_string_equal(admit(policy, ONE_CORE), "quota\nquota/exceeded spec.hard[cpu]\n");
    assert_string_equal(complaint(policy, POD(APP(""))),
                        "container app sets no requests.cpu, "
                        "without which ResourceQuota/live refuses its pod");
}

TEST(a_pod_gets_the_reasons_of_every_step)
{
    qty_policy *policy =
        policy_of(RANGE("{'type':'Container','max':{'cpu':2}}"), QUOTA("'hard':{'cpu':2}"));
    qty_findings *findings = new_findings();
    qty_pod *template = pod("app - - cpu=9");
    qty_verdict verdict = -1;

    assert_ok(qty_admit_pod(policy, pod("app cpu=4 cpu=3"), 0, findings, &verdict));
    assert_int_equal(verdict, QTY_VERDICT_INVALID);
    assert_string_equal(findings_text(findings),
                        "invalid/request-above-limit spec.containers[0].resources.requests[cpu]\n"
                        "limit-range/max spec.containers[0].resources.limits[cpu]\n"
                        "quota/exceeded spec.hard[cpu]\n");

    assert_ok(qty_admit_pod(policy, template, QTY_ADMIT_DRY_RUN, NULL, &verdict));
    assert_int_equal(verdict, QTY_VERDICT_ADMITTED);
    assert_string_equal(pod_text(template), "container cpu=2 cpu=2; pod");
    assert_string_equal(used(policy, 0), "");
    assert_ok(qty_admit_pod(policy, template, 0, NULL, &verdict));
    assert_string_equal(used(policy, 0), "cpu=2");
    assert_status(qty_admit_pod(policy, template, 4, NULL, &verdict), "argument");
    assert_status(qty_admit_object(policy, json_reader(), json(ONE_CORE), 4, NULL, &verdict),
                  "argument");
}

TEST(counts_the_pods_that_still_fit)
{
    const qty_policy *policy = policy_of(
        LIVE_QUOTA("'requests.cpu':8,'secrets':1", "'requests.cpu':1,'secrets':2,'memory':1"),
        QUOTA("'hard':{'pods':5}"));

    assert_int64(qty_policy_fit_count(policy, pod("app cpu=2"), out), "3");
    assert_int64(qty_policy_fit_count(policy, pod("app cpu=1"), out), "5");
    assert_int64(qty_policy_fit_count(policy, pod("app cpu=64"), out), "0");
    assert_int64(qty_policy_fit_count(policy, pod("app"), out), "0");
    assert_int64(qty_policy_fit_count(new_policy(), pod("app"), out), "9223372036854775807");
}

TEST(each_kind_uses_its_keys)
{
    static const char *const examples[][2] = {
        {POD(APP("'limits':{'cpu':1,'a.io/b':2}")),
         "count/pods=1,cpu=1,limits.cpu=1,pods=1,requests.a.io/b=2,requests.cpu=1"},
        {CLAIM("1500m"),
         "count/persistentvolumeclaims=1,persistentvolumeclaims=1,requests.storage=2"},
        {OBJECT("Service",
                "'type':'LoadBalancer','allocateLoadBalancerNodePorts':false,'ports':[{},"
                "{'nodePort':30001}]"),
         "count/services=1,services=1,services.loadbalancers=1,services.nodeports=1"},
        {"{'kind':'Secret'}", "count/secrets=1,secrets=1"},
        {"{'kind':'Deployment'}", "count/deployments.apps=1"},
        {"{'kind':'Endpoints'}", "count/endpoints=1"},
        {"{'kind':'Ingress','apiVersion':'networking.k8s.io/v1'}",
         "count/ingresses.networking.k8s.io=1"},
        {"{'kind':'NetworkPolicy','apiVersion':'a.io/v1'}", "count/networkpolicies.a.io=1"},
        {"{'kind':'Service','apiVersion':'a.io/v1'}", "count/services.a.io=1"},
    };

    foreach (i, examples)
        assert_string_equal(usage(new_policy(), examples[i][0]), examples[i][1]);
    assert_list(
        qty_pod_usage(out, pod_of(json("{'spec':{" APP(
                                      "'limits':{'cpu':1}") "},'status':{'phase':'Failed'}}"),
                                  0)),
        "count/pods=1");
    assert_string_equal(
        complaint(new_policy(),
                  OBJECT("Service",
                         "'type':'LoadBalancer','allocateLoadBalancerNodePorts':false,'ports':["
                         "{'nodePort':-1}]")),
        "nodePort must be a whole number from 0 to 2147483647, not -1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENTRY(a_limit_range_bounds_containers_pods_and_claims),
        ENTRY(a_ratio_needs_both_amounts),
        ENTRY(the_first_limit_range_by_name_gives_a_default),
        ENTRY(classes_give_overhead_priority_and_storage),
        ENTRY(refuses_what_is_no_policy),
        ENTRY(a_quota_is_charged_until_it_is_full),
        ENTRY(an_exceeded_key_refuses_only_what_adds_to_it),
        ENTRY(a_pod_gets_the_reasons_of_every_step),
        ENTRY(counts_the_pods_that_still_fit),
        ENTRY(each_kind_uses_its_keys),
    };

    return run_all(tests);
}
