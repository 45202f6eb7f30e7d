#include "kube/labels.h"

#include <stdlib.h>

static uint32_t number_at(const symbol *labels, size_t index)
{
    uint32_t number;

    memcpy(&number, labels->text + index * sizeof number, sizeof number);
    return number;
}

size_t qty_label_count(const symbol *labels)
{
    return labels ? number_at(labels, 0) : 0;
}

label qty_label_at(const symbol *labels, size_t index)
{
    const char *key = labels->text + number_at(labels, 1 + index);

    return (label){key, key + strlen(key) + 1};
}

const char *qty_find_label(const symbol *labels, const char *key)
{
    for (size_t low = 0, high = qty_label_count(labels); low < high;) {
        const size_t middle = low + (high - low) / 2;
        const int order = strcmp(key, labels->text + number_at(labels, 1 + middle));

        if (order == 0)
            return qty_label_at(labels, middle).value;
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return NULL;
}

bool qty_selector_matches(const selector *wanted, const symbol *labels)
{
    for (size_t i = 0; i < wanted->count; i++)
        if (!qty_requirement_holds(&wanted->items[i], qty_find_label(labels, wanted->items[i].key)))
            return false;
    return true;
}

static int by_key(const void *a, const void *b)
{
    return strcmp(((const label *)a)->key, ((const label *)b)->key);
}

static size_t put_string(char *text, size_t at, const char *string)
{
    const size_t size = strlen(string) + 1;

    memcpy(text + at, string, size);
    return at + size;
}

symbol *qty_label_set(report *r, symbols *table, label *items, size_t count)
{
    size_t at = (1 + count) * sizeof(uint32_t), size = at;

    if (count == 0)
        return NULL;
    for (size_t i = 0; i < count; i++)
        size += strlen(items[i].key) + strlen(items[i].value) + 2;

    uint32_t *numbers = malloc(size);

    if (!has_memory(r, numbers))
        return NULL;
    qsort(items, count, sizeof *items, by_key);
    numbers[0] = (uint32_t)count;
    for (size_t i = 0; i < count; i++) {
        numbers[1 + i] = (uint32_t)at;
        at = put_string((char *)numbers, at, items[i].key);
        at = put_string((char *)numbers, at, items[i].value);
    }

    symbol *found = qty_intern(r, table, numbers, size);

    free(numbers);
    return found;
}
