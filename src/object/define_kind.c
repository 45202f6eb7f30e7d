/* The host's own descriptions of custom kinds. */
#include "object/catalog.h"
#include "object/patterns.h"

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

static bool is_pattern(const char *text)
{
    phrase filled;

    return *text && qty_fill_pattern(&filled, text, &(pattern_values){0});
}

static bool is_pair(const char *text)
{
    return is_pattern(text) && *text != '=' && strchr(text, '=');
}

static const char *path_in(catalog *known, const field *value)
{
    const slice text = value->type == QTY_VALUE_STRING ? qty_text(value) : (slice){"", 0};

    if (is_path(text))
        return qty_keep_text(value->in, &known->memory, text);
    if (value->node)
        qty_wrong_type(value, "a path such as spec.replicas");
    return NULL;
}

static const char *read_path(catalog *known, const field *row, const char *name)
{
    const field value = qty_field(row, name);

    return path_in(known, &value);
}

static void read_paths(catalog *known, const char *out[2], const field *row, const char *name)
{
    const field value = qty_field(row, name);

    if (value.type != QTY_VALUE_ARRAY || qty_item_count(&value) > 2)
        out[0] = path_in(known, &value);
    else
        for (field item = {0}; qty_next(&value, &item);)
            out[item.visited - 1] = path_in(known, &item);
}

static const char *read_text(catalog *known, const field *row, const char *name,
                             bool (*is_valid)(const char *), const char *expected)
{
    const field value = qty_field(row, name);
    const char *text = value.type == QTY_VALUE_STRING
                           ? qty_keep_text(row->in, &known->memory, qty_text(&value))
                           : "";

    if (is_valid(text))
        return text;
    if (value.node && !call_has_failed(&row->in->out))
        qty_wrong_type(&value, expected);
    return NULL;
}

static const char *read_name(catalog *known, const field *row, const char *name)
{
    return read_text(known, row, name, is_pattern, "a name such as data-{name}-{number}");
}

static bool is_size(const char *text)
{
    enum { LONGEST = 18 };
    qty_quantity amount = {0};
    const bool is_valid = strlen(text) <= LONGEST && !strpbrk(text, "eE") &&
                          qty_parse(&amount, text, strlen(text)) == QTY_OK && qty_sign(&amount) > 0;

    qty_clear(&amount);
    return is_valid;
}

static const char *read_size(catalog *known, const field *row, const char *name)
{
    return read_text(known, row, name, is_size, "an amount such as 2Gi");
}

static void refuse_unknown_fields(const field *row, const char *const *known, const char *of_what)
{
    for (field item = {0}; qty_next(row, &item);)
        if (qty_word_index(item.key, item.key_length, known) < 0)
            qty_report_at(
                &item, INVALID_OBJECT, "%s is not a field of a %s's description%s",
                qty_excerpt(item.key, item.key_length).text, of_what,
                qty_suggestion_phrase(qty_nearest_word(item.key, item.key_length, known)).text);
}

/** A fault that has been found already may be why something seems to be missing. */
static void require(const field *row, bool holds, const char *message)
{
    if (!holds && row->in->out.status == QTY_OK)
        qty_report_at(row, INVALID_OBJECT, "%s", message);
}

static void *keep(catalog *known, const field *row, const void *bytes, size_t size)
{
    void *kept = qty_arena_copy(&known->memory, bytes, size);

    has_memory(&row->in->out, kept);
    return kept;
}

static volume_rules *read_volume(catalog *known, const field *row)
{
    static const char *const fields[] = {"path",      "name",        "size",        "storageClass",
                                         "claimName", "defaultName", "defaultSize", NULL};
    volume_rules rules = {0};

    refuse_unknown_fields(row, fields, "volume");
    rules.path = read_path(known, row, "path");
    rules.name = read_path(known, row, "name");
    read_paths(known, rules.size, row, "size");
    read_paths(known, rules.storage_class, row, "storageClass");
    rules.claim_name = read_name(known, row, "claimName");
    rules.usual_name = read_name(known, row, "defaultName");
    rules.usual_size = read_size(known, row, "defaultSize");
    require(row, rules.path && rules.size[0], "a volume needs a path and a size");
    require(row, !rules.usual_name == !rules.usual_size, "defaultName and defaultSize go together");
    return keep(known, row, &rules, sizeof rules);
}

