/*
 * No call takes its host down: not through GMP's allocator, not on a heap that is exhausted, and
 * not on a thread with a small stack. The figures are those of docs/limits.md.
 */
#define _POSIX_C_SOURCE 200809L

#include <pthread.h>
#include <sys/resource.h>

#include "support/support.h"

enum { KB = 1024, SAFE_DIGITS = 12000, ROOMY_TEXT = 1100 * KB };

/** Everything is made beforehand, so that the work itself needs nothing of the tests' support. */
static struct {
    const char *texts[16];
    qty_quantity *values[16], *result;
    size_t count;
    qty_dec *a, *b, *product, *quotient;
    const char *digits;
    size_t a_digits, b_digits;
    qty_list *amounts, *total;
    qty_pod *pod;
    qty_metrics *set;
    char *text;
    size_t out_of_memory;
} w;

static void note(qty_status status)
{
    w.out_of_memory += status == QTY_ERROR_MEMORY;
}

static void add_values(const char *const *texts, size_t count)
{
    for (size_t i = 0; i < count; i++, w.count++)
        w.values[w.count] = q(w.texts[w.count] = texts[i]);
}

static void prepare_real_values(void)
{
    static const char *const texts[] = {
        "1n", "1536Mi", "-0.1Gi", "11453246122666666667n", "9223372036854775807999999999n",
    };

    memset(&w, 0, sizeof w);
    add_values(texts, LENGTH_OF(texts));
    w.result = q("0");
    w.text = scratch(ROOMY_TEXT);
}

static void prepare_largest_values(void)
{
    const char *largest = padded("", '9', 10009, "n");
    const char *const texts[] = {
        largest,
        padded("-", '7', 10000, ""),
        padded("", '3', 5000, "n"),
        padded("12345678901234567890123", '0', 9000, ".000000001"),
        "1e9999",
    };

    prepare_real_values();
    add_values(texts, LENGTH_OF(texts));
    /* Its limbs end in zeros, which hashing must remove. */
    w.values[w.count] = q("0");
    w.texts[w.count] = "0";
    assert_ok(qty_sub(w.values[w.count++], w.values[8], w.values[0]));
    w.amounts = list(printed("cpu=%s,memory=%s", texts[2], texts[3]));
    w.total = list("");
    w.pod = pod(printed("init cpu=%s; app cpu=%s cpu=1e9000; app cpu=1n", texts[2], texts[3]));
    w.set = metrics(printed("cpu=%s cpu=%s cpu=1n", texts[2], texts[3]));
}

static void read_quantities(void)
{
    for (size_t i = 0; i < w.count; i++) {
        const qty_quantity *a = w.values[i];
        int64_t number;
        double ratio;

        qty_hash(a);
        qty_to_double(a);
        note(qty_to_string(a, w.text, ROOMY_TEXT, NULL));
        for (int32_t scale = -30; scale < 11000; scale += 1003)
            note(qty_scaled_value(a, scale, QTY_ROUND_HALF_UP, &number));
        for (size_t j = 0; j < w.count; j++) {
            qty_cmp(a, w.values[j]);
            note(qty_ratio_to_double(a, w.values[j], &ratio));
            note(qty_fit_count(a, w.values[j], &number));
        }
    }
}

static void make_quantities(void)
{
    for (size_t i = 0; i < w.count; i++) {
        const qty_quantity *a = w.values[i];

        note(qty_parse(w.result, TEXT(w.texts[i])));
        note(qty_diagnose(TEXT(w.texts[i]), QTY_PARSE_STRICT, &(qty_diagnosis){0}));
        note(qty_to_human_string(a, 2, 0, w.text, ROOMY_TEXT, NULL));
        note(qty_to_human_string(a, 1000, QTY_HUMAN_BINARY, w.text, ROOMY_TEXT, NULL));
        note(qty_to_unit_string(a, TEXT("n"), 1000, QTY_ROUND_UP, w.text, ROOMY_TEXT, NULL));
        note(qty_to_unit_string(a, TEXT("Ei"), QTY_ALL_PLACES, 0, w.text, ROOMY_TEXT, NULL));
        note(qty_to_unit_string(a, TEXT("k"), QTY_ALL_PLACES, 0, w.text, ROOMY_TEXT, NULL));
        note(qty_from_double(w.result, 0.1 + qty_to_double(a) / 3, QTY_DECIMAL_SI));
        note(qty_neg(w.result, a));
        for (size_t j = 0; j < w.count; j++) {
            note(qty_sub(w.result, a, w.values[j]));
            note(qty_mul_ratio(w.result, a, INT64_MAX - 1, INT64_MAX, w.values[j], QTY_ROUND_DOWN));
        }
    }
}

