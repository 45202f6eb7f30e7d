/* Fields and kinds that are misspelt or misplaced, and so hide an amount, a count or a rule. Only
 * the names that the readers ask for are known here. Any other is accepted unless it is nearly one
 * of those, or is a telling one that belongs elsewhere in the object. */
#include "object/recorder.h"

/** A list of these ends with a NULL name. */
typedef struct known_field {
    const char *name;
    /** Those of its mapping, or of each mapping in its list; NULL where they are not looked at. */
    const struct known_field *inner;
    /** No other mapping that is looked at has a field of this name. */
    bool is_telling;
    uint8_t length; /**< Of the name. */
} known_field;

enum { MOST_FIELDS = 20, DEEPEST_FIELD = 12 };

// clang-format off
#define FIELDS(...) (const known_field[]){__VA_ARGS__, {NULL, NULL, false, 0}}
#define PLAIN(name) {name, NULL, false, sizeof(name) - 1}
#define TELLING(name) {name, NULL, true, sizeof(name) - 1}
#define WITH(name, inner) {name, inner, false, sizeof(name) - 1}
#define TELLING_WITH(name, inner) {name, inner, true, sizeof(name) - 1}
#define LIST_OF(list, ...) static const known_field list[] = {__VA_ARGS__, {NULL, NULL, false, 0}}
#define OBJECT(...) FIELDS(PLAIN("apiVersion"), PLAIN("kind"), WITH("metadata", metadata), PLAIN("status"), __VA_ARGS__)
#define SPEC(...) OBJECT(WITH("spec", FIELDS(__VA_ARGS__)))

#define METADATA(namespace_field) PLAIN("name"), namespace_field("namespace"), PLAIN("labels"), PLAIN("annotations")
LIST_OF(metadata, METADATA(TELLING));
LIST_OF(label_selector, PLAIN("matchLabels"), PLAIN("matchExpressions"));
LIST_OF(pod_term_fields, WITH("labelSelector", label_selector), PLAIN("topologyKey"), PLAIN("maxSkew"), PLAIN("whenUnsatisfiable"), PLAIN("minDomains"), PLAIN("namespaces"));
LIST_OF(pod_rule, WITH(REQUIRED, pod_term_fields));
LIST_OF(affinity, TELLING_WITH("nodeAffinity", FIELDS(WITH(REQUIRED, FIELDS(PLAIN("nodeSelectorTerms"))))), TELLING_WITH("podAffinity", pod_rule), TELLING_WITH("podAntiAffinity", pod_rule));

/* inspect_pod.c finds `resource`, `requests` and `limits` here, and looks into `resources`. */
#define RESOURCES TELLING("resources"), PLAIN("resource")
LIST_OF(container_fields, PLAIN("name"), PLAIN("image"), RESOURCES, PLAIN("restartPolicy"), WITH("ports", FIELDS(PLAIN("containerPort"), PLAIN("hostPort"))));
LIST_OF(toleration_fields, PLAIN("key"), PLAIN("operator"), PLAIN("value"), PLAIN("effect"));
LIST_OF(pod_spec, TELLING_WITH("containers", container_fields), TELLING_WITH("initContainers", container_fields), RESOURCES, TELLING("overhead"), TELLING("nodeSelector"), PLAIN("nodeName"), TELLING_WITH("affinity", affinity), TELLING_WITH("tolerations", toleration_fields), PLAIN("hostNetwork"), TELLING_WITH("topologySpreadConstraints", pod_term_fields), TELLING("priorityClassName"), TELLING("runtimeClassName"), PLAIN("activeDeadlineSeconds"), PLAIN("volumes"));
LIST_OF(template_fields, WITH("metadata", metadata), WITH("spec", pod_spec));
#define TEMPLATE TELLING_WITH("template", template_fields)
#define STRATEGY(name) TELLING_WITH(name, FIELDS(PLAIN("type"), TELLING_WITH("rollingUpdate", FIELDS(TELLING("maxSurge"), TELLING("maxUnavailable"), TELLING("partition")))))

LIST_OF(claim_spec, TELLING("resources"), TELLING("storageClassName"));
LIST_OF(claim_fields, WITH("metadata", metadata), PLAIN("status"), WITH("spec", claim_spec));
LIST_OF(job_spec, TEMPLATE, TELLING("parallelism"), TELLING("completions"), PLAIN("suspend"));
LIST_OF(metric_source, WITH("target", FIELDS(PLAIN("type"), TELLING("averageUtilization"), PLAIN("averageValue"), PLAIN("value"))));

