/* Each call again and again, with its nth allocation failing. */
#include <stdio.h>

#include "admission/policies.h"

#define WIDE "123456789012345678901234567890"
#define AMOUNTS "{'cpu':'100u','memory':' " WIDE "','example.com/a-name-that-is-long':1}"

static const char *const policy_objects[] = {
    RANGE("{'type':'Container','default':{'ephemeral-storage':'1Gi'}}"),
    RANGE("{'type':'Pod','max':{'memory':'1e40'},'maxLimitRequestRatio':{'memory':2}}"),
    QUOTA("'hard':{'memory':'1e40','pods':9,'services':9,'requests.storage':'1e40'}"),
    "{'kind':'RuntimeClass','metadata':{'name':'kata'},'overhead':{'podFixed':" AMOUNTS "}}",
    "{'kind':'PriorityClass','metadata':{'name':'a-name-that-is-long'},'globalDefault':true}",
    NULL,
};

static const char good_pod[] =
    "{'kind':'Pod','spec':{'runtimeClassName':'kata','resources':{'requests':{'cpu':1}},"
    "'containers':[{'name':'app','resources':{'requests':{'cpu':0},'limits':" AMOUNTS "}}]},"
    "'status':{'allocatedResources':" AMOUNTS ",'resources':{'requests':{}},"
    "'extraNodeAllocatableResources':[{'requests':" AMOUNTS "}],"
    "'containerStatuses':[{'name':'app','allocatedResources':" AMOUNTS "},"
    "{'name':'b','state':{'running':{}}},{'name':'c','state':{'running':{}}}]}}";

static const char *const objects[] = {
    "{'kind':'ResourceQuotaList','items':[{'metadata':{'name':'q','uid':'u'},'status':{'used':" AMOUNTS
    "}},{'metadata':{'name':'other'}}]}",
    good_pod,
    POD(APP("'requests':{'memory':'" WIDE ".5'},'limits':{'hugepages-" WIDE "':'" WIDE "1'}")),
    POD("'containers':[],'volumes':[{'ephemeral':{'volumeClaimTemplate':{}}}]"),
    POD(APP("'limits':{'cpu':'1 core'}")),
    CLAIM(WIDE),
    OBJECT("PersistentVolumeClaim", "'storageClassName':'ssd'"),
    OBJECT("Service", ""),
    RANGE("{'type':'Pod','min':" AMOUNTS ",'max':{'cpu':0}},{'type':'Container'}"),
    QUOTA("'hard':" AMOUNTS ",'scopes':['BestEffort']"),
    QUOTA("'scopeSelector':{'matchExpressions':[{'scopeName':'A','values':['a']}]}"),
    "{'kind':'RuntimeClass','metadata':{'name':'kata'},'overhead':{'podFixed':{'cpu':1}}}",
};

/** What a call is given, and may change. */
typedef struct {
    const qty_reader *reader;
    const cJSON *object;
    qty_policy *policy;
    qty_pod *pod;
    qty_list *list;
    qty_findings *findings;
    qty_verdict verdict;
    int64_t count;
    int is_valid;
} world;

static world *new_world(const char *object, qty_release release)
{
    world *w = scratch(sizeof *w);

    *w = (world){json_reader(),
                 json(object),
                 policy_from(policy_objects),
                 pod_of(json(good_pod), release),
                 list(LIST_PLACEHOLDER),
                 new_findings(),
                 -1,
                 -1,
                 -1};
    assert_ok(qty_policy_set_release(w->policy, release));
    return w;
}

static const char *world_text(const world *w)
{
    const char *text = printed("%s; %s; %d %lld %d", pod_text(w->pod), list_text(w->list),
                               (int)w->verdict, (long long)w->count, w->is_valid);
    qty_pod *probe = pod_of(json(POD(APP("") ",'runtimeClassName':'kata'")), 0);
    const qty_list *hard, *used;

    for (size_t i = 0; qty_policy_quota(w->policy, i, &hard, &used); i++)
        text = printed("%s; %s %s", text, list_text(hard), list_text(used));
    assert_ok(qty_policy_apply_defaults(probe, w->policy));
    return printed("%s; %s", text, pod_text(probe));
}

typedef qty_status call(world *w);

/** A failure must be reported and change nothing, and the same call must then succeed. */
static void fail_each_allocation(call *run, const char *object, qty_release release)
{
    static char undisturbed[1 << 13];
    world *w = new_world(object, release);
    const qty_status expected = run(w);
    bool has_failed = true;

    snprintf(undisturbed, sizeof undisturbed, "%s%s", world_text(w), findings_text(w->findings));
    for (size_t nth = 1; has_failed; nth++) {
        release_objects();
        w = new_world(object, release);

        const char *before = world_text(w);

        fail_allocation(nth);

        qty_status status = run(w);

        if ((has_failed = stop_failing())) {
            if (status != QTY_ERROR_MEMORY)
                fail_msg("%s gave %s when allocation %zu failed", object, qty_status_text(status),
                         nth);
            assert_string_equal(world_text(w), before);
            qty_findings_clear(w->findings);
            status = run(w);
        }
        assert_true(has_failed || nth > 1);
        assert_int_equal(status, expected);
        assert_string_equal(printed("%s%s", world_text(w), findings_text(w->findings)),
                            undisturbed);
    }
}

