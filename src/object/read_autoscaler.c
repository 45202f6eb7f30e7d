/* HorizontalPodAutoscalers, and the ScaledObjects of KEDA. */
#include "kube/releases.h"
#include "object/recorder.h"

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

/** A source of metrics, and the amounts of which its target needs one. */
typedef struct {
    const char *name, *amounts[2];
    bool takes_only_one;
} metric_source;

static void check_typed_target(const field *target, const metric_source *rules)
{
    const char *first = rules->amounts[0], *second = rules->amounts[1];
    const int stated = !!qty_field(target, first).node + (second && qty_field(target, second).node);

    if (!qty_field(target, "type").node)
        qty_report_at(target, INVALID_AUTOSCALER,
                      "a metric needs a target with a type; since autoscaling/v2beta2 its amount "
                      "goes there");
    else if (stated == 0 || (stated == 2 && rules->takes_only_one))
        qty_report_at(target, INVALID_AUTOSCALER, "this metric's target needs %s%s%s%s", first,
                      second ? " or " : "", second ? second : "", stated ? ", but not both" : "");
}

static void check_metrics(const field *spec, bool has_typed_targets)
{
    static const metric_source sources[] = {
        {"resource", {"averageUtilization", "averageValue"}, true},
        {"containerResource", {"averageUtilization", "averageValue"}, true},
        {"pods", {"averageValue", NULL}, false},
        {"object", {"value", "averageValue"}, false},
        {"external", {"value", "averageValue"}, true}};
    const field metrics = qty_array_field(spec, "metrics");

    for (field metric = {0}; qty_next_object(&metrics, &metric);) {
        for (size_t i = 0; i < COUNT_OF(sources); i++) {
            const field source = qty_object_field(&metric, sources[i].name);
            const field target = qty_object_field(&source, "target");
            const char *resource = qty_field_is(&source, "name", "cpu")      ? "cpu"
                                   : qty_field_is(&source, "name", "memory") ? "memory"
                                                                             : "target";

            if (source.node && has_typed_targets)
                check_typed_target(&target, &sources[i]);
            check_target(&target, "value", resource);
            check_target(&target, "averageValue", resource);
        }
    }
    qty_check_amount_field(spec, "behavior.scaleUp.tolerance", "tolerance");
    qty_check_amount_field(spec, "behavior.scaleDown.tolerance", "tolerance");
}

static bool text_is_true(slice text)
{
    static const char *const spellings[] = {"true", "True", "TRUE", "t", "T", "1", NULL};

    return qty_word_index(text.text, text.length, spellings) >= 0;
}

/** An annotation makes KEDA hold a workload at a number of pods, or at those that it has. */
static void read_pause(autoscaler_record *out, const field *annotations)
{
    const field value = qty_member(annotations, "autoscaling.keda.sh/paused-replicas");
    const slice text = qty_text(&value);
    qty_int_or_percent pods;

    if (qty_percent_parse(&pods, text.text, text.length, QTY_PERCENT_ALLOW_INTEGER) == QTY_OK &&
        !pods.is_percent && pods.value >= 0)
        out->fewest = out->most = pods.value;
    else
        out->is_paused = text_is_true(qty_peek_text(annotations, "autoscaling.keda.sh/paused"));
}

static bool has_metric_of_no_pod(const field *spec)
{
    const field metrics = qty_array_field(spec, "metrics");

    for (field metric = {0}; qty_next_object(&metrics, &metric);)
        if (qty_field_is(&metric, "type", "Object") || qty_field_is(&metric, "type", "External"))
            return true;
    return false;
}

static void check_reference(const field *spec, qty_release release)
{
    const field target = qty_object_field(spec, "scaleTargetRef");

    if (qty_text_field(&target, "kind").length == 0 || qty_text_field(&target, "name").length == 0)
        qty_report_at(&target, INVALID_AUTOSCALER, "scaleTargetRef needs a kind and a name");
    if (follows(release, TARGET_NEEDS_API_VERSION) &&
        !qty_field_is(&target, "kind", "ReplicationController") &&
        qty_group_of(qty_text_field(&target, "apiVersion")).length == 0)
        qty_report_at(&target, INVALID_AUTOSCALER,
                      "scaleTargetRef needs an apiVersion with a group, such as apps/v1");
}

/** Gives the upper bound, or UNSTATED if that is not allowed. */
static int64_t read_most(const field *spec, const char *name, int64_t usual, int64_t fewest)
{
    const field lenient = leniently(spec), value = qty_field(&lenient, name);
    const int64_t most = qty_count_field(&lenient, name, usual);

    if (most >= fewest && most > 0)
        return most;
    qty_report_at(&value, INVALID_AUTOSCALER, "%s must be at least %lld", name,
                  (long long)(fewest > 0 ? fewest : 1));
    return UNSTATED;
}

static void read_bounds(autoscaler_record *out, const field *spec)
{
    out->fewest = qty_count_field(spec, "minReplicas", 1);
    out->most = read_most(spec, "maxReplicas", 0, out->fewest);
}

