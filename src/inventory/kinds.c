#include "inventory/contents.h"

#define WITH_REPLICAS .role = ROLE_REPLICAS, .replicas = "spec.replicas"
#define WITH_TEMPLATE .template = "spec.template"
#define OF_OPERATOR .resources = "spec.resources", .is_custom = true, .is_lower_bound = true

static const char *const of_deployment[] = {"pod-template-hash", NULL};
static const char *const of_stateful_set[] = {"controller-revision-hash",
                                              "apps.kubernetes.io/pod-index",
                                              "statefulset.kubernetes.io/pod-name", NULL};
static const char *const of_daemon_set[] = {"controller-revision-hash", "pod-template-generation",
                                            NULL};
static const char *const of_job[] = {"job-name", "controller-uid", "batch.kubernetes.io/job-name",
                                     "batch.kubernetes.io/controller-uid", NULL};

// clang-format off
static const kind_rules table_of_kinds[] = {
    {"Pod", "", .role = ROLE_POD},
    {"Deployment", "apps", WITH_REPLICAS, WITH_TEMPLATE, .update = UPDATE_AS_DEPLOYMENT, .makes = "ReplicaSet", .pod_labels = of_deployment},
    {"ReplicaSet", "apps", WITH_REPLICAS, WITH_TEMPLATE, .makes = "Pod"},
    {"ReplicationController", "", WITH_REPLICAS, WITH_TEMPLATE, .makes = "Pod"},
    {"StatefulSet", "apps", WITH_REPLICAS, WITH_TEMPLATE, .claims = "spec.volumeClaimTemplates", .makes = "Pod", .pod_labels = of_stateful_set},
    {"DaemonSet", "apps", .role = ROLE_DAEMON, WITH_TEMPLATE, .update = UPDATE_AS_DAEMON, .makes = "Pod", .pod_labels = of_daemon_set},
    {"Job", "batch", .role = ROLE_JOB, WITH_TEMPLATE, .makes = "Pod", .pod_labels = of_job},
    {"CronJob", "batch", .role = ROLE_CRON_JOB, .template = "spec.jobTemplate.spec.template", .makes = "Job", .pod_labels = of_job},

    {"Rollout", "argoproj.io", WITH_REPLICAS, WITH_TEMPLATE, .update = UPDATE_AS_ARGO, .is_custom = true},
    {"Prometheus", "monitoring.coreos.com", WITH_REPLICAS, .shards = "spec.shards", OF_OPERATOR},
    {"Alertmanager", "monitoring.coreos.com", WITH_REPLICAS, OF_OPERATOR, .usual_memory = "200Mi"},
    {"Cluster", "postgresql.cnpg.io", .role = ROLE_REPLICAS, .replicas = "spec.instances", OF_OPERATOR, .sizes = {"spec.storage.size", "spec.walStorage.size"}},

    {"HorizontalPodAutoscaler", "autoscaling", .role = ROLE_AUTOSCALER},
    {"ScaledObject", "keda.sh", .role = ROLE_SCALED_OBJECT, .is_custom = true},
    {"PodDisruptionBudget", "policy", .role = ROLE_BUDGET},
    {"LimitRange", "", .role = ROLE_LIMIT_RANGE},
    {"ResourceQuota", "", .role = ROLE_QUOTA},
    {"RuntimeClass", "node.k8s.io", .role = ROLE_CLASS},
    {"PriorityClass", "scheduling.k8s.io", .role = ROLE_CLASS},
    {"StorageClass", "storage.k8s.io", .role = ROLE_CLASS},
    {"PersistentVolumeClaim", "", .role = ROLE_CLAIM},
    {"PersistentVolume", "", .role = ROLE_VOLUME},
    {"Service", "", .role = ROLE_SERVICE},
    {"Node", "", .role = ROLE_NODE},
    {"Secret", "", .role = ROLE_PLAIN},
    {"ConfigMap", "", .role = ROLE_PLAIN},
    {"ServiceAccount", "", .role = ROLE_PLAIN},
    {"Ingress", "networking.k8s.io", .role = ROLE_PLAIN},
    {"ControllerRevision", "apps", .role = ROLE_PLAIN},
    {"PodMetrics", "metrics.k8s.io", .role = ROLE_PLAIN},
};
// clang-format on

static const kind_rules of_other_kinds = {.role = ROLE_OTHER, .is_custom = true};

const kind_rules qty_like_deployment = {WITH_REPLICAS, WITH_TEMPLATE, .is_custom = true};

const kind_rules *qty_kind_at(size_t index)
{
    return index < COUNT_OF(table_of_kinds) ? &table_of_kinds[index] : NULL;
}

/** A custom group always has a dot. Any other passes for a built-in kind's, which admits the old
    `extensions`, and objects without an apiVersion. */
