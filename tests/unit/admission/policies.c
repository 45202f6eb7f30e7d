#include "admission/policies.h"

static void release_policy(void *policy)
{
    qty_policy_free(policy);
}

qty_policy *new_policy(void)
{
    qty_policy *policy = NULL;

    assert_ok(qty_policy_new(&policy));
    return own(policy, release_policy);
}

qty_policy *policy_from(const char *const *objects)
{
    qty_policy *policy = new_policy();
    qty_findings *findings = new_findings();

    for (; *objects; objects++)
        assert_ok(qty_policy_add(policy, json_reader(), json(*objects), findings));
    assert_string_equal(findings_text(findings), "");
    return policy;
}

qty_pod *pod_of(const cJSON *object, qty_release release)
{
    qty_pod *read = pod("");

    assert_ok(qty_pod_set_release(read, release));
    assert_ok(qty_pod_read(read, json_reader(), object, NULL));
    return read;
}

const char *verdict_word(qty_verdict verdict)
{
    static const char *const words[] = {"admitted", "invalid", "limit-range", "quota", "forbidden"};

    return verdict >= 0 && (size_t)verdict < LENGTH_OF(words) ? words[verdict] : "none";
}

const char *admit(qty_policy *policy, const char *object)
{
    qty_findings *findings = new_findings();
    qty_verdict verdict = -1;

    assert_ok(qty_admit_object(policy, json_reader(), json(object), 0, findings, &verdict));
    return printed("%s%s%s", verdict_word(verdict), qty_findings_count(findings) ? "\n" : "",
                   findings_text(findings));
}

const char *complaint(qty_policy *policy, const char *object)
{
    qty_findings *findings = new_findings();
    qty_verdict verdict;

    assert_ok(qty_admit_object(policy, json_reader(), json(object), 0, findings, &verdict));
    return qty_findings_count(findings) == 1
               ? qty_findings_message(findings, 0)
               : printed("not one finding:\n%s", findings_text(findings));
}
