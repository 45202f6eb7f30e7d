/* What each kind of object uses, under the keys of quotas. */
#include "kube/policy.h"
#include "kube/resource_classes.h"

static void put(report *r, qty_list *usage, const char *key, const qty_quantity *amount)
{
    succeeds(r, qty_list_set(usage, key, strlen(key), amount));
}

static void put_count(report *r, qty_list *usage, const char *key, int64_t count)
{
    qty_quantity amount = {0};

    succeeds(r, qty_from_int64(&amount, count, QTY_DECIMAL_SI));
    put(r, usage, key, &amount);
}

/** A name that is longer than a phrase is not valid, and so is no key of any quota. */
static void put_prefixed(report *r, qty_list *usage, const char *prefix, const table_entry *entry)
{
    put(r, usage, qty_phrase("%s%s", prefix, entry->name.text).text, &entry->amount);
}

static bool is_compute(const resource_name *name)
{
    return is_cpu_or_memory(name) || name_is(name, NAME("ephemeral-storage"));
}

/** A pod can also ask for a device by its DeviceClass. */
static bool is_device(const qty_pod *pod, const resource_name *name)
{
    return qty_is_extended(name) ||
           (pod_follows(pod, QUOTAS_COUNT_DEVICE_CLASSES) &&
            text_starts_with(name->text, name->length, DEVICE_CLASS_PREFIX));
}

static void count_amounts(report *r, qty_list *usage, const qty_pod *pod)
{
    const uint32_t flags = QTY_POD_USE_STATUS |
                           (pod_follows(pod, QUOTAS_COUNT_POD_STATUS) ? QTY_POD_USE_POD_STATUS : 0);
    qty_list totals = {0};

    succeeds(r, qty_pod_requests(&totals, pod, NULL, flags));
    for (size_t i = 0; i < list_count(&totals); i++) {
        const table_entry *entry = list_at(&totals, i);
        const bool has_short_key = is_compute(&entry->name) || is_hugepages(&entry->name);

        if (has_short_key)
            put_prefixed(r, usage, "", entry);
        if (has_short_key || is_device(pod, &entry->name))
            put_prefixed(r, usage, "requests.", entry);
    }
    succeeds(r, qty_pod_limits(&totals, pod, flags));
    for (size_t i = 0; i < list_count(&totals); i++)
        if (is_compute(&list_at(&totals, i)->name))
            put_prefixed(r, usage, "limits.", list_at(&totals, i));
    list_release(&totals);
}

qty_status qty_pod_usage(qty_list *out, const qty_pod *pod)
{
    report r = {0};
    qty_list usage = {0};

    put_count(&r, &usage, "count/pods", 1);
    if (!pod->details.is_finished) {
        put_count(&r, &usage, "pods", 1);
        count_amounts(&r, &usage, pod);
    }
    if (r.status == QTY_OK)
        r.status = qty_list_copy(out, &usage);
    list_release(&usage);
    return r.status;
}

/** The name of a kind's collection, such as `networkpolicies`. */
static phrase plural_of(const char *kind)
{
    phrase word = qty_name_phrase(kind);
    const size_t length = strlen(word.text);

    for (char *c = word.text; *c; c++)
        *c = (char)(*c >= 'A' && *c <= 'Z' ? *c - 'A' + 'a' : *c);
    if (length < 2 || strcmp(word.text, "endpoints") == 0)
        return word;
    if (word.text[length - 1] == 'y' && !strchr("aeiou", word.text[length - 2])) {
        word.text[length - 1] = 'i';
        return qty_phrase("%ses", word.text);
    }

    const bool is_sibilant = strchr("sxz", word.text[length - 1]) ||
                             text_ends_with(word.text, length, "ch") ||
                             text_ends_with(word.text, length, "sh");

    return qty_phrase("%s%s", word.text, is_sibilant ? "es" : "s");
}

void qty_count_object(report *r, qty_list *usage, const char *kind, const char *group)
{
    const phrase plural = plural_of(kind);
    const resource_name short_key = name_of(plural.text, strlen(plural.text));

    put_count(r, usage, qty_phrase("count/%s%s%s", plural.text, *group ? "." : "", group).text, 1);
    if (!*group && qty_is_standard_key(&short_key))
        put_count(r, usage, plural.text, 1);
}

void qty_count_claim(report *r, qty_list *usage, const qty_policy *policy, const claim *subject)
{
    const policy_object *usual = classes_of(policy)->default_storage;
    const char *storage_class =
        subject->storage_class || !usual ? subject->storage_class : usual->name;
    qty_quantity size = {0};

    /* A volume that could not be made smaller keeps its allocated size. */
    succeeds(r, qty_max(&size, qty_list_storage(&subject->requests),
                        qty_list_storage(&subject->allocated)));
    succeeds(r, qty_round(&size, &size, 0, QTY_ROUND_UP, NULL));
    qty_count_object(r, usage, "PersistentVolumeClaim", "");
    put(r, usage, "requests.storage", &size);
    if (storage_class && *storage_class) {
        const phrase prefix = qty_phrase("%s.storageclass.storage.k8s.io/", storage_class);

        put_count(r, usage, qty_phrase("%spersistentvolumeclaims", prefix.text).text, 1);
        put(r, usage, qty_phrase("%srequests.storage", prefix.text).text, &size);
    }
    qty_clear(&size);
}

static void put_devices(report *r, qty_list *usage, const qty_policy *policy,
                        const table_entry *entry)
{
    const policy_object *found = qty_find_class(policy, POLICY_DEVICE_CLASS, entry->name.text);

    put_prefixed(r, usage, "requests." DEVICE_CLASS_PREFIX, entry);
    if (found && *found->settings.extended_resource)
        put(r, usage, qty_phrase("requests.%s", found->settings.extended_resource).text,
            &entry->amount);
}

void qty_count_devices(report *r, qty_list *usage, const qty_policy *policy,
                       const device_claim *subject)
{
    qty_count_object(r, usage, "ResourceClaim", "resource.k8s.io");
    for (size_t i = 0; i < list_count(&subject->devices); i++) {
        const table_entry *entry = list_at(&subject->devices, i);

        put(r, usage, qty_phrase("%s.deviceclass.resource.k8s.io/devices", entry->name.text).text,
            &entry->amount);
        if (follows(policy->release, CLASSES_SUPPLY_RESOURCES) && !subject->is_for_pod)
            put_devices(r, usage, policy, entry);
    }
}

void qty_count_service(report *r, qty_list *usage, const service *subject)
{
    qty_count_object(r, usage, "Service", "");
    put_count(r, usage, "services.loadbalancers", subject->is_load_balancer);
    put_count(r, usage, "services.nodeports", subject->node_ports);
}
