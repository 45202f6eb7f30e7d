/* The verdicts of real servers, and of Kubernetes' own code, on admission requests. */
#include <stdio.h>

#include "admission/policies.h"

static qty_release release;
static size_t wrong;

static void replay(const cJSON *vector)
{
    qty_policy *policy = new_policy();
    qty_findings *findings = new_findings();
    const cJSON *request = member(vector, "request");
    qty_verdict verdict = -1, unexplained = -1;

    assert_ok(qty_policy_set_release(policy, release));
    assert_ok(qty_policy_add(policy, json_reader(), member(vector, "policy"), NULL));
    assert_ok(
        qty_admit_request(policy, json_reader(), request, QTY_ADMIT_DRY_RUN, NULL, &unexplained));
    assert_ok(qty_admit_request(policy, json_reader(), request, 0, findings, &verdict));
    assert_int_equal(unexplained, verdict);
    assert_true(verdict == QTY_VERDICT_ADMITTED || qty_findings_count(findings) > 0);
    if (strcmp(verdict_word(verdict), member(vector, "verdict")->valuestring) != 0 && wrong++ < 5) {
        char *text = cJSON_PrintUnformatted(vector);

        printf("%s\ngave %s\n%s\n", text, verdict_word(verdict), findings_text(findings));
        cJSON_free(text);
    }
}

static void replay_file(const char *name, qty_release rules, size_t fewest)
{
    release = rules;
    wrong = 0;
    assert_in_range(for_each_json_line(name, replay), fewest, SIZE_MAX);
    assert_int_equal(wrong, 0);
}

TEST(the_server_of_1_33)
{
    replay_file("reviews-1.33.jsonl", QTY_KUBERNETES_1_33, 200);
}

TEST(the_server_of_1_34)
{
    replay_file("reviews.jsonl", QTY_KUBERNETES_1_34, 600);
}

TEST(the_code_of_1_35)
{
    replay_file("reviews-1.35.jsonl", QTY_KUBERNETES_1_35, 300);
}

TEST(the_code_of_1_36)
{
    replay_file("reviews-1.36.jsonl", QTY_KUBERNETES_1_36, 300);
}

TEST(the_code_of_1_37)
{
    replay_file("reviews-1.37.jsonl", QTY_KUBERNETES_1_37, 300);
}

TEST(the_code_of_1_38)
{
    replay_file("reviews-1.38.jsonl", QTY_KUBERNETES_1_38, 300);
}

int main(void)
{
    const struct CMUnitTest tests[] = {ENTRY(the_server_of_1_33), ENTRY(the_server_of_1_34),
                                       ENTRY(the_code_of_1_35),   ENTRY(the_code_of_1_36),
                                       ENTRY(the_code_of_1_37),   ENTRY(the_code_of_1_38)};

    return run_all(tests);
}
