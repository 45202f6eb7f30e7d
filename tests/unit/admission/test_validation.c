/* What the server finds invalid. The vectors hold the verdicts; these hold the causes. */
#include "admission/policies.h"

#define assert_examples(format, examples)                                                          \
    foreach (i, examples)                                                                          \
    assert_string_equal(complaint(new_policy(), printed(format, (examples)[i][0])),                \
                        (examples)[i][1])

#define NONE "not one finding:\n"

TEST(names_what_was_meant)
{
    static const char *const examples[][2] = {
        {"gpu", "nvidia.com/gpu"},
        {"CPU", "cpu"},
        {"memroy", "memory"},
        {"requests.cpu", "cpu"},
        {"ephemeralStorage", "ephemeral-storage"},
        {"storage", "ephemeral-storage"},
    };

    foreach (i, examples)
        assert_string_equal(
            complaint(new_policy(), printed(POD(APP("'limits':{'%s':'1Gi'}")), examples[i][0])),
            printed("\"%s\" is not a resource that a pod can ask for; did you mean %s?",
                    examples[i][0], examples[i][1]));
}

TEST(the_resources_of_a_container)
{
    static const char *const examples[][2] = {
        {"'requests':{'cpu':2},'limits':{'cpu':1}", "cpu request 2 is above its limit 1"},
        {"'requests':{'cpu':-1}", "cpu \"-1\": an amount must not be negative"},
        {"'requests':{'a.io/b':1}", "a.io/b request 1 needs an equal limit, and has none"},
        {"'limits':{'a.io/b':0.5}",
         "a.io/b \"500m\" is not a whole number, so Kubernetes refuses it"},
        {"'limits':{'a.io/b':0.9999}", NONE},
        {"'requests':{'kubernetes.io/b':0.5}", NONE},
        {"'limits':{'requests.a.io/b':1}",
         "\"requests.a.io/b\" is not a name that an extended resource can have"},
        {"'limits':{'cpu':1,'hugepages-2Mi':'3Mi'}",
         "hugepages-2Mi \"3Mi\" is not a whole number of pages"},
        {"'limits':{'hugepages-2Mi':'4Mi'}",
         "container app has hugepages, which need cpu or memory beside them"},
        {"'request':{}",
         "request is not a field of resources, and is ignored; did you mean requests?"},
        {"'cpu':1", "cpu is not a field of resources, and is ignored; "
                    "amounts go under requests or limits"},
    };

    assert_examples(POD(APP("%s")), examples);
}

TEST(the_pod_level_holds_its_containers)
{
    static const char *const examples[][2] = {
        {"'resources':{'requests':{'cpu':'500m'}}",
         "cpu request 500m at the pod level is below the containers' total of 1"},
        {"'resources':{'limits':{'cpu':1}}",
         "cpu limit 2 of container app is above the limit of 1 at the pod level"},
        {"'resources':{'limits':{'a.io/b':1}}",
         "\"a.io/b\" cannot be set at the pod level, which takes cpu, "
         "memory and hugepages"},
        {"'runtimeClassName':'a','overhead':{'cpu':-1}",
         "cpu \"-1\": an amount must not be negative"},
        {"'limits':{}", "limits is not a field here, and is ignored; indent it under resources"},
    };

    assert_examples(POD(APP("'requests':{'cpu':1},'limits':{'cpu':2}") ",%s"), examples);
}

TEST(amounts_that_are_no_part_of_a_total)
{
#define DIVISOR(resource, divisor)                                                                 \
    "'resourceFieldRef':{'resource':'limits." resource "','divisor':'" divisor "'}"
    static const char *const examples[][2] = {
        {"'emptyDir':{'sizeLimit':'-1Gi'}", "sizeLimit must not be negative"},
        {"'downwardAPI':{'items':[{" DIVISOR("cpu", "1Mi") "}]}",
         "divisor 1Mi is not allowed; cpu takes 1 or 1m"},
        {"'projected':{'sources':[{'downwardAPI':{'items':[{" DIVISOR("memory", "1024Ki") "}]}}]}",
         NONE},
        {"'ephemeral':{'volumeClaimTemplate':{'spec':{}}}",
         "a claim must request storage above zero, and this one requests none"},
    };

    assert_examples(POD(APP("") ",'volumes':[{%s}]"), examples);
    assert_string_equal(admit(new_policy(), POD("'containers':[{'env':[{'valueFrom':{" DIVISOR(
                                                "memory", "2Mi") "}}]}]")),
                        "invalid\n"
                        "invalid/divisor "
                        "spec.containers[0].env[0].valueFrom.resourceFieldRef.divisor\n");
}

