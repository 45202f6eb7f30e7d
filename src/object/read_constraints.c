/* Reads Nodes, and the parts of a pod spec that choose among them. */
#include <stdlib.h>

#include "object/readers.h"

/** Room for `count` items of `*items`. False, which the reading records, if there is no memory. */
#define ALLOCATE(items, count, in, pool)                                                           \
    has_memory(&(in)->out, ((items) = qty_arena_allocate(pool, (count) * sizeof *(items))) != NULL)

static node_label read_label(const field *member, arena *pool)
{
    const char *key = qty_keep_text(member->in, pool, (slice){member->key, member->key_length});

    return (node_label){key, qty_keep_text(member->in, pool, qty_text(member))};
}

static int compare_labels(const void *a, const void *b)
{
    return strcmp(((const node_label *)a)->key, ((const node_label *)b)->key);
}

static void read_labels(cluster_node *out, const field *object, arena *pool)
{
    const field labels = qty_object_field(object, "metadata.labels");
    const size_t count = qty_item_count(&labels);

    if (count == 0 || !ALLOCATE(out->labels, count, object->in, pool))
        return;
    for (field member = {0}; out->label_count < count && qty_next(&labels, &member);)
        out->labels[out->label_count++] = read_label(&member, pool);
    qsort(out->labels, out->label_count, sizeof *out->labels, compare_labels);
}

static taint read_taint(const field *item, arena *pool)
{
    return (taint){qty_kept_field(item, "key", pool), qty_kept_field(item, "value", pool),
                   qty_kept_field(item, "effect", pool)};
}

static void read_taints(cluster_node *out, const field *spec, arena *pool)
{
    const field taints = qty_array_field(spec, "taints");
    const size_t count = qty_item_count(&taints);

    if (count == 0 || !ALLOCATE(out->taints, count, spec->in, pool))
        return;
    for (field item = {0}; out->taint_count < count && qty_next_object(&taints, &item);)
        if (!qty_field_is(&item, "effect", "PreferNoSchedule"))
            out->taints[out->taint_count++] = read_taint(&item, pool);
}

void qty_read_cluster_node(cluster_node *out, const field *object, arena *pool)
{
    const field spec = qty_object_field(object, "spec");
    const field status = qty_object_field(object, "status");

    out->name = qty_kept_field(object, "metadata.name", pool);
    out->is_cordoned = qty_flag_field(&spec, "unschedulable", false);
    read_labels(out, object, pool);
    read_taints(out, &spec, pool);
    if (!succeeds(&object->in->out, qty_list_new(&out->allocatable)))
        return;
    qty_read_stored(out->allocatable, &status, "allocatable", AMOUNTS_REPORTED, NULL, 0);
    /* The API server's default. */
    if (list_count(out->allocatable) == 0)
        qty_read_stored(out->allocatable, &status, "capacity", AMOUNTS_REPORTED, NULL, 0);
}

static node_term read_node_selector(const field *spec, arena *pool)
{
    const field labels = qty_object_field(spec, "nodeSelector");
    const size_t count = qty_item_count(&labels);
    node_term term = {0};
    const char **values = NULL;

    if (count == 0 || !ALLOCATE(term.conditions, count, spec->in, pool) ||
        !ALLOCATE(values, count, spec->in, pool))
        return term;
    for (field member = {0}; term.count < count && qty_next(&labels, &member); term.count++) {
        const node_label label = read_label(&member, pool);

        values[term.count] = label.value;
        term.conditions[term.count] =
            (node_condition){.wanted = {label.key, MATCH_IN, &values[term.count], 1}};
    }
    return term;
}

static node_condition read_condition(const field *expression, bool is_on_name, arena *pool)
{
    node_condition found = {.is_on_name = is_on_name};

    found.comparison =
        qty_field_is(expression, "operator", "Gt") - qty_field_is(expression, "operator", "Lt");
    if (found.comparison == 0) {
        found.wanted = qty_read_expression(expression, "key", pool);
        return found;
    }
    found.wanted.key = qty_kept_field(expression, "key", pool);
    qty_read_values(&found.wanted, expression, pool);
    return found;
}

static node_term read_term(const field *item, arena *pool)
{
    const field lists[] = {qty_array_field(item, "matchExpressions"),
                           qty_array_field(item, "matchFields")};
    const size_t count = qty_item_count(&lists[0]) + qty_item_count(&lists[1]);
    node_term term = {0};

    if (count > 0 && ALLOCATE(term.conditions, count, item->in, pool))
        for (size_t i = 0; i < COUNT_OF(lists); i++)
            for (field each = {0}; term.count < count && qty_next_object(&lists[i], &each);)
                term.conditions[term.count++] = read_condition(&each, i == 1, pool);
    return term;
}