static const kind_rules *find_rules(const symbol *kind, const symbol *group)
{
    const kind_rules *row;

    for (size_t i = 0; kind && (row = qty_kind_at(i)); i++)
        if (text_is(kind->text, kind->length, row->kind) &&
            (strcmp(symbol_text(group), row->group) == 0 ||
             (!row->is_custom && !strchr(symbol_text(group), '.'))))
            return row;
    return &of_other_kinds;
}

static object_type *type_in_group(report *r, qty_inventory *all, const symbol *kind,
                                  const symbol *group)
{
    symbol *slot = qty_slot(r, &all->types, kind, group, NULL);

    if (!slot || slot->value)
        return slot ? slot->value : NULL;

    const object_type found = {kind, group, find_rules(kind, group)};
    const char *usual = found.rules->group;

    if (usual && strcmp(usual, symbol_text(group)) != 0) {
        const symbol *name = qty_pack_text(r, &all->store, (slice){usual, strlen(usual)});

        if (name || !*usual)
            slot->value = type_in_group(r, all, kind, name);
    } else {
        slot->value = qty_hold(r, all, &found, sizeof found);
    }
    return slot->value;
}

object_type *qty_object_type(report *r, qty_inventory *all, const symbol *kind, slice api_version)
{
    const char *slash =
        api_version.length ? memchr(api_version.text, '/', api_version.length) : NULL;
    const slice group = {api_version.text, slash ? (size_t)(slash - api_version.text) : 0};

    return type_in_group(r, all, kind, qty_pack_text(r, &all->store, group));
}

object_type *qty_read_type(qty_inventory *all, const field *source, const char *otherwise)
{
    report *r = &source->in->out;
    const symbol *kind = qty_symbol_field(all, source, "kind");

    if (!kind)
        kind = qty_pack_text(r, &all->store, (slice){otherwise, strlen(otherwise)});
    return qty_object_type(r, all, kind, qty_text_field(source, "apiVersion"));
}

/* ---- The host's own kinds ---- */

static bool is_path(slice text)
{
    enum { LONGEST_NAME = 63, LONGEST_PATH = 255 };
    size_t name_length = 0;

    for (size_t i = 0; i < text.length; i++) {
        if (text.text[i] == '.' ? name_length == 0
                                : name_length == LONGEST_NAME || strchr(" []", text.text[i]))
            return false;
        name_length = text.text[i] == '.' ? 0 : name_length + 1;
    }
    return name_length > 0 && text.length <= LONGEST_PATH;
}

static const char *read_path(qty_inventory *all, const field *row, const char *name)
{
    const field value = qty_field(row, name);
    const slice text = value.type == QTY_VALUE_STRING ? qty_text(&value) : (slice){"", 0};

    if (is_path(text))
        return qty_keep_text(row->in, &all->records, text);
    if (value.node)
        qty_wrong_type(&value, "a path such as spec.replicas");
    return NULL;
}

static void refuse_unknown_fields(const field *row)
{
    static const char *const known[] = {"apiVersion", "kind",   "template",   "resources",
                                        "replicas",   "shards", "lowerBound", NULL};

    for (field item = {0}; qty_next(row, &item);)
        if (qty_word_index(item.key, item.key_length, known) < 0)
            qty_report_at(
                &item, INVALID_OBJECT, "%s is not a field of a kind's description%s",
                qty_excerpt(item.key, item.key_length).text,
                qty_suggestion_phrase(qty_nearest_word(item.key, item.key_length, known)).text);
}

static void define_kind(qty_inventory *all, const field *row)
{
    report *r = &row->in->out;
    object_type *type = qty_read_type(all, row, "");
    kind_rules rules = {.role = ROLE_REPLICAS, .is_custom = true};

    refuse_unknown_fields(row);
    rules.template = read_path(all, row, "template");
    rules.resources = read_path(all, row, "resources");
    rules.replicas = read_path(all, row, "replicas");
    rules.shards = read_path(all, row, "shards");
    rules.is_lower_bound = qty_flag_field(row, "lowerBound", false);
    if (!type || r->status != QTY_OK)
        return;
    if (!type->kind || !type->rules->is_custom || !strchr(symbol_text(type->group), '.'))
        qty_report_at(row, INVALID_OBJECT, "a description needs a custom kind and its apiVersion");
    else if (!rules.template == !rules.resources)
        qty_report_at(row, INVALID_OBJECT, "a description needs either template or resources");
    else
        type->rules = qty_hold(r, all, &rules, sizeof rules);
}

qty_status qty_inventory_define_kind(qty_inventory *inventory, const qty_reader *reader,
                                     const void *node, qty_findings *findings)
{
    if (inventory->failure != QTY_OK)
        return inventory->failure;
    if (inventory->stage != STAGE_EMPTY)
        return QTY_ERROR_ARGUMENT;

    reading in = {.host = reader, .out.findings = findings};
    const field root = qty_root(&in, node);

    define_kind(inventory, &root);
    return qty_outcome(inventory, &in.out);
}
