/*
 * The answers of kube-apiserver 1.34.3, and those that tests/kubernetes/admission recorded from the
 * code of later releases. To replay a larger recording, give its folder, as in /tmp/vectors/.
 */
#include <stdio.h>

#define pod_text pod_string_text /* The tests have a pod_text of their own. */
#include "kube/pod.h"
#undef pod_text

#include "admission/policies.h"

static const char *folder = "";
static qty_release release;
static const cJSON *vector;
static qty_findings *findings;

static const cJSON *first_of(const char *name)
{
    return cJSON_GetArrayItem(member(vector, name), 0);
}

static void require(bool holds, const char *what, const char *detail)
{
    if (holds)
        return;
    puts(cJSON_PrintUnformatted(vector));
    fail_msg("%s %s\n%s", what, detail, findings_text(findings));
}

static void require_text(const char *ours, const char *name)
{
    require(strcmp(ours, member(vector, name)->valuestring) == 0, name, ours);
}

/** NULL stands for an empty list on either side. */
static void require_amounts(const qty_list *ours, const cJSON *recorded, const char *what)
{
    qty_list *theirs = list("");

    if (recorded)
        assert_ok(qty_list_read(theirs, json_reader(), recorded, NULL));
    require(qty_list_equal(ours ? ours : list(""), theirs), what, list_text(ours));
}

/* ---- Findings, against the fields and keys that Kubernetes names ---- */

/** A path, as far as the server's and ours agree: what holds the amount, and which that is. */
typedef struct {
    const char *holder, *name;
} target;

static target target_of(const char *path)
{
    static const char *const ends[] = {".resources", ".overhead", ".hard", ".scope"};
    static const char misplaced[] = "spec.resources.containers[";
    const char *open = strrchr(path, '['), *close = strchr(path, ']');
    const bool has_name = open && !(open[1] >= '0' && open[1] <= '9');
    const char *name = has_name ? printed("%.*s", (int)strcspn(open + 1, "]"), open + 1) : "";

    /* The server's path for a container's limit that is above the pod's. */
    if (strncmp(path, misplaced, strlen(misplaced)) == 0)
        return (target){printed("spec.containers[%c]", path[strlen(misplaced)]), name};
    foreach (i, ends)
        if (strstr(path, ends[i]))
            return (target){printed("%.*s", (int)(strstr(path, ends[i]) - path), path), name};
    return (target){close ? printed("%.*s", (int)(close + 1 - path), path) : path, name};
}

static bool is_same_field(const char *theirs, const char *path)
{
    const target a = target_of(theirs), b = target_of(path);

    return strcmp(a.holder, b.holder) == 0 && (!*a.name || strcmp(a.name, b.name) == 0);
}

static bool is_same_key(const char *theirs, const char *path)
{
    return strcmp(printed("spec.hard[%s]", theirs), path) == 0;
}

static bool is_same_amount(const char *theirs, const char *path)
{
    const char *dot = strchr(theirs, '.');

    return strstr(
        path, printed("%s[%s]", *theirs == 'l' ? "limits" : "requests", dot ? dot + 1 : theirs));
}

/** Each item of a recorded list has a finding. If the list is complete, each finding has an item.
 */
static void require_findings(const char *name, const char *code, bool is_complete,
                             bool (*matches)(const char *theirs, const char *path))
{
    const size_t count = qty_findings_count(findings);
    bool *is_matched = scratch(count + 1);

    for (const cJSON *item = first_of(name); item; item = item->next) {
        bool is_found = false;

        for (size_t i = 0; i < count; i++)
            if (strstr(qty_findings_code(findings, i), code) &&
                matches(item->valuestring, qty_findings_path(findings, i)))
                is_found = is_matched[i] = true;
        require(is_found, "no finding for", item->valuestring);
    }
    for (size_t i = 0; is_complete && i < count; i++)
        require(is_matched[i] || !strstr(qty_findings_code(findings, i), code),
                "a finding of our own at", qty_findings_path(findings, i));
}

