/* Admission requests. The vectors prove the verdicts; these name the rules and their findings. */
#include "admission/requests.h"

#define ONE_CORE POD(APP("'limits':{'cpu':1}"))
#define CPU_QUOTA(hard) QUOTA("'hard':{'cpu':" hard "}")
#define CREATE(object, more) "{'operation':'CREATE','object':" object more "}"
#define IGNORING(codes, resources)                                                                 \
    "{'kind':'Pod','metadata':{'annotations':{'libquantity/ignore':" codes                         \
    "}},'spec':{" APP(resources) "}}"

TEST(a_request_that_is_not_whole_fails)
{
    assert_string_equal(review(new_policy(), "{'request':{}}", 0), "failed\ninvalid/object \n");
    assert_string_equal(review(new_policy(), "{'operation':'CREATE'}", 0),
                        "failed\ninvalid/object object\n");
    assert_string_equal(review(new_policy(), "{'operation':'UPDATE','object':" ONE_CORE "}", 0),
                        "failed\ninvalid/object oldObject\n");
    assert_string_equal(update(new_policy(), POD(APP("'limits':{'cpu':'x'}")), ONE_CORE),
                        "failed\ninvalid/object oldObject\n");
    assert_string_equal(review(new_policy(), CREATE(ONE_CORE, ""), 4), "failed");
    assert_string_equal(update(new_policy(), ONE_CORE, CLAIM("1Gi")), "invalid\ninvalid/object \n");
}

TEST(what_changes_no_amount_is_admitted)
{
    qty_policy *policy =
        policy_of(QUOTA("'hard':{'pods':0,'limits.memory':0}"),
                  RANGE("{'type':'Container','min':{'cpu':2},'max':{'memory':'1Gi'}}"));
    const char *faulty = POD(APP("") ",'volumes':[{'emptyDir':{'sizeLimit':'-1Gi'}}]");

    assert_string_equal(review(policy, "{'operation':'DELETE','oldObject':" ONE_CORE "}", 0),
                        "admitted");
    assert_string_equal(review(policy, "{'operation':'CONNECT','subResource':'exec'}", 0),
                        "admitted");
    assert_string_equal(
        review(policy, CREATE("{'kind':'Eviction'}", ",'subResource':'eviction'"), 0), "admitted");
    assert_string_equal(update_part(policy, "status", ONE_CORE, POD(APP(""))), "admitted");
    assert_string_equal(
        update(policy, ONE_CORE, POD(APP("'requests':{'cpu':'1000m'},'limits':{'cpu':1}"))),
        "admitted");
    assert_string_equal(update(policy, faulty, faulty), "admitted");
    assert_non_null(strstr(update(policy, POD(APP("")), faulty), "invalid\n"));
}

TEST(a_plain_update_changes_no_amount_of_a_pod)
{
    assert_string_equal(update(new_policy(), ONE_CORE, POD(APP("'requests':{'cpu':1}"))),
                        "invalid\ninvalid/update spec.containers[0].resources.limits[cpu]\n");
    assert_string_equal(update(new_policy(), ONE_CORE, POD("'containers':[{'name':'other'}]")),
                        "invalid\ninvalid/update spec.containers\n");
    assert_string_equal(
        update(new_policy(), POD(APP("")), POD(APP("") ",'priorityClassName':'high'")),
        "invalid\ninvalid/update spec.priorityClassName\n");
    assert_string_equal(update(new_policy(), POD(APP("") ",'initContainers':[{}]"),
                               POD(APP("") ",'initContainers':[{'restartPolicy':'Always'}]")),
                        "invalid\ninvalid/update spec.initContainers[0].resources\n");
}

TEST(a_deadline_moves_a_pod_into_another_quota)
{
    qty_policy *policy = policy_of(QUOTA("'hard':{'cpu':1},'scopes':['Terminating']"));
    const char *bounded = POD(APP("'limits':{'cpu':1}") ",'activeDeadlineSeconds':9");

    assert_string_equal(update(policy, ONE_CORE, bounded), "admitted");
    assert_string_equal(update(policy, bounded, bounded), "admitted");
    assert_string_equal(update(policy, ONE_CORE, bounded),
                        "quota\nquota/exceeded spec.hard[cpu]\n");
    assert_string_equal(update(policy, bounded, ONE_CORE),
                        "invalid\ninvalid/update spec.activeDeadlineSeconds\n");
}