static void use_collections(void)
{
    static const char *const names[] = {"/mean/cpu:Mi", "/p50/cpu", "/histogram/cpu"};
    qty_sample samples[LENGTH_OF(names)];

    note(qty_list_add(w.total, w.amounts, w.amounts));
    note(qty_list_mul_ratio(w.total, w.amounts, 80, 100, w.amounts, QTY_ROUND_UP));
    note(qty_list_parse(w.total, TEXT("cpu=1234567890123456789012345"), 0, &(qty_diagnosis){0}));
    note(qty_list_to_json(w.amounts, w.text, ROOMY_TEXT, NULL));
    note(qty_pod_requests(w.total, w.pod, NULL, QTY_POD_USE_STATUS));
    note(qty_pod_apply_defaults(w.pod, NULL, 0));
    note(qty_metrics_add(w.set, w.amounts));
    foreach (i, names)
        samples[i] = (qty_sample){.name = names[i], .name_length = strlen(names[i])};
    note(qty_metrics_read(w.set, samples, LENGTH_OF(samples)));
    qty_samples_clear(samples, LENGTH_OF(samples));
}

static void prepare_decimals(size_t a_digits, size_t b_digits)
{
    char *digits = scratch(a_digits);
    uint64_t seed = 1;

    prepare_largest_values();
    for (size_t i = 0; i < a_digits; i++)
        digits[i] = (char)('1' + random_below(&seed, 9));
    w.digits = digits;
    w.a_digits = a_digits;
    w.b_digits = b_digits;
    w.a = dec("1"), w.b = dec("1"), w.product = dec("1"), w.quotient = dec("1");
}

/** No operand or result has more than `a_digits + b_digits`. */
static void use_decimals(void)
{
    note(qty_dec_parse(w.a, w.digits, w.a_digits));
    note(qty_dec_parse(w.b, w.digits, w.b_digits));
    note(qty_dec_mul(w.product, w.a, w.b));
    note(qty_dec_quo_exact(w.quotient, w.product, w.b));
    note(qty_dec_quo_round(w.quotient, w.a, w.b, (int32_t)w.b_digits, QTY_ROUND_HALF_EVEN));
    note(qty_dec_to_string(w.product, w.text, ROOMY_TEXT, NULL));
    note(qty_dec_round(w.quotient, w.a, (int32_t)w.b_digits, QTY_ROUND_EXACT));
    qty_dec_cmp(w.quotient, w.a);
    note(qty_dec_set_scale(w.product, (int32_t)(w.a_digits + w.b_digits)));
    note(qty_mul_dec(w.result, w.values[5], w.product, w.values[7], QTY_ROUND_UP));
    note(qty_from_dec(w.result, w.product, QTY_DECIMAL_SI));
    note(qty_ratio(w.quotient, w.values[5], w.values[7], 1000, QTY_ROUND_UP));
    note(qty_ratio(w.quotient, w.values[5], w.values[9], QTY_ALL_PLACES, QTY_ROUND_UP));
}

static void use_everything(void)
{
    read_quantities();
    make_quantities();
    use_collections();
    use_decimals();
}

/* ---- GMP's allocator ---- */

static void *refuse(size_t size)
{
    fail_msg("GMP was asked for %zu bytes", size);
    return NULL;
}

static void *refuse_more(void *block, size_t old_size, size_t size)
{
    (void)block, (void)old_size;
    return refuse(size);
}

TEST(gmp_is_never_asked_for_memory)
{
    static const size_t b_digits[] = {1, 3000, SAFE_DIGITS / 2};
    void *(*allocate)(size_t), *(*reallocate)(void *, size_t, size_t);
    void (*release)(void *, size_t);

    mp_get_memory_functions(&allocate, &reallocate, &release);
    foreach (i, b_digits) {
        prepare_decimals(SAFE_DIGITS - b_digits[i], b_digits[i]);
        mp_set_memory_functions(refuse, refuse_more, release);
        use_everything();
        mp_set_memory_functions(allocate, reallocate, release);
        assert_int_equal(w.out_of_memory, 0);
    }
}

TEST(reading_the_largest_quantities_allocates_nothing)
{
    prepare_largest_values();
    assert_no_allocation(read_quantities());
}

/* It has no status. Without GMP to fall back on, that holds for decimals of any size. */
TEST(comparing_decimals_allocates_nothing)
{
    const int32_t zeros = (MOST_DECIMAL_DIGITS < 1000000 ? MOST_DECIMAL_DIGITS : SAFE_DIGITS) - 1;
    const qty_dec *coarse = dec_at("1", -zeros),
                  *fine = dec(padded("1", '0', (size_t)zeros - 1, "1"));

    assert_no_allocation(assert_int_equal(qty_dec_cmp(coarse, fine), -1));
}

