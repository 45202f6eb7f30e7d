/* Reads what a pod spec asks of its node apart from room. */
#include "object/scheduling.h"

/** NULL if the field is absent or empty. */
static inline const char *read_name(const field *parent, const char *path, arena *pool)
{
    const slice name = qty_text_field(parent, path);

    return name.length > 0 ? qty_keep_text(parent->in, pool, name) : NULL;
}

static pod_term read_pod_term(const field *item, arena *pool)
{
    const field labels = qty_object_field(item, "labelSelector");
    const field namespace_labels = qty_object_field(item, "namespaceSelector");

    return (pod_term){.topology_key = qty_kept_field(item, "topologyKey", pool),
                      .labels = qty_read_label_selector(&labels, pool),
                      .has_labels = labels.node,
                      .namespace_labels = qty_read_label_selector(&namespace_labels, pool),
                      .has_namespace_labels = namespace_labels.node,
                      .namespaces = qty_read_names(item, "namespaces", pool),
                      .match_keys = qty_read_names(item, "matchLabelKeys", pool),
                      .mismatch_keys = qty_read_names(item, "mismatchLabelKeys", pool),
                      .max_skew = qty_count_field(item, "maxSkew", 1),
                      .min_domains = qty_count_field(item, "minDomains", 1),
                      .ignores_affinity = qty_field_is(item, "nodeAffinityPolicy", "Ignore"),
                      .honors_taints = qty_field_is(item, "nodeTaintsPolicy", "Honor")};
}

static pod_terms read_listed_terms(const field *list, arena *pool)
{
    const size_t count = qty_item_count(list);
    pod_terms found = {0};

    if (count > 0 && ALLOCATE(found.items, count, list->in, pool))
        for (field item = {0}; found.count < count && qty_next_object(list, &item);)
            if (!qty_field_is(&item, "whenUnsatisfiable", "ScheduleAnyway"))
                found.items[found.count++] = read_pod_term(&item, pool);
    return found;
}

static ALWAYS_INLINE pod_terms read_pod_terms(const field *parent, const char *path, arena *pool)
{
    const field list = qty_array_field(parent, path);

    return list.node ? read_listed_terms(&list, pool) : (pod_terms){0};
}

/** An array in `pool` with room for one more item: it doubles when its count is a power of two. */
static void *extended(void *items, size_t count, size_t item_size, reading *in, arena *pool)
{
    if (count & (count - 1))
        return items;

    void *larger = qty_arena_allocate(pool, (count ? 2 * count : 1) * item_size);

    if (has_memory(&in->out, larger) && count > 0)
        memcpy(larger, items, count * item_size);
    return larger;
}

static void read_port(constraints *out, const field *port, arena *pool)
{
    int64_t number = qty_count_field(port, "hostPort", 0);

    if (number == 0 && out->uses_host_network)
        number = qty_count_field(port, "containerPort", 0);
    if (number == 0)
        return;

    const char *address = qty_kept_field(port, "hostIP", pool);
    const char *protocol = read_name(port, "protocol", pool);
    host_port *ports = extended(out->ports, out->port_count, sizeof *ports, port->in, pool);

    if (!ports)
        return;
    out->ports = ports;
    ports[out->port_count++] = (host_port){strcmp(address, "0.0.0.0") == 0 ? "" : address,
                                           protocol ? protocol : "TCP", number};
}

/** Of the init containers, only sidecars hold on to their ports. */
static void read_ports(constraints *out, field containers, bool of_sidecars, arena *pool)
{
    for (field container = {0}; qty_next_object(&containers, &container);) {
        const field ports = qty_array_field(&container, "ports");

        if (ports.node && (!of_sidecars || qty_field_is(&container, "restartPolicy", "Always")))
            for (field port = {0}; qty_next_object(&ports, &port);)
                read_port(out, &port, pool);
    }
}

static void read_priority(constraints *out, const field *spec)
{
    const field value = qty_field(spec, "priority");
    const slice written = qty_text(&value);
    qty_quantity number = {0};
    int64_t whole = 0;

    out->has_priority = value.node && qty_parse(&number, written.text, written.length) == QTY_OK &&
                        qty_as_int64(&number, &whole) == QTY_OK && whole >= INT32_MIN &&
                        whole <= INT32_MAX;
    if (out->has_priority)
        out->priority = (int32_t)whole;
    else if (value.node)
        qty_wrong_type(&value, "a whole number");
    out->never_preempts = qty_field_is(spec, "preemptionPolicy", "Never");
    qty_clear(&number);
}

