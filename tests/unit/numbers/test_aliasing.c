/* A result may be any of its operands, and is then what it would have been apart from them. */
#include "support/support.h"

/** How to make one type of operand from text, and to show it. */
typedef struct {
    void *(*make)(const char *text);
    const char *(*show)(const void *object);
    const char *const *samples;
    size_t sample_count;
} operand_type;

typedef qty_status operation(void *out, const void *a, const void *b);

/** Runs `call` on copies of two samples, with `out` as neither (0), a (1), b (2) or both (3). */
static void check_aliasing(const operand_type *type, operation *call, const char *a_text,
                           const char *b_text, unsigned aliased)
{
    void *apart = type->make(type->samples[0]);
    const qty_status status = call(apart, type->make(a_text), type->make(b_text));
    void *a = type->make(a_text), *b = aliased == 3 ? a : type->make(b_text);
    void *out = aliased & 1 ? a : aliased & 2 ? b : type->make(type->samples[1]);
    const char *before = type->show(out);

    assert_int_equal(call(out, a, b), status);
    assert_string_equal(type->show(out), status == QTY_OK ? type->show(apart) : before);
    if (out != a)
        assert_string_equal(type->show(a), type->show(type->make(a_text)));
    if (out != b)
        assert_string_equal(type->show(b), type->show(type->make(b_text)));
}

static void check_operations(const operand_type *type, operation *const *calls, size_t count)
{
    for (operation *const *call = calls; call < calls + count; call++) {
        for (size_t i = 0; i < type->sample_count; i++) {
            for (size_t j = 0; j < type->sample_count; j++)
                for (unsigned aliased = 0; aliased < (i == j ? 4 : 3); aliased++)
                    check_aliasing(type, *call, type->samples[i], type->samples[j], aliased);
            release_objects();
        }
    }
}

/** Defines an `operation` named `function` + `_call` that gives these arguments after `out`. */
#define ADAPT(function, ...)                                                                       \
    static qty_status function##_call(void *out, const void *a, const void *b)                     \
    {                                                                                              \
        (void)b;                                                                                   \
        return function(out, __VA_ARGS__);                                                         \
    }

ADAPT(qty_add, a, b)
ADAPT(qty_sub, a, b)
ADAPT(qty_min, a, b)
ADAPT(qty_max, a, b)
ADAPT(qty_copy, a)
ADAPT(qty_neg, a)
ADAPT(qty_abs, a)
ADAPT(qty_mul_int64, a, 3)
ADAPT(qty_round, a, 3, QTY_ROUND_UP, &(int){0})
ADAPT(qty_round_to_step, a, b, QTY_ROUND_UP, &(int){0})
ADAPT(qty_mul_ratio, a, 7, 3, b, QTY_ROUND_CEILING)
ADAPT(qty_mul_percent, a, 80, b, QTY_ROUND_FLOOR)
ADAPT(qty_div_int64, a, 3, b, QTY_ROUND_EXACT)
ADAPT(qty_mul_dec, a, dec("1.5"), b, QTY_ROUND_HALF_UP)

static void *make_quantity(const char *text)
{
    return q(text);
}

static const char *show_quantity(const void *quantity)
{
    return printed("%s in %d", canonical_text(quantity), qty_get_format(quantity));
}

TEST(quantities_may_alias)
{
    static const char *const samples[] = {
        "1.5Gi", "12345678901234567890123n", "0e0",    "-250m",
        "7Ei",   "-98765432109876543210987", "6e9999",
    };
    static operation *const calls[] = {
        qty_add_call,       qty_sub_call,           qty_min_call,       qty_max_call,
        qty_copy_call,      qty_neg_call,           qty_abs_call,       qty_mul_int64_call,
        qty_round_call,     qty_round_to_step_call, qty_mul_ratio_call, qty_mul_percent_call,
        qty_div_int64_call, qty_mul_dec_call,
    };
    const operand_type type = {make_quantity, show_quantity, samples, LENGTH_OF(samples)};

    check_operations(&type, calls, LENGTH_OF(calls));
}

