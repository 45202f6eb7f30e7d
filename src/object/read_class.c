/* The classes that a whole cluster shares. */
#include "object/readers.h"

static void read_runtime_class(policy_object *out, const field *object)
{
    qty_read_stored(&out->settings.overhead, object, "overhead.podFixed", AMOUNTS_OF_POD, NULL, 0);
}

static int32_t read_priority(const field *value)
{
    qty_quantity number = {0};
    int64_t whole = 0;
    const qty_status status = value->type == QTY_VALUE_NUMBER
                                  ? qty_parse_number(&number, qty_text(value), 0)
                                  : QTY_ERROR_SYNTAX;
    const bool fits = status == QTY_OK && qty_as_int64(&number, &whole) == QTY_OK &&
                      whole >= INT32_MIN && whole <= INT32_MAX;

    qty_clear(&number);
    if (has_memory(&value->in->out, status != QTY_ERROR_MEMORY) && value->node && !fits)
        qty_wrong_type(value, "a whole number of 32 bits");
    return fits ? (int32_t)whole : 0;
}

static void read_priority_class(policy_object *out, const field *object)
{
    const field lenient = leniently(object), value = qty_field(&lenient, "value");

    out->settings.is_default = qty_flag_field(object, "globalDefault", false);
    out->settings.value = read_priority(&value);
    out->settings.never_preempts = qty_field_is(&lenient, "preemptionPolicy", "Never");
}

static bool is_marked(const field *annotations, const char *name)
{
    const field mark = qty_member(annotations, name);
    const slice text = qty_text(&mark);

    return text_is(text.text, text.length, "true");
}

static void read_storage_class(policy_object *out, const field *object)
{
    const field lenient = leniently(object);
    const field annotations = qty_object_field(object, "metadata.annotations");

    out->settings.is_default =
        is_marked(&annotations, "storageclass.kubernetes.io/is-default-class") ||
        is_marked(&annotations, "storageclass.beta.kubernetes.io/is-default-class");
    out->settings.allows_expansion = qty_flag_field(&lenient, "allowVolumeExpansion", false);
}

static void read_device_class(policy_object *out, const field *object)
{
    out->settings.extended_resource =
        qty_kept_field(object, "spec.extendedResourceName", &out->text);
}

void qty_read_class_settings(policy_object *out, const field *object)
{
    if (out->kind == POLICY_RUNTIME_CLASS)
        read_runtime_class(out, object);
    else if (out->kind == POLICY_PRIORITY_CLASS)
        read_priority_class(out, object);
    else if (out->kind == POLICY_STORAGE_CLASS)
        read_storage_class(out, object);
    else
        read_device_class(out, object);
}
