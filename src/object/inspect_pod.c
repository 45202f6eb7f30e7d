/* The parts of a pod that add to no total, but for which the server may refuse it. */
#include "object/readers.h"

void qty_inspect_resources(const field *resources)
{
    static const char *const known[] = {"requests", "limits", "claims", NULL};

    for (field item = {0}; next_item(resources, &item);) {
        if (qty_word_index(item.key, item.key_length, known) >= 0)
            continue;

        const char *meant = qty_nearest_word(item.key, item.key_length, known);
        field member = item;

        member.visited = 0;

        qty_report_at(
            &member, INVALID_UNKNOWN_FIELD, "%s is not a field of resources, and is ignored%s",
            qty_excerpt(item.key, item.key_length).text,
            meant ? qty_suggestion_phrase(meant).text : "; amounts go under requests or limits");
    }
}

/** Each of these would otherwise read as a container that asks for nothing. */
static void find_misplaced_fields(const field *owner)
{
    static const struct {
        const char *name, *advice;
    } misplaced[] = {
        {"requests", "indent it under resources"},
        {"limits", "indent it under resources"},
        {"resource", "did you mean resources?"},
    };

    for (size_t i = 0; i < COUNT_OF(misplaced); i++) {
        const field value = qty_member(owner, misplaced[i].name);

        if (value.node)
            qty_report_at(&value, INVALID_UNKNOWN_FIELD,
                          "%s is not a field here, and is ignored; %s", misplaced[i].name,
                          misplaced[i].advice);
    }
}

/** The server compares a divisor's canonical text, and takes 0 for none. */
static bool takes_divisor(bool is_cpu, const char *divisor)
{
    static const char *const of_cpu[] = {"0", "1m", "1", NULL};
    static const char *const of_bytes[] = {"0",   "1",   "1k",  "1M",  "1G",  "1T",  "1P", "1E",
                                           "1Ki", "1Mi", "1Gi", "1Ti", "1Pi", "1Ei", NULL};

    return qty_word_index(divisor, strlen(divisor), is_cpu ? of_cpu : of_bytes) >= 0;
}

static void inspect_divisor(const field *parent, const char *path)
{
    const field reference = qty_object_field(parent, path);
    const field value = qty_member(&reference, "divisor");
    const resource_name name = NAME("divisor");
    qty_quantity divisor = {0};

    if (value.node && qty_read_amount(&divisor, &value, &name, AMOUNTS_REPORTED)) {
        const slice resource = qty_text_field(&reference, "resource");
        const bool is_cpu = text_ends_with(resource.text, resource.length, ".cpu");
        const phrase text = qty_amount_phrase(&divisor);

        if (!takes_divisor(is_cpu, text.text))
            qty_report_at(&value, INVALID_DIVISOR, "divisor %s is not allowed; %s", text.text,
                          is_cpu ? "cpu takes 1 or 1m"
                                 : "bytes take 1, or one unit such as 1k or 1Mi");
    }
    qty_clear(&divisor);
}

static void inspect_containers(field list)
{
    for (field item = {0}; list.type == QTY_VALUE_ARRAY && qty_next(&list, &item);) {
        const field variables = qty_array_field(&item, "env");

        find_misplaced_fields(&item);
        for (field variable = {0}; qty_next_object(&variables, &variable);)
            inspect_divisor(&variable, "valueFrom.resourceFieldRef");
    }
}

static void inspect_downward_items(const field *parent)
{
    const field items = qty_array_field(parent, "downwardAPI.items");

    for (field item = {0}; qty_next_object(&items, &item);)
        inspect_divisor(&item, "resourceFieldRef");
}

static void inspect_volume(const field *volume)
{
    const field sources = qty_array_field(volume, "projected.sources");
    const field template = qty_object_field(volume, "ephemeral.volumeClaimTemplate");

    qty_check_amount_field(volume, "emptyDir.sizeLimit", "sizeLimit");
    inspect_downward_items(volume);
    for (field source = {0}; qty_next_object(&sources, &source);)
        inspect_downward_items(&source);
    if (template.node) {
        claim ephemeral = {0};
        arena text = {0};

        qty_read_claim(&ephemeral, &template, &text);
        qty_claim_release(&ephemeral);
        qty_arena_release(&text);
    }
}

void qty_inspect_pod_spec(const field *spec)
{
    const field lenient = leniently(spec), volumes = qty_array_field(&lenient, "volumes");

    find_misplaced_fields(&lenient);
    inspect_containers(qty_field(&lenient, "initContainers"));
    inspect_containers(qty_field(&lenient, "containers"));
    for (field volume = {0}; qty_next_object(&volumes, &volume);)
        inspect_volume(&volume);
}
