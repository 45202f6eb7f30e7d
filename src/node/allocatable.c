/* A node's allocatable amounts, from the kubelet's settings. */
#include <quantity/nodes.h>

#include "list/diagnosis.h"
#include "list/list.h"

/** Only the first two keep anything from pods. */
enum { MEMORY_SIGNAL, STORAGE_SIGNAL, SIGNALS = 9 };

static const char signal_names[SIGNALS][sizeof "allocatableMemory.available"] = {
    "memory.available",       "nodefs.available",   "nodefs.inodesFree",
    "imagefs.available",      "imagefs.inodesFree", "containerfs.available",
    "containerfs.inodesFree", "pid.available",      "allocatableMemory.available",
};

typedef struct {
    const qty_list *capacity;
    const qty_list *reserved[2];
    qty_quantity thresholds[SIGNALS];
    bool is_set[SIGNALS];
} settings;

static resource_name trimmed(const char *start, const char *end)
{
    while (start < end && *start == ' ')
        start++;
    while (start < end && end[-1] == ' ')
        end--;
    return name_of(start, (size_t)(end - start));
}

/** SIGNALS if there is none such. */
static size_t find_signal(const resource_name *name)
{
    size_t i = 0;

    while (i < SIGNALS && !name_is(name, name_of(signal_names[i], strlen(signal_names[i]))))
        i++;
    return i;
}

static const qty_quantity *watched_by(size_t signal, const qty_list *capacity)
{
    static const qty_quantity nothing = {0};

    if (signal == MEMORY_SIGNAL)
        return qty_list_memory(capacity);
    return signal == STORAGE_SIGNAL ? qty_list_ephemeral_storage(capacity) : &nothing;
}

static const char *threshold_fault(qty_status status)
{
    if (status == QTY_ERROR_SYNTAX || status == QTY_ERROR_SUFFIX)
        return "a threshold is a quantity or a percentage";
    if (status == QTY_ERROR_ARGUMENT)
        return "a threshold is above zero, or from 0% to 100%";
    return qty_status_text(status);
}

/** Reads `signal<threshold`, which lies within `text`. */
static qty_status read_statement(settings *kubelet, const char *text, resource_name statement,
                                 qty_diagnosis *diagnosis)
{
    const size_t offset = (size_t)(statement.text - text);
    const char *less = memchr(statement.text, '<', statement.length);

    if (!less)
        return diagnose(diagnosis, QTY_ERROR_SYNTAX, offset, "expected signal<threshold");

    const resource_name name = trimmed(statement.text, less);
    const resource_name value = trimmed(less + 1, statement.text + statement.length);
    const size_t signal = find_signal(&name);
    if (signal == SIGNALS)
        return diagnose(diagnosis, QTY_ERROR_NAME, offset, "unknown eviction signal");
    if (kubelet->is_set[signal])
        return diagnose(diagnosis, QTY_ERROR_NAME, offset, "repeated eviction signal");
    kubelet->is_set[signal] = true;

    const qty_status status =
        qty_eviction_threshold(&kubelet->thresholds[signal], value.text, value.length,
                               watched_by(signal, kubelet->capacity));
    if (status != QTY_OK)
        diagnose(diagnosis, status, (size_t)(value.text - text), threshold_fault(status));
    return status;
}

static qty_status read_thresholds(settings *kubelet, const char *text, size_t length,
                                  qty_diagnosis *diagnosis)
{
    qty_status status = QTY_OK;

    for (size_t start = 0, end = 0; status == QTY_OK && start < length; start = end + 1) {
        const char *comma = memchr(text + start, ',', length - start);

        end = comma ? (size_t)(comma - text) : length;
        if (end > start)
            status = read_statement(kubelet, text, trimmed(text + start, text + end), diagnosis);
    }
    return status;
}

/** Lowers `amount`, but not below zero, unless `status` is a failure or `part` is NULL. */
static qty_status deduct(qty_quantity *amount, const qty_quantity *part, qty_status status)
{
    if (status != QTY_OK || !part)
        return status;
    if (qty_cmp(part, amount) >= 0)
        return qty_from_int64(amount, 0, format_of(amount));
    return qty_sub(amount, amount, part);
}

static qty_status left_for_pods(qty_quantity *out, const table_entry *entry, const void *context)
{
    const settings *kubelet = context;
    qty_status status = qty_copy(out, &entry->amount);

    for (size_t i = 0; i < COUNT_OF(kubelet->reserved); i++)
        status = deduct(out, list_find(kubelet->reserved[i], &entry->name), status);
    if (name_is(&entry->name, NAME("ephemeral-storage")))
        return deduct(out, &kubelet->thresholds[STORAGE_SIGNAL], status);
    if (!name_is(&entry->name, NAME("memory")))
        return status;

    for (size_t i = 0; i < list_count(kubelet->capacity); i++) {
        const table_entry *other = list_at(kubelet->capacity, i);

        if (is_hugepages(&other->name))
            status = deduct(out, &other->amount, status);
    }
    return deduct(out, &kubelet->thresholds[MEMORY_SIGNAL], status);
}

qty_status qty_node_allocatable(qty_list *out, const qty_list *capacity,
                                const qty_list *kube_reserved, const qty_list *system_reserved,
                                const char *thresholds, size_t length, qty_diagnosis *diagnosis)
{
    settings kubelet = {.capacity = capacity, .reserved = {kube_reserved, system_reserved}};

    if (qty_list_has_negative(capacity))
        return diagnose(diagnosis, QTY_ERROR_ARGUMENT, 0, "negative capacity");
    for (size_t i = 0; i < COUNT_OF(kubelet.reserved); i++)
        if (kubelet.reserved[i] && qty_list_has_negative(kubelet.reserved[i]))
            return diagnose(diagnosis, QTY_ERROR_ARGUMENT, 0, "negative reservation");

    qty_status status = read_thresholds(&kubelet, thresholds, length, diagnosis);
    if (status == QTY_OK) {
        status = qty_list_map(out, capacity, left_for_pods, &kubelet);
        diagnose(diagnosis, status, 0, status == QTY_OK ? "" : qty_status_text(status));
    }
    for (size_t i = 0; i < SIGNALS; i++)
        qty_clear(&kubelet.thresholds[i]);
    return status;
}
