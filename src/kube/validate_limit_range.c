/* The server's validation of a LimitRange. */
#include "kube/policy.h"
#include "kube/resource_classes.h"

static bool has_type(const range_item *item, const char *type)
{
    return strcmp(item->type, type) == 0;
}

static place item_place(const range_item *item)
{
    return (place){qty_origin(&item->nodes, RANGE_LISTS, NULL, NULL),
                   qty_phrase("spec.limits[%zu]", item->index)};
}

static place amount_place(const range_item *item, range_list which, const resource_name *name)
{
    const place around = item_place(item);

    return (place){qty_origin(&item->nodes, which, name, around.node),
                   qty_phrase("%s.%s[%s]", around.path.text, qty_range_fields[which],
                              resource_phrase(name).text)};
}

/** Both amounts are written ones. The fallbacks of a default are copies of these. */
static void check_order(report *r, const range_item *item, range_list lower, range_list upper)
{
    for (size_t i = 0; i < list_count(&item->lists[lower]); i++) {
        const table_entry *low = list_at(&item->lists[lower], i);
        const qty_quantity *high = list_find(&item->lists[upper], &low->name);

        if (high && qty_cmp(&low->amount, high) > 0)
            qty_report(r, INVALID_LIMIT_RANGE, amount_place(item, lower, &low->name),
                       "the %s for %s, %s, is above its %s, %s", qty_range_fields[lower],
                       resource_phrase(&low->name).text, qty_amount_phrase(&low->amount).text,
                       qty_range_fields[upper], qty_amount_phrase(high).text);
    }
}

static void check_default_request(report *r, const range_item *item, const table_entry *request)
{
    const qty_quantity *limit = list_find(&item->lists[RANGE_DEFAULT], &request->name);

    if (!limit && has_type(item, "Container"))
        limit = list_find(&item->lists[RANGE_MAX], &request->name);
    if (limit && !qty_can_overcommit(&request->name) && qty_cmp(&request->amount, limit) < 0)
        qty_report(r, INVALID_LIMIT_RANGE,
                   amount_place(item, RANGE_DEFAULT_REQUEST, &request->name),
                   "the defaultRequest for %s, %s, must equal its default limit, %s",
                   resource_phrase(&request->name).text, qty_amount_phrase(&request->amount).text,
                   qty_amount_phrase(limit).text);
}

static void check_ratio(report *r, const range_item *item, const table_entry *ratio)
{
    const qty_quantity *min = list_find(&item->lists[RANGE_MIN], &ratio->name);
    const qty_quantity *max = list_find(&item->lists[RANGE_MAX], &ratio->name);
    const char *cause = NULL;
    double span = 0;

    if (qty_cmp_int64(&ratio->amount, 1) < 0)
        cause = "below 1";
    else if (min && max && !qty_is_zero(min) && succeeds(r, qty_ratio_to_double(max, min, &span)) &&
             qty_to_double(&ratio->amount) > span)
        cause = "above its max divided by its min";
    if (cause)
        qty_report(r, INVALID_LIMIT_RANGE, amount_place(item, RANGE_RATIO, &ratio->name),
                   "the maxLimitRequestRatio for %s, %s, is %s", resource_phrase(&ratio->name).text,
                   qty_amount_phrase(&ratio->amount).text, cause);
}

static void check_entry(report *r, const range_item *item, range_list which,
                        const table_entry *entry)
{
    const bool is_of_pods = has_type(item, "Pod") || has_type(item, "Container");
    fault found;

    if (qty_find_name_fault(&found, &entry->name, is_of_pods ? NAME_OF_CONTAINER : NAME_OF_CLAIM))
        qty_report(r, found.code, amount_place(item, which, &entry->name), "%s",
                   found.message.text);
    else if (has_type(item, "Pod") && (which == RANGE_DEFAULT || which == RANGE_DEFAULT_REQUEST))
        qty_report(r, INVALID_LIMIT_RANGE, amount_place(item, which, &entry->name),
                   "an item of type Pod cannot have a %s; use the type Container",
                   qty_range_fields[which]);
    else if (which == RANGE_DEFAULT_REQUEST)
        check_default_request(r, item, entry);
    else if (which == RANGE_RATIO)
        check_ratio(r, item, entry);
}

/** `seen` holds the types of the items before. */
static void check_type(report *r, const range_item *item, qty_list *seen)
{
    static const char *const types[] = {"Container", "Pod", "PersistentVolumeClaim", NULL};
    const resource_name type = name_of(item->type, strlen(item->type)), storage = NAME("storage");

    if (qty_word_index(type.text, type.length, types) < 0 &&
        (!strchr(type.text, '/') || qty_validate_name(type.text, type.length, NULL) != QTY_OK))
        qty_report(r, INVALID_LIMIT_RANGE, item_place(item),
                   "the type \"%s\" is not Container, Pod or PersistentVolumeClaim%s",
                   resource_phrase(&type).text,
                   qty_suggestion_phrase(qty_nearest_word(type.text, type.length, types)).text);
    else if (list_find(seen, &type))
        qty_report(r, INVALID_LIMIT_RANGE, item_place(item),
                   "a LimitRange can have only one item of type %s", item->type);
    else
        succeeds(r, qty_list_set(seen, type.text, type.length, &(qty_quantity){0}));
    if (has_type(item, "PersistentVolumeClaim") && !list_find(&item->lists[RANGE_MIN], &storage) &&
        !list_find(&item->lists[RANGE_MAX], &storage))
        qty_report(r, INVALID_LIMIT_RANGE, item_place(item),
                   "an item of type PersistentVolumeClaim needs a min or a max for storage");
}

void qty_check_limit_range(report *r, const range_item *items, size_t count)
{
    static const range_list rising[] = {RANGE_MIN, RANGE_DEFAULT_REQUEST, RANGE_DEFAULT, RANGE_MAX};
    qty_list seen = {0};

    for (size_t index = 0; index < count; index++) {
        const range_item *item = &items[index];

        check_type(r, item, &seen);
        for (range_list which = 0; which < RANGE_LISTS; which++)
            for (size_t i = 0; i < list_count(&item->lists[which]); i++)
                check_entry(r, item, which, list_at(&item->lists[which], i));
        for (size_t lower = 0; lower < COUNT_OF(rising); lower++)
            for (size_t upper = lower + 1; upper < COUNT_OF(rising); upper++)
                check_order(r, item, rising[lower], rising[upper]);
    }
    list_release(&seen);
}