ADAPT(qty_dec_copy, a)
ADAPT(qty_dec_neg, a)
ADAPT(qty_dec_abs, a)
ADAPT(qty_dec_add, a, b)
ADAPT(qty_dec_sub, a, b)
ADAPT(qty_dec_mul, a, b)
ADAPT(qty_dec_round, a, 1, QTY_ROUND_HALF_EVEN)
ADAPT(qty_dec_quo_round, a, b, 5, QTY_ROUND_UP)
ADAPT(qty_dec_quo_exact, a, b)

static void *make_dec(const char *text)
{
    return dec(text);
}

static const char *show_dec(const void *decimal)
{
    return printed("%s at %d", dec_text(decimal), qty_dec_get_scale(decimal));
}

TEST(decimals_may_alias)
{
    static const char *const samples[] = {"1.25", "-3", "0.000", "123456789012345678901234.5"};
    static operation *const calls[] = {
        qty_dec_copy_call,  qty_dec_neg_call,       qty_dec_abs_call,
        qty_dec_add_call,   qty_dec_sub_call,       qty_dec_mul_call,
        qty_dec_round_call, qty_dec_quo_round_call, qty_dec_quo_exact_call,
    };
    const operand_type type = {make_dec, show_dec, samples, LENGTH_OF(samples)};

    check_operations(&type, calls, LENGTH_OF(calls));
}

ADAPT(qty_list_copy, a)
ADAPT(qty_list_add, a, b)
ADAPT(qty_list_sub, a, b)
ADAPT(qty_list_sub_clamped, a, b)
ADAPT(qty_list_max, a, b)
ADAPT(qty_list_min, a, b)
ADAPT(qty_list_mul_int64, a, 3)
ADAPT(qty_list_mask, a, b)
ADAPT(qty_list_remove_zeros, a)
ADAPT(qty_list_negatives, a)
ADAPT(qty_list_round_as_stored, a)
ADAPT(qty_list_diff, a, b)
ADAPT(qty_list_fits, a, b, QTY_ABSENT_ZERO, &(int){0})

static void *make_list(const char *text)
{
    return list(text);
}

static const char *show_list(const void *amounts)
{
    return list_text(amounts);
}

TEST(lists_may_alias)
{
    static const char *const samples[] = {
        "cpu=100u,memory=1Gi",
        "a=0,cpu=-2,memory=1073741824,z=12345678901234567890123",
        "",
        "b=1,c=2,cpu=3,d=4,example.com/a-name-that-outgrows-the-first-block-of-names=5,z=7Ei",
        "cpu=1,z=6e9999",
    };
    static operation *const calls[] = {
        qty_list_copy_call,         qty_list_add_call,       qty_list_sub_call,
        qty_list_sub_clamped_call,  qty_list_max_call,       qty_list_min_call,
        qty_list_mul_int64_call,    qty_list_mask_call,      qty_list_diff_call,
        qty_list_remove_zeros_call, qty_list_negatives_call, qty_list_round_as_stored_call,
        qty_list_fits_call,
    };
    const operand_type type = {make_list, show_list, samples, LENGTH_OF(samples)};

    check_operations(&type, calls, LENGTH_OF(calls));
}

TEST(a_list_may_be_set_from_what_it_lent)
{
    qty_list *amounts = list(padded("", 'x', 40, "=12345678901234567890123"));
    const char *name = NULL;
    size_t length = 0;

    /* Each new name is the last one less a byte, so the list grows while both are borrowed. */
    for (size_t count = 1; count < 40; count++) {
        const qty_quantity *amount = qty_list_at(amounts, 0, &name, &length);

        assert_ok(qty_list_set(amounts, name, length - 1, amount));
        amount = qty_list_at(amounts, 0, &name, &length);
        assert_ok(qty_list_set(amounts, name, length, amount));
    }
    assert_string_equal(quantity_text(qty_list_get(amounts, TEXT("x"))), "12345678901234567890123");
    qty_list_at(amounts, 1, &name, &length);
    assert_int_equal(qty_list_remove(amounts, name, length), 1);
    assert_int_equal(qty_list_count(amounts), 39);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENTRY(quantities_may_alias),
        ENTRY(decimals_may_alias),
        ENTRY(lists_may_alias),
        ENTRY(a_list_may_be_set_from_what_it_lent),
    };

    return run_in_both_forms(tests);
}