static const struct {
    const char *kind;
    const known_field *fields;
} shapes[] = {
    {"Pod", OBJECT(WITH("spec", pod_spec))},
    {"Deployment", SPEC(TELLING("replicas"), TEMPLATE, STRATEGY("strategy"), PLAIN("paused"))},
    {"ReplicaSet", SPEC(TELLING("replicas"), TEMPLATE)},
    {"ReplicationController", SPEC(TELLING("replicas"), TEMPLATE)},
    {"StatefulSet", SPEC(TELLING("replicas"), TEMPLATE, STRATEGY("updateStrategy"), TELLING_WITH("volumeClaimTemplates", claim_fields), PLAIN("ordinals"))},
    {"DaemonSet", SPEC(TEMPLATE, STRATEGY("updateStrategy"))},
    {"Job", OBJECT(WITH("spec", job_spec))},
    {"CronJob", SPEC(TELLING_WITH("jobTemplate", FIELDS(WITH("metadata", metadata), WITH("spec", job_spec))), PLAIN("suspend"))},
    {"HorizontalPodAutoscaler", SPEC(TELLING("scaleTargetRef"), TELLING("minReplicas"), TELLING("maxReplicas"), TELLING_WITH("metrics", FIELDS(WITH("resource", metric_source), WITH("containerResource", metric_source))))},
    {"PodDisruptionBudget", SPEC(TELLING("minAvailable"), TELLING("maxUnavailable"), TELLING_WITH("selector", FIELDS(TELLING("matchLabels"), TELLING("matchExpressions"))), PLAIN("unhealthyPodEvictionPolicy"))},
    {"LimitRange", SPEC(TELLING_WITH("limits", FIELDS(PLAIN("type"), TELLING("min"), TELLING("max"), TELLING("default"), TELLING("defaultRequest"), TELLING("maxLimitRequestRatio"))))},
    {"ResourceQuota", SPEC(TELLING("hard"), TELLING("scopes"), TELLING_WITH("scopeSelector", FIELDS(TELLING("matchExpressions"))))},
    {"PersistentVolumeClaim", claim_fields},
    {"Service", SPEC(TELLING("type"), TELLING("ports"))},
    {"RuntimeClass", OBJECT(TELLING_WITH("overhead", FIELDS(TELLING("podFixed"))), TELLING_WITH("scheduling", FIELDS(TELLING("nodeSelector"), TELLING("tolerations"))), WITH("spec", metadata))},
    {"PriorityClass", OBJECT(TELLING("value"), TELLING("globalDefault"), PLAIN("preemptionPolicy"), WITH("spec", metadata))},
    {"StorageClass", OBJECT(TELLING("allowVolumeExpansion"), WITH("spec", metadata))},
};

/* Another kind, such as a Kustomization, may have a `namespace` of its own. */
LIST_OF(any_object, WITH("metadata", FIELDS(METADATA(PLAIN))));

/** What a mapping that has the second field may have been meant to have in place of the first. */
static const char *const confusions[][2] = {
    {"updateStrategy", "strategy"}, {"strategy", "updateStrategy"}, {"replicaCount", "replicas"},
    {"defaultLimit", "default"},    {"defaultLimits", "default"},   {"replicas", "parallelism"},
    {"cpu", "resources"},           {"memory", "resources"},        {"storage", "resources"},
    {"limits", "hard"},             {"maxAvailable", "maxUnavailable"}, {"minUnavailable", "minAvailable"},
};
// clang-format on

static bool is_key(const field *item, const known_field *known)
{
    return item->key_length == known->length && same_text(item->key, known->name, known->length);
}

static const known_field *find_known(const known_field *fields, const field *item)
{
    while (fields->name && !is_key(item, fields))
        fields++;
    return fields->name ? fields : NULL;
}

static const char *find_meant(const known_field *fields, const field *item)
{
    const char *words[MOST_FIELDS + 1];
    size_t count = 0;

    for (size_t i = 0; i < COUNT_OF(confusions); i++) {
        const field other = {.key = confusions[i][1], .key_length = strlen(confusions[i][1])};

        if (text_is(item->key, item->key_length, confusions[i][0]) && find_known(fields, &other))
            return other.key;
    }

    /* One letter may be missing, and separators may have been added. */
    for (; fields->name && count < MOST_FIELDS; fields++)
        if (item->key_length + 1 >= fields->length &&
            item->key_length <= fields->length + fields->length / 4u + 1)
            words[count++] = fields->name;
    words[count] = NULL;
    return count > 0 ? qty_nearest_word(item->key, item->key_length, words) : NULL;
}