#define POD_FIELDS                                                                                 \
    "template", "resources", "replicas", "shards", "minReplicas", "maxReplicas", "zeroByDefault",  \
        "suspend", "container", "memoryRequest", "memoryLimit", "podLabel", "volumes"

static void read_pods(catalog *known, kind_rules *out, const field *row)
{
    const field volumes = qty_array_field(row, "volumes");
    const volume_rules **end = &out->volumes;
    volume_rules *added;

    out->template = read_path(known, row, "template");
    out->resources = read_path(known, row, "resources");
    out->replicas = read_path(known, row, "replicas");
    out->shards = read_path(known, row, "shards");
    out->fewest = read_path(known, row, "minReplicas");
    out->most = read_path(known, row, "maxReplicas");
    out->is_zero_by_default = qty_flag_field(row, "zeroByDefault", false);
    out->suspend = read_path(known, row, "suspend");
    out->container = read_name(known, row, "container");
    out->memory_request = read_size(known, row, "memoryRequest");
    out->memory_limit = read_size(known, row, "memoryLimit");
    out->pod_label = read_text(known, row, "podLabel", is_pair, "a label such as pool={group}");
    for (field item = {0}; qty_next_object(&volumes, &item) && (added = read_volume(known, &item));
         end = &added->next)
        *end = added;
    require(row, !out->template != !out->resources,
            "a description needs either template or resources");
    require(row, out->resources || out->container || !(out->memory_request || out->memory_limit),
            "default memory in a template needs a container");
}

static kind_rules *read_group(catalog *known, const field *row)
{
    static const char *const fields[] = {"path", "name", POD_FIELDS, NULL};
    kind_rules rules = {0};

    refuse_unknown_fields(row, fields, "group");
    rules.path = read_path(known, row, "path");
    rules.name = read_path(known, row, "name");
    read_pods(known, &rules, row);
    require(row, rules.path, "a group needs a path");
    return keep(known, row, &rules, sizeof rules);
}

static void read_groups(catalog *known, kind_rules *out, const field *row)
{
    const field groups = qty_array_field(row, "groups");
    const kind_rules **end = &out->groups;
    kind_rules *added;

    out->suspend = read_path(known, row, "suspend");
    for (field item = {0}; qty_next_object(&groups, &item) && (added = read_group(known, &item));
         end = &added->next)
        *end = added;
    require(row, out->groups, "groups needs at least one group");
}

static void read_hibernation(catalog *known, kind_rules *out, const field *row)
{
    const char *pair = read_text(known, row, "suspendAnnotation", is_pair, "KEY=VALUE");

    if (pair) {
        const size_t length = strcspn(pair, "=");

        out->suspend_annotation = qty_keep_text(row->in, &known->memory, (slice){pair, length});
        out->suspend_value = pair + length + 1;
    }
}

#define KIND_FIELDS "apiVersion", "kind", "lowerBound", "autoscaled", "suspendAnnotation", "groups"

void qty_define_kind(catalog *known, const field *row)
{
    static const char *const of_plain[] = {KIND_FIELDS, POD_FIELDS, NULL};
    static const char *const of_grouped[] = {KIND_FIELDS, "suspend", NULL};
    const bool has_groups = has_member(row, "groups");
    object_type *type = qty_read_type(known, row, "");
    kind_rules rules = {.role = ROLE_REPLICAS, .is_custom = true};
    const kind_rules *kept;

    refuse_unknown_fields(row, has_groups ? of_grouped : of_plain,
                          has_groups ? "grouped kind" : "kind");
    require(row, type && *type->kind && type->rules->is_custom && strchr(type->group, '.'),
            "a description needs a custom kind and its apiVersion");
    (has_groups ? read_groups : read_pods)(known, &rules, row);
    read_hibernation(known, &rules, row);
    rules.autoscaled = read_path(known, row, "autoscaled");
    rules.is_lower_bound = qty_flag_field(row, "lowerBound", false);
    if (type && row->in->out.status == QTY_OK && (kept = keep(known, row, &rules, sizeof rules)))
        type->rules = kept;
}
