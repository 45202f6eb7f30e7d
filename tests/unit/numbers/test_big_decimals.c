/* Decimals whose limbs are all ones, all zeros and the like, at every size where the method of
 * multiplying, dividing or printing changes, against GMP's rationals. */
#include "model/crowded.h"
#include "support/support.h"

/* A part has fewer than 10 digits, and a product must fit. */
enum { MOST_PARTS = MOST_DECIMAL_DIGITS / 20 < 6000 ? MOST_DECIMAL_DIGITS / 20 : 6000 };

typedef struct {
    const char *digits;
    qty_dec *dec;
    mpq_ptr value;
} operand;

static operand operand_of(const mpz_t z, int32_t scale)
{
    operand made = {mpz_get_str(scratch(mpz_sizeinbase(z, 10) + 2), 10, z), NULL, rational()};

    made.dec = dec_at(made.digits, scale);
    mpq_set_z(made.value, z);
    model_shift(made.value, -scale);
    return made;
}

static operand crowded(uint64_t *seed, size_t parts)
{
    mpz_ptr z = mpq_numref(rational());

    crowded_integer(z, seed, parts);
    return operand_of(z, (int32_t)random_below(seed, 60) - 20);
}

static void assert_value(const qty_dec *actual, const mpq_t expected)
{
    mpq_ptr value = rational();

    model_of_dec(value, actual);
    assert_true(mpq_equal(value, expected));
}

static void check_text(operand a)
{
    const size_t size = strlen(a.digits) + 1;
    char *text = scratch(size);

    assert_value(a.dec, a.value);
    assert_ok(qty_dec_to_unscaled_string(a.dec, text, size, NULL));
    assert_true(strcmp(text, a.digits) == 0);
}

static void check_quotient(operand a, operand b, qty_rounding mode)
{
    const int32_t scale = qty_dec_get_scale(a.dec) - qty_dec_get_scale(b.dec);
    qty_dec *result = dec("0");
    mpq_ptr expected = rational();

    mpq_div(expected, a.value, b.value);
    if (model_round_to_scale(expected, -scale, mode) || mode != QTY_ROUND_EXACT) {
        assert_ok(qty_dec_quo_round(result, a.dec, b.dec, scale, mode));
        assert_value(result, expected);
    } else {
        assert_status(qty_dec_quo_round(result, a.dec, b.dec, scale, mode), "inexact");
    }
}

static void check_pair(operand a, operand b, qty_rounding mode)
{
    qty_dec *result = dec("0");
    mpq_ptr expected = rational();

    check_text(a);
    assert_int_equal(qty_dec_cmp(a.dec, b.dec), model_cmp(a.value, b.value));
    assert_ok(qty_dec_sub(result, a.dec, b.dec));
    mpq_sub(expected, a.value, b.value);
    assert_value(result, expected);
    assert_ok(qty_dec_add(result, result, b.dec));
    assert_int_equal(qty_dec_cmp(result, a.dec), 0);
    assert_ok(qty_dec_mul(result, a.dec, b.dec));
    mpq_mul(expected, a.value, b.value);
    assert_value(result, expected);
    if (mpq_sgn(b.value) != 0) {
        assert_ok(qty_dec_quo_exact(result, result, b.dec));
        assert_value(result, a.value);
        check_quotient(a, b, mode);
    }
}

TEST(short_ones)
{
    uint64_t seed = 1;

    for (int i = 0; i < 6000; i++) {
        const operand a = crowded(&seed, 1 + random_below(&seed, 14));

        check_pair(a, crowded(&seed, 1 + random_below(&seed, 8)), i % ROUNDING_COUNT);
        release_objects();
    }
}

TEST(long_ones)
{
    static const size_t parts[] = {3, 1279, 1281, 1500, 2564, 2700, 4001, 6000};
    uint64_t seed = 2;

    for (size_t i = 0; i < LENGTH_OF(parts) && parts[i] <= MOST_PARTS; i++) {
        for (size_t j = 0; j <= i; j++) {
            const operand a = crowded(&seed, parts[i]);

            check_pair(a, crowded(&seed, parts[j]), (qty_rounding)((i + j) % ROUNDING_COUNT));
            release_objects();
        }
    }
}

/* Each part of the quotient is all ones, so that a guess from the top limbs is too high. */
TEST(a_dividend_just_below_a_shifted_divisor)
{
    static const size_t parts[] = {2, 3, 4, 6, MOST_PARTS / 2};
    uint64_t seed = 3;

    foreach (i, parts) {
        for (int turn = 0; turn < (parts[i] < 10 ? 200 : 3); turn++) {
            mpz_ptr divisor = mpq_numref(rational()), dividend = mpq_numref(rational());

            crowded_integer(divisor, &seed, parts[i]);
            mpz_setbit(divisor, 0);
            mpz_mul_2exp(dividend, divisor, (mp_bitcnt_t)parts[i] * 32);
            mpz_sub_ui(dividend, dividend, 1);
            check_quotient(operand_of(dividend, 0), operand_of(divisor, 0), QTY_ROUND_DOWN);
            release_objects();
        }
    }
}

TEST(long_runs_of_zeros_and_nines)
{
    static const size_t counts[] = {6080, 12160, 12331, 24320, 24321, 48641};

    foreach (i, counts) {
        const char *power = padded("1", '0', counts[i], "");
        const char *texts[] = {power, padded("", '9', counts[i], ""),
                               padded("1", '0', counts[i], "1")};

        foreach (j, texts)
            assert_true(strcmp(dec_text(dec(texts[j])), texts[j]) == 0);
        assert_int_equal(qty_dec_cmp(dec(power), dec_at("1", -(int32_t)counts[i])), 0);
        assert_int_equal(qty_dec_cmp(dec(texts[1]), dec_at("1", -(int32_t)counts[i])), -1);
    }
}

TEST(an_exact_quotient_has_just_the_places_that_it_needs)
{
    static const unsigned long powers[] = {0, 1, 2, 27, 64, 1000};
    qty_dec *result = dec("0");

    foreach (twos, powers) {
        foreach (fives, powers) {
            const unsigned long most = powers[twos > fives ? twos : fives];
            mpz_ptr divisor = mpq_numref(rational());

            mpz_ui_pow_ui(divisor, 5, powers[fives]);
            mpz_mul_2exp(divisor, divisor, powers[twos]);
            mpz_mul_ui(divisor, divisor, 7);

            const qty_dec *b = operand_of(divisor, 0).dec;
            assert_ok(qty_dec_quo_exact(result, dec("2100"), b));
            assert_int_equal(qty_dec_get_scale(result), most > 2 ? most - 2 : 0);
            assert_status(qty_dec_quo_exact(result, dec("300"), b), "inexact");
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENTRY(short_ones),
        ENTRY(long_ones),
        ENTRY(a_dividend_just_below_a_shifted_divisor),
        ENTRY(long_runs_of_zeros_and_nines),
        ENTRY(an_exact_quotient_has_just_the_places_that_it_needs),
    };

    return run_all(tests);
}
