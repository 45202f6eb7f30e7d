/* Threads read shared objects, and each gets what one thread alone does. ThreadSanitizer, in
 * `./dev sanitize`, sees any write. */
#include <pthread.h>

#include "support/support.h"

#define WIDE "12345678901234567890123"

enum { THREAD_COUNT = 4, ROUNDS = 50, ROWS = 130 };

typedef struct {
    const qty_quantity *small, *wide;
    const qty_dec *decimal;
    const qty_list *amounts, *long_list;
    const qty_pod *pod;
    const qty_metrics *metrics;
    const qty_column *column;
} shared_objects;

/** One thread's work. It cannot use cmocka's assertions, so it keeps a digest of its results. */
typedef struct {
    const shared_objects *shared;
    uint64_t digest;
    size_t failures;
    qty_quantity result; /**< Released by the main thread. */
    char text[4096];
} reader;

static void note(reader *r, uint64_t value)
{
    r->digest = r->digest * 1000003 + value;
}

/** Notes the outputs after a call. */
static void after(reader *r, qty_status status)
{
    r->failures += status != QTY_OK;
    note(r, qty_hash(&r->result));
    for (const char *c = r->text; *c; c++)
        note(r, (unsigned char)*c);
}

#define READER_TEXT r->text, sizeof r->text, NULL

static void read_numbers(reader *r, const shared_objects *s, qty_dec *decimal)
{
    note(r, (uint64_t)qty_cmp(s->small, s->wide) + qty_hash(s->wide));
    note(r, (uint64_t)(qty_to_double(s->wide) / 1e9));
    after(r, qty_to_string(s->wide, READER_TEXT));
    after(r, qty_to_human_string(s->small, 2, 0, READER_TEXT));
    after(r, qty_add(&r->result, s->wide, s->small));
    after(r, qty_mul_dec(&r->result, s->wide, s->decimal, s->small, QTY_ROUND_UP));
    after(r, qty_dec_mul(decimal, s->decimal, s->decimal));
    after(r, qty_dec_to_string(decimal, READER_TEXT));
    after(r, qty_dec_to_string(s->decimal, READER_TEXT));
    after(r, qty_batch_sum(&r->result, s->column, 0, NULL));
}

static void read_resources(reader *r, const shared_objects *s, qty_list *total, qty_pod *copy)
{
    qty_sample samples[] = {{.name = "/p50/cpu", .name_length = 8},
                            {.name = "/sum/cpu", .name_length = 8}};
    qty_explanation explanation;

    after(r, qty_list_to_json(s->long_list, READER_TEXT));
    after(r, qty_copy(&r->result, qty_list_cpu(s->long_list)));
    after(r, qty_list_add(total, s->amounts, s->long_list));
    after(r, qty_list_to_string(total, READER_TEXT));
    after(r, qty_pod_requests(total, s->pod, s->amounts, QTY_POD_USE_STATUS));
    after(r, qty_list_to_string(total, READER_TEXT));
    after(r, qty_pod_explain_limit(&explanation, s->pod, TEXT("cpu"), 0));
    after(r, qty_pod_copy(copy, s->pod));
    note(r, (uint64_t)explanation.source + (uint64_t)qty_pod_qos(s->pod));
    after(r, qty_metrics_read(s->metrics, samples, LENGTH_OF(samples)));
    after(r, qty_add(&r->result, &samples[0].amount, &samples[1].amount));
    qty_samples_clear(samples, LENGTH_OF(samples));
}

static void *read_everything(void *argument)
{
    reader *r = argument;
    qty_dec *decimal = NULL;
    qty_list *total = NULL;
    qty_pod *copy = NULL;

    r->failures += qty_dec_new(&decimal) || qty_list_new(&total) || qty_pod_new(&copy);
    for (int round = 0; round < ROUNDS && r->failures == 0; round++) {
        read_numbers(r, r->shared, decimal);
        read_resources(r, r->shared, total, copy);
    }
    qty_dec_free(decimal);
    qty_list_free(total);
    qty_pod_free(copy);
    return NULL;
}

static shared_objects new_shared_objects(void)
{
    qty_list *long_list = list("cpu=" WIDE);
    const char *rows[ROWS];

    /* In falling order, which makes it a tree. */
    for (int i = 99; i > 0; i--)
        assert_ok(qty_list_set_text(long_list, TEXT(printed("n%02d", i)), TEXT("1")));
    foreach (i, rows)
        rows[i] = i == 100 ? WIDE : "1.5Gi";
    return (shared_objects){
        q("0.1Gi"),
        q(WIDE),
        dec(WIDE ".5"),
        list("cpu=1,memory=" WIDE),
        long_list,
        pod("sidecar cpu=" WIDE " cpu=1 cpu=2; init cpu=1; app; pod - - - - - cpu=1"),
        metrics("cpu=" WIDE " cpu=2 cpu=1"),
        column_of(rows, ROWS, (column_layout){0}),
    };
}

TEST(threads_may_share_what_they_only_read)
{
    const shared_objects shared = new_shared_objects();
    reader *readers = scratch((THREAD_COUNT + 1) * sizeof *readers),
           *alone = &readers[THREAD_COUNT];
    pthread_t threads[THREAD_COUNT];

    /* The threads go first, so that nothing has been set up for them on first use. */
    foreach (i, threads) {
        readers[i].shared = &shared;
        assert_int_equal(pthread_create(&threads[i], NULL, read_everything, &readers[i]), 0);
    }
    foreach (i, threads)
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    alone->shared = &shared;
    read_everything(alone);
    for (reader *r = readers; r <= alone; r++) {
        assert_int_equal(r->failures, 0);
        assert_int_equal(r->digest, alone->digest);
        qty_clear(&r->result);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {ENTRY(threads_may_share_what_they_only_read)};

    return run_all(tests);
}
