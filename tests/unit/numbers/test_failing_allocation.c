/*
 * Each allocation of each operation fails in turn. The call must report that, change nothing and
 * leak nothing, and a second try must give what an undisturbed one does. Operands are past
 * 2^63, since smaller ones never allocate.
 */
#include "support/support.h"

#define WIDE "12345678901234567890123"
#define FINE "123456789012345678901234567891n"
#define LONG WIDE WIDE WIDE WIDE /* Its limbs take a block of their own. */
#define LONG_NAME "example.com/a-name-that-outgrows-the-first-block-of-memory-for-names"

enum { ROWS = 64 };

/** Everything that an operation may read or write. */
typedef struct {
    qty_quantity *q;
    const qty_quantity *wide, *other;
    const char *wide_text;
    qty_dec *dec;
    qty_list *list;
    const qty_list *a, *b;
    qty_pod *pod, *usual_pod;
    qty_metrics *metrics;
    qty_sample samples[6];
    const qty_column *column;
    qty_explanation explanation;
    char text[80];
    size_t length;
    int flag;
} world;

static void release_samples(void *w)
{
    qty_samples_clear(((world *)w)->samples, LENGTH_OF(((world *)w)->samples));
}

/** A whole block, whose sum leaves an int64 among rows that a kernel takes. */
static const qty_column *new_column(void)
{
    const char *rows[ROWS] = {"9223372036854775000", "1K", [ROWS - 2] = WIDE, FINE};

    foreach (i, rows)
        rows[i] = rows[i] ? rows[i] : "997";
    return column_of(rows, ROWS, (column_layout){0});
}

static world *new_world(void)
{
    static const char *const names[] = {"/sum/cpu",  "/histogram/z:Ei", "/p99.9/cpu",
                                        "/mean/z:m", "/max/cpu",        "/count/absent"};
    world *w = own(scratch(sizeof *w), release_samples);

    *w = (world){
        .q = q("1Ki"),
        .wide = q(WIDE),
        .other = q("-" FINE),
        .wide_text = LONG,
        .dec = dec(WIDE ".5"),
        .list = list("a=1,cpu=2,m=3,z=" WIDE),
        .a = list("a=-" FINE ",b=1,cpu=" FINE ",d=0," LONG_NAME "=1,z=" WIDE "0"),
        .b = list("c=" WIDE ",cpu=" WIDE ",z=1"),
        .pod = pod("sidecar cpu=" FINE " cpu=" WIDE " cpu=" WIDE "; app - cpu=1,z=" FINE
                   "; app cpu=1; init cpu=" WIDE " cpu=" WIDE "; pod - memory=" FINE " - - - z=1"),
        .usual_pod = pod("init a=1,cpu=2; app b=1,cpu=1,memory=1Gi," LONG_NAME "=1"),
        .metrics = metrics("cpu=" WIDE ",z=1 cpu=1,z=" FINE " cpu=2,y=1 cpu=3,x=1"),
        .column = new_column(),
        .flag = -1,
    };
    foreach (i, names)
        w->samples[i] = (qty_sample){.name = names[i], .name_length = strlen(names[i])};
    return w;
}

static const char *samples_text(const qty_sample *samples, size_t count)
{
    const char *text = "";

    for (size_t i = 0; i < count; i++)
        text =
            printed("%s, %s %s", text, sample_text(&samples[i]), quantity_text(&samples[i].amount));
    return text;
}

static const char *metrics_text(const qty_metrics *set)
{
    static const char *const names[] = {"/count/a", "/count/cpu", "/count/z", "/sum/cpu"};
    qty_sample samples[LENGTH_OF(names)];

    foreach (i, names)
        samples[i] = (qty_sample){.name = names[i], .name_length = strlen(names[i])};
    assert_ok(qty_metrics_read(set, samples, LENGTH_OF(samples)));

    const char *text = samples_text(samples, LENGTH_OF(samples));
    qty_samples_clear(samples, LENGTH_OF(samples));
    return text;
}

