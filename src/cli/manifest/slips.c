#include "manifest/slips.h"

#include "support/text.h"

#include <stdio.h>
#include <string.h>

enum { MEBIBYTE = 1024 * 1024 };

/** A quota's key without the `requests.` or `limits.` before the resource. */
static const char *resource_of(const char *name)
{
    return starts_with(name, "requests.") || starts_with(name, "limits.") ? strchr(name, '.') + 1
                                                                          : name;
}

bool is_in_bytes(const char *name)
{
    const char *resource = resource_of(name);

    return strcmp(resource, "memory") == 0 || strcmp(resource, "storage") == 0 ||
           strcmp(resource, "ephemeral-storage") == 0 || strcmp(resource, "sizeLimit") == 0 ||
           starts_with(resource, "hugepages-") || ends_with(resource, "/requests.storage");
}

/** Devices and the like, which Kubernetes takes only in whole numbers. */
static bool is_extended_resource(const char *name)
{
    return strchr(name, '/') && !strstr(name, "kubernetes.io/");
}

static bool is_whole(const qty_quantity *quantity)
{
    qty_quantity rounded = {0};
    int is_exact = 0;

    must(qty_round(&rounded, quantity, 0, QTY_ROUND_UP, &is_exact));
    qty_clear(&rounded);
    return is_exact;
}

static bool is_capped(const char *text)
{
    qty_diagnosis diagnosis;

    return qty_diagnose(text, strlen(text), QTY_PARSE_STRICT, &diagnosis) == QTY_ERROR_OVERFLOW;
}

/** Suggests the nearest whole mebibytes, or whole bytes for a small amount. */
static phrase whole_bytes_near(const qty_quantity *quantity)
{
    qty_quantity step = {0}, rounded = {0};
    const bool is_large = qty_cmp_int64(quantity, 10 * (int64_t)MEBIBYTE) >= 0;

    must(qty_from_int64(&step, is_large ? MEBIBYTE : 1, QTY_BINARY_SI));
    must(qty_round_to_step(&rounded, quantity, &step, is_large ? QTY_ROUND_HALF_EVEN : QTY_ROUND_UP,
                           NULL));
    must(qty_set_format(&rounded, QTY_BINARY_SI));

    const phrase result = amount_phrase(&rounded);

    qty_clear(&rounded);
    return result;
}

/** Says what is odd about an amount whose text, without its spaces, is `text`; or gives "". */
static phrase slip_in(const written_amount *amount, const char *text)
{
    const qty_quantity *quantity = &amount->quantity;
    const int number_length = (int)strspn(text, "+-.0123456789");
    const char *suffix = text + number_length;
    const bool is_bytes = is_in_bytes(amount->name), is_zero = qty_is_zero(quantity);
    const bool is_cpu = strcmp(resource_of(amount->name), "cpu") == 0;
    phrase slip = {""};
    const size_t size = sizeof slip.text;

    if (is_zero && strcspn(text, "0123456789") >= (size_t)number_length)
        snprintf(slip.text, size, "has no number, and is read as 0; is a variable unset?");
    else if (amount->meaning.is_bare_octal)
        snprintf(slip.text, size, "is unquoted, so it is octal and means %.100s; drop the zero",
                 amount_phrase(quantity).text);
    else if (is_capped(text))
        snprintf(slip.text, size, "is capped at %.100s", amount_phrase(quantity).text);
    else if (is_bytes && !is_zero && strcmp(suffix, "m") == 0 && qty_cmp_int64(quantity, 1000) < 0)
        snprintf(slip.text, size, "is in thousandths of a byte; did you mean %.*sMi?",
                 number_length, text);
    else if (is_bytes && !is_whole(quantity))
        snprintf(slip.text, size, "is a fractional number of bytes (%.100s); did you mean %.100s?",
                 amount_phrase(quantity).text, whole_bytes_near(quantity).text);
    else if (is_cpu && !is_zero && (strcmp(suffix, "M") == 0 || strcmp(suffix, "Mi") == 0))
        snprintf(slip.text, size, "is in millions of cores; did you mean %.*sm?", number_length,
                 text);
    else if (is_extended_resource(amount->name) && !is_whole(quantity))
        snprintf(slip.text, size, "is not a whole number, so Kubernetes refuses it");
    return slip;
}

void find_slip(reader *in, const written_amount *amount)
{
    const char *start = amount->value->text + strspn(amount->value->text, " ");
    const phrase text = excerpt(start, strcspn(start, " ")), slip = slip_in(amount, text.text);

    if (slip.text[0])
        NOTE_AT(in, NOTE_FINDING, amount->value, "%s \"%s\" %s",
                excerpt(amount->name, strlen(amount->name)).text, text.text, slip.text);
}
