#include "object/amounts.h"

#include <stdlib.h>

#include "kube/resource_classes.h"

/** Leaves room below the library's limit for any total of such amounts. */
enum { LARGEST_EXPONENT = 9000 };

/** The digits of a whole number that has a leading zero and none above 7; else no text. */
static slice octal_digits(slice text)
{
    const size_t sign = text.length > 0 && (text.text[0] == '-' || text.text[0] == '+');
    size_t end = sign;

    while (end < text.length && text.text[end] >= '0' && text.text[end] <= '7')
        end++;
    if (end < text.length || end == sign || text.text[sign] != '0')
        return (slice){"", 0};
    return (slice){text.text + sign, end - sign};
}

bool qty_is_misleading_octal(slice text)
{
    const slice digits = octal_digits(text);

    for (size_t i = 0; i + 1 < digits.length; i++)
        if (digits.text[i] != '0')
            return true;
    return false;
}

qty_status qty_parse_number(qty_quantity *out, slice text, uint32_t flags)
{
    const slice digits = octal_digits(text);
    int64_t value = 0;

    if (digits.length == 0)
        return qty_parse_with(out, text.text, text.length, flags | QTY_PARSE_REQUIRE_DIGIT);
    for (size_t i = 0; i < digits.length; i++) {
        if (value > INT64_MAX / 8)
            return QTY_ERROR_LIMIT;
        value = 8 * value + (digits.text[i] - '0');
    }
    return qty_from_int64(out, text.text[0] == '-' ? -value : value, QTY_DECIMAL_SI);
}

static bool has_control(slice text)
{
    for (size_t i = 0; i < text.length; i++)
        if ((unsigned char)text.text[i] < ' ')
            return true;
    return false;
}

/** For a string that qty_parse_with ended in `status`. The server trims the JSON string that it is
    sent; but a tab there is an escape, and stays. */
static qty_status parse_trimmed(qty_quantity *out, slice text, uint32_t flags, qty_status status,
                                qty_diagnosis *diagnosis)
{
    if (status == QTY_OK || status == QTY_ERROR_MEMORY)
        return status;
    if (status == QTY_ERROR_LIMIT || has_control(text))
        return qty_diagnose(text.text, text.length, flags, diagnosis);

    const size_t length = text.length + strlen("\"\"");
    char *token = malloc(length);

    if (!token)
        return QTY_ERROR_MEMORY;
    token[0] = token[length - 1] = '"';
    memcpy(token + 1, text.text, text.length);
    status = qty_parse_with(out, token, length, flags | QTY_PARSE_JSON);
    if (status != QTY_OK)
        qty_diagnose(token, length, flags | QTY_PARSE_JSON, diagnosis);
    free(token);
    return status;
}

static qty_status parse_other(qty_quantity *out, const field *value, slice text,
                              qty_diagnosis *diagnosis)
{
    const uint32_t flags = value->in->host->parse_flags;

    switch (value->type) {
    case QTY_VALUE_NUMBER: {
        const qty_status status = qty_parse_number(out, text, flags);

        if (status == QTY_ERROR_SYNTAX || status == QTY_ERROR_SUFFIX)
            diagnosis->cause = "not a finite number";
        else if (status != QTY_OK &&
                 qty_diagnose(text.text, text.length, flags, diagnosis) == QTY_OK)
            diagnosis->cause = qty_status_text(status);
        return status;
    }
    case QTY_VALUE_NULL:
        diagnosis->cause = "null has no digit";
        return flags ? QTY_ERROR_SYNTAX : qty_from_int64(out, 0, QTY_DECIMAL_SI);
    default:
        diagnosis->cause = "a boolean is not a quantity";
        return QTY_ERROR_SYNTAX;
    }
}

static inline bool is_plainly_in_bounds(const qty_quantity *amount)
{
    return is_inline(amount) && amount_of(amount).value >= 0 && amount_of(amount).scale <= 0;
}

/** Why a reading that bounds amounts refuses this one, or NULL. */
static const char *out_of_bounds(const qty_quantity *amount)
{
    qty_quantity too_large = {0};

    if (qty_sign(amount) < 0)
        return "an amount must not be negative";
    if (qty_cmp_int64(amount, INT64_MAX) <= 0)
        return NULL;
    qty_from_scaled(&too_large, 1, LARGEST_EXPONENT, QTY_DECIMAL_SI);

    const bool fits = qty_cmp(amount, &too_large) < 0;

    qty_clear(&too_large);
    return fits ? NULL : "past the limit of 1e9000 for amounts in manifests";
}

static void refuse(const field *value, const resource_name *name, slice text,
                   const qty_diagnosis *diagnosis)
{
    const char *first = diagnosis->suggestion, *second = diagnosis->alternative;
    const phrase meant = qty_phrase("%s%s%s", first, *second ? " or " : "", second);

    qty_report_at(value, INVALID_QUANTITY, "%s \"%s\": %s%s", resource_phrase(name).text,
                  qty_excerpt(text.text, text.length).text, diagnosis->cause,
                  qty_suggestion_phrase(*first ? meant.text : NULL).text);
}