static bool has_items(const field *parent, const char *path)
{
    const field list = qty_array_field(parent, path);

    return qty_next(&list, &(field){0});
}

static bool has_another_scheduler(const field *spec)
{
    const slice name = qty_text_field(spec, "schedulerName");

    return name.length > 0 && !text_is(name.text, name.length, "default-scheduler");
}

/** Adds words to the list of what is not weighed, if the pod `has` that. */
static void note(constraints *out, bool has, const char *words, reading *in, arena *pool)
{
    if (has && out->unweighed) {
        const phrase both = qty_phrase("%s, %s", out->unweighed, words);

        out->unweighed = qty_keep_text(in, pool, (slice){both.text, strlen(both.text)});
    } else if (has) {
        out->unweighed = words;
    }
}

/** An ephemeral volume's claim is yet to be made. Pods on nodes are too many to search for disks.
 */
static void read_claims(constraints *out, const field *spec, bool is_bound, arena *pool)
{
    const field volumes = qty_array_field(spec, "volumes");
    name_list *claims = &out->claims;
    bool has_ephemeral = false, has_disk = false;

    for (field volume = {0}; qty_next_object(&volumes, &volume);) {
        const char *name = read_name(&volume, "persistentVolumeClaim.claimName", pool);
        const bool is_ephemeral = has_member(&volume, "ephemeral");
        const char **names = name || is_ephemeral ? extended(claims->items, claims->count,
                                                             sizeof *names, spec->in, pool)
                                                  : NULL;

        if (names) {
            claims->items = names;
            names[claims->count++] = name ? name : "";
        }
        has_ephemeral |= is_ephemeral;
        has_disk |= !is_bound && qty_names_disk(&volume);
    }
    note(out, has_ephemeral, "ephemeral volumes", spec->in, pool);
    note(out, has_disk, "inline disks", spec->in, pool);
}

/** All but `nodeName`. */
static constraints read_spec(const field *spec, bool is_bound, arena *pool)
{
    reading *in = spec->in;
    const size_t refusals = in->out.refusals;
    const field affinity = qty_object_field(spec, "affinity");
    const field node_affinity = qty_object_field(&affinity, "nodeAffinity." REQUIRED);
    constraints found = {.uses_host_network = qty_flag_field(spec, "hostNetwork", false),
                         .pod_affinity = read_pod_terms(&affinity, "podAffinity." REQUIRED, pool),
                         .pod_anti_affinity =
                             read_pod_terms(&affinity, "podAntiAffinity." REQUIRED, pool),
                         .spread = read_pod_terms(spec, "topologySpreadConstraints", pool),
                         .runtime_class = read_name(spec, "runtimeClassName", pool),
                         .priority_class = read_name(spec, "priorityClassName", pool)};

    qty_read_node_affinity(&found, &node_affinity, pool);
    read_ports(&found, qty_array_field(spec, "containers"), false, pool);
    read_ports(&found, qty_array_field(spec, "initContainers"), true, pool);
    read_priority(&found, spec);
    qty_read_node_choice(&found, spec, pool);
    read_claims(&found, spec, is_bound, pool);
    note(&found, has_items(spec, "resourceClaims"), "resource claims", in, pool);
    note(&found, has_items(spec, "schedulingGates"), "scheduling gates", in, pool);
    note(&found, has_another_scheduler(spec), "another scheduler", in, pool);
    note(&found, in->out.refusals > refusals, "a malformed field", in, pool);
    return found;
}

constraints qty_read_constraints(const field *spec, arena *pool)
{
    constraints found = read_spec(spec, false, pool);

    found.node_name = read_name(spec, "nodeName", pool);
    if (spec->parent) {
        const field status = qty_member(spec->parent, "status");
        const slice name = qty_peek_text(&status, "nominatedNodeName");

        found.nominated_node = name.length > 0 ? qty_keep_text(spec->in, pool, name) : NULL;
    }
    return found;
}

constraints qty_read_bound_constraints(const field *spec, arena *pool)
{
    constraints found = read_spec(spec, true, pool);

    if (found.term_count == 1 && found.terms[0].count == 1 &&
        found.terms[0].conditions[0].is_on_name &&
        found.terms[0].conditions[0].wanted.match == MATCH_IN) {
        found.has_affinity = false;
        found.term_count = 0;
    }
    return found;
}
