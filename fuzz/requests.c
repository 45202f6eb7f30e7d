/* A JSON object with a `policy` and the `request` of an AdmissionReview, which is judged under its
 * `release`. Its object is also scaled, as a pod, by the percentages `cpu` and `memory`. */
#include <quantity/adapters/cjson.h>
#include <quantity/quotas.h>
#include <quantity/scaling.h>

#include "findings.h"

typedef struct {
    qty_reader *reader;
    qty_policy *policy;
    qty_findings *findings;
    qty_release release;
} judge;

static cJSON *member(const cJSON *object, const char *name)
{
    return cJSON_GetObjectItemCaseSensitive(object, name);
}

static int number(const cJSON *object, const char *name, int otherwise)
{
    const cJSON *value = member(object, name);

    return cJSON_IsNumber(value) && value->valueint > 0 ? value->valueint : otherwise;
}

/** What all the quotas have used, together. NULL if that passes the limit. */
static qty_list *all_used(const qty_policy *policy)
{
    qty_list *sum = NULL;
    const qty_list *used;

    REQUIRE(qty_list_new(&sum) == QTY_OK);
    for (size_t i = 0; qty_policy_quota(policy, i, NULL, &used); i++)
        if (qty_list_add(sum, sum, used) != QTY_OK) {
            qty_list_free(sum);
            return NULL;
        }
    return sum;
}

/** Only an admitted request is charged, and none is credited. */
static qty_status admit(const judge *j, const cJSON *request, uint32_t flags,
                        qty_findings *findings, qty_verdict *verdict)
{
    qty_list *before = all_used(j->policy);
    const qty_status status =
        qty_admit_request(j->policy, j->reader, request, flags, findings, verdict);
    qty_list *charged = all_used(j->policy);

    if (before && charged && qty_list_sub(charged, charged, before) == QTY_OK) {
        REQUIRE(!qty_list_has_negative(charged));
        REQUIRE(
            qty_list_is_zero(charged) ||
            (status == QTY_OK && *verdict == QTY_VERDICT_ADMITTED && !(flags & QTY_ADMIT_DRY_RUN)));
    }
    qty_list_free(before);
    qty_list_free(charged);
    return status;
}

/** Neither a dry run nor the want of findings changes a verdict, and findings give its reason. */
static void check_verdict(const judge *j, const cJSON *request, uint32_t flags)
{
    qty_verdict tried, verdict;
    const qty_status trial = admit(j, request, flags | QTY_ADMIT_DRY_RUN, NULL, &tried);
    const qty_status status = admit(j, request, flags, j->findings, &verdict);
    const qty_verdict implied = take_findings(j->findings, status, status == QTY_OK);

    REQUIRE(status != QTY_OK || (trial == QTY_OK && verdict == tried && verdict == implied));
}

/** An update that changes nothing is admitted, unless its object cannot be read. */
static void check_idle_update(const judge *j, cJSON *object)
{
    cJSON *request = cJSON_CreateObject();
    qty_verdict verdict;

    REQUIRE(cJSON_AddStringToObject(request, "operation", "UPDATE"));
    REQUIRE(cJSON_AddItemReferenceToObject(request, "object", object));
    REQUIRE(cJSON_AddItemReferenceToObject(request, "oldObject", object));
    if (admit(j, request, QTY_ADMIT_DRY_RUN, NULL, &verdict) == QTY_OK)
        REQUIRE(verdict == QTY_VERDICT_ADMITTED);
    cJSON_Delete(request);
}

/** NULL if it cannot be read. */
static qty_pod *read_pod(const judge *j, const cJSON *object)
{
    qty_pod *pod = NULL;

    REQUIRE(qty_pod_new(&pod) == QTY_OK && qty_pod_set_release(pod, j->release) == QTY_OK);
    if (qty_pod_read(pod, j->reader, object, NULL) == QTY_OK)
        return pod;
    qty_pod_free(pod);
    return NULL;
}

/** The class that the server would give a pod, or -1 if it would refuse the pod. */
static qty_qos class_if_valid(const qty_pod *pod)
{
    qty_pod *stored = NULL;
    int is_valid = 0;

    REQUIRE(qty_pod_new(&stored) == QTY_OK && qty_pod_copy(stored, pod) == QTY_OK);
    if (qty_pod_apply_defaults(stored, NULL, 0) != QTY_OK ||
        qty_pod_validate(stored, NULL, &is_valid) != QTY_OK)
        is_valid = 0;

    const qty_qos qos = is_valid ? qty_pod_qos(stored) : -1;

    qty_pod_free(stored);
    return qos;
}

