/* Constraints as bytes, by which equal ones are found. */
#include "node/constraints.h"

typedef struct {
    constraint_key *bytes;
    bool has_failed;
} writer;

static void put(writer *out, const void *bytes, size_t size)
{
    out->has_failed |= !APPEND_ALL(*out->bytes, bytes, size);
}

/** Seven bits a byte, since nearly all are small. */
static inline void put_number(writer *out, uint64_t number)
{
    enum { MORE = 0x80 };

    do {
        put(out, &(uint8_t){(uint8_t)(number % MORE | (number >= MORE ? MORE : 0))}, 1);
        number /= MORE;
    } while (number > 0);
}

static inline void put_text(writer *out, const char *text)
{
    const size_t length = text ? strlen(text) : 0;

    put_number(out, text ? length + 1 : 0);
    if (text)
        put(out, text, length);
}

static void put_names(writer *out, name_list names)
{
    put_number(out, names.count);
    for (size_t i = 0; i < names.count; i++)
        put_text(out, names.items[i]);
}

static void put_requirement(writer *out, const requirement *wanted)
{
    put_text(out, wanted->key);
    put_number(out, wanted->match);
    put_names(out, (name_list){wanted->values, wanted->value_count});
}

static void put_selector(writer *out, bool is_stated, const selector *wanted)
{
    put_number(out, is_stated ? wanted->count + 1 : 0);
    for (size_t i = 0; i < wanted->count; i++)
        put_requirement(out, &wanted->items[i]);
}

static void put_node_term(writer *out, const node_term *term)
{
    put_number(out, term->count);
    for (size_t i = 0; i < term->count; i++) {
        const node_condition *each = &term->conditions[i];

        put_requirement(out, &each->wanted);
        put_number(out, each->is_on_name);
        put_number(out, (uint8_t)each->comparison);
    }
}

static void put_pod_terms(writer *out, const pod_terms *terms)
{
    put_number(out, terms->count);
    for (size_t i = 0; i < terms->count; i++) {
        const pod_term *each = &terms->items[i];

        put_text(out, each->topology_key);
        put_selector(out, each->has_labels, &each->labels);
        put_selector(out, each->has_namespace_labels, &each->namespace_labels);
        put_names(out, each->namespaces);
        put_names(out, each->match_keys);
        put_names(out, each->mismatch_keys);
        put_number(out, (uint64_t)each->max_skew);
        put_number(out, (uint64_t)each->min_domains);
        put_number(out, each->ignores_affinity);
        put_number(out, each->honors_taints);
    }
}

static void put_node_choice(writer *out, const constraints *rules)
{
    put_text(out, rules->node_name);
    put_number(out, rules->uses_host_network);
    put_node_term(out, &rules->node_selector);
    put_number(out, rules->has_affinity ? rules->term_count + 1 : 0);
    for (size_t i = 0; i < rules->term_count; i++)
        put_node_term(out, &rules->terms[i]);
    put_number(out, rules->toleration_count);
    for (size_t i = 0; i < rules->toleration_count; i++) {
        put_text(out, rules->tolerations[i].of.key);
        put_text(out, rules->tolerations[i].of.value);
        put_text(out, rules->tolerations[i].of.effect);
        put_number(out, (uint8_t)rules->tolerations[i].comparison);
    }
}

static void put_ports(writer *out, const constraints *rules)
{
    put_number(out, rules->port_count);
    for (size_t i = 0; i < rules->port_count; i++) {
        put_text(out, rules->ports[i].address);
        put_text(out, rules->ports[i].protocol);
        put_number(out, (uint64_t)rules->ports[i].number);
    }
}

bool qty_write_node_choice(constraint_key *out, const constraints *rules)
{
    writer key = {out, false};

    put_node_choice(&key, rules);
    return !key.has_failed;
}

bool qty_write_pod_terms(constraint_key *out, const pod_terms *terms)
{
    writer key = {out, false};

    put_pod_terms(&key, terms);
    return !key.has_failed;
}

bool qty_has_constraints(const constraints *rules)
{
    return rules->toleration_count || rules->has_priority || rules->node_name ||
           rules->nominated_node || rules->node_selector.count || rules->has_affinity ||
           rules->uses_host_network || rules->pod_affinity.count ||
           rules->pod_anti_affinity.count || rules->spread.count || rules->port_count ||
           rules->claims.count || rules->runtime_class || rules->priority_class ||
           rules->never_preempts || rules->unweighed;
}

bool qty_write_constraints(constraint_key *out, const constraints *rules)
{
    writer key = {out, false};

    put_node_choice(&key, rules);
    put_pod_terms(&key, &rules->pod_affinity);
    put_pod_terms(&key, &rules->pod_anti_affinity);
    put_pod_terms(&key, &rules->spread);
    put_ports(&key, rules);
    put_names(&key, rules->claims);
    put_text(&key, rules->runtime_class);
    put_text(&key, rules->priority_class);
    put_number(&key, rules->has_priority);
    put_number(&key, rules->never_preempts);
    put_number(&key, (uint32_t)rules->priority);
    put_text(&key, rules->unweighed);
    put_text(&key, rules->nominated_node);
    return !key.has_failed;
}