#define REQUIRED "requiredDuringSchedulingIgnoredDuringExecution"

static void read_affinity(constraints *out, const field *affinity, arena *pool)
{
    const field required = qty_object_field(affinity, "nodeAffinity." REQUIRED);
    const field terms = qty_array_field(&required, "nodeSelectorTerms");
    const size_t count = qty_item_count(&terms);

    out->has_affinity = required.node;
    if (count > 0 && ALLOCATE(out->terms, count, affinity->in, pool))
        for (field item = {0}; out->term_count < count && qty_next_object(&terms, &item);)
            out->terms[out->term_count++] = read_term(&item, pool);
}

/** Adds words to the list of what is not weighed, if the pod `has` that. */
static void note(phrase *unweighed, bool has, const char *words)
{
    if (has)
        *unweighed = qty_phrase("%s%s%s", unweighed->text, *unweighed->text ? ", " : "", words);
}

/** Returns whether any toleration compares numbers, which takes a feature gate. */
static bool read_tolerations(constraints *out, const field *spec, arena *pool)
{
    const field list = qty_array_field(spec, "tolerations");
    const size_t count = qty_item_count(&list);
    bool compares = false;

    if (count == 0 || !ALLOCATE(out->tolerations, count, spec->in, pool))
        return false;
    for (field item = {0}; out->toleration_count < count && qty_next_object(&list, &item);) {
        toleration found = read_taint(&item, pool);

        if (qty_field_is(&item, "operator", "Exists"))
            found.value = NULL;
        if (qty_field_is(&item, "operator", "Gt") || qty_field_is(&item, "operator", "Lt"))
            compares = true;
        else
            out->tolerations[out->toleration_count++] = found;
    }
    return compares;
}

static bool has_items(const field *parent, const char *path)
{
    const field list = qty_array_field(parent, path);

    return qty_item_count(&list) > 0;
}

static bool has_item_that(const field *parent, const char *path, bool (*is)(const field *))
{
    const field list = qty_array_field(parent, path);

    for (field item = {0}; qty_next_object(&list, &item);)
        if (is(&item))
            return true;
    return false;
}

static bool is_firm_spread(const field *constraint)
{
    return !qty_field_is(constraint, "whenUnsatisfiable", "ScheduleAnyway");
}

static bool is_claim(const field *volume)
{
    return qty_field(volume, "persistentVolumeClaim").node || qty_field(volume, "ephemeral").node;
}

static bool is_host_port(const field *port)
{
    return qty_count_field(port, "hostPort", 0) > 0;
}

static bool has_host_port(const field *item)
{
    return has_item_that(item, "ports", is_host_port);
}

static bool has_port(const field *item)
{
    return has_items(item, "ports");
}

constraints qty_read_constraints(const field *spec, arena *pool)
{
    const field affinity = qty_object_field(spec, "affinity");
    const char *node_name = qty_kept_field(spec, "nodeName", pool);
    constraints found = {.node_name = *node_name ? node_name : NULL,
                         .node_selector = read_node_selector(spec, pool),
                         .uses_host_network = qty_flag_field(spec, "hostNetwork", false)};
    bool (*const binds_port)(const field *) = found.uses_host_network ? has_port : has_host_port;
    phrase others = {""};

    read_affinity(&found, &affinity, pool);
    note(&others, read_tolerations(&found, spec, pool), "a toleration with Gt or Lt");
    note(&others, has_items(&affinity, "podAffinity." REQUIRED), "pod affinity");
    note(&others, has_items(&affinity, "podAntiAffinity." REQUIRED), "pod anti-affinity");
    note(&others, has_item_that(spec, "topologySpreadConstraints", is_firm_spread),
         "topology spread");
    note(&others,
         has_item_that(spec, "containers", binds_port) ||
             has_item_that(spec, "initContainers", binds_port),
         "host ports");
    note(&others, has_item_that(spec, "volumes", is_claim), "volume claims");
    note(&others, has_items(spec, "resourceClaims"), "resource claims");
    note(&others, has_items(spec, "schedulingGates"), "scheduling gates");
    note(&others, qty_text_field(spec, "runtimeClassName").length > 0, "a RuntimeClass");
    note(&others,
         qty_text_field(spec, "schedulerName").length > 0 &&
             !qty_field_is(spec, "schedulerName", "default-scheduler"),
         "another scheduler");
    note(&others, spec->in->out.refusals > 0, "a malformed field");
    if (*others.text)
        found.unweighed = qty_keep_text(spec->in, pool, (slice){others.text, strlen(others.text)});
    return found;
}