TEST(a_pod_that_was_built_by_calls)
{
    qty_findings *findings = new_findings();
    int is_valid = -1;

    assert_ok(qty_pod_validate(pod("init cpu=1; app; sidecar cpu=2 cpu=1; app gpu=1"), findings,
                               &is_valid));
    assert_int_equal(is_valid, 0);
    assert_string_equal(
        findings_text(findings),
        "invalid/request-above-limit spec.initContainers[1].resources.requests[cpu]\n"
        "invalid/resource-name spec.containers[1].resources.requests[gpu]\n");
    assert_ok(qty_pod_validate(pod("app cpu=1 cpu=1"), NULL, &is_valid));
    assert_int_equal(is_valid, 1);
}

TEST(a_limit_range)
{
    static const char *const examples[][2] = {
        {"{'type':'container'}",
         "the type \"container\" is not Container, Pod or PersistentVolumeClaim; "
         "did you mean Container?"},
        {"{'type':'Pod'},{'type':'Pod'}", "a LimitRange can have only one item of type Pod"},
        {"{'type':'PersistentVolumeClaim'}",
         "an item of type PersistentVolumeClaim needs a min or a max for storage"},
        {"{'type':'Pod','default':{'cpu':1}}",
         "an item of type Pod cannot have a default; use the type Container"},
        {"{'type':'Pod','min':{'cpu':2},'max':{'cpu':1}}",
         "the min for cpu, 2, is above its max, 1"},
        {"{'type':'Pod','maxLimitRequestRatio':{'cpu':0.5}}",
         "the maxLimitRequestRatio for cpu, 500m, is below 1"},
        {"{'type':'Pod','min':{'cpu':1},'max':{'cpu':2},"
         "'maxLimitRequestRatio':{'cpu':3}}",
         "the maxLimitRequestRatio for cpu, 3, is above its max divided by its min"},
        {"{'type':'Container','max':{'a.io/b':2},'defaultRequest':{'a.io/b':1}}",
         "the defaultRequest for a.io/b, 1, must equal its default limit, 2"},
        {"{'type':'a.io/b','max':{'size':1}}",
         "\"size\" is not a resource of a claim; did you mean storage?"},
    };

    assert_examples(RANGE("%s"), examples);
}

TEST(a_quota)
{
#define SELECTOR(test) "'scopeSelector':{'matchExpressions':[{" test "}]}"
    static const char *const examples[][2] = {
        {"'hard':{'request.cpu':1}",
         "\"request.cpu\" is not a key of a quota; did you mean requests.cpu?"},
        {"'hard':{'pod':1}", "\"pod\" is not a key of a quota; did you mean pods?"},
        {"'hard':{'limits.gpu':1}", "\"limits.gpu\" is not a key of a quota; "
                                    "did you mean requests.nvidia.com/gpu?"},
        {"'hard':{'storage':'1Gi'}",
         "\"storage\" is not a key of a quota; did you mean requests.storage?"},
        {"'hard':{'pods':1.5}", "pods \"1500m\" is not a whole number, so Kubernetes refuses it"},
        {"'hard':{'cpu':1},'scopes':['BestEffort']",
         "a quota with the scope BestEffort cannot limit cpu"},
        {"'scopes':['Burstable']", "the scope \"Burstable\" is unknown"},
        {"'scopes':['Terminating','NotTerminating']",
         "a quota cannot have both a scope and its opposite"},
        {SELECTOR("'scopeName':'BestEffort','operator':'DoesNotExist'"),
         "the scope \"BestEffort\" takes only the operator Exists"},
        {SELECTOR("'scopeName':'PriorityClass','operator':'In'"),
         "the scope \"PriorityClass\" needs values for its operator"},
    };

    assert_examples(QUOTA("%s"), examples);
}

TEST(which_resources_are_in_bytes)
{
    static const char *const bytes[] = {"memory", "storage", "ephemeral-storage", "hugepages-2Mi",
                                        "limits.memory"};
    static const char *const others[] = {"cpu", "pods", "example.com/memory", "memory2"};

    foreach (i, bytes)
        assert_int_equal(qty_resource_is_in_bytes(bytes[i], strlen(bytes[i])), 1);
    foreach (i, others)
        assert_int_equal(qty_resource_is_in_bytes(others[i], strlen(others[i])), 0);
    assert_int_equal(qty_resource_is_in_bytes(NULL, 0), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENTRY(names_what_was_meant),
        ENTRY(the_resources_of_a_container),
        ENTRY(the_pod_level_holds_its_containers),
        ENTRY(amounts_that_are_no_part_of_a_total),
        ENTRY(a_pod_that_was_built_by_calls),
        ENTRY(a_limit_range),
        ENTRY(a_quota),
        ENTRY(which_resources_are_in_bytes),
    };

    return run_all(tests);
}
