/* The objects that control the pods of others: autoscalers and disruption budgets. */
#include "inventory/readers.h"

enum { MOST_OF_KEDA = 100 };

static void check_target(const field *target, const char *name, const char *resource)
{
    const field value = qty_field(target, name);
    const resource_name about = name_of(resource, strlen(resource));
    qty_quantity amount = {0};

    if (value.node && qty_read_amount(&amount, &value, &about, AMOUNTS_WRITTEN) &&
        qty_sign(&amount) <= 0)
        qty_report_at(&value, INVALID_AUTOSCALER, "a target's %s must be above zero", name);
    qty_clear(&amount);
}

static void check_metrics(const field *spec)
{
    static const char *const sources[] = {"resource", "containerResource", "pods", "object",
                                          "external"};
    const field metrics = qty_array_field(spec, "metrics");

    for (field metric = {0}; qty_next_object(&metrics, &metric);) {
        for (size_t i = 0; i < COUNT_OF(sources); i++) {
            const field source = qty_object_field(&metric, sources[i]);
            const field target = qty_object_field(&source, "target");
            const char *resource = qty_field_is(&source, "name", "cpu")      ? "cpu"
                                   : qty_field_is(&source, "name", "memory") ? "memory"
                                                                             : "target";

            check_target(&target, "value", resource);
            check_target(&target, "averageValue", resource);
        }
    }
    qty_check_amount_field(spec, "behavior.scaleUp.tolerance", "tolerance");
    qty_check_amount_field(spec, "behavior.scaleDown.tolerance", "tolerance");
}

/** An annotation makes KEDA hold a workload at a number of pods. */
static void read_pause(autoscaler *out, const field *root)
{
    const field lenient = leniently(root);
    const field annotations = qty_field(&lenient, "metadata.annotations");
    const field value = qty_member(&annotations, "autoscaling.keda.sh/paused-replicas");
    const slice text = qty_text(&value);
    qty_int_or_percent pods;

    if (qty_percent_parse(&pods, text.text, text.length, QTY_PERCENT_ALLOW_INTEGER) == QTY_OK &&
        !pods.is_percent && pods.value >= 0)
        out->fewest = out->most = pods.value;
}

object *qty_read_autoscaler(qty_inventory *all, const object *id, const field *root)
{
    report *r = &root->in->out;
    const bool is_keda = id->rules->role == ROLE_SCALED_OBJECT;
    const char *lower = is_keda ? "minReplicaCount" : "minReplicas";
    const char *upper = is_keda ? "maxReplicaCount" : "maxReplicas";
    const field spec = qty_object_field(root, "spec");
    const field target = qty_object_field(&spec, "scaleTargetRef");
    const field lenient = leniently(&spec), most = qty_field(&spec, upper);
    autoscaler found = {.id = *id, .wakes = is_keda};

    found.target.type = qty_read_type(all, &target, is_keda ? "Deployment" : "");
    found.target.name = qty_symbol_field(all, &target, "name");
    found.fewest = qty_count_field(&spec, lower, is_keda ? 0 : 1);
    found.most = qty_count_field(&lenient, upper, is_keda ? MOST_OF_KEDA : 0);
    if (found.most < found.fewest || found.most == 0) {
        qty_report_at(&most, INVALID_AUTOSCALER, "%s must be at least %lld", upper,
                      (long long)(found.fewest > 0 ? found.fewest : 1));
        found.most = UNSTATED;
    }
    if (is_keda)
        read_pause(&found, root);
    check_metrics(&lenient);
    return qty_hold(r, all, &found, sizeof found);
}

static selector read_label_selector(const field *source, arena *pool)
{
    const field labels = qty_object_field(source, "matchLabels");
    const size_t count = qty_item_count(&labels);
    selector found = qty_read_expressions(source, "key", count, pool);
    const char **values = qty_arena_allocate(pool, count * sizeof *values);

    if (!has_memory(&source->in->out, found.items && values))
        return (selector){0};
    for (field item = {0}; item.visited < count && qty_next(&labels, &item); values++) {
        const char *key = qty_keep_text(item.in, pool, (slice){item.key, item.key_length});

        *values = qty_keep_text(item.in, pool, qty_text(&item));
        found.items[found.count++] =
            (requirement){.key = key, .match = MATCH_IN, .values = values, .value_count = 1};
    }
    return found;
}

object *qty_read_budget(qty_inventory *all, const object *id, const field *root)
{
    const field spec = qty_object_field(root, "spec"), pods = qty_object_field(&spec, "selector");
    const field minimum = qty_field(&spec, "minAvailable");
    const field maximum = qty_field(&spec, "maxUnavailable");
    const field *value = minimum.node ? &minimum : &maximum;
    budget found = {.id = *id, .pods = read_label_selector(&pods, &all->records)};

    /* An empty selector selects every pod, but in policy/v1beta1 none. */
    found.selects_nothing =
        !pods.node || (found.pods.count == 0 && qty_field_is(root, "apiVersion", "policy/v1beta1"));
    found.lets_unready_go = qty_field_is(&spec, "unhealthyPodEvictionPolicy", "AlwaysAllow");
    found.field = minimum.node ? QTY_BUDGET_MIN_AVAILABLE : QTY_BUDGET_MAX_UNAVAILABLE;
    found.has_value = qty_read_percent(&found.value, value, 100);
    found.value_origin = qty_kept_node(value);
    if (minimum.node && maximum.node)
        qty_report_at(&maximum, INVALID_OBJECT,
                      "minAvailable and maxUnavailable cannot both be set");
    return qty_hold(&root->in->out, all, &found, sizeof found);
}
