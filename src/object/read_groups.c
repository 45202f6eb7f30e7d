/* The groups of pods of a described kind, and how many pods each has. */
#include "object/groups.h"
#include "object/patterns.h"

bool qty_next_mapping(const field *parent, field *item)
{
    if (parent->type == QTY_VALUE_ARRAY)
        return qty_next_object(parent, item);
    if (item->node)
        return false;
    *item = *parent;
    return expect_type(item, QTY_VALUE_OBJECT, "a mapping or a list");
}

const symbol *qty_share_pattern(const recorder *into, const char *pattern, const symbol *group,
                                const symbol *volume)
{
    const pattern_values values = {into->id->name, into->id->labels, group, volume};
    phrase filled;

    return pattern && qty_fill_pattern(&filled, pattern, &values)
               ? qty_share(into, filled.text, strlen(filled.text))
               : NULL;
}

static int64_t count_at(const field *source, const char *path, int64_t otherwise)
{
    return path ? qty_count_field(source, path, otherwise) : otherwise;
}

static bool flag_at(const field *source, const char *path)
{
    return path && qty_flag_field(source, path, false);
}

static int64_t in_pods(int64_t replicas, int64_t shards)
{
    if (replicas == UNSTATED || shards <= 1)
        return replicas;
    return replicas * shards < INT32_MAX ? replicas * shards : INT32_MAX;
}

static void read_counts(pod_group *out, const kind_rules *rules, const field *source)
{
    const int64_t shards = count_at(source, rules->shards, 1);
    int64_t each = count_at(source, rules->replicas, rules->replicas ? UNSTATED : 1);

    if (each == UNSTATED && shards > 1 && !rules->is_zero_by_default)
        each = 1;
    out->replicas = in_pods(each, shards);
    out->fewest = in_pods(count_at(source, rules->fewest, UNSTATED), shards);
    out->most = in_pods(count_at(source, rules->most, UNSTATED), shards);
    out->is_zero_by_default = rules->is_zero_by_default;

    /* A CRD's default for no maximum. */
    if (out->most == INT32_MAX)
        out->most = UNSTATED;
}

/** A group that states no name is called after its place. */
static const symbol *read_name(const recorder *into, const kind_rules *rules, const field *source)
{
    const symbol *stated = rules->name ? qty_share_field(into, source, rules->name) : NULL;

    if (stated || !rules->path)
        return stated;

    const char *dot = strrchr(rules->path, '.'), *last = dot ? dot + 1 : rules->path;
    const phrase name =
        source->key ? qty_phrase("%s", last) : qty_phrase("%s-%zu", last, source->visited - 1);

    return qty_share(into, name.text, strlen(name.text));
}

/** Gives the end of the list. `common` has what the object says of all its groups. */
static pod_group **add_group(const recorder *into, pod_group **end, const pod_group *common,
                             const kind_rules *rules, const field *source)
{
    pod_group *out = qty_record_memory(into, sizeof *out);

    if (!out)
        return end;
    *out = *common;
    out->name = read_name(into, rules, source);
    out->label = qty_share_pattern(into, rules->pod_label, out->name, NULL);
    out->is_label_unique = out->label && strstr(rules->pod_label, "{name}");
    out->is_suspended |= rules->path && flag_at(source, rules->suspend);
    read_counts(out, rules, source);
    qty_read_operator_pod(into, &out->template, rules, source);
    if (!out->template.pod) {
        qty_release_template(&out->template);
        return end;
    }
    qty_read_volumes(into, out, rules, source);
    *end = out;
    return &out->next;
}

static bool is_hibernated(const recorder *into)
{
    const kind_rules *rules = into->id->rules;

    if (!rules->suspend_annotation)
        return false;

    const slice value = qty_peek_text(&into->annotations, rules->suspend_annotation);

    return text_is(value.text, value.length, rules->suspend_value);
}

void qty_read_groups(const recorder *into, pod_group **out, const field *root)
{
    const kind_rules *rules = into->id->rules;
    const pod_group common = {.is_suspended = flag_at(root, rules->suspend) || is_hibernated(into),
                              .is_autoscaled = flag_at(root, rules->autoscaled)};
    const field spec = qty_object_field(root, "spec");

    if (!rules->groups)
        add_group(into, out, &common, rules, root);
    for (const kind_rules *each = rules->groups; each; each = each->next) {
        const field found = qty_field(root, each->path);

        for (field item = {0}; qty_next_mapping(&found, &item);)
            out = add_group(into, out, &common, each, &item);
    }
    if (rules->resources)
        qty_search_amounts(&spec, qty_field(root, rules->resources).node);
}