static cJSON *patch_between(const qty_pod *old, const qty_pod *pod)
{
    size_t length = 0;

    REQUIRE(qty_pod_patch(old, pod, NULL, 0, &length) == QTY_ERROR_BUFFER);

    char *text = malloc(length + 1);

    REQUIRE(text && qty_pod_patch(old, pod, text, length + 1, &length) == QTY_OK);

    cJSON *patch = cJSON_Parse(text);

    REQUIRE(cJSON_IsArray(patch));
    free(text);
    return patch;
}

/** Applies one operation of a JSON Patch, which may only add or replace cpu and memory. */
static void apply(cJSON *parent, const cJSON *operation)
{
    char *name = strtok(member(operation, "path")->valuestring, "/");

    for (char *next; (next = strtok(NULL, "/")); name = next)
        parent = cJSON_IsArray(parent) ? cJSON_GetArrayItem(parent, (int)strtol(name, NULL, 10))
                                       : member(parent, name);
    REQUIRE(cJSON_IsObject(parent) && strstr(" resources requests limits cpu memory", name));
    REQUIRE(strcmp(member(operation, "op")->valuestring, "add") == 0 || member(parent, name));
    cJSON_DeleteItemFromObjectCaseSensitive(parent, name);
    REQUIRE(cJSON_AddItemToObject(parent, name, cJSON_Duplicate(member(operation, "value"), true)));
}

/** The patch applies to the object, and then there is nothing left to patch. */
static void check_patch(const judge *j, const cJSON *object, const qty_pod *old,
                        const qty_pod *scaled)
{
    cJSON *patch = patch_between(old, scaled), *patched = cJSON_Duplicate(object, true);

    for (const cJSON *operation = patch->child; operation; operation = operation->next)
        apply(patched, operation);

    qty_pod *again = read_pod(j, patched);

    REQUIRE(again);

    cJSON *rest = patch_between(again, scaled);

    REQUIRE(cJSON_GetArraySize(rest) == 0);
    cJSON_Delete(rest);
    qty_pod_free(again);
    cJSON_Delete(patched);
    cJSON_Delete(patch);
}

/** No patch is defined for a document that has a key twice. */
static bool repeats_a_key(const cJSON *value)
{
    for (const cJSON *each = value->child; each; each = each->next)
        if ((cJSON_IsObject(value) && member(value, each->string) != each) || repeats_a_key(each))
            return true;
    return false;
}

/** A valid pod stays valid, and in its class. */
static void check_scaling(const judge *j, const cJSON *object, const cJSON *settings)
{
    const int cpu = number(settings, "cpu", 150), memory = number(settings, "memory", 70);
    qty_pod *old = read_pod(j, object), *scaled = read_pod(j, object);
    const qty_qos qos = old ? class_if_valid(old) : -1;

    for (uint32_t flags = 0; qos >= 0 && flags <= (QTY_SCALE_KEEP_LIMITS | QTY_SCALE_NEW_POD);
         flags++) {
        REQUIRE(qty_pod_copy(scaled, old) == QTY_OK);

        const qty_status status = qty_pod_scale(scaled, cpu, memory, 100, flags);

        if (status == QTY_ERROR_LIMIT)
            continue;
        REQUIRE(status == QTY_OK && class_if_valid(scaled) == qos);
        if (cJSON_IsObject(member(object, "spec")) && !repeats_a_key(object))
            check_patch(j, object, old, scaled);
    }
    qty_pod_free(old);
    qty_pod_free(scaled);
}

static void check_review(const cJSON *review, const cJSON *request)
{
    qty_cjson_scratch scratch;
    judge j = {.release = QTY_KUBERNETES_1_33 + (number(review, "release", 34) % 6 + 3) % 6};
    cJSON *object = member(request, "object");

    REQUIRE(qty_cjson_reader_new(&j.reader, &scratch) == QTY_OK);
    REQUIRE(qty_policy_new(&j.policy) == QTY_OK && qty_findings_new(&j.findings) == QTY_OK);
    REQUIRE(qty_policy_set_release(j.policy, j.release) == QTY_OK);
    if (member(review, "policy"))
        qty_policy_add(j.policy, j.reader, member(review, "policy"), NULL);
    check_verdict(&j, request, 0);
    check_verdict(&j, request, QTY_ADMIT_AS_IS);
    if (object) {
        check_idle_update(&j, object);
        check_scaling(&j, object, review);
    }
    qty_findings_free(j.findings);
    qty_policy_free(j.policy);
    qty_reader_free(j.reader);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    cJSON *review = cJSON_ParseWithLength((const char *)data, size);

    if (member(review, "request"))
        check_review(review, member(review, "request"));
    cJSON_Delete(review);
    return 0;
}
