/* Each rule that differs between releases. The vectors prove them; these name them. */
#include "admission/policies.h"

typedef const char *question(qty_release release, const char *policy, const char *object);

static const char *of_each_release(question *ask, const char *policy, const char *object)
{
    const char *oldest = ask(34, policy, object), *middle = ask(37, policy, object);
    const char *newest = ask(38, policy, object);

    assert_string_equal(ask(20, policy, object), ask(33, policy, object));
    assert_string_equal(ask(0, policy, object), oldest);
    assert_string_equal(ask(99, policy, object), newest);
    return printed("%s | %s | %s", oldest, middle, newest);
}

static qty_policy *policy_in(qty_release release, const char *object)
{
    qty_policy *policy = *object ? policy_of(object) : new_policy();

    assert_ok(qty_policy_set_release(policy, release));
    return policy;
}

static const char *totals_of(const qty_pod *subject, uint32_t flags)
{
    qty_list *requests = list(""), *limits = list("");

    assert_ok(qty_pod_requests(requests, subject, NULL, flags));
    assert_ok(qty_pod_limits(limits, subject, flags));
    return printed("%s/%s", list_text(requests), list_text(limits));
}

static const char *stored(qty_release release, const char *policy, const char *object)
{
    qty_pod *template = pod_of(json(object), 0);

    assert_ok(qty_policy_apply_defaults(template, policy_in(release, policy)));
    return printed("%s %s", totals_of(template, 0), qty_qos_text(qty_pod_qos(template)));
}

static const char *running(qty_release release, const char *policy, const char *object)
{
    qty_pod *copy = pod("");

    assert_ok(qty_pod_copy(copy, pod_of(json(object), release)));
    assert_ok(qty_policy_apply_defaults(copy, policy_in(release, policy)));
    return totals_of(copy, QTY_POD_USE_STATUS | QTY_POD_USE_POD_STATUS);
}

static const char *verdict(qty_release release, const char *policy, const char *object)
{
    const char *outcome = admit(policy_in(release, policy), object);

    return printed("%.*s", (int)strcspn(outcome, "\n"), outcome);
}

#define assert_releases(ask, policy, object, expected)                                             \
    assert_string_equal(of_each_release(ask, policy, object), expected)

#define WITH_STATUS(spec, status) "{'spec':{" spec "},'status':{" status "}}"

TEST(parses_a_version)
{
    static const char *const bad[] = {"", "v", "1", "1.", "2.37", "1.x", "1.37x", "1.99999999999"};
    qty_release release = -1;

    assert_ok(qty_release_parse(&release, TEXT("1.38")));
    assert_int_equal(release, QTY_KUBERNETES_1_38);
    assert_ok(qty_release_parse(&release, TEXT("v1.37.2-gke.100")));
    foreach (i, bad)
        assert_status(qty_release_parse(&release, TEXT(bad[i])), "syntax");
    assert_int_equal(release, QTY_KUBERNETES_1_37);
    assert_status(qty_pod_set_release(pod(""), -1), "argument");
}

TEST(warns_of_a_release_that_is_not_known)
{
    qty_findings *findings = new_findings();

    for (qty_release release = QTY_KUBERNETES_1_33; release <= QTY_KUBERNETES_1_38; release++)
        assert_ok(qty_release_check(release, findings));
    assert_ok(qty_release_check(0, findings));
    assert_ok(qty_release_check(32, findings));
    assert_ok(qty_release_check(39, findings));
    assert_string_equal(findings_text(findings), "slip/unknown-release \nslip/unknown-release \n");
    assert_string_equal(qty_findings_message(findings, 1),
                        "the rules of Kubernetes 1.39 are not known, so those of 1.38 apply");
    assert_status(qty_release_check(-1, findings), "argument");
}

TEST(in_1_33_the_pod_level_is_dropped)
{
    const char *object =
        POD(APP("'requests':{'cpu':1}") ",'resources':{'limits':{'cpu':'2.0001'}}");

    assert_string_equal(stored(33, "", object), "cpu=1/ Burstable");
    assert_string_equal(totals_of(pod_of(json(object), 33), 0), "cpu=1/");
    assert_string_equal(verdict(33, QUOTA("'hard':{'limits.cpu':4}"), object), "quota");
    assert_string_equal(verdict(34, QUOTA("'hard':{'limits.cpu':4}"), object), "admitted");
}

