/* Scaling a pod, and the patch to it. `pod` describes the notation. */
#include <quantity/scaling.h>

#include "admission/policies.h"

static qty_pod *pod_in(qty_release release, const char *text)
{
    qty_pod *built = pod(text);

    assert_ok(qty_pod_set_release(built, release));
    return built;
}

static const char *outcome(qty_status status, const qty_pod *subject)
{
    return status == QTY_OK ? pod_text(subject) : status_word(status);
}

static const char *scaled_in(qty_release release, const char *text, int64_t cpu, int64_t memory,
                             uint32_t flags)
{
    qty_pod *subject = pod_in(release, text);

    return outcome(qty_pod_scale(subject, cpu, memory, 100, flags), subject);
}

static const char *resized(const char *text, size_t index, const char *requests)
{
    qty_pod *subject = pod(text);

    return outcome(qty_pod_resize_container(subject, index, list(requests)), subject);
}

#define assert_scaled(text, percent, flags, expected)                                              \
    assert_string_equal(scaled_in(0, text, percent, percent, flags), expected)

TEST(only_cpu_and_memory_change_and_in_whole_steps)
{
    assert_scaled(
        "app cpu=1m,memory=1G,a.io/b=1,hugepages-2Mi=2Mi cpu=1,a.io/b=1", 33, 0,
        "container a.io/b=1,cpu=1m,hugepages-2Mi=2Mi,memory=315Mi a.io/b=1,cpu=330m; pod");
    assert_scaled("app cpu=0; app", 200, 0, "container cpu=0; container; pod");
    assert_string_equal(scaled_in(0, "app cpu=1,memory=1G", 150, 100, 0),
                        "container cpu=1500m,memory=1G; pod");
    assert_scaled("app cpu=1", 0, 0, "argument");
    assert_scaled("app cpu=1", 1, 4, "argument");
    assert_scaled("app cpu=9e9999", 200, 0, "limit");
}

TEST(a_limit_that_is_kept_follows_where_it_must)
{
    assert_scaled("app cpu=1,memory=1Gi cpu=4,memory=1536Mi", 200, QTY_SCALE_KEEP_LIMITS,
                  "container cpu=2,memory=2Gi cpu=4,memory=2Gi; pod");
    assert_scaled("app - cpu=1,memory=1Gi", 50, QTY_SCALE_KEEP_LIMITS,
                  "container cpu=500m,memory=512Mi cpu=500m,memory=512Mi; pod");
    assert_scaled("app - cpu=1", 50, QTY_SCALE_KEEP_LIMITS, "container cpu=500m cpu=1; pod");
}

TEST(a_burstable_pod_keeps_a_gap)
{
    assert_scaled("app cpu=9m,memory=10Mi cpu=10m,memory=10Mi", 10, 0,
                  "container cpu=1m,memory=1Mi cpu=2m,memory=1Mi; pod");
    assert_string_equal(resized("app cpu=1,memory=1Gi cpu=2,memory=1Gi", 0, "cpu=3"),
                        "container cpu=3,memory=1Gi cpu=3001m,memory=1Gi; pod");
}

TEST(the_pod_level_holds_the_containers)
{
    assert_scaled("app cpu=1m; app cpu=1m; pod cpu=2m cpu=2m", 50, 0,
                  "container cpu=1m; container cpu=1m; pod cpu=2m cpu=2m");
    assert_string_equal(
        resized("app cpu=1; app cpu=1; pod cpu=2,memory=1Gi cpu=2,memory=1Gi", 1, "cpu=3"),
        "container cpu=1; container cpu=3; pod cpu=4,memory=1Gi cpu=4,memory=1Gi");
}

TEST(what_cannot_be_resized_stays)
{
    const char *with_init = "init cpu=1; app cpu=1",
               *both = "container cpu=2; container cpu=2; pod";

    assert_scaled(with_init, 200, 0, "container cpu=1; container cpu=2; pod");
    assert_scaled(with_init, 200, QTY_SCALE_NEW_POD, both);
    assert_string_equal(scaled_in(36, with_init, 200, 200, 0), both);
    assert_string_equal(scaled_in(33, "app memory=2Gi memory=2Gi", 50, 50, 0),
                        "container memory=1Gi memory=2Gi; pod");
}