static const char *world_text(const world *w)
{
    qty_list *requests = list("");

    assert_ok(qty_pod_requests(requests, w->pod, NULL, 0));
    return printed("%s; %s; %s; %s; %s; %s; %s; %d; %s %zu %d", quantity_text(w->q),
                   dec_text(w->dec), list_text(w->list), pod_text(w->pod), list_text(requests),
                   metrics_text(w->metrics), samples_text(w->samples, LENGTH_OF(w->samples)),
                   (int)w->explanation.source, w->text, w->length, w->flag);
}

typedef struct {
    const char *call;
    size_t nth;
    world *w;
    const char *before;
    qty_status undisturbed_status;
    char undisturbed[4096];
} sweep;

/** Sets up the next turn: first one without a failure, then one for each allocation. */
static world *begin_turn(sweep *s)
{
    release_objects();
    s->w = new_world();
    s->before = world_text(s->w);
    fail_allocation(s->nth);
    return s->w;
}

/** Checks the call of this turn. Returns whether an allocation failed in it. */
static bool check_failure(sweep *s, qty_status status)
{
    if (!stop_failing())
        return false;
    if (status != QTY_ERROR_MEMORY)
        fail_msg("%s gave %s when allocation %zu failed", s->call, status_word(status), s->nth);
    assert_string_equal(world_text(s->w), s->before);
    return true;
}

/** Checks the call that ran to its end. Returns whether to go on. */
static bool end_turn(sweep *s, qty_status status, bool has_failed)
{
    if (s->nth == 0) {
        s->undisturbed_status = status;
        snprintf(s->undisturbed, sizeof s->undisturbed, "%s", world_text(s->w));
    } else if (s->nth == 1 && !has_failed) {
        fail_msg("%s allocates nothing", s->call);
    }
    assert_int_equal(status, s->undisturbed_status);
    assert_string_equal(world_text(s->w), s->undisturbed);
    return s->nth++ == 0 || has_failed;
}