static qty_status read_pod(world *w)
{
    return qty_pod_read(w->pod, w->reader, w->object, w->findings);
}

static qty_status read_list(world *w)
{
    return qty_list_read(w->list, w->reader, w->object, w->findings);
}

static qty_status add_to_policy(world *w)
{
    return qty_policy_add(w->policy, w->reader, w->object, w->findings);
}

static qty_status admit_object(world *w)
{
    return qty_admit_object(w->policy, w->reader, w->object, 0, w->findings, &w->verdict);
}

static qty_status admit_request(world *w)
{
    return qty_admit_request(w->policy, w->reader, w->object, 0, w->findings, &w->verdict);
}

static qty_status object_usage(world *w)
{
    return qty_object_usage(w->list, w->policy, w->reader, w->object, w->findings);
}

static qty_status copy_pod(world *w)
{
    return qty_pod_copy(w->pod, w->pod);
}

static qty_status apply_defaults(world *w)
{
    return qty_policy_apply_defaults(w->pod, w->policy);
}

static qty_status validate(world *w)
{
    return qty_pod_validate(w->pod, w->findings, &w->is_valid);
}

static qty_status admit_pod(world *w)
{
    return qty_admit_pod(w->policy, w->pod, 0, w->findings, &w->verdict);
}

static qty_status pod_usage(world *w)
{
    return qty_pod_usage(w->list, w->pod);
}

static qty_status fit_count(world *w)
{
    return qty_policy_fit_count(w->policy, w->pod, &w->count);
}

TEST(handles)
{
    qty_findings *findings = NULL;
    qty_reader *reader = NULL;
    qty_policy *policy = NULL;

    fail_allocation(1);
    assert_status(qty_findings_new(&findings), "memory");
    fail_allocation(1);
    assert_status(qty_reader_new(&reader, NULL, NULL, NULL, NULL, NULL), "memory");
    fail_allocation(1);
    assert_status(qty_policy_new(&policy), "memory");
    assert_true(stop_failing() && !findings && !reader && !policy);
}

TEST(calls_on_trees)
{
    call *const calls[] = {read_pod, add_to_policy, admit_object, object_usage};

    foreach (i, calls)
        foreach (j, objects)
            fail_each_allocation(calls[i], objects[j], QTY_KUBERNETES_1_38);
    fail_each_allocation(read_list, AMOUNTS, 0);
}

#define UPDATE(part, old, object)                                                                  \
    "{'operation':'UPDATE','namespace':'a','subResource':'" part "','oldObject':" old              \
    ",'object':" object "}"
#define BOUND(size)                                                                                            \
    "{'kind':'PersistentVolumeClaim','spec':{'storageClassName':'a','resources':{'requests':{'storage':'" size \
    "'}}},'status':{'phase':'Bound','capacity':{'storage':'" WIDE "'}}}"
#define SET                                                                                        \
    OBJECT("StatefulSet", "'template':" POD(APP(                                                   \
                              "'limits':{'cpu':-1}")) ",'volumeClaimTemplates':[" CLAIM(WIDE) "]")

TEST(requests)
{
    static const char *const all[] = {
        UPDATE("resize", POD(APP("'limits':" AMOUNTS) ",'nodeName':'a'"),
               POD(APP("'requests':{'memory':'1" WIDE "'},'limits':{'cpu':1,'memory':'1" WIDE
                       "','example.com/a-name-that-is-long':1}"))),
        UPDATE("", POD(APP("'limits':" AMOUNTS)), POD(APP("") ",'activeDeadlineSeconds':1")),
        UPDATE("", BOUND(WIDE), BOUND("1" WIDE)),
        UPDATE("", SET, SET),
        UPDATE("", QUOTA(""), QUOTA("'hard':" AMOUNTS)),
        "{'operation':'CREATE','object':" OBJECT(
            "ResourceClaim", "'devices':{'requests':[{'deviceClassName':'a'}]}") "}",
    };

    foreach (i, all)
        fail_each_allocation(admit_request, all[i], QTY_KUBERNETES_1_38);
}

TEST(calls_on_pods)
{
    call *const calls[] = {copy_pod, apply_defaults, validate, admit_pod, pod_usage, fit_count};

    foreach (i, calls) {
        fail_each_allocation(calls[i], "{}", QTY_KUBERNETES_1_34);
        fail_each_allocation(calls[i], "{}", QTY_KUBERNETES_1_38);
    }
}

TEST(the_pod_of_these_tests_is_admitted)
{
    assert_string_equal(admit(policy_from(policy_objects), good_pod), "admitted");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENTRY(handles),
        ENTRY(calls_on_trees),
        ENTRY(requests),
        ENTRY(calls_on_pods),
        ENTRY(the_pod_of_these_tests_is_admitted),
    };

    return run_all(tests);
}
