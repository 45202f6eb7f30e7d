#include "output/explain.h"

#include "output/readable.h"

#include <string.h>

/** One total of a workload's pod. */
typedef struct {
    const qty_pod *pod;
    const qty_pod *written; /**< Without defaults. May be NULL. */
    amounts each;
    qty_pod_field field;
    const char *name;
    size_t length;
    const qty_quantity *total;
    qty_explanation why;
} subject;

static qty_pod *pod_of(const qty_workload *workload, uint32_t flags)
{
    qty_pod *pod = NULL;

    must(qty_pod_new(&pod));
    must(qty_workload_pod(pod, workload, flags));
    return pod;
}

static const qty_list *totals_of(const subject *about)
{
    return about->field == QTY_FIELD_REQUESTS ? about->each.requests : about->each.limits;
}

/** Fills in the rest, once the field and the name are set. */
static void explain(subject *about)
{
    about->total = qty_list_get(totals_of(about), about->name, about->length);
    must(about->field == QTY_FIELD_REQUESTS
             ? qty_pod_explain_request(&about->why, about->pod, about->name, about->length, NULL,
                                       QTY_POD_USE_STATUS)
             : qty_pod_explain_limit(&about->why, about->pod, about->name, about->length,
                                     QTY_POD_USE_STATUS));
}

static const qty_quantity *amount_in(const qty_pod *pod, const subject *about, size_t index)
{
    const qty_list *list = qty_pod_get_container_list(pod, index, about->field);

    return list ? qty_list_get(list, about->name, about->length) : NULL;
}

/** The amount that a container adds to the total, or NULL. */
static const qty_quantity *share_of(const subject *about, size_t index)
{
    const size_t init = about->why.container;
    qty_container_kind kind;

    qty_pod_container_name(about->pod, index, &kind);
    if (about->why.source == QTY_SOURCE_INIT_CONTAINER)
        return index == init || (index < init && kind == QTY_CONTAINER_SIDECAR)
                   ? amount_in(about->pod, about, index)
                   : NULL;
    return about->why.source == QTY_SOURCE_STEADY_STATE && kind != QTY_CONTAINER_INIT
               ? amount_in(about->pod, about, index)
               : NULL;
}

static void put_container(buffer *out, const qty_pod *pod, size_t index)
{
    qty_container_kind kind;
    const char *name = qty_pod_container_name(pod, index, &kind);

    put(out, kind == QTY_CONTAINER_INIT      ? "init container "
             : kind == QTY_CONTAINER_SIDECAR ? "sidecar "
                                             : "");
    put_printable(out, name, strlen(name));
    put(out, *name ? "" : "(unnamed)");
}

static void put_share(buffer *out, const subject *about, const qty_quantity *share,
                      qty_quantity *sum)
{
    put(out, " ");
    put_readable(out, about->name, share);
    must(qty_add(sum, sum, share));
}

/** Puts the terms of the total. They fall short of it only while a pod is being resized. */
static void put_terms(buffer *out, const subject *about)
{
    const qty_list *pod_level = qty_pod_get_list(about->pod, about->field);
    const char *separator = ": ";
    qty_quantity sum = {0};

    if (about->why.source == QTY_SOURCE_POD_LEVEL) {
        put(out, ": pod level");
        put_share(out, about, qty_list_get(pod_level, about->name, about->length), &sum);
        separator = " + ";
    }
    for (size_t i = 0; i < qty_pod_container_count(about->pod); i++) {
        if (!share_of(about, i))
            continue;
        put(out, separator);
        put_container(out, about->pod, i);
        put_share(out, about, share_of(about, i), &sum);
        put(out, amount_in(about->written, about, i) ? "" : " (defaulted)");
        separator = " + ";
    }
    if (about->why.overhead) {
        put(out, separator);
        put(out, "overhead");
        put_share(out, about, about->why.overhead, &sum);
    }
    put(out, qty_cmp(&sum, about->total) != 0 ? ", but the pod is being resized" : "");
    qty_clear(&sum);
}

static void put_unlimited_containers(buffer *out, const subject *about)
{
    const char *separator = ": none on ";

    for (size_t i = 0; i < qty_pod_container_count(about->pod); i++) {
        const qty_quantity *limit = amount_in(about->pod, about, i);

        if (!limit || qty_is_zero(limit)) {
            put(out, separator);
            put_container(out, about->pod, i);
            separator = ", ";
        }
    }
}

static void put_line(buffer *out, const subject *about)
{
    const bool has_no_bound =
        about->field == QTY_FIELD_LIMITS && is_unbounded(&about->each, about->name);

    if (!about->total && !has_no_bound)
        return;
    put(out, "  ");
    put_printable(out, about->name, about->length);
    put(out, about->field == QTY_FIELD_REQUESTS ? " request " : " limit ");
    if (has_no_bound) {
        put(out, "unbounded");
        put_unlimited_containers(out, about);
    } else {
        put_readable(out, about->name, about->total);
        put_terms(out, about);
    }
    put(out, "\n");
}

void put_explanations(buffer *out, const qty_workload *workload, amounts each)
{
    qty_pod *pod = pod_of(workload, QTY_WORKLOAD_STORED), *written = pod_of(workload, 0);
    subject about = {.pod = pod, .written = written, .each = each};

    put(out, "\n");
    put_workload_name(out, workload);
    put(out, " in ");
    put_workload_text(out, workload, QTY_WORKLOAD_NAMESPACE);
    put(out, qty_list_count(each.requests) > 0 ? "\n" : "\n  no requests or limits\n");
    for (size_t i = 0; qty_list_at(each.requests, i, &about.name, &about.length); i++) {
        for (about.field = QTY_FIELD_REQUESTS; about.field <= QTY_FIELD_LIMITS; about.field++) {
            explain(&about);
            put_line(out, &about);
        }
    }
    qty_pod_free(pod);
    qty_pod_free(written);
}

static void put_json_explanation(buffer *out, const subject *about)
{
    static const char *const sources[] = {[QTY_SOURCE_NONE] = "overhead",
                                          [QTY_SOURCE_STEADY_STATE] = "steadyState",
                                          [QTY_SOURCE_INIT_CONTAINER] = "initContainer",
                                          [QTY_SOURCE_POD_LEVEL] = "podLevel"};

    put_json_key(out, about->name, about->length);
    put(out, "{\"source\":\"");
    put(out, sources[about->why.source]);
    put(out, "\",\"containers\":[");
    for (size_t i = 0; i < qty_pod_container_count(about->pod); i++) {
        const char *name = qty_pod_container_name(about->pod, i, NULL);

        if (!share_of(about, i))
            continue;
        put_json_comma(out);
        if (*name)
            put_json_string(out, name, strlen(name));
        else
            put(out, "null");
    }
    put(out, "],\"overhead\":");
    put_json_amount(out, about->why.overhead);
    put(out, "}");
}

void put_json_explanations(buffer *out, const qty_workload *workload, amounts each)
{
    qty_pod *pod = pod_of(workload, QTY_WORKLOAD_STORED);
    subject about = {.pod = pod, .each = each};

    for (about.field = QTY_FIELD_REQUESTS; about.field <= QTY_FIELD_LIMITS; about.field++) {
        put(out,
            about.field == QTY_FIELD_REQUESTS ? ",\"explain\":{\"requests\":{" : "},\"limits\":{");
        for (size_t i = 0; qty_list_at(totals_of(&about), i, &about.name, &about.length); i++) {
            explain(&about);
            put_json_explanation(out, &about);
        }
    }
    put(out, "}}");
    qty_pod_free(pod);
}