/** `expression` names its world `w`. */
#define fail_each_allocation(expression)                                                           \
    for (sweep s = {.call = #expression};;) {                                                      \
        world *w = begin_turn(&s);                                                                 \
        const qty_status status = (expression);                                                    \
        const bool has_failed = check_failure(&s, status);                                         \
                                                                                                   \
        if (!end_turn(&s, has_failed ? (expression) : status, has_failed))                         \
            break;                                                                                 \
    }

#define WORLD_TEXT w->text, sizeof w->text, &w->length

TEST(handles)
{
    qty_dec *decimal = NULL;
    qty_list *amounts = NULL;
    qty_pod *built = NULL;
    qty_metrics *set = NULL;

    fail_allocation(1);
    assert_status(qty_dec_new(&decimal), "memory");
    fail_allocation(1);
    assert_status(qty_list_new(&amounts), "memory");
    fail_allocation(1);
    assert_status(qty_pod_new(&built), "memory");
    fail_allocation(1);
    assert_status(qty_metrics_new(&set), "memory");
    assert_true(!decimal && !amounts && !built && !set);
}

TEST(quantities)
{
    fail_each_allocation(qty_parse(w->q, TEXT(w->wide_text)));
    fail_each_allocation(qty_parse_with(w->q, TEXT(FINE), QTY_PARSE_JSON));
    fail_each_allocation(qty_from_dec(w->q, w->dec, QTY_BINARY_SI));
    fail_each_allocation(qty_copy(w->q, w->wide));
    fail_each_allocation(qty_add(w->q, w->q, w->wide));
    fail_each_allocation(qty_sub(w->q, w->wide, w->other));
    fail_each_allocation(qty_neg(w->q, w->wide));
    fail_each_allocation(qty_abs(w->q, w->other));
    fail_each_allocation(qty_mul_int64(w->q, w->q, INT64_MAX));
    fail_each_allocation(qty_min(w->q, w->wide, w->other));
    fail_each_allocation(qty_max(w->q, w->wide, w->other));
    fail_each_allocation(qty_round(w->q, w->wide, 1, QTY_ROUND_UP, &w->flag));
    fail_each_allocation(qty_round_to_step(w->q, w->wide, w->q, QTY_ROUND_UP, &w->flag));
    fail_each_allocation(qty_mul_ratio(w->q, w->wide, 2, 7, NULL, QTY_ROUND_UP));
    fail_each_allocation(qty_mul_percent(w->q, w->wide, 80, NULL, QTY_ROUND_UP));
    fail_each_allocation(qty_div_int64(w->q, w->wide, 7, NULL, QTY_ROUND_UP));
    fail_each_allocation(qty_mul_dec(w->q, w->q, w->dec, NULL, QTY_ROUND_UP));
}

TEST(text)
{
    fail_each_allocation(qty_diagnose(TEXT(w->wide_text), 0, &(qty_diagnosis){0}));
    fail_each_allocation(qty_to_unit_string(w->wide, TEXT("k"), 3, QTY_ROUND_UP, WORLD_TEXT));
    fail_each_allocation(qty_to_human_string(w->wide, 30, 0, WORLD_TEXT));
    fail_each_allocation(qty_dec_parse(w->dec, TEXT(LONG ".5")));
    fail_each_allocation(qty_dec_from_unscaled_text(w->dec, TEXT(LONG), 1));
}

typedef qty_status long_step(qty_dec *out, const qty_dec *a, const qty_dec *b, char *text);

enum { LONG_DIGITS = MOST_DECIMAL_DIGITS < 80000 ? MOST_DECIMAL_DIGITS / 2 : 40000 };

static qty_status read_long(qty_dec *out, const qty_dec *a, const qty_dec *b, char *text)
{
    (void)a, (void)b;
    return qty_dec_parse(out, TEXT(text));
}

static qty_status write_long(qty_dec *out, const qty_dec *a, const qty_dec *b, char *text)
{
    (void)out, (void)b;
    return qty_dec_to_string(a, text, 2 * LONG_DIGITS + 1, NULL);
}

static qty_status multiply_long(qty_dec *out, const qty_dec *a, const qty_dec *b, char *text)
{
    (void)a, (void)text;
    return qty_dec_mul(out, b, b);
}

static qty_status divide_long(qty_dec *out, const qty_dec *a, const qty_dec *b, char *text)
{
    (void)text;
    return qty_dec_quo_exact(out, a, b);
}

/* These outgrow the room on the stack, so that every step of the arithmetic meets a failure. */
TEST(long_decimals)
{
    static long_step *const steps[] = {read_long, write_long, multiply_long, divide_long};
    const qty_dec *b = dec(padded("", '7', LONG_DIGITS - 1, "0"));
    const char *start = padded("", '3', 2 * (size_t)LONG_DIGITS, "");
    qty_dec *a = dec("0");

    assert_ok(qty_dec_mul(a, b, b));
    foreach (i, steps) {
        qty_dec *out = dec("1"), *expected = dec("1");
        char *text = (char *)printed("%s", start), *expected_text = (char *)printed("%s", start);
        const qty_dec *one = dec("1");
        size_t nth = 1;

        assert_ok(steps[i](expected, a, b, expected_text));
        for (;; nth++) {
            fail_allocation(nth);

            const qty_status status = steps[i](out, a, b, text);
            if (!stop_failing())
                break;
            assert_status(status, "memory");
            assert_true(qty_dec_cmp(out, one) == 0 && strcmp(text, start) == 0);
        }
        assert_true(nth > 1 && qty_dec_cmp(out, expected) == 0 && strcmp(text, expected_text) == 0);
    }
}

TEST(lists)
{
    fail_each_allocation(qty_list_set(w->list, TEXT(LONG_NAME), w->wide));
    fail_each_allocation(qty_list_set_text(w->list, TEXT(LONG_NAME), TEXT(w->wide_text)));
    fail_each_allocation(qty_list_parse(w->list, TEXT("z=" WIDE ",d=1,c=1,b=1," LONG_NAME "=" WIDE),
                                        0, &(qty_diagnosis){0}));
    fail_each_allocation(qty_list_copy(w->list, w->a));
    fail_each_allocation(qty_list_add(w->list, w->a, w->b));
    fail_each_allocation(qty_list_add(w->list, w->list, w->a));
    fail_each_allocation(qty_list_sub(w->list, w->a, w->list));
    fail_each_allocation(qty_list_sub(w->list, w->list, w->a));
    fail_each_allocation(qty_list_sub_clamped(w->list, w->a, w->b));
    fail_each_allocation(qty_list_max(w->list, w->list, w->a));
    fail_each_allocation(qty_list_min(w->list, w->a, w->b));
    fail_each_allocation(qty_list_mul_int64(w->list, w->a, 3));
    fail_each_allocation(qty_list_mul_ratio(w->list, w->a, 80, 100, w->list, QTY_ROUND_UP));
    fail_each_allocation(qty_list_mask(w->list, w->a, w->list));
    fail_each_allocation(qty_list_remove_zeros(w->list, w->a));
    fail_each_allocation(qty_list_negatives(w->list, w->a));
    fail_each_allocation(qty_list_round_as_stored(w->list, w->a));
    fail_each_allocation(qty_list_diff(w->list, w->a, w->b));
    fail_each_allocation(qty_list_fits(w->list, w->a, w->b, QTY_ABSENT_ZERO, &w->flag));
}

TEST(pods)
{
    const uint32_t flags = QTY_POD_USE_STATUS | QTY_POD_SCHEDULER_DEFAULTS;

    fail_each_allocation(qty_pod_add_container(w->pod, QTY_CONTAINER_APP, w->a, w->b));
    fail_each_allocation(qty_pod_set_container_list(w->pod, 0, QTY_FIELD_REQUESTS, w->a));
    fail_each_allocation(qty_pod_set_list(w->pod, QTY_FIELD_OVERHEAD, w->a));
    fail_each_allocation(qty_pod_copy(w->pod, w->pod));
    fail_each_allocation(qty_pod_apply_defaults(w->pod, &(qty_limit_range){.max = w->b}, 1));
    fail_each_allocation(qty_pod_requests(w->list, w->pod, w->a, flags));
    fail_each_allocation(qty_pod_limits(w->list, w->pod, flags));
    fail_each_allocation(qty_pod_requests(w->list, w->usual_pod, NULL, 0));
    fail_each_allocation(
        qty_pod_explain_request(&w->explanation, w->pod, TEXT("cpu"), w->a, flags));
    fail_each_allocation(qty_pod_explain_limit(&w->explanation, w->pod, TEXT("memory"), flags));
}

TEST(metric_sets)
{
    fail_each_allocation(qty_metrics_add(w->metrics, w->a));
    fail_each_allocation(qty_metrics_read(w->metrics, w->samples, LENGTH_OF(w->samples)));
}

TEST(columns)
{
    fail_each_allocation(
        qty_batch_to_int64(w->column, 0, 9, QTY_ROUND_UP, (int64_t[ROWS]){0}, NULL));
    fail_each_allocation(qty_batch_to_double(w->column, 0, (double[ROWS]){0}, NULL));
    fail_each_allocation(qty_batch_sum(w->q, w->column, 0, NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENTRY(handles), ENTRY(quantities), ENTRY(text),        ENTRY(long_decimals),
        ENTRY(lists),   ENTRY(pods),       ENTRY(metric_sets), ENTRY(columns),
    };

    return run_all(tests);
}