TEST(a_dry_run_charges_nothing)
{
    qty_policy *policy = policy_of(CPU_QUOTA("9"));

    assert_string_equal(review(policy, CREATE(ONE_CORE, ",'dryRun':true"), 0), "admitted");
    assert_string_equal(review(policy, CREATE(ONE_CORE, ""), QTY_ADMIT_DRY_RUN), "admitted");
    assert_string_equal(first_used(policy), "");
    assert_string_equal(review(policy, CREATE(ONE_CORE, ",'dryRun':false"), 0), "admitted");
    assert_string_equal(first_used(policy), "cpu=1");
}

TEST(the_request_names_the_namespace)
{
    qty_policy *policy = policy_of(
        "{'metadata':{'namespace':'a'},'spec':{'limits':[{'type':'Container','min':{'cpu':2}}]}}");

    assert_string_equal(review(policy, CREATE(ONE_CORE, ",'namespace':'b'"), 0), "admitted");
    assert_non_null(
        strstr(review(policy, CREATE(ONE_CORE, ",'namespace':'a'"), 0), "limit-range\n"));
}

TEST(an_object_can_be_judged_as_it_stands)
{
    qty_policy *policy = policy_of(RANGE("{'type':'Container','max':{'cpu':1}}"));
    qty_verdict verdict = -1;

    assert_string_equal(review(policy, CREATE(POD(APP("")), ""), 0), "admitted");
    assert_string_equal(review(policy, CREATE(POD(APP("")), ""), QTY_ADMIT_AS_IS),
                        "limit-range\nlimit-range/max spec.containers[0].resources.limits[cpu]\n");
    assert_ok(qty_admit_pod(policy, pod("app"), QTY_ADMIT_AS_IS, NULL, &verdict));
    assert_int_equal(verdict, QTY_VERDICT_LIMIT_RANGE);
}

TEST(a_waiver_silences_slips_but_no_refusal)
{
    assert_string_equal(admit(new_policy(), IGNORING("'slip'", "'limits':{'memory':512}")),
                        "admitted");
    assert_string_equal(admit(new_policy(), IGNORING("['slip']", "'limits':{'memory':512}")),
                        "admitted\nslip/no-unit spec.containers[0].resources.limits[memory]\n");
    assert_string_equal(
        admit(policy_of(CPU_QUOTA("0")), IGNORING("'quota, invalid'", "'limits':{'cpu':1}")),
        "quota\nquota/exceeded spec.hard[cpu]\n");
}

TEST(some_fields_of_a_new_pod_do_not_go_together)
{
    const char *windows = POD(APP("") ",'os':{'name':'windows'},'resources':{'limits':{'cpu':1}}");

    assert_string_equal(admit(new_policy(), windows), "invalid\ninvalid/pod spec.resources\n");
    assert_string_equal(admit(in_release(33, new_policy()), windows), "admitted");
    assert_string_equal(
        admit(new_policy(), POD("'restartPolicy':'Never','containers':[{'resizePolicy':["
                                "{'resourceName':'cpu','restartPolicy':'RestartContainer'}]}]")),
        "invalid\ninvalid/pod spec.containers[0].resizePolicy[0]\n");
}

TEST(only_a_runtime_class_sets_an_overhead)
{
    qty_policy *policy = policy_of(
        "{'kind':'RuntimeClass','metadata':{'name':'a'},'overhead':{'podFixed':{'cpu':1}}}");
    const char *refused = "forbidden\ninvalid/pod spec.overhead\n";

    assert_string_equal(admit(policy, POD(APP("") ",'overhead':{'cpu':1}")), refused);
    assert_string_equal(admit(policy, POD(APP("") ",'overhead':{'cpu':2},'runtimeClassName':'a'")),
                        refused);
    assert_string_equal(admit(policy, POD(APP("") ",'overhead':{'cpu':1},'runtimeClassName':'a'")),
                        "admitted");
    assert_string_equal(admit(policy, POD(APP("") ",'overhead':{'cpu':2},'runtimeClassName':'b'")),
                        "admitted");
}

