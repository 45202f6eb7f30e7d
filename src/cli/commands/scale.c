/* quantity scale. The product is kept as a fraction of decimals, so that it is rounded once. */
#include "commands/notation.h"
#include "commands/operands.h"
#include "commands/subcommands.h"

#include <quantity/dec.h>

#include <string.h>

enum { NANO_PLACES = 9 };

typedef struct {
    qty_dec *numerator, *denominator, *scratch;
} fraction;

static qty_status parse_factor(fraction *out, const char *text)
{
    const size_t length = strcspn(text, "/%");
    const char *rest = text + length;
    const char *denominator = *rest == '/' ? rest + 1 : *rest ? "100" : "1";

    if (*rest == '%' && rest[1])
        return QTY_ERROR_SYNTAX;

    const qty_status status = qty_dec_parse(out->numerator, text, length);

    return status != QTY_OK ? status
                            : qty_dec_parse(out->denominator, denominator, strlen(denominator));
}

static qty_status multiply(qty_dec *term, const qty_quantity *by, qty_dec *scratch)
{
    const qty_status status = qty_as_dec(scratch, by);

    return status != QTY_OK ? status : qty_dec_mul(term, term, scratch);
}

/** The product as a quantity, rounded to 1n. */
static qty_status as_quantity(const char **out, const fraction *product, qty_format format,
                              const notation *wanted)
{
    qty_quantity result = {0};
    qty_status status = qty_dec_quo_round(product->scratch, product->numerator,
                                          product->denominator, NANO_PLACES, wanted->rounding);

    if (status == QTY_OK)
        status = qty_from_dec(&result, product->scratch, format);
    if (status == QTY_OK)
        status = in_notation(out, &result, wanted);
    qty_clear(&result);
    return status;
}

static const char *with_unit(const qty_dec *value, const char *unit)
{
    size_t length = 0;

    qty_dec_to_string(value, NULL, 0, &length);

    char *digits = blank_phrase(length);

    must(qty_dec_to_string(value, digits, length + 1, NULL));
    return phrase("%s%s", digits, unit);
}

static qty_status divide_by_unit(const fraction *product, const char *unit)
{
    const char *text = phrase("1%s", unit);
    qty_quantity one_unit = {0};

    must(qty_parse(&one_unit, text, strlen(text)));

    const qty_status status = multiply(product->denominator, &one_unit, product->scratch);

    qty_clear(&one_unit);
    return status;
}

/** The product rounded to places of a unit, provided that Kubernetes can read it back. */
static qty_status to_places(const char **out, const fraction *product, const notation *wanted)
{
    qty_diagnosis diagnosis;
    qty_status status = divide_by_unit(product, wanted->unit);

    if (status == QTY_OK)
        status = qty_dec_quo_round(product->scratch, product->numerator, product->denominator,
                                   wanted->places, wanted->rounding);
    if (status != QTY_OK)
        return status;
    *out = with_unit(product->scratch, wanted->unit);
    status = qty_diagnose(*out, strlen(*out), QTY_PARSE_STRICT, &diagnosis);
    return status == QTY_ERROR_INEXACT ? QTY_OK : status;
}

static int print_product(fraction *product, const qty_quantity *value, const notation *wanted,
                         const arguments *given)
{
    const char *text = given->operands[0], *factor = given->operands[1];
    const char *result = NULL;

    if (parse_factor(product, factor) != QTY_OK)
        return complain("\"%s\": a factor is a number (1.5), a percentage (80%%) or a ratio (2/3)",
                        excerpt(factor, strlen(factor)));

    qty_status status = multiply(product->numerator, value, product->scratch);

    if (status == QTY_OK)
        status = wanted->style == NOTATION_UNIT && wanted->places != QTY_ALL_PLACES
                     ? to_places(&result, product, wanted)
                     : as_quantity(&result, product, qty_get_format(value), wanted);
    if (status != QTY_OK)
        return complain("%s times %s: %s%s", excerpt(text, strlen(text)),
                        excerpt(factor, strlen(factor)), qty_status_text(status),
                        status == QTY_ERROR_INEXACT ? "; choose --places or --round" : "");
    given->format->print_value(result);
    return EXIT_YES;
}

int run_scale(const arguments *given)
{
    const notation wanted = notation_of(given);
    qty_quantity value = {0};
    fraction product = {0};

    if (given->operand_count != 2)
        die_of_usage(given, "scale needs a quantity and a factor");
    if (!parse_operand(&value, given, given->operands[0]))
        return EXIT_TROUBLE;
    must(qty_dec_new(&product.numerator));
    must(qty_dec_new(&product.denominator));
    must(qty_dec_new(&product.scratch));

    const int status = print_product(&product, &value, &wanted, given);

    qty_dec_free(product.numerator);
    qty_dec_free(product.denominator);
    qty_dec_free(product.scratch);
    qty_clear(&value);
    return status;
}
