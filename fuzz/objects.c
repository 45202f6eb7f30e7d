/* A JSON list of objects. Each that can be joins a policy, which then judges them all. */
#include <quantity/adapters/cjson.h>
#include <quantity/quotas.h>

#include "findings.h"

typedef struct {
    qty_reader *reader;
    qty_policy *policy;
    qty_findings *findings;
} judge;

/** An empty list of defaults has the names totalled one at a time. */
static void check_totals(const qty_pod *pod, uint32_t flags)
{
    qty_list *together = NULL, *apart = NULL;

    REQUIRE(qty_list_new(&together) == QTY_OK && qty_list_new(&apart) == QTY_OK);
    REQUIRE(qty_pod_requests(together, pod, NULL, flags) ==
            qty_pod_requests(apart, pod, apart, flags));
    REQUIRE(qty_list_equal(together, apart));

    const qty_status status = qty_pod_limits(together, pod, flags);

    REQUIRE(status == QTY_OK || status == QTY_ERROR_LIMIT);
    qty_list_free(together);
    qty_list_free(apart);
}

/** A pod is admitted if one fits, and then one fewer does. */
static void check_room(const judge *j, const qty_pod *pod)
{
    qty_pod *stored = NULL;
    qty_verdict verdict;
    int64_t before, after;

    REQUIRE(qty_pod_new(&stored) == QTY_OK && qty_pod_copy(stored, pod) == QTY_OK);
    if (qty_policy_fit_count(j->policy, pod, &before) == QTY_OK &&
        qty_admit_pod(j->policy, stored, 0, j->findings, &verdict) == QTY_OK &&
        qty_policy_fit_count(j->policy, pod, &after) == QTY_OK) {
        REQUIRE(verdict == take_findings(j->findings, QTY_OK, false));
        REQUIRE((verdict == QTY_VERDICT_ADMITTED) == (before > 0));
        REQUIRE(before == INT64_MAX || after == before - (before > 0));
    }
    qty_findings_clear(j->findings);
    qty_pod_free(stored);
}

static void check_pod(const judge *j, const cJSON *object, qty_release release)
{
    qty_pod *pod = NULL;

    REQUIRE(qty_pod_new(&pod) == QTY_OK && qty_pod_set_release(pod, release) == QTY_OK);

    const qty_status status = qty_pod_read(pod, j->reader, object, j->findings);

    take_findings(j->findings, status, false);
    REQUIRE(qty_pod_read(pod, j->reader, object, NULL) == status);
    if (status == QTY_OK) {
        check_totals(pod, QTY_POD_USE_STATUS | QTY_POD_USE_POD_STATUS);
        check_room(j, pod);
    }
    qty_pod_free(pod);
}

/** Neither a dry run nor the want of findings changes a verdict. */
static void check_verdict(const judge *j, const cJSON *object)
{
    qty_verdict tried, verdict;
    const qty_status trial =
        qty_admit_object(j->policy, j->reader, object, QTY_ADMIT_DRY_RUN, NULL, &tried);
    const qty_status status =
        qty_admit_object(j->policy, j->reader, object, 0, j->findings, &verdict);
    const qty_verdict implied = take_findings(j->findings, status, true);

    REQUIRE(status != QTY_OK || (trial == QTY_OK && verdict == tried && verdict == implied));
}

static void check_release(const cJSON *objects, qty_release release)
{
    qty_cjson_scratch scratch;
    judge j = {0};

    REQUIRE(qty_cjson_reader_new(&j.reader, &scratch) == QTY_OK &&
            qty_policy_new(&j.policy) == QTY_OK);
    REQUIRE(qty_findings_new(&j.findings) == QTY_OK &&
            qty_policy_set_release(j.policy, release) == QTY_OK);
    for (const cJSON *object = objects->child; object; object = object->next)
        take_findings(j.findings, qty_policy_add(j.policy, j.reader, object, j.findings), false);
    for (const cJSON *object = objects->child; object; object = object->next) {
        check_verdict(&j, object);
        check_pod(&j, object, release);
    }
    qty_findings_free(j.findings);
    qty_policy_free(j.policy);
    qty_reader_free(j.reader);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const qty_release releases[] = {QTY_KUBERNETES_1_34, QTY_KUBERNETES_1_37,
                                           QTY_KUBERNETES_1_38};
    cJSON *objects = cJSON_ParseWithLength((const char *)data, size);

    for (size_t i = 0; objects && i < LENGTH_OF(releases); i++)
        check_release(objects, releases[i]);
    cJSON_Delete(objects);
    return 0;
}
