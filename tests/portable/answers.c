/* Prints what the library answers to seeded operations, on operands that crowd the boundaries of
 * limbs. tools/portable.sh compares the output of the builds with and without GMP. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <quantity/dec.h>

#include "model/crowded.h"

enum { ROUNDS = 20000, LONG_EVERY = 500, LONG_PARTS = 2400, ROUNDINGS = 8, FORMATS = 3 };

static uint64_t seed = 1;
static char text[1 << 17];

static int32_t between(int32_t low, int32_t high)
{
    return low + (int32_t)random_below(&seed, (size_t)(high - low) + 1);
}

static void require(qty_status status)
{
    if (status != QTY_OK) {
        fprintf(stderr, "answers: %s\n", qty_status_text(status));
        exit(2);
    }
}

static void choose_decimal(qty_dec *out, int32_t most_parts)
{
    mpz_t z;

    mpz_init(z);
    crowded_integer(z, &seed, (size_t)between(1, most_parts));
    mpz_get_str(text, 10, z);
    mpz_clear(z);
    require(qty_dec_from_unscaled_text(out, text, strlen(text), between(-12, 12)));
}

static int64_t choose_int64(void)
{
    static const int64_t edges[] = {0, 1, -1, 3, 100, INT32_MAX, UINT32_MAX, INT64_MAX, INT64_MIN};

    return edges[random_below(&seed, sizeof edges / sizeof *edges)];
}

static void show_text(const char *call, qty_status status)
{
    printf("%s %s\n", call, status == QTY_OK ? text : qty_status_text(status));
}

#define TEXT_OUT text, sizeof text, NULL

/* Shows `call`, and then its result `out` if it succeeded. */
#define SHOW(call, write)                                                                          \
    show_text(#call, (status = (call)) != QTY_OK ? status : write(out, TEXT_OUT))

static void use_decimals(qty_dec *out, const qty_dec *a, const qty_dec *b)
{
    const qty_rounding mode = between(0, ROUNDINGS - 1);
    const int32_t scale = between(-30, 30);
    qty_status status;

    SHOW(qty_dec_add(out, a, b), qty_dec_to_string);
    SHOW(qty_dec_sub(out, a, b), qty_dec_to_string);
    SHOW(qty_dec_mul(out, a, b), qty_dec_to_string);
    SHOW(qty_dec_quo_exact(out, out, b), qty_dec_to_string);
    SHOW(qty_dec_quo_exact(out, a, b), qty_dec_to_string);
    SHOW(qty_dec_quo_round(out, a, b, scale, mode), qty_dec_to_string);
    SHOW(qty_dec_round(out, a, scale, mode), qty_dec_to_string);
    printf("order %d %d\n", qty_dec_cmp(a, b), qty_dec_cmp(out, a));
}

static void use_quantities(const qty_quantity *a, const qty_quantity *b, const qty_dec *factor)
{
    const qty_rounding mode = between(0, ROUNDINGS - 1);
    const int64_t numerator = choose_int64(), denominator = choose_int64();
    const int32_t places = between(0, 30);
    qty_quantity result = {0}, *out = &result;
    qty_status status;
    int64_t count = 0;
    double ratio = 0;

    SHOW(qty_add(out, a, b), qty_to_string);
    SHOW(qty_sub(out, out, b), qty_to_string);
    SHOW(qty_mul_int64(out, a, numerator), qty_to_string);
    SHOW(qty_mul_ratio(out, a, numerator, denominator, NULL, mode), qty_to_string);
    SHOW(qty_round_to_step(out, a, b, mode, NULL), qty_to_string);
    SHOW(qty_mul_dec(out, a, factor, NULL, mode), qty_to_string);
    SHOW(qty_from_double(out, qty_to_double(a), QTY_DECIMAL_SI), qty_to_string);
    show_text("human", qty_to_human_string(a, places, 0, TEXT_OUT));
    show_text("unit", qty_to_unit_string(a, "Mi", 2, places - 1, mode, TEXT_OUT));
    printf("statuses %d %d\n", qty_fit_count(b, a, &count), qty_ratio_to_double(a, b, &ratio));
    printf("numbers %d %" PRId64 " %a %a %" PRIx64 "\n", qty_cmp(a, b), count, ratio,
           qty_to_double(a), qty_hash(a));
    qty_clear(out);
}

int main(void)
{
    qty_quantity x = {0}, y = {0};
    qty_dec *a, *b, *out;

    require(qty_dec_new(&a));
    require(qty_dec_new(&b));
    require(qty_dec_new(&out));
    for (int round = 1; round <= ROUNDS; round++) {
        const int32_t most_parts = round % LONG_EVERY == 0 ? LONG_PARTS : round % 2 ? 4 : 12;

        choose_decimal(a, most_parts);
        choose_decimal(b, most_parts);
        use_decimals(out, a, b);
        if (qty_from_dec(&x, a, round % FORMATS) == QTY_OK &&
            qty_from_dec(&y, b, QTY_DECIMAL_SI) == QTY_OK)
            use_quantities(&x, &y, b);
    }
    qty_clear(&x);
    qty_clear(&y);
    qty_dec_free(a);
    qty_dec_free(b);
    qty_dec_free(out);
    return 0;
}
