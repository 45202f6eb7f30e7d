/* Metric sets from text, and samples as text. */
#define _POSIX_C_SOURCE 200809L

#include "support/support.h"

static void release_metrics(void *set)
{
    qty_metrics_free(set);
}

qty_metrics *metrics(const char *text)
{
    char *lists = (char *)printed("%s", text), *position = NULL;
    qty_metrics *set = NULL;

    assert_ok(qty_metrics_new(&set));
    own(set, release_metrics);
    for (char *amounts; (amounts = strtok_r(lists, " ", &position)); lists = NULL)
        assert_ok(qty_metrics_add(set, list(amounts)));
    return set;
}

const char *sample_text(const qty_sample *sample)
{
    const char *text = "buckets";

    if (sample->kind == QTY_SAMPLE_BAD)
        return "bad";
    if (sample->kind == QTY_SAMPLE_INTEGER)
        return printed("integer %lld", (long long)sample->integer);
    if (sample->kind == QTY_SAMPLE_DOUBLE)
        return printed("double %.15g", sample->real);
    for (const qty_bucket *b = sample->buckets; b && b < sample->buckets + sample->bucket_count;
         b++)
        text = printed("%s (%g,%g]=%llu", text, b->lower, b->upper, (unsigned long long)b->count);
    return text;
}