/** Takes what is not plainly good, and says what is wrong with it. A string has been parsed once,
    which ended in `status`. */
static SELDOM_CALLED bool read_unusual(qty_quantity *out, const field *value,
                                       const resource_name *name, slice text, qty_status status)
{
    qty_diagnosis diagnosis; /* Zeroing it would take as long as the parse. */

    diagnosis.cause = "";
    diagnosis.suggestion[0] = diagnosis.alternative[0] = '\0';
    status = value->type == QTY_VALUE_STRING
                 ? parse_trimmed(out, text, value->in->host->parse_flags, status, &diagnosis)
                 : parse_other(out, value, text, &diagnosis);
    if (!has_memory(&value->in->out, status != QTY_ERROR_MEMORY))
        return false;
    if (status == QTY_OK)
        diagnosis.cause = value->in->bounds_amounts ? out_of_bounds(out) : NULL;
    if (diagnosis.cause)
        refuse(value, name, text, &diagnosis);
    return !diagnosis.cause;
}

static ALWAYS_INLINE bool read_amount(qty_quantity *out, const field *value,
                                      const resource_name *name, amount_author author)
{
    if (value->type > QTY_VALUE_STRING) {
        qty_report_at(value, INVALID_QUANTITY, "%s must be a quantity, not %s",
                      resource_phrase(name).text, qty_value_phrase(value).text);
        return false;
    }

    reading *in = value->in;
    const slice text = LIKELY(has_text(value->type)) ? node_text(in, value->node) : (slice){"", 0};
    const qty_status status =
        LIKELY(value->type == QTY_VALUE_STRING)
            ? qty_parse_with(out, text.text, text.length, in->host->parse_flags)
            : QTY_ERROR_SYNTAX;

    if (UNLIKELY(status != QTY_OK || (in->bounds_amounts && !is_plainly_in_bounds(out))) &&
        !read_unusual(out, value, name, text, status))
        return false;
    if (author != AMOUNTS_REPORTED && in->out.findings)
        qty_find_slip(value, name, out, text, author);
    return true;
}

bool qty_read_amount(qty_quantity *out, const field *value, const resource_name *name,
                     amount_author author)
{
    return read_amount(out, value, name, author);
}

void qty_keep_named_origin(const field *value, origins *nodes, size_t part,
                           const resource_name *name)
{
    has_memory(&value->in->out, qty_origins_add(nodes, part, name, qty_kept_node(value)));
}

static inline bool is_name(const resource_name *name)
{
    return is_cpu_or_memory(name) || (name->length > 0 && name->length <= MAX_NAME_LENGTH &&
                                      !memchr(name->text, '\0', name->length));
}

void qty_read_amounts(qty_list *out, const field *object, amount_author author, origins *nodes,
                      size_t part)
{
    const bool has_origins = nodes && keeps_origins(object->in);

    table_clear(&out->contents);
    for (field item = {0}; next_item(object, &item);) {
        const resource_name name = name_of(item.key, item.key_length);
        qty_quantity amount = {0};

        if (!is_name(&name)) {
            qty_report_at(&item, INVALID_TYPE,
                          "a resource name must be 1 to 65,535 bytes without a NUL");
        } else if (read_amount(&amount, &item, &name, author)) {
            succeeds(&object->in->out, table_put(&out->contents, &name, amount));
            if (has_origins)
                qty_keep_named_origin(&item, nodes, part, &name);
        } else {
            qty_clear(&amount);
        }
    }
}

void qty_read_stored(qty_list *out, const field *parent, const char *path, amount_author author,
                     origins *nodes, size_t part)
{
    const field object = qty_object_field(parent, path);

    qty_read_amounts(out, &object, author, nodes, part);
    succeeds(&parent->in->out, qty_list_round_as_stored(out, out));
}

void qty_check_amount_field(const field *parent, const char *path, const char *resource)
{
    const field lenient = leniently(parent), value = qty_field(&lenient, path);
    const resource_name name = name_of(resource, strlen(resource));
    qty_quantity amount = {0};

    if (value.node && qty_read_amount(&amount, &value, &name, AMOUNTS_WRITTEN) &&
        qty_sign(&amount) < 0)
        qty_report_at(&value, INVALID_NEGATIVE, "%s must not be negative",
                      resource_phrase(&name).text);
    qty_clear(&amount);
}

qty_status qty_list_read(qty_list *out, const qty_reader *reader, const void *node,
                         qty_findings *findings)
{
    reading in = {.host = reader, .out.findings = findings};
    const field root = qty_root(&in, node);
    qty_list draft = {0};

    qty_read_amounts(&draft, &root, AMOUNTS_WRITTEN, NULL, 0);
    if (in.out.status == QTY_OK)
        in.out.status = qty_list_copy(out, &draft);
    list_release(&draft);
    return in.out.status;
}