/* ---- An exhausted heap ---- */

void *__real_malloc(size_t size);

/** Runs `work` while no malloc of any size succeeds. Returns how many calls said so. */
static size_t run_without_heap(void (*work)(void))
{
    struct rlimit usual;
    void *hoard = NULL;

    assert_int_equal(getrlimit(RLIMIT_DATA, &usual), 0);
    assert_int_equal(setrlimit(RLIMIT_DATA, &(struct rlimit){1, usual.rlim_max}), 0);
    for (size_t size = (size_t)2 * KB; size >= sizeof hoard; size -= sizeof hoard) {
        for (void **block; (block = __real_malloc(size)); hoard = block)
            *block = hoard;
    }
    w.out_of_memory = 0;
    work();
    assert_int_equal(setrlimit(RLIMIT_DATA, &usual), 0);
    for (void *next; hoard; hoard = next) {
        next = *(void **)hoard;
        uncounted_free(hoard);
    }
    return w.out_of_memory;
}

static void print_for_people(void)
{
    note(qty_div_int64(w.result, w.values[1], 7, NULL, QTY_ROUND_UP));
    note(qty_to_human_string(w.result, 9, 0, w.text, ROOMY_TEXT, NULL));
}

TEST(an_exhausted_heap_is_a_status)
{
    if (!CAP_ADDRESS_SPACE)
        skip();
    prepare_real_values();
    assert_int_equal(run_without_heap(print_for_people), 0);
    assert_string_equal(w.text, "219.428571429Mi");
    prepare_decimals(SAFE_DIGITS / 2, SAFE_DIGITS / 2);
    assert_int_equal(run_without_heap(read_quantities), 0);
    assert_true(run_without_heap(make_quantities) > 0);
    assert_true(run_without_heap(use_collections) > 0);
    assert_true(run_without_heap(use_decimals) > 0);
}

/* ---- A small stack ---- */

enum { THREAD_STACK = 128 * KB, PAINT = 0xa5 };

static void (*thread_work)(void);
static uintptr_t stack_start;

static void *run_thread(void *unused)
{
    stack_start = (uintptr_t)__builtin_frame_address(0);
    thread_work();
    return unused;
}

/** Runs `work` on a thread whose stack ends at a guard page. Returns how much it used. */
static size_t stack_used_by(void (*work)(void))
{
    unsigned char *stack = memset(after_guard_page(THREAD_STACK), PAINT, THREAD_STACK);
    pthread_attr_t attributes;
    pthread_t thread;

    thread_work = work;
    assert_int_equal(pthread_attr_init(&attributes), 0);
    assert_int_equal(pthread_attr_setstack(&attributes, stack, THREAD_STACK), 0);
    assert_int_equal(pthread_create(&thread, &attributes, run_thread, NULL), 0);
    assert_int_equal(pthread_join(thread, NULL), 0);
    pthread_attr_destroy(&attributes);
    assert_int_equal(w.out_of_memory, 0);
    while (*stack == PAINT)
        stack++;
    print_message("%zu KB of stack\n", (size_t)(stack_start - (uintptr_t)stack) / KB);
    return stack_start - (uintptr_t)stack;
}

TEST(every_family_keeps_to_its_stack)
{
    /* Just below 2,000 limbs, GMP still takes its scratch space from the stack. */
    static const size_t digits[][2] = {{6000, 6000},    {25000, 25000}, {36000, 36000},
                                       {38000, 38000},  {75000, 18000}, {75000, 75000},
                                       {300000, 140000}};

    if (!CAP_ADDRESS_SPACE)
        skip();
    prepare_largest_values();
    assert_in_range(stack_used_by(read_quantities), 1, 48 * KB);
    assert_in_range(stack_used_by(make_quantities), 1, 64 * KB);
    assert_in_range(stack_used_by(use_collections), 1, 64 * KB);
    foreach (i, digits) {
        if (digits[i][0] + digits[i][1] > MOST_DECIMAL_DIGITS)
            break;
        prepare_decimals(digits[i][0], digits[i][1]);
        assert_in_range(stack_used_by(use_decimals), 1, 96 * KB);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENTRY(gmp_is_never_asked_for_memory),
        ENTRY(reading_the_largest_quantities_allocates_nothing),
        ENTRY(comparing_decimals_allocates_nothing),
        ENTRY(an_exhausted_heap_is_a_status),
        ENTRY(every_family_keeps_to_its_stack),
    };

    return run_all(tests);
}