TEST(a_quota_keeps_its_scopes_and_a_service_pays_for_its_growth)
{
#define SERVICE(ports) OBJECT("Service", "'type':'NodePort','ports':[" ports "]")
    qty_policy *policy =
        policy_of(QUOTA("'hard':{'services':0,'services.nodeports':1,'resourcequotas':0}"));

    assert_string_equal(update(policy, CPU_QUOTA("1"), CPU_QUOTA("2")), "admitted");
    assert_string_equal(update(policy, CPU_QUOTA("1"), CPU_QUOTA("-2")),
                        "invalid\ninvalid/negative spec.hard[cpu]\n");
    assert_string_equal(update(policy, QUOTA(""), QUOTA("'scopes':['BestEffort']")),
                        "invalid\ninvalid/update spec.scopes\n");
    assert_non_null(strstr(update(policy, RANGE(""), RANGE("{'type':'Pod','default':{'cpu':1}}")),
                           "invalid\n"));
    assert_string_equal(update(policy, SERVICE("{},{}"), SERVICE("{},{},{}")), "admitted");
    assert_string_equal(update(policy, SERVICE("{},{}"), SERVICE("{}")), "admitted");
    assert_string_equal(first_used(policy), "services.nodeports=1");
}

#define DEVICES(requests) OBJECT("ResourceClaim", "'devices':{'requests':[" requests "]}")
#define GPUS(count) "{'deviceClassName':'gpu','count':" count "}"

static const char *devices_in(qty_release release, const char *object)
{
    qty_policy *policy = policy_of(
        "{'kind':'DeviceClass','metadata':{'name':'gpu'},'spec':{'extendedResourceName':'a.io/gpu'}}");
    qty_list *usage = list("");

    assert_ok(
        qty_object_usage(usage, in_release(release, policy), json_reader(), json(object), NULL));
    return list_text(usage);
}

TEST(a_resource_claim_is_charged_by_class)
{
    assert_string_equal(
        devices_in(
            34,
            DEVICES("{'exactly':{'deviceClassName':'gpu'}}," GPUS("2") ",{'firstAvailable':[" GPUS(
                "4") "," GPUS("8") ",{'deviceClassName':'tpu','allocationMode':'All'}]}")),
        "count/resourceclaims.resource.k8s.io=1,gpu.deviceclass.resource.k8s.io/devices=11,"
        "tpu.deviceclass.resource.k8s.io/devices=32");
    assert_string_equal(
        devices_in(36, DEVICES(GPUS("2"))),
        "count/resourceclaims.resource.k8s.io=1,gpu.deviceclass.resource.k8s.io/devices=2,"
        "requests.a.io/gpu=2,requests.deviceclass.resource.kubernetes.io/gpu=2");
    assert_string_equal(update(new_policy(), DEVICES(GPUS("1")), DEVICES(GPUS("2"))),
                        "invalid\ninvalid/update \n");
    assert_string_equal(
        admit(new_policy(), DEVICES("{'allocationMode':'All','count':1}")),
        "invalid\ninvalid/claim spec.devices.requests[0]\ninvalid/claim spec.devices.requests[0]\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENTRY(a_request_that_is_not_whole_fails),
        ENTRY(what_changes_no_amount_is_admitted),
        ENTRY(a_plain_update_changes_no_amount_of_a_pod),
        ENTRY(a_deadline_moves_a_pod_into_another_quota),
        ENTRY(a_dry_run_charges_nothing),
        ENTRY(the_request_names_the_namespace),
        ENTRY(an_object_can_be_judged_as_it_stands),
        ENTRY(a_waiver_silences_slips_but_no_refusal),
        ENTRY(some_fields_of_a_new_pod_do_not_go_together),
        ENTRY(only_a_runtime_class_sets_an_overhead),
        ENTRY(a_quota_keeps_its_scopes_and_a_service_pays_for_its_growth),
        ENTRY(a_resource_claim_is_charged_by_class),
    };

    return run_all(tests);
}
