/* Which objects of a policy count, as they are added, replaced and deleted. */
#define pod_text pod_string_text /* The tests have a pod_text of their own. */
#include "kube/policy.h"
#undef pod_text

#include "admission/policies.h"

#define NAMED(kind, name, metadata, rest)                                                          \
    "{'kind':'" kind "','metadata':{'name':'" name "'" metadata "}," rest "}"
#define VERSION(number) ",'uid':'u','resourceVersion':'" number "'"
#define CPU_QUOTA(metadata, cpu, rest)                                                             \
    NAMED("ResourceQuota", "q", metadata, "'spec':{'hard':{'cpu':" cpu "}" rest)
#define WRITTEN(cpu) CPU_QUOTA("", cpu, "}")
#define LIVE(version, cpu, used)                                                                   \
    CPU_QUOTA(VERSION(version), cpu, "},'status':{'used':{'cpu':" used "}}")
#define EVENT(type, object) "{'type':'" type "','object':" object "}"
#define DEFAULT_CPU(metadata, cpu)                                                                 \
    NAMED("LimitRange", "r", metadata,                                                             \
          "'spec':{'limits':[{'type':'Container','max':{'cpu':" cpu "}}]}")
#define POD_IN(name)                                                                               \
    NAMED("Pod", "p", ",'namespace':'" name "'", "'spec':{" APP("'limits':{'cpu':2}") "}")

static const char *accounts(const qty_policy *policy)
{
    const char *text = "", *name;
    const qty_list *hard, *used;

    for (size_t i = 0; (name = qty_policy_quota(policy, i, &hard, &used)); i++)
        text = printed("%s%s%s %s/%s", text, i ? "; " : "", name, list_text(used), list_text(hard));
    return text;
}

#define assert_accounts(expected, ...)                                                             \
    assert_string_equal(accounts(policy_of(__VA_ARGS__)), expected)

TEST(the_higher_version_counts)
{
    assert_accounts("q cpu=2/cpu=40", LIVE("9", "4", "1"), LIVE("10", "40", "2"));
    assert_accounts("q cpu=2/cpu=40", LIVE("10", "40", "2"), LIVE("9", "4", "1"));
    assert_accounts("q cpu=1/cpu=4", LIVE("10", "40", "2"), LIVE("", "4", "1"));
}

TEST(a_new_version_keeps_the_account_in_any_order)
{
    assert_accounts("q cpu=1/cpu=40", LIVE("1", "4", "1"), WRITTEN("40"));
    assert_accounts("q cpu=1/cpu=40", WRITTEN("40"), LIVE("1", "4", "1"));
    assert_accounts("q cpu=3/cpu=50", WRITTEN("40"), LIVE("2", "4", "3"), WRITTEN("50"),
                    LIVE("1", "4", "1"));
    assert_accounts("q /cpu=40", LIVE("1", "4", "1"),
                    CPU_QUOTA("", "40", ",'scopes':['Terminating']}"));
}

TEST(a_raised_quota_keeps_what_was_charged)
{
    qty_policy *policy = policy_of(WRITTEN("3"));

    assert_string_equal(admit(policy, POD_IN("a")), "admitted");
    assert_string_equal(admit(policy, POD_IN("a")), "quota\nquota/exceeded spec.hard[cpu]\n");
    assert_ok(qty_policy_add(policy, json_reader(), json(WRITTEN("4")), NULL));
    assert_string_equal(admit(policy, POD_IN("a")), "admitted");
    assert_string_equal(accounts(policy), "q cpu=4/cpu=4");
}

TEST(a_deleted_event_removes_the_live_version_alone)
{
    assert_accounts("", EVENT("ADDED", LIVE("1", "4", "1")),
                    EVENT("DELETED", LIVE("2", "'x'", "1")));
    assert_accounts("", EVENT("DELETED", LIVE("2", "4", "1")),
                    EVENT("BOOKMARK", LIVE("3", "4", "1")));
    assert_accounts("q cpu=1/cpu=4", LIVE("3", "4", "1"), EVENT("DELETED", LIVE("2", "4", "1")));
    assert_accounts("q /cpu=9", LIVE("1", "4", "1"), WRITTEN("9"),
                    EVENT("DELETED", LIVE("2", "4", "1")));
}