TEST(from_1_37_the_pod_level_is_defaulted_after_limit_ranges)
{
    assert_releases(stored, RANGE("{'type':'Container','defaultRequest':{'cpu':'100m'}}"),
                    POD(APP("") ",'resources':{'limits':{'cpu':2}}"),
                    "cpu=2/cpu=2 Burstable | cpu=100m/cpu=2 Burstable | cpu=100m/cpu=2 Burstable");
}

TEST(from_1_37_pod_level_limits_are_filled)
{
#define ABOVE "cpu=2,memory=2Gi/cpu=2,memory=2Gi Guaranteed"
#define EQUAL "cpu=1,memory=1Gi/cpu=1,memory=1Gi "
#define LIMITED APP("'limits':{'cpu':1,'memory':'1Gi'}")
    assert_releases(stored, "", POD(LIMITED ",'resources':{'requests':{'cpu':2,'memory':'2Gi'}}"),
                    "cpu=2,memory=2Gi/cpu=1,memory=1Gi Burstable | " ABOVE " | " ABOVE);
    assert_releases(stored, "", POD(LIMITED ",'resources':{'requests':{'cpu':1}}"),
                    EQUAL "Burstable | " EQUAL "Guaranteed | " EQUAL "Guaranteed");
}

TEST(until_1_37_a_pod_is_judged_before_its_pod_level_is_complete)
{
    const char *range = RANGE("{'type':'Container','min':{'cpu':1}}");
    const char *pages = POD("'containers':[{}],'resources':{'limits':{'hugepages-2Mi':'2Mi'}}");
    qty_pod *template = pod_of(json(pages), 0);
    int is_valid;

    assert_releases(verdict, range, pages, "invalid | admitted | admitted");
    assert_releases(verdict, QUOTA("'hard':{'pods':0},'scopes':['BestEffort']"),
                    POD("'resources':{}," APP("'requests':{'cpu':1}")),
                    "quota | admitted | admitted");

    assert_ok(qty_policy_apply_defaults(template, policy_of(range)));
    assert_ok(qty_pod_validate(template, NULL, &is_valid));
    assert_false(is_valid);
    assert_ok(qty_pod_set_list(template, QTY_FIELD_REQUESTS, list("cpu=2")));
    assert_ok(qty_pod_validate(template, NULL, &is_valid));
    assert_true(is_valid);
}

TEST(from_1_35_a_device_class_counts_toward_a_quota)
{
#define GPU "deviceclass.resource.kubernetes.io/gpu"
    assert_releases(verdict, QUOTA("'hard':{'requests." GPU "':0}"),
                    POD(APP("'limits':{'" GPU "':1}")), "admitted | quota | quota");
    assert_string_equal(
        verdict(35, QUOTA("'hard':{'requests." GPU "':0}"), POD(APP("'limits':{'" GPU "':1}"))),
        "quota");
}

TEST(from_1_38_a_partial_limit_is_none_except_to_a_limit_range)
{
    const char *partial = POD(APP("'limits':{'cpu':1}") ",'initContainers':[{}]");

    assert_releases(stored, "", partial,
                    "cpu=1/cpu=1 Burstable | cpu=1/cpu=1 Burstable | cpu=1/ Burstable");
    assert_releases(verdict, RANGE("{'type':'Pod','max':{'cpu':1}}"), partial,
                    "admitted | admitted | admitted");
}

TEST(from_1_38_swap_and_pids_have_no_request_and_no_total)
{
    assert_releases(running, "", POD(APP("'limits':{'swap':1}") ",'overhead':{'pids':1}"),
                    "pids=1,swap=1/swap=1 | pids=1,swap=1/swap=1 | /");
}

TEST(from_1_38_hugepages_alone_do_not_set_the_class)
{
    qty_pod *subject = pod("app cpu=1; pod hugepages-2Mi=2Mi");

    assert_int_equal(qty_pod_qos(subject), QTY_QOS_BEST_EFFORT);
    assert_ok(qty_pod_set_release(subject, QTY_KUBERNETES_1_38));
    assert_int_equal(qty_pod_qos(subject), QTY_QOS_BURSTABLE);
}

TEST(from_1_38_the_pod_status_includes_the_overhead)
{
    assert_releases(running, "",
                    WITH_STATUS(APP("") ",'overhead':{'cpu':1}",
                                "'allocatedResources':{'cpu':3},'resources':{'requests':{}}"),
                    "cpu=1/ | cpu=4/ | cpu=3/");
}

