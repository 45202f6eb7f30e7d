#include "object/recorder.h"

static bool has_custom_owner(const recorder *into)
{
    const field lenient = leniently(&into->metadata);
    const field owners = qty_array_field(&lenient, "ownerReferences");

    for (field item = {0}; qty_next_object(&owners, &item);) {
        const object_type *type = qty_read_type(into->known, &item, "");

        if (type && type->rules->is_custom && strchr(type->group, '.'))
            return true;
    }
    return false;
}

void qty_read_budget(const recorder *into, const field *root)
{
    budget_record *out = (budget_record *)into->id;
    const field spec = qty_object_field(root, "spec"), pods = qty_object_field(&spec, "selector");
    const field minimum = qty_field(&spec, "minAvailable");
    const field maximum = qty_field(&spec, "maxUnavailable");
    const field *value = minimum.node ? &minimum : &maximum;

    out->pods = qty_read_label_selector(&pods, &out->id.memory);

    /* An empty selector selects every pod, but in policy/v1beta1 none. */
    out->selects_nothing =
        !pods.node || (out->pods.count == 0 && qty_field_is(root, "apiVersion", "policy/v1beta1"));
    out->lets_unready_go = qty_field_is(&spec, "unhealthyPodEvictionPolicy", "AlwaysAllow");
    out->is_operated = has_custom_owner(into);
    out->field = minimum.node ? QTY_BUDGET_MIN_AVAILABLE : QTY_BUDGET_MAX_UNAVAILABLE;
    out->has_value = qty_read_percent(&out->value, value, 100);
    out->value_origin = qty_kept_node(value);
    if (minimum.node && maximum.node)
        qty_report_at(&maximum, INVALID_OBJECT,
                      "minAvailable and maxUnavailable cannot both be set");
}