/** Whether `item` has the name of a telling field among `fields`. If so, fills `steps` with the way
    to that, up to a NULL. */
static bool find_home(const known_field *fields, const field *item, const char **steps)
{
    for (; fields->name; fields++) {
        steps[0] = fields->name;
        steps[1] = NULL;
        if ((fields->is_telling && is_key(item, fields)) ||
            (fields->inner && find_home(fields->inner, item, steps + 1)))
            return true;
    }
    return false;
}

static bool is_empty(const field *value)
{
    field first = {0};

    return value->type == QTY_VALUE_NULL ||
           (value->type >= QTY_VALUE_ARRAY && !qty_next(value, &first));
}

/** A label that lacks its `matchLabels` leaves a selector empty, so that it selects every pod. */
static bool is_stray_label(const known_field *fields, const field *item)
{
    return item->type == QTY_VALUE_STRING && strcmp(fields->name, "matchLabels") == 0;
}

/** `item` must have a key that outlasts the next step. */
static void judge_unknown(const known_field *whole, const known_field *fields, const field *item)
{
    const char *meant = find_meant(fields, item), *steps[DEEPEST_FIELD + 1];
    const bool is_label = is_stray_label(fields, item);
    phrase home = qty_phrase("%s", is_label ? "under matchLabels" : "");

    if ((!meant && !is_label && !find_home(whole, item, steps)) || is_empty(item))
        return;
    for (size_t i = 0; !meant && !is_label && steps[i]; i++)
        home = qty_phrase("%s%s%s", home.text, i > 0 ? "." : "", steps[i]);
    qty_report_at(item, INVALID_UNKNOWN_FIELD, "%s is not a field here, and is ignored%s%s",
                  qty_excerpt(item->key, item->key_length).text,
                  meant ? qty_suggestion_phrase(meant).text : "; its place is ", home.text);
}

/** The item as if it had been asked for by `key`, which lasts longer than its own. */
static field as_member(const field *item, const char *key)
{
    return child_of(item->parent, node_of_field(item), key, item->key_length);
}

static void inspect(const known_field *whole, const known_field *fields, const field *parent)
{
    for (field item = {0}; next_item(parent, &item);) {
        const known_field *known = item.key ? find_known(fields, &item) : NULL;
        char key[64];

        if (!item.key && item.type == QTY_VALUE_OBJECT) {
            inspect(whole, fields, &item);
        } else if (known && known->inner) {
            const field named = as_member(&item, known->name);

            inspect(whole, known->inner, &named);
        } else if (item.key && !known && item.key_length < sizeof key) {
            const field named = as_member(&item, memcpy(key, item.key, item.key_length));

            judge_unknown(whole, fields, &named);
        }
    }
}

/** Whether `word` is the last words of `kind`, as `Quota` is, or its initials, as `PDB` is. */
static bool is_short_for(const char *word, const char *kind)
{
    const char *initial = word;

    for (; *kind; kind++) {
        if (*kind < 'A' || *kind > 'Z')
            continue;
        if (strcmp(kind, word) == 0)
            return true;
        initial = initial && *initial == *kind ? initial + 1 : NULL;
    }
    return initial && !*initial;
}

/** A built-in group has no kind that is nearly another, or short for one. */
static void judge_kind(const object_type *type, const field *root)
{
    const field kind = qty_field(root, "kind");
    const kind_rules *row;

    for (size_t i = 0; (row = qty_kind_at(i)); i++) {
        const char *const words[] = {row->kind, NULL};
        const bool is_its_group = strcmp(type->group, row->group) == 0;

        if (row->is_custom || (!is_its_group && strchr(type->group, '.')))
            continue;
        if (qty_nearest_word(type->kind, strlen(type->kind), words) ||
            (is_its_group && is_short_for(type->kind, row->kind))) {
            qty_report_at(&kind, INVALID_KIND, "Kubernetes has no kind %s%s",
                          qty_name_phrase(type->kind).text, qty_suggestion_phrase(row->kind).text);
            return;
        }
    }
}

void qty_find_near_misses(const object *id, const field *root)
{
    const known_field *fields = any_object;

    if (id->rules->role == ROLE_OTHER)
        judge_kind(id->type, root);
    if (id->rules->is_custom)
        return;
    for (size_t i = 0; i < COUNT_OF(shapes) && fields == any_object; i++)
        if (strcmp(shapes[i].kind, id->type->kind) == 0)
            fields = shapes[i].fields;
    inspect(fields, fields, root);
}
