/* The verdicts that kube-apiserver 1.34.3 gave. */
#include <quantity/admission.h>

#include "support/json.h"

static void release_policy(void *policy)
{
    qty_policy_free(policy);
}

static void add_all(qty_policy *policy, const cJSON *objects)
{
    for (const cJSON *object = objects ? objects->child : NULL; object; object = object->next) {
        qty_findings *findings = new_findings();

        assert_ok(qty_policy_add(policy, json_reader(), object, findings));
        assert_string_equal(findings_text(findings), "");
    }
}

static void run_vector(const cJSON *vector)
{
    static const char *const verdicts[] = {"admitted", "invalid", "limit-range", "quota"};
    qty_findings *findings = new_findings();
    qty_policy *policy = NULL;
    qty_verdict verdict = -1;

    assert_ok(qty_policy_new(&policy));
    own(policy, release_policy);
    add_all(policy, member(vector, "limitRanges"));
    add_all(policy, member(vector, "quotas"));
    assert_ok(
        qty_admit_object(policy, json_reader(), member(vector, "object"), 0, findings, &verdict));
    if (strcmp(verdicts[verdict], member(vector, "verdict")->valuestring) != 0)
        fail_msg("%s gave %s:\n%s", cJSON_PrintUnformatted(vector), verdicts[verdict],
                 findings_text(findings));
}

TEST(every_verdict_is_the_servers)
{
    assert_int_equal(for_each_json_line("admission.jsonl", run_vector), 750);
}

int main(void)
{
    const struct CMUnitTest tests[] = {ENTRY(every_verdict_is_the_servers)};

    return run_all(tests);
}