TEST(an_edited_export_is_the_new_version)
{
    qty_policy *policy = policy_of(LIVE("1", "4", "1"), LIVE("1", "'4000m'", "1"));
    qty_findings *findings = new_findings();

    assert_ok(qty_policy_add(policy, json_reader(), json(LIVE("1", "8", "1")), findings));
    assert_string_equal(findings_text(findings), "slip/edited-export \n");
    assert_ok(qty_policy_add(policy, json_reader(), json(LIVE("2", "4", "3")), NULL));
    assert_string_equal(accounts(policy), "q cpu=3/cpu=8");
}

TEST(a_limit_range_is_an_edit_only_if_its_values_differ)
{
    qty_policy *policy =
        policy_of(DEFAULT_CPU(VERSION("1"), "1"), DEFAULT_CPU(VERSION("1"), "'1000m'"));
    qty_findings *findings = new_findings();

    assert_ok(
        qty_policy_add(policy, json_reader(), json(DEFAULT_CPU(VERSION("1"), "2")), findings));
    assert_string_equal(findings_text(findings), "slip/edited-export \n");
    assert_string_equal(admit(policy, POD_IN("a")), "admitted");
}

TEST(a_list_is_added_whole_or_not_at_all)
{
    qty_policy *policy =
        policy_of("{'kind':'ResourceQuotaList','items':[{'metadata':{'name':'a'}},{},{}]}");

    assert_string_equal(accounts(policy), "a /;  /;  /");
    assert_int_equal(
        qty_policy_add(policy, json_reader(), json("[" WRITTEN("1") "," POD_IN("a") "]"), NULL),
        QTY_ERROR_OBJECT);
    assert_string_equal(accounts(policy), "a /;  /;  /");
}

TEST(a_rule_stays_in_its_namespace)
{
    qty_policy *policy =
        policy_of(CPU_QUOTA(",'namespace':'a'", "1", "}"), CPU_QUOTA(",'namespace':'b'", "9", "}"),
                  DEFAULT_CPU(",'namespace':'c'", "1"));

    assert_string_equal(admit(policy, POD_IN("a")), "quota\nquota/exceeded spec.hard[cpu]\n");
    assert_string_equal(admit(policy, POD_IN("b")), "admitted");
    assert_non_null(strstr(admit(policy, POD_IN("c")), "limit-range\n"));
    assert_string_equal(accounts(policy), "q /cpu=1; q cpu=2/cpu=9");
    assert_int64(qty_policy_fit_count(policy, pod_of(json(POD_IN("b")), 0), out), "3");
    assert_int64(qty_policy_fit_count(policy, pod("app - cpu=1"), out), "1");
}

TEST(a_limit_range_is_replaced)
{
    assert_string_equal(
        admit(policy_of(DEFAULT_CPU("", "2"), DEFAULT_CPU(VERSION("1"), "1")), POD_IN("a")),
        "admitted");
}

#define STORAGE(name, metadata, infix)                                                             \
    NAMED("StorageClass", name,                                                                    \
          metadata ",'annotations':{'storageclass" infix                                           \
                   ".kubernetes.io/is-default-class':'true'}",                                     \
          "'a':1")
#define CREATED(year) ",'uid':'u','creationTimestamp':'" year "-01-01T00:00:00Z'"
#define PRIORITY(name, value)                                                                      \
    NAMED("PriorityClass", name, "", "'globalDefault':true,'value':" value)

static const char *default_of(const char *first, const char *second)
{
    const cluster_classes *one = classes_of(policy_of(first, second));
    const cluster_classes *other = classes_of(policy_of(second, first));
    const policy_object *found =
        one->default_storage ? one->default_storage : one->default_priority;
    const policy_object *again =
        other->default_storage ? other->default_storage : other->default_priority;

    assert_string_equal(found ? found->name : "", again ? again->name : "");
    return found ? found->name : "";
}

