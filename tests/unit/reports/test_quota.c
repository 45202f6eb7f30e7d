#include "reports/output.h"

#define WEB WORKLOAD("Deployment", "web", "", "'replicas':2,")
#define SCALER AUTOSCALER("Deployment", "web", "'maxReplicas':8,")

TEST(each_key_has_its_figures)
{
    assert_at(report_on(QUOTAS, "", WEB SCALER LIVE_QUOTA("'cpu':4,'pods':0", "'cpu':1")), "",
              "{'quotas':[{'namespace':'default','name':'q','hard':{'cpu':'4','pods':'0'},"
              "'used':{'cpu':'1'},'needed':{'cpu':'3','pods':'2'},'peak':{'cpu':'4','pods':'3'},"
              "'most':{'cpu':'9','pods':'8'},'left':{'cpu':'1','pods':'-2'},"
              "'neededPercent':{'cpu':75}}]}");
    assert_at(report_on(QUOTAS, "", QUOTA("'cpu':1")), "quotas.0.used", "null");
    assert_at(report_on(QUOTAS, "", QUOTA("'count/a.b.io':1")), "warnings.*.code",
              "'quota/unchecked'");
}

TEST(a_suggestion_covers_a_rollout_at_the_maximum)
{
    const cJSON *report = report_on(QUOTAS, "suggest", WEB SCALER);

    assert_at(report, "suggestions.*.hard", "{'pods':'10','requests.cpu':'10'}");
    assert_at(report, "suggestions.*.name", "'workloads'");
    assert_at(report, "suggestions.0.unstated.*.name", "'web' 'web' 'web'");
    assert_at(report_on(QUOTAS, "suggest headroom=25%", WEB SCALER), "suggestions.*.hard",
              "{'pods':'13','requests.cpu':'13'}");
    assert_at(report_on(QUOTAS, "suggest", OBJECT("Service", "s", "", "'spec':{}")), "suggestions",
              "[]");
}

TEST(a_suggestion_owns_up_to_what_it_leaves_out)
{
    const cJSON *report = report_on(QUOTAS, "suggest", WEB WORKLOAD("DaemonSet", "d", "", ""));

    assert_at(report, "suggestions.*.lowerBound", "true");
    assert_at(report, "warnings.*.code", "'node/unknown-count'");
}

TEST(a_suggestion_takes_the_place_of_a_quota_and_keeps_its_other_keys)
{
    const cJSON *report = report_on(
        QUOTAS, "suggest",
        WEB LIVE_QUOTA("'cpu':1,'limits.cpu':1,'secrets':5,'services':1", "'cpu':6,'services':3"));

    assert_at(report, "suggestions.*.name", "'q'");
    assert_at(report, "suggestions.*.replaces", "true");
    assert_at(report, "suggestions.*.hard",
              "{'pods':'3','requests.cpu':'9','secrets':'5','services':'3'}");
}

TEST(amounts_are_rounded_up_to_tidy_ones)
{
    static const char *const cases[][3] = {
        {"cpu", "1m", "100m"},          {"cpu", "3901m", "4"},
        {"cpu", "4001m", "5"},          {"cpu", "99", "99"},
        {"cpu", "101", "110"},          {"cpu", "1201", "1300"},
        {"memory", "1M", "128Mi"},      {"memory", "1G", "1Gi"},
        {"memory", "1025Mi", "1152Mi"}, {"memory", "4097Mi", "5Gi"},
        {"memory", "123Gi", "130Gi"},   {"x.io/gpu", "3", "3"},
        {"cpu", "1e30", "1e30"},        {"hugepages-2Mi", "2Mi", "128Mi"},
    };

    foreach (i, cases) {
        const char *objects = printed(
            OBJECT("Pod", "p", "", "'spec':{'containers':[{'resources':{'limits':{'%s':'%s'}}}]}"),
            cases[i][0], cases[i][1]);
        const cJSON *made = member(report_on(QUOTAS, "suggest", objects), "suggestions")->child;
        const cJSON *hard = member(member(made, "hard"), printed("requests.%s", cases[i][0]));

        assert_string_equal(cJSON_GetStringValue(hard), cases[i][2]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENTRY(each_key_has_its_figures),
        ENTRY(a_suggestion_covers_a_rollout_at_the_maximum),
        ENTRY(a_suggestion_owns_up_to_what_it_leaves_out),
        ENTRY(a_suggestion_takes_the_place_of_a_quota_and_keeps_its_other_keys),
        ENTRY(amounts_are_rounded_up_to_tidy_ones),
    };

    return run_all(tests);
}