/* The server names the first quota that refuses, and of a quota only the first kind of cause. */
static void require_causes(qty_verdict verdict)
{
    const bool names_every_quota =
        release > QTY_KUBERNETES_1_34 || cJSON_GetArraySize(member(vector, "quotas")) < 2;
    const bool is_complete =
        names_every_quota && (verdict == QTY_VERDICT_QUOTA || verdict == QTY_VERDICT_ADMITTED);

    require_findings("fields", "invalid/", true, is_same_field);
    require_findings("unstated", "quota/unstated", is_complete, is_same_amount);
    require_findings("exceeded", "quota/exceeded", is_complete && !member(vector, "unstated"),
                     is_same_key);
}

/* ---- Amounts ---- */

static void require_totals(const qty_pod *subject)
{
    const cJSON *totals = member(vector, "totals");
    const uint32_t flags = (uint32_t)member(totals, "flags")->valueint;
    qty_list *ours = list("");

    assert_ok(qty_pod_requests(ours, subject, NULL, flags));
    require_amounts(ours, member(totals, "requests"), "requests");
    assert_ok(qty_pod_limits(ours, subject, flags));
    require_amounts(ours, member(totals, "limits"), "limits");
}

static void require_stored(const qty_policy *policy)
{
    const cJSON *own = member(vector, "podLevel");
    qty_pod *stored = pod_of(member(vector, "object"), 0);

    assert_ok(qty_policy_apply_defaults(stored, policy));
    /* This is qty_pod_qos, but where a release up to 1.36 classes an incomplete pod level. */
    require_text(qty_qos_text(class_for_server(stored)), "qos");
    require_amounts(qty_pod_get_list(stored, QTY_FIELD_REQUESTS), member(own, "requests"),
                    "own requests");
    require_amounts(qty_pod_get_list(stored, QTY_FIELD_LIMITS), member(own, "limits"),
                    "own limits");
    require_totals(stored);
}

static void run_new_object(const cJSON *line)
{
    qty_policy *policy = new_policy();
    qty_verdict verdict = -1;
    size_t index = 0;

    vector = line;
    findings = new_findings();
    assert_ok(qty_policy_set_release(policy, release));
    for (const cJSON *range = first_of("limitRanges"); range; range = range->next)
        assert_ok(qty_policy_add(policy, json_reader(), range, NULL));
    for (const cJSON *quota = first_of("quotas"); quota; quota = quota->next)
        assert_ok(qty_policy_add(policy, json_reader(), quota, NULL));
    assert_ok(
        qty_admit_object(policy, json_reader(), member(vector, "object"), 0, findings, &verdict));
    require_text(verdict_word(verdict), "verdict");
    require_causes(verdict);
    if (member(vector, "qos"))
        require_stored(policy);
    for (const cJSON *recorded = first_of("used"); recorded; recorded = recorded->next) {
        const qty_list *used = NULL;

        assert_non_null(qty_policy_quota(policy, index++, NULL, &used));
        require_amounts(used, recorded, "used");
    }
}

static void run_running_pod(const cJSON *line)
{
    const qty_pod *running = pod_of(member(line, "object"), release);
    qty_list *usage = list("");

    vector = line;
    findings = new_findings();
    require_totals(running);
    assert_ok(qty_pod_usage(usage, running));
    require_amounts(usage, member(vector, "usage"), "usage");
}

TEST(the_server_of_1_34)
{
    release = QTY_KUBERNETES_1_34;
    assert_int_equal(for_each_json_line("admission.jsonl", run_new_object), 750);
}

static void replay(qty_release chosen)
{
    release = chosen;
    assert_true(for_each_json_line(printed("%sadmission-1.%d.jsonl", folder, (int)release),
                                   run_new_object) >= 300);
    assert_true(for_each_json_line(printed("%srunning-1.%d.jsonl", folder, (int)release),
                                   run_running_pod) >= 100);
}

TEST(the_code_of_1_35)
{
    replay(QTY_KUBERNETES_1_35);
}

TEST(the_code_of_1_36)
{
    replay(QTY_KUBERNETES_1_36);
}

TEST(the_code_of_1_37)
{
    replay(QTY_KUBERNETES_1_37);
}

TEST(the_code_of_1_38)
{
    replay(QTY_KUBERNETES_1_38);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {ENTRY(the_server_of_1_34), ENTRY(the_code_of_1_35),
                                       ENTRY(the_code_of_1_36), ENTRY(the_code_of_1_37),
                                       ENTRY(the_code_of_1_38)};

    if (argc > 1)
        folder = argv[1];
    return run_all(tests);
}
