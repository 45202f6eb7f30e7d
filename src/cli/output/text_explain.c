/* The paragraph of `quantity pods --explain` on one workload. */
#include "output/format.h"
#include "output/readable.h"
#include "report/explanation.h"

#include <stdio.h>
#include <string.h>

static const char *container_name(const qty_pod *pod, size_t index)
{
    qty_container_kind kind;
    const char *name = qty_pod_container_name(pod, index, &kind);

    return phrase("%s%s",
                  kind == QTY_CONTAINER_INIT      ? "init container "
                  : kind == QTY_CONTAINER_SIDECAR ? "sidecar "
                                                  : "",
                  *name ? printable(name, strlen(name)) : "(unnamed)");
}

typedef struct {
    const char *resource;
    qty_quantity sum;
    size_t count;
} terms;

static void print_term(terms *all, const char *label, const qty_quantity *share)
{
    printf("%s%s %s", all->count++ ? " + " : ": ", label, readable(all->resource, share));
    must(qty_add(&all->sum, &all->sum, share));
}

/** The terms fall short of the total only while a pod is being resized. */
static void print_sum(const explanation *about, const qty_pod *written, const qty_quantity *total)
{
    const qty_list *pod_level = qty_pod_get_list(about->pod, about->field);
    terms all = {.resource = about->name};

    fputs(readable(about->name, total), stdout);
    if (about->why.source == QTY_SOURCE_POD_LEVEL)
        print_term(&all, "pod level", qty_list_get(pod_level, about->name, about->length));
    for (size_t i = 0; i < qty_pod_container_count(about->pod); i++) {
        if (!qty_share_of(about, i))
            continue;
        print_term(&all, container_name(about->pod, i), qty_share_of(about, i));
        fputs(qty_amount_in(written, about, i) ? "" : " (defaulted)", stdout);
    }
    if (about->why.overhead)
        print_term(&all, "overhead", about->why.overhead);
    puts(qty_cmp(&all.sum, total) != 0 ? ", but the pod is being resized" : "");
    qty_clear(&all.sum);
}

static void print_unlimited_containers(const explanation *about)
{
    fputs("unbounded", stdout);
    for (size_t i = 0, count = 0; i < qty_pod_container_count(about->pod); i++) {
        const qty_quantity *limit = qty_amount_in(about->pod, about, i);

        if (!limit || qty_is_zero(limit))
            printf("%s%s", count++ ? ", " : ": none on ", container_name(about->pod, i));
    }
    putchar('\n');
}

void print_explanations_text(const qty_workload *workload, pod_amounts each)
{
    explanation about = {0};
    qty_pod *written = NULL;

    must(qty_new_pod_of(&about.pod, workload, QTY_WORKLOAD_STORED));
    must(qty_new_pod_of(&written, workload, 0));
    printf("\n%s in %s\n%s", workload_name(workload),
           workload_field(workload, QTY_WORKLOAD_NAMESPACE),
           qty_list_count(each.requests) > 0 ? "" : "  no requests or limits\n");
    FOR_EACH_ENTRY (request, each.requests) {
        const qty_quantity *limit = qty_list_get(each.limits, request.name, request.length);
        const bool has_no_bound = qty_is_unbounded(each.marks, request.name);

        must(qty_explain(&about, QTY_FIELD_REQUESTS, request.name, request.length));
        printf("  %s request ", printable(request.name, request.length));
        print_sum(&about, written, request.amount);
        if (!limit && !has_no_bound)
            continue;
        must(qty_explain(&about, QTY_FIELD_LIMITS, request.name, request.length));
        printf("  %s limit ", printable(request.name, request.length));
        if (has_no_bound)
            print_unlimited_containers(&about);
        else
            print_sum(&about, written, limit);
    }
    qty_pod_free(about.pod);
    qty_pod_free(written);
}