TEST(refuses_to_set_what_would_break_the_pod)
{
    assert_status(
        qty_pod_resize_container(pod_in(33, "app - cpu=1,memory=2Gi"), 0, list("memory=1Gi")),
        "argument");
    assert_ok(qty_pod_resize_container(pod_in(33, "app - memory=2Gi"), 0, list("memory=1Gi")));
    assert_ok(qty_pod_resize_container(pod_in(36, "init cpu=1; app"), 0, list("cpu=2")));
    assert_string_equal(resized("init cpu=1; app", 0, "cpu=2"), "argument");
    assert_string_equal(resized("app", 0, "cpu=1"), "argument");
    assert_string_equal(resized("app cpu=1", 0, "cpu=0"), "argument");
    assert_string_equal(resized("app cpu=1", 0, "a.io/b=1"), "argument");
    assert_string_equal(resized("app cpu=1", 1, "cpu=1"), "argument");
}

/* ---- Any valid pod ---- */

static const char *random_lists(uint64_t *seed, bool is_equal)
{
    static const char *const cpu[] = {"1m", "2m", "100m", "101m", "1", "4"};
    static const char *const memory[] = {"1", "100M", "96Mi", "100000001", "1Gi", "8Gi"};
    const char *text[] = {"", ""};

    for (size_t i = 0; i < 2; i++) {
        const size_t low = random_below(seed, 6),
                     high = is_equal ? low : low + random_below(seed, 6 - low);

        for (size_t which = 0; which < 2; which++)
            if (random_below(seed, is_equal && which ? 20 : 4))
                text[which] = printed("%s%s%s=%s", text[which], *text[which] ? "," : "",
                                      i ? "memory" : "cpu", (i ? memory : cpu)[which ? high : low]);
    }
    return printed("%s %s", *text[0] ? text[0] : "-", *text[1] ? text[1] : "-");
}

/** The QoS class of the stored pod, or -1 if it is not valid. */
static qty_qos class_once_stored(const qty_pod *subject)
{
    qty_pod *stored = pod("");
    int is_valid = 0;

    assert_ok(qty_pod_copy(stored, subject));
    assert_ok(qty_pod_apply_defaults(stored, NULL, 0));
    assert_ok(qty_pod_validate(stored, NULL, &is_valid));
    return is_valid ? qty_pod_qos(stored) : -1;
}

TEST(a_valid_pod_stays_valid_and_keeps_its_class)
{
    static const char *const kinds[] = {"init", "sidecar", "app"};
    size_t seen[3] = {0};
    uint64_t seed = 1;

    for (int round = 0; round < 20000; round++, release_objects()) {
        const bool is_equal = random_below(&seed, 2);
        const char *text = printed("app %s", random_lists(&seed, is_equal));

        for (size_t left = random_below(&seed, 3); left > 0; left--)
            text = printed("%s %s; %s", kinds[random_below(&seed, 3)],
                           random_lists(&seed, is_equal), text);
        if (random_below(&seed, 2))
            text = printed("%s; pod %s", text, random_lists(&seed, random_below(&seed, 2)));

        const qty_release release = 33 + (qty_release)random_below(&seed, 6);
        qty_pod *subject = pod_in(release, text);
        const qty_qos qos = class_once_stored(subject);
        const int64_t cpu = 1 + (int64_t)random_below(&seed, 30),
                      memory = 1 + (int64_t)random_below(&seed, 30);

        if (qos < 0)
            continue;
        seen[qos]++;
        if (round % 2 || qos == QTY_QOS_BEST_EFFORT || (release == 33 && qos == QTY_QOS_GUARANTEED))
            assert_ok(qty_pod_scale(subject, cpu, memory, 10, (uint32_t)random_below(&seed, 4)));
        else
            assert_ok(qty_pod_resize_container(
                subject, qty_pod_container_count(subject) - 1,
                list(printed("cpu=%d00m,memory=%d00M", (int)cpu, (int)memory))));
        if (class_once_stored(subject) != qos)
            fail_msg("in 1.%d, %s became %s", (int)release, text, pod_text(subject));
    }
    assert_true(seen[QTY_QOS_BURSTABLE] > 1000 && seen[QTY_QOS_GUARANTEED] > 1000);
}