/** What the server asks of a new one. A live one may be older than a rule, or of a feature gate. */
static void validate(const field *root, int64_t fewest, qty_release release)
{
    const field lenient = leniently(root), spec = qty_field(&lenient, "spec");
    const field lower = qty_field(&spec, "minReplicas");

    if (fewest == 0 && !follows(release, SCALES_TO_ZERO))
        qty_report_at(&lower, INVALID_AUTOSCALER, "minReplicas must be at least 1");
    else if (fewest == 0 && !has_metric_of_no_pod(&spec))
        qty_report_at(&lower, INVALID_AUTOSCALER,
                      "minReplicas may be 0 only with an Object or External metric");
    check_reference(&spec, release);
    check_metrics(&spec, !qty_field_is(root, "apiVersion", "autoscaling/v2beta1"));
}

void qty_check_autoscaler(const field *root, qty_release release)
{
    const field spec = qty_object_field(root, "spec");
    autoscaler_record bounds;

    read_bounds(&bounds, &spec);
    validate(root, bounds.fewest, release);
}

static void add_utilization(const recorder *into, const char *resource, const char *container_name)
{
    autoscaler_record *out = (autoscaler_record *)into->id;
    utilization_target *added = qty_record_memory(into, sizeof *added);

    if (added) {
        *added = (utilization_target){resource, container_name, out->utilizations};
        out->utilizations = added;
    }
}

/** Without a metric, an autoscaler aims at the utilization of cpu. */
static void read_utilizations(const recorder *into, const field *spec)
{
    const field metrics = qty_array_field(spec, "metrics");
    arena *pool = &into->id->memory;

    if (qty_item_count(&metrics) == 0 &&
        qty_peek_text(&into->annotations, "autoscaling.alpha.kubernetes.io/metrics").length == 0)
        add_utilization(into, "cpu", "");
    for (field metric = {0}; qty_next_object(&metrics, &metric);) {
        const bool is_of_one = qty_field_is(&metric, "type", "ContainerResource");
        const field source =
            qty_object_field(&metric, is_of_one ? "containerResource" : "resource");

        if (qty_field(&source, "target.averageUtilization").node ||
            qty_field(&source, "targetAverageUtilization").node)
            add_utilization(into, qty_kept_field(&source, "name", pool),
                            qty_kept_field(&source, "container", pool));
    }
}

/** KEDA turns a trigger of cpu or memory into a metric of its own autoscaler. */
static void read_triggers(const recorder *into, const field *spec)
{
    reading quiet;
    const field unseen = read_quietly(&quiet, spec);
    const field triggers = qty_array_field(&unseen, "triggers");

    for (field trigger = {0}; qty_next_object(&triggers, &trigger);) {
        const bool is_cpu = qty_field_is(&trigger, "type", "cpu");

        if ((is_cpu || qty_field_is(&trigger, "type", "memory")) &&
            qty_field_is(&trigger, "metricType", "Utilization"))
            add_utilization(into, is_cpu ? "cpu" : "memory",
                            qty_kept_field(&trigger, "metadata.containerName", &into->id->memory));
    }
    end_quietly(&quiet, spec);
}

static bool is_owned_by_keda(const field *metadata)
{
    const field owners = qty_array_field(metadata, "ownerReferences");

    for (field owner = {0}; qty_next_object(&owners, &owner);)
        if (qty_field_is(&owner, "kind", "ScaledObject"))
            return true;
    return false;
}

static void read_horizontal(const recorder *into, const field *root, const field *spec)
{
    autoscaler_record *out = (autoscaler_record *)into->id;
    reading quiet;
    const field unseen = read_quietly(&quiet, root), unseen_spec = qty_field(&unseen, "spec");
    const field metadata = qty_field(&unseen, "metadata");

    read_bounds(out, spec);
    if (!out->id.uid)
        validate(root, out->fewest, into->known->release);
    read_utilizations(into, &unseen_spec);
    out->is_of_keda = is_owned_by_keda(&metadata);
    end_quietly(&quiet, root);
}

static void read_scaled_object(const recorder *into, const field *spec)
{
    autoscaler_record *out = (autoscaler_record *)into->id;
    const phrase usual = qty_phrase("keda-hpa-%s", symbol_text(out->id.name));

    out->fewest = qty_count_field(spec, "minReplicaCount", 0);
    out->most = read_most(spec, "maxReplicaCount", MOST_OF_KEDA, out->fewest);
    out->own_autoscaler =
        qty_share_field(into, spec, "advanced.horizontalPodAutoscalerConfig.name");
    if (!out->own_autoscaler)
        out->own_autoscaler = qty_share(into, usual.text, strlen(usual.text));
    read_pause(out, &into->annotations);
    read_triggers(into, spec);
}

void qty_read_autoscaler(const recorder *into, const field *root)
{
    autoscaler_record *out = (autoscaler_record *)into->id;
    const field spec = qty_object_field(root, "spec");
    const field target = qty_object_field(&spec, "scaleTargetRef");

    out->wakes = out->id.rules->role == ROLE_SCALED_OBJECT;
    out->target.type = qty_read_type(into->known, &target, out->wakes ? "Deployment" : "");
    out->target.name = qty_share_field(into, &target, "name");
    if (out->wakes)
        read_scaled_object(into, &spec);
    else
        read_horizontal(into, root, &spec);
}
