/* The new version of a live pod or claim, as an inventory has it judged. */
#define pod_text pod_string_text /* The tests have a pod_text of their own. */
#include "kube/updates.h"
#include "object/readers.h"
#undef pod_text

#include "admission/requests.h"

#define SIZED(name, resources) "{'name':'" name "','resources':{" resources "}}"
#define LIVE                                                                                       \
    POD("'nodeName':'n','containers':[" SIZED("a", "'requests':{'cpu':1}") "," SIZED(              \
        "b", "'requests':{'cpu':1},'limits':{'cpu':4}") "]")
#define WRITTEN(name, cpu) POD("'containers':[" SIZED(name, "'requests':{'cpu':" cpu "}") "]")
#define UNCHANGED "container cpu=1; container cpu=1 cpu=4; pod\n"

static const char *resized(qty_policy *policy, const char *written, const char *allocatable)
{
    report r = {.findings = new_findings()};
    qty_pod *live = pod_of(json(LIVE), policy->release), *out = pod("");

    assert_ok(qty_pod_read(live, json_reader(), json(LIVE), r.findings));
    qty_judge_pod_manifest(&r, out, policy, live, pod_of(json(written), policy->release),
                           list(allocatable));
    assert_ok(r.status);
    return printed("%s\n%s", pod_text(out), findings_text(r.findings));
}

TEST(what_a_pod_leaves_out_keeps_its_live_value)
{
    assert_string_equal(resized(new_policy(), WRITTEN("b", "2"), ""),
                        "container cpu=1; container cpu=2 cpu=4; pod\n");
    assert_string_equal(resized(policy_of(RANGE("{'type':'Container','min':{'memory':'1Gi'}}")),
                                WRITTEN("b", "1"), ""),
                        UNCHANGED);
}

TEST(a_refused_resize_leaves_the_live_pod)
{
    assert_string_equal(resized(new_policy(), WRITTEN("b", "5"), ""), UNCHANGED
                        "invalid/request-above-limit spec.containers[1].resources.requests[cpu]\n");
    assert_string_equal(resized(new_policy(), WRITTEN("c", "1"), ""),
                        UNCHANGED "invalid/resize spec.containers\n");
    assert_string_equal(resized(in_release(36, new_policy()), WRITTEN("b", "2"), "cpu=2"),
                        UNCHANGED "invalid/resize spec.nodeName\n");
}

static const char *claim_usage(const char *written)
{
    reading in = {.host = json_reader()};
    const field old_root = qty_root(
        &in,
        json(
            "{'spec':{'storageClassName':'a','resources':{'requests':{'storage':'4Gi'}}},"
            "'status':{'phase':'Bound','capacity':{'storage':'2Gi'},'allocatedResources':{'storage':'3Gi'}}}"));
    const field root = qty_root(&in, json(written));
    claim live = {0}, subject = {0};
    qty_list *usage = list("");
    arena text = {0};

    qty_read_claim(&live, &old_root, &text);
    qty_read_claim(&subject, &root, &text);

    const claim updated = qty_judge_claim_manifest(&in.out, new_policy(), &live, &subject);

    qty_count_claim(&in.out, usage, new_policy(), &updated);
    qty_claim_release(&live);
    qty_claim_release(&subject);
    qty_arena_release(&text);
    assert_ok(in.out.status);
    return printed(
        "%s%s",
        canonical_text(qty_list_get(usage, TEXT("a.storageclass.storage.k8s.io/requests.storage"))),
        in.out.refusals ? " refused" : "");
}

TEST(a_claim_keeps_its_class_and_what_was_allocated)
{
    assert_string_equal(claim_usage(CLAIM("5Gi")), "5Gi");
    assert_string_equal(claim_usage(CLAIM("2500Mi")), "3Gi");
    assert_string_equal(claim_usage(CLAIM("2Gi")), "4Gi refused");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENTRY(what_a_pod_leaves_out_keeps_its_live_value),
        ENTRY(a_refused_resize_leaves_the_live_pod),
        ENTRY(a_claim_keeps_its_class_and_what_was_allocated),
    };

    return run_all(tests);
}