/* ---- Patches ---- */

static const char *patch(const char *old, const char *written)
{
    const qty_pod *before = pod_of(json(old), 0), *after = pod_of(json(written), 0);
    size_t length = 0;
    const qty_status status = qty_pod_patch(before, after, NULL, 0, &length);
    char *text = scratch(length + 1);

    if (status != QTY_ERROR_BUFFER)
        return status_word(status);
    assert_ok(qty_pod_patch(before, after, text, length + 1, NULL));
    for (char *c = text; (c = strchr(c, '"'));)
        *c = '\'';
    assert_true(cJSON_IsArray(json(text)));
    return text;
}

#define AT "'path':'/spec/containers/0/resources"

TEST(a_patch_has_what_differs_in_value)
{
    assert_string_equal(patch(POD(APP("'limits':{'cpu':1,'memory':'1Ki'}")),
                              POD(APP("'requests':{},'limits':{'cpu':'1000m','memory':1024}"))),
                        "[]");
    assert_string_equal(patch(POD(APP("'limits':{'cpu':1,'a.io/~\\'':1}")),
                              POD(APP("'limits':{'cpu':0.5,'memory':'1Gi'}"))),
                        "[{'op':'replace'," AT "/limits/cpu','value':'500m'},"
                        "{'op':'add'," AT "/limits/memory','value':'1Gi'},"
                        "{'op':'remove'," AT "/limits/a.io~1~0\\u0022'}]");
    assert_string_equal(patch(POD(APP("")), POD("'containers':[{'name':'other'}]")), "argument");
}

TEST(a_patch_adds_only_the_parents_that_are_missing)
{
    assert_string_equal(
        patch(POD(APP("'claims':[{'name':'gpu'}]")), POD(APP("'limits':{'cpu':1}"))),
        "[{'op':'add'," AT "/limits','value':{}},{'op':'add'," AT "/limits/cpu','value':'1'}]");
    assert_string_equal(
        patch(POD(APP("") ",'initContainers':[{},{}]"),
              POD(APP("") ",'initContainers':[{},{'resources':{'limits':{'cpu':1}}}]")),
        "[{'op':'add','path':'/spec/initContainers/1/resources','value':{}},"
        "{'op':'add','path':'/spec/initContainers/1/resources/limits','value':{}},"
        "{'op':'add','path':'/spec/initContainers/1/resources/limits/cpu','value':'1'}]");
}

TEST(a_failed_allocation_changes_nothing)
{
    const char *text = "app cpu=1,memory=1e30 cpu=2; sidecar - cpu=1; pod - cpu=3";

    for (int call = 0; call < 3; call++) {
        bool has_failed = true;

        for (size_t nth = 1; has_failed; nth++, release_objects()) {
            qty_pod *subject = pod(text), *other = pod("app cpu=3; sidecar");
            const qty_list *requests = list("cpu=9");
            char buffer[1024] = "";

            fail_allocation(nth);

            const qty_status status =
                call == 0   ? qty_pod_scale(subject, 3, 3, 2, 0)
                : call == 1 ? qty_pod_resize_container(subject, 0, requests)
                            : qty_pod_patch(other, subject, buffer, sizeof buffer, NULL);

            has_failed = stop_failing();
            assert_int_equal(status, has_failed ? QTY_ERROR_MEMORY : QTY_OK);
            assert_int_equal(strcmp(pod_text(subject), pod_text(pod(text))) == 0 && !*buffer,
                             has_failed);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENTRY(only_cpu_and_memory_change_and_in_whole_steps),
        ENTRY(a_limit_that_is_kept_follows_where_it_must),
        ENTRY(a_burstable_pod_keeps_a_gap),
        ENTRY(the_pod_level_holds_the_containers),
        ENTRY(what_cannot_be_resized_stays),
        ENTRY(refuses_to_set_what_would_break_the_pod),
        ENTRY(a_valid_pod_stays_valid_and_keeps_its_class),
        ENTRY(a_patch_has_what_differs_in_value),
        ENTRY(a_patch_adds_only_the_parents_that_are_missing),
        ENTRY(a_failed_allocation_changes_nothing),
    };

    return run_all(tests);
}