TEST(the_default_class_does_not_depend_on_the_order)
{
    assert_string_equal(
        default_of(STORAGE("a", CREATED("2020"), ""), STORAGE("b", CREATED("2021"), ".beta")), "b");
    assert_string_equal(
        default_of(STORAGE("a", CREATED("2020"), ""), STORAGE("b", CREATED("2020"), "")), "a");
    assert_string_equal(default_of(STORAGE("a", CREATED("2020"), ""), STORAGE("b", "", "")), "b");
    assert_string_equal(
        default_of(STORAGE("a", CREATED("2020"), ""), NAMED("StorageClass", "a", "", "'a':1")), "");
    assert_string_equal(default_of(PRIORITY("a", "1"), PRIORITY("b", "-1")), "b");
    assert_string_equal(default_of(PRIORITY("a", "1"), PRIORITY("b", "1")), "a");
}

TEST(from_1_36_a_device_class_supplies_resources)
{
    qty_policy *policy =
        policy_of(NAMED("DeviceClass", "gpu", "", "'spec':{'extendedResourceName':'a.com/gpu'}"));
    const resource_name named = NAME("a.com/gpu"), other = NAME("a.com/tpu");
    const resource_name implied = NAME("deviceclass.resource.kubernetes.io/gpu");

    assert_false(qty_is_supplied_by_class(policy, &named));
    assert_ok(qty_policy_set_release(policy, QTY_KUBERNETES_1_36));
    assert_true(qty_is_supplied_by_class(policy, &named) &&
                qty_is_supplied_by_class(policy, &implied));
    assert_false(qty_is_supplied_by_class(policy, &other));
}

#define SCOPED                                                                                     \
    NAMED("ResourceQuota", "s", "",                                                                \
          "'spec':{'hard':{'pods':0},'scopeSelector':{'matchExpressions':["                        \
          "{'scopeName':'PriorityClass','operator':'In','values':['usual']}]}}")

TEST(a_copy_is_whole_and_independent)
{
    bool has_failed = true;

    for (size_t nth = 1; has_failed; nth++) {
        qty_policy *copy = policy_of(SCOPED, WRITTEN("1"));
        qty_policy *source = policy_of(LIVE("1", "4", "1"), WRITTEN("40"), DEFAULT_CPU("", "1"),
                                       SCOPED, PRIORITY("usual", "1"));
        report r = {0};

        fail_allocation(nth);
        qty_policy_absorb(&r, copy, source);
        has_failed = stop_failing();
        qty_policy_release(source);
        *source = (qty_policy){0};
        assert_int_equal(r.status, has_failed ? QTY_ERROR_MEMORY : QTY_OK);
        assert_string_equal(accounts(copy),
                            has_failed ? "s /pods=0; q /cpu=1" : "s /pods=0; q cpu=1/cpu=40");
        if (!has_failed)
            assert_string_equal(admit(copy, POD(APP(""))),
                                "quota\nquota/exceeded spec.hard[pods]\n");
        release_objects();
    }
}

TEST(namesakes_can_be_kept)
{
    qty_policy *policy = policy_of(WRITTEN("1"));
    report r = {0};

    policy->keeps_namesakes = true;
    qty_policy_absorb(&r, policy, policy_of(WRITTEN("2")));
    assert_string_equal(accounts(policy), "q /cpu=1; q /cpu=2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENTRY(the_higher_version_counts),
        ENTRY(a_new_version_keeps_the_account_in_any_order),
        ENTRY(a_raised_quota_keeps_what_was_charged),
        ENTRY(a_deleted_event_removes_the_live_version_alone),
        ENTRY(an_edited_export_is_the_new_version),
        ENTRY(a_limit_range_is_an_edit_only_if_its_values_differ),
        ENTRY(a_list_is_added_whole_or_not_at_all),
        ENTRY(a_rule_stays_in_its_namespace),
        ENTRY(a_limit_range_is_replaced),
        ENTRY(the_default_class_does_not_depend_on_the_order),
        ENTRY(from_1_36_a_device_class_supplies_resources),
        ENTRY(a_copy_is_whole_and_independent),
        ENTRY(namesakes_can_be_kept),
    };

    return run_all(tests);
}
