#include "report/groups.h"

#include <stdlib.h>

static symbol *identity_key(symbols *keys, const qty_workload *workload)
{
    static const qty_workload_field fields[] = {QTY_WORKLOAD_KIND,          QTY_WORKLOAD_GROUP,
                                                QTY_WORKLOAD_NAMESPACE,     QTY_WORKLOAD_NAME,
                                                QTY_WORKLOAD_GENERATE_NAME, QTY_WORKLOAD_POD_GROUP};
    VECTOR(char) bytes = {0};
    bool is_whole = true;

    for (size_t i = 0; is_whole && i < sizeof fields / sizeof *fields; i++) {
        size_t length = 0;
        const char *text = qty_workload_text(workload, fields[i], &length);

        is_whole = APPEND_ALL(bytes, text ? text : "", length + 1);
    }

    symbol *key = is_whole ? qty_symbol(keys, bytes.items, bytes.count) : NULL;

    free(bytes.items);
    return key;
}

symbol *qty_group_key(symbols *keys, const qty_reporter *options, const qty_workload *workload)
{
    size_t length = 0;
    const char *text;

    if (!is_grouped(options))
        return identity_key(keys, workload);
    if (options->by == BY_LABEL) {
        text = qty_workload_label(workload, options->by_name, strlen(options->by_name));
        length = text ? strlen(text) : 0;
    } else {
        text = qty_workload_text(
            workload, options->by == BY_NODE ? QTY_WORKLOAD_NODE_NAME : QTY_WORKLOAD_NAMESPACE,
            &length);
    }
    return qty_symbol(keys, text, length);
}

int qty_compare_groups(const symbol *first, const symbol *second)
{
    if (!first->length || !second->length)
        return !first->length - !second->length;
    return strcmp(first->text, second->text);
}

typedef struct {
    qty_quantity weight;
    size_t index;
} weighed_row;

static int compare_weights(const void *a, const void *b)
{
    const weighed_row *first = a, *second = b;
    const int order = qty_cmp(&second->weight, &first->weight);

    return order ? order : (first->index > second->index) - (first->index < second->index);
}

qty_status qty_sort_by_weight(void *rows, size_t count, size_t size, row_weigher *weigh,
                              void *context)
{
    if (count == 0)
        return QTY_OK;

    weighed_row *order = calloc(count, sizeof *order + size);

    if (!order)
        return QTY_ERROR_MEMORY;

    const char *unsorted = memcpy(order + count, rows, count * size);
    qty_status status = QTY_OK;

    for (size_t i = 0; status == QTY_OK && i < count; i++) {
        order[i].index = i;
        status = weigh(&order[i].weight, context, unsorted + i * size);
    }
    if (status == QTY_OK)
        qsort(order, count, sizeof *order, compare_weights);
    for (size_t i = 0; i < count; i++) {
        if (status == QTY_OK)
            memcpy((char *)rows + i * size, unsorted + order[i].index * size, size);
        qty_clear(&order[i].weight);
    }
    free(order);
    return status;
}

const char *qty_unbounded_resource(uint32_t marks, size_t index)
{
    static const struct {
        const char *name;
        uint32_t mark;
    } elastic[ELASTIC_RESOURCES] = {
        {"cpu", QTY_TOTAL_UNBOUNDED_CPU},
        {"memory", QTY_TOTAL_UNBOUNDED_MEMORY},
        {"ephemeral-storage", QTY_TOTAL_UNBOUNDED_EPHEMERAL_STORAGE},
    };

    return marks & elastic[index].mark ? elastic[index].name : NULL;
}

bool qty_is_unbounded(uint32_t marks, const char *resource)
{
    for (size_t i = 0; i < ELASTIC_RESOURCES; i++) {
        const char *name = qty_unbounded_resource(marks, i);

        if (name && strcmp(name, resource) == 0)
            return true;
    }
    return false;
}
