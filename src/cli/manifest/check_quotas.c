#include "manifest/check.h"

#include "manifest/cost.h"
#include "support/text.h"

#include <string.h>

/** What a namespace uses, by the keys of one quota. */
typedef struct {
    qty_list *steady, *peak;
} usage;

/** Quotas have short spellings for some keys, such as `cpu` and `pods`. */
static void spell_out(buffer *out, const symbol *key)
{
    static const char *const counted[] = {"pods",
                                          "services",
                                          "secrets",
                                          "configmaps",
                                          "resourcequotas",
                                          "replicationcontrollers",
                                          "persistentvolumeclaims"};

    out->count = 0;
    for (size_t i = 0; i < COUNT_OF(counted); i++)
        if (symbol_is(key, counted[i]))
            put(out, "count/");
    if (symbol_is(key, "cpu") || symbol_is(key, "memory") || symbol_is(key, "ephemeral-storage") ||
        starts_with(key->text, "hugepages-"))
        put(out, "requests.");
    put_bytes(out, key->text, key->length);
}

enum { OUT_OF_SCOPE, IN_SCOPE, UNKNOWN_SCOPE };

static int match_scope(const requirement *scope, const pod_spec *spec, qty_qos qos)
{
    if (strcmp(scope->key, "Terminating") == 0)
        return spec->has_deadline;
    if (strcmp(scope->key, "NotTerminating") == 0)
        return !spec->has_deadline;
    if (strcmp(scope->key, "BestEffort") == 0)
        return qos == QTY_QOS_BEST_EFFORT;
    if (strcmp(scope->key, "NotBestEffort") == 0)
        return qos != QTY_QOS_BEST_EFFORT;
    if (strcmp(scope->key, "PriorityClass") == 0)
        return requirement_holds(scope, spec->priority_class ? spec->priority_class->text : NULL);
    return UNKNOWN_SCOPE;
}

static bool knows_scopes(inventory *all, const quota *subject)
{
    for (size_t i = 0; i < subject->scopes.count; i++) {
        const requirement *scope = &subject->scopes.items[i];

        if (match_scope(scope, &(pod_spec){0}, QTY_QOS_BEST_EFFORT) == UNKNOWN_SCOPE) {
            add_note(all, NOTE_WARNING, subject->id.where, "%s is not checked: unknown scope %s",
                     describe(&subject->id).text, excerpt(scope->key, strlen(scope->key)).text);
            return false;
        }
    }
    return true;
}

static bool is_in_scopes(selector scopes, const pod_spec *spec, qty_qos qos)
{
    for (size_t i = 0; i < scopes.count; i++)
        if (match_scope(&scopes.items[i], spec, qos) != IN_SCOPE)
            return false;
    return true;
}

/** The amount of a pod that counts under a key; NULL for none. Only standard limits count. */
static const qty_quantity *amount_under(const buffer *key, const pod_cost *cost,
                                        const qty_quantity *one)
{
    const size_t prefix_length = strlen("requests.");

    if (text_is(key->items, key->count, "count/pods"))
        return one;
    if (text_is(key->items, key->count, "limits.cpu"))
        return qty_list_cpu(cost->limits);
    if (text_is(key->items, key->count, "limits.memory"))
        return qty_list_memory(cost->limits);
    if (text_is(key->items, key->count, "limits.ephemeral-storage"))
        return qty_list_ephemeral_storage(cost->limits);
    if (key->count > prefix_length && text_is(key->items, prefix_length, "requests."))
        return qty_list_get(cost->requests, key->items + prefix_length, key->count - prefix_length);
    return NULL;
}

