/* Any bytes as a decimal, and as an unscaled value: what is accepted, and the round trip. */
#include "fuzz.h"

enum { MAX_SIZE = 20000, TEXT_SIZE = MAX_SIZE + 8 };

/** Reads a sign, digits and at most one point. Returns the digits after it, or -1 for other text.
 */
static int32_t read_plainly(mpq_t value, const char *text, size_t length)
{
    const char *point = memchr(text, '.', length);
    const size_t sign = length > 0 && (*text == '+' || *text == '-');
    char digits[TEXT_SIZE];
    size_t count = 0;

    for (size_t i = sign; i < length; i++)
        if (text + i != point)
            digits[count++] = text[i];
    digits[count] = '\0';
    if (count == 0 || strspn(digits, "0123456789") != count)
        return -1;

    const int32_t places = point ? (int32_t)(text + length - point - 1) : 0;
    mpq_set_str(value, digits, 10);
    model_shift(value, -places);
    if (*text == '-')
        mpq_neg(value, value);
    return places;
}

static void require_dec(const qty_dec *dec, const mpq_t value, int32_t scale)
{
    mpq_t held;

    mpq_init(held);
    model_of_dec(held, dec);
    REQUIRE(mpq_equal(held, value) && qty_dec_get_scale(dec) == scale);
    mpq_clear(held);
}

static void check_round_trips(qty_dec *dec, const mpq_t value, int32_t scale)
{
    char text[TEXT_SIZE];
    size_t length = 0, needed = 0;

    REQUIRE(qty_dec_to_string(dec, NULL, 0, &needed) == QTY_ERROR_BUFFER);
    REQUIRE(qty_dec_to_string(dec, text, needed + 1, &length) == QTY_OK);
    REQUIRE(length == needed && length == strlen(text));
    REQUIRE(qty_dec_from_unscaled(dec, 42, 0) == QTY_OK);
    REQUIRE(qty_dec_parse(dec, text, length) == QTY_OK);
    require_dec(dec, value, scale);

    REQUIRE(qty_dec_to_unscaled_string(dec, text, sizeof text, &length) == QTY_OK);
    REQUIRE(qty_dec_from_unscaled(dec, 42, 0) == QTY_OK);
    REQUIRE(qty_dec_from_unscaled_text(dec, text, length, scale) == QTY_OK);
    require_dec(dec, value, scale);
}

/** The same text is a quantity, and both roads to it must meet. */
static void check_as_quantity(const qty_dec *dec, const char *text, size_t length)
{
    qty_quantity parsed = {0}, converted = {0};

    REQUIRE(qty_parse(&parsed, text, length) == qty_from_dec(&converted, dec, QTY_DECIMAL_SI));
    REQUIRE(qty_cmp(&parsed, &converted) == 0 && is_stored_well(&converted));
    qty_clear(&parsed);
    qty_clear(&converted);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *text = (const char *)data;
    qty_dec *dec = NULL;
    mpq_t value;

    if (size > MAX_SIZE)
        return 0;
    mpq_init(value);
    REQUIRE(qty_dec_new(&dec) == QTY_OK);

    const int32_t scale = read_plainly(value, text, size);
    const bool is_integer = scale >= 0 && !memchr(text, '.', size);
    REQUIRE(qty_dec_from_unscaled_text(dec, text, size, 0) ==
            (is_integer ? QTY_OK : QTY_ERROR_SYNTAX));
    REQUIRE(qty_dec_parse(dec, text, size) == (scale >= 0 ? QTY_OK : QTY_ERROR_SYNTAX));
    require_dec(dec, value, scale >= 0 ? scale : 0);
    if (scale >= 0)
        check_round_trips(dec, value, scale);
    if (scale >= 0 && size <= 16384)
        check_as_quantity(dec, text, size);
    qty_dec_free(dec);
    mpq_clear(value);
    return 0;
}
