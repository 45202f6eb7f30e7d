/* quantity top. */
#include "commands/input.h"
#include "commands/subcommands.h"

#include <quantity/metrics.h>

#include <math.h>
#include <string.h>

typedef struct {
    input source;
    usage_report report;
    symbols names;
    size_t pods;
    bool has_list;
} metrics_input;

static bool is_kind(const document_object *object, const char *kind)
{
    const char *version = object->api_version;

    return strcmp(object->kind, kind) == 0 &&
           (!version || !strchr(version, '.') || starts_with(version, "metrics.k8s.io/"));
}

static void refuse(input *in, const node *at, const char *message)
{
    add_note(&in->notes, (place){in->documents.file, at->at}, NULL, message);
}

static void add_usage(input *in, qty_list *total, const node *owner)
{
    const node *usage = peek(owner, "usage");
    qty_list *part = new_list();
    const qty_status status =
        usage ? qty_list_read(part, in->documents.trees, usage, in->findings) : QTY_OK;

    must(status == QTY_ERROR_OBJECT ? QTY_OK : status);
    if (!usage)
        refuse(in, owner, "these metrics have no usage");
    else if (qty_list_has_negative(part))
        refuse(in, usage, "an amount must not be negative");
    must(qty_list_add(total, total, part));
    qty_list_free(part);
}

static const symbol *name_of(metrics_input *all, const node *metadata, const char *key,
                             const char *otherwise)
{
    const char *text = peek_text(metadata, key);

    if (text)
        return intern(&all->names, text, peek(metadata, key)->length);
    return otherwise ? intern(&all->names, otherwise, strlen(otherwise)) : NULL;
}

static void take_object(input *in, const document_object *object)
{
    metrics_input *all = (metrics_input *)in;
    const bool is_pod = is_kind(object, "PodMetrics");
    const node *metadata = peek(object->root, "metadata");
    const node *containers = peek(object->root, "containers");

    if (!is_pod && !is_kind(object, "NodeMetrics"))
        return;

    const usage_row item = {is_pod ? name_of(all, metadata, "namespace", "default") : NULL,
                            name_of(all, metadata, "name", NULL), new_list()};

    if (!is_pod)
        add_usage(in, item.usage, object->root);
    else if (containers && containers->type != NODE_SEQUENCE)
        refuse(in, containers, "containers must be a list");
    else
        for (size_t i = 0; containers && i < containers->length; i++)
            add_usage(in, item.usage, &containers->children[i]);
    all->pods += is_pod;
    APPEND(all->report.items, item);
}

static void take_list(void *in, const document_object *list)
{
    ((metrics_input *)in)->has_list |= is_kind(list, "PodMetrics") || is_kind(list, "NodeMetrics");
}

static qty_list *read_statistic(const qty_metrics *metrics, const char *statistic)
{
    static const char *const resources[] = {"cpu", "memory"};
    qty_list *list = new_list();

    for (size_t i = 0; i < COUNT_OF(resources); i++) {
        const char *name = phrase("/%s/%s", statistic, resources[i]);
        qty_sample sample = {.name = name, .name_length = strlen(name)};

        must(qty_metrics_read(metrics, &sample, 1));
        if (!isnan(sample.real))
            must(qty_list_set(list, resources[i], strlen(resources[i]), &sample.amount));
        qty_samples_clear(&sample, 1);
    }
    return list;
}

static int report_usage(metrics_input *all)
{
    static const char *const statistics[STATISTIC_COUNT][2] = {
        {"sum", "sum"}, {"median", "p50"}, {"p95", "p95"}, {"max", "max"}};
    usage_report *report = &all->report;
    qty_metrics *metrics = NULL;

    if (report->items.count == 0 && !all->has_list)
        return complain("the input holds no PodMetricsList or NodeMetricsList; get one with "
                        "'kubectl get --raw /apis/metrics.k8s.io/v1beta1/pods'");
    if (all->pods > 0 && all->pods < report->items.count)
        return complain("the input mixes pods and nodes, so a sum would count the pods twice");
    report->is_of_pods = all->pods > 0;
    must(qty_metrics_new(&metrics));
    for (size_t i = 0; i < report->items.count; i++)
        must(qty_metrics_add(metrics, report->items.items[i].usage));
    for (size_t i = 0; i < STATISTIC_COUNT; i++)
        report->statistics[i] =
            (usage_row){.name = intern(&all->names, statistics[i][0], strlen(statistics[i][0])),
                        .usage = read_statistic(metrics, statistics[i][1])};
    all->source.given->format->print_usage(report);
    qty_metrics_free(metrics);
    return EXIT_YES;
}

int run_top(const arguments *given)
{
    metrics_input all = {.source = {.given = given, .take_object = take_object}};

    open_input(&all.source);
    all.source.documents.take_list = take_list;
    read_paths(&all.source, given->operands, given->operand_count);

    const int status = complain_of_input(&all.source) ? report_usage(&all) : EXIT_TROUBLE;

    for (size_t i = 0; i < all.report.items.count; i++)
        qty_list_free(all.report.items.items[i].usage);
    for (size_t i = 0; i < STATISTIC_COUNT; i++)
        qty_list_free(all.report.statistics[i].usage);
    free(all.report.items.items);
    qty_symbols_release(&all.names);
    close_input(&all.source);
    return status;
}