/** A quota on cpu or memory turns away any pod with a container that leaves that amount out. */
static void warn_if_unstated(inventory *all, const quota *subject, const buffer *key,
                             const workload *user, const qty_pod *stored)
{
    static const char *const required[] = {"requests.cpu", "requests.memory", "limits.cpu",
                                           "limits.memory"};

    if (user->pod.is_admitted || has_pairs(user->pod.requests) || has_pairs(user->pod.limits))
        return;
    for (size_t which = 0; which < COUNT_OF(required); which++) {
        const char *resource = strchr(required[which], '.') + 1;
        const qty_pod_field field = which < 2 ? QTY_FIELD_REQUESTS : QTY_FIELD_LIMITS;

        if (!text_is(key->items, key->count, required[which]))
            continue;
        for (size_t i = 0; i < user->pod.container_count; i++) {
            const qty_list *stated = qty_pod_get_container_list(stored, i, field);
            const container *written = &user->pod.containers[i];

            if (!stated || !qty_list_get(stated, resource, strlen(resource)))
                add_note(all, NOTE_WARNING, (place){user->id.where.file, written->at},
                         "container %s sets no %s, without which %s refuses its pod",
                         name_phrase(written->name).text, required[which],
                         describe(&subject->id).text);
        }
    }
}

static void add_workload(inventory *all, const usage *used, const quota *subject,
                         const workload *user, const pod_cost *cost)
{
    buffer key = {0};
    qty_quantity one = {0};

    must(qty_from_int64(&one, 1, QTY_DECIMAL_SI));
    for (size_t i = 0; i < subject->ceiling_count; i++) {
        const symbol *written = subject->ceilings[i].key;

        spell_out(&key, written);

        const qty_quantity *each = amount_under(&key, cost, &one);

        if (each) {
            add_amount(used->steady, written->text, written->length, each, user->replicas);
            add_amount(used->peak, written->text, written->length, each, user->peak_replicas);
        }
        warn_if_unstated(all, subject, &key, user, cost->pod);
    }
    free(key.items);
}

static void add_pods(inventory *all, const usage *used, const quota *subject)
{
    pod_cost cost = {0};

    for (const workload *user = subject->id.home->first_counted; user; user = user->next_counted) {
        if (user->replicas == 0)
            continue;
        measure_pod(&cost, all, user);
        if (is_in_scopes(subject->scopes, &user->pod, qty_pod_qos(cost.pod)))
            add_workload(all, used, subject, user, &cost);
    }
    pod_cost_free(&cost);
}

static void add_other_objects(const usage *used, const quota *subject)
{
    buffer key = {0};

    for (size_t i = 0; i < subject->ceiling_count; i++) {
        const symbol *written = subject->ceilings[i].key;

        spell_out(&key, written);

        const qty_quantity *total =
            qty_list_get(subject->id.home->object_usage, key.items, key.count);

        if (total)
            add_amount(used->steady, written->text, written->length, total, 1);
    }
    free(key.items);
}

static void compare_with_ceiling(inventory *all, const usage *used, const quota *subject,
                                 const ceiling *hard)
{
    const qty_quantity *steady = qty_list_get(used->steady, hard->key->text, hard->key->length);
    const qty_quantity *peak = qty_list_get(used->peak, hard->key->text, hard->key->length);
    const place where = {subject->id.where.file, hard->at};
    qty_quantity most = {0};

    must(qty_parse(&most, hard->amount->text, hard->amount->length));
    must(qty_round(&most, &most, -3, QTY_ROUND_UP, NULL));

    const bool is_above = steady && qty_cmp(steady, &most) > 0;

    if (is_above || (peak && qty_cmp(peak, &most) > 0))
        add_note(all, is_above ? NOTE_FINDING : NOTE_WARNING, where,
                 "the total of %s in namespace %s is %s%s, above the quota of %s in %s",
                 name_phrase(hard->key).text, name_phrase(subject->id.home->name).text,
                 amount_phrase(is_above ? steady : peak).text, is_above ? "" : " during a rollout",
                 amount_phrase(&most).text, describe(&subject->id).text);
    qty_clear(&most);
}

static void check_quota(inventory *all, const quota *subject)
{
    const usage used = {new_list(), new_list()};

    add_pods(all, &used, subject);
    if (subject->scopes.count == 0)
        add_other_objects(&used, subject);
    for (size_t i = 0; i < subject->ceiling_count; i++)
        compare_with_ceiling(all, &used, subject, &subject->ceilings[i]);
    qty_list_free(used.steady);
    qty_list_free(used.peak);
}

void check_quotas(inventory *all)
{
    for (size_t i = 0; i < all->quotas.count; i++)
        if (knows_scopes(all, &all->quotas.items[i]))
            check_quota(all, &all->quotas.items[i]);
}