TEST(from_1_38_claims_count)
{
    assert_releases(running, "",
                    WITH_STATUS(APP("'limits':{'cpu':1}"),
                                "'extraNodeAllocatableResources':[{'containerName':'app',"
                                "'requests':{'cpu':9}},{'requests':{'cpu':2},'limits':{'cpu':4,"
                                "'memory':1,'ephemeral-storage':1}}]"),
                    "cpu=1/cpu=1 | cpu=1/cpu=1 | cpu=3/cpu=5");
}

#define GONE(state, cpu)                                                                           \
    "{'name':'gone','state':{'" state "':{}},'allocatedResources':{'cpu':" cpu "}}"

TEST(from_1_38_a_removed_container_counts_while_it_runs)
{
    const char *object =
        WITH_STATUS(APP("'limits':{'cpu':1}"),
                    "'containerStatuses':[" GONE("running", "2") "," GONE("terminated", "8") "]");
    qty_pod *grown = pod_of(json(object), QTY_KUBERNETES_1_38);

    assert_releases(running, "", object, "cpu=1/cpu=1 | cpu=1/cpu=1 | cpu=3/cpu=1");
    assert_ok(qty_pod_add_container(grown, QTY_CONTAINER_APP, NULL, NULL));
    assert_int_equal(qty_pod_container_count(grown), 2);
    assert_list(qty_pod_requests(out, grown, list("cpu=10,a=1"), QTY_POD_USE_STATUS), "a=2,cpu=22");
}

TEST(a_removed_container_has_no_index)
{
    const qty_pod *subject =
        pod_of(json(WITH_STATUS(APP(""), "'initContainerStatuses':[" GONE("running", "2") "]")),
               QTY_KUBERNETES_1_38);
    qty_explanation why;

    assert_ok(qty_pod_explain_request(&why, subject, TEXT("cpu"), NULL, QTY_POD_USE_STATUS));
    assert_int_equal(why.source, QTY_SOURCE_STEADY_STATE);
}

TEST(from_1_38_admission_is_stricter)
{
    assert_releases(verdict, "",
                    POD(APP("") ",'initContainers':[{'resources':{'requests':{'cpu':1},"
                                "'limits':{'cpu':4}}}],'resources':{'limits':{'cpu':2}}"),
                    "admitted | admitted | invalid");
    assert_releases(verdict, QUOTA("'hard':{'limits.memory':'1Gi'}"),
                    POD(APP("") ",'resources':{'limits':{'cpu':2}}"),
                    "admitted | admitted | quota");
    assert_releases(verdict, RANGE("{'type':'Pod','max':{'hugepages-2Mi':'2Mi'}}"),
                    POD("'resources':{'limits':{'cpu':1,'hugepages-2Mi':'4Mi'}},"
                        "'containers':[{'resources':{'limits':{'cpu':1,'hugepages-2Mi':'2Mi'}}}]"),
                    "admitted | admitted | limit-range");
}

TEST(from_1_38_a_ratio_is_exact)
{
    assert_releases(verdict, RANGE("{'type':'Container','maxLimitRequestRatio':{'cpu':'2007m'}}"),
                    POD(APP("'requests':{'cpu':1},'limits':{'cpu':'2007m'}")),
                    "limit-range | limit-range | admitted");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENTRY(parses_a_version),
        ENTRY(warns_of_a_release_that_is_not_known),
        ENTRY(in_1_33_the_pod_level_is_dropped),
        ENTRY(from_1_37_the_pod_level_is_defaulted_after_limit_ranges),
        ENTRY(from_1_37_pod_level_limits_are_filled),
        ENTRY(until_1_37_a_pod_is_judged_before_its_pod_level_is_complete),
        ENTRY(from_1_35_a_device_class_counts_toward_a_quota),
        ENTRY(from_1_38_a_partial_limit_is_none_except_to_a_limit_range),
        ENTRY(from_1_38_swap_and_pids_have_no_request_and_no_total),
        ENTRY(from_1_38_hugepages_alone_do_not_set_the_class),
        ENTRY(from_1_38_the_pod_status_includes_the_overhead),
        ENTRY(from_1_38_claims_count),
        ENTRY(from_1_38_a_removed_container_counts_while_it_runs),
        ENTRY(a_removed_container_has_no_index),
        ENTRY(from_1_38_admission_is_stricter),
        ENTRY(from_1_38_a_ratio_is_exact),
    };

    return run_all(tests);
}
