#include "manifest/amounts.h"

#include "manifest/slips.h"
#include "support/text.h"

#include <math.h>
#include <string.h>

enum {
    LONGEST_AMOUNT = 16384,
    LONGEST_NAME = 65535,
    /** Leaves room below the library's limit for any total of such amounts. */
    LARGEST_EXPONENT = 9000
};

static qty_status refuse(qty_diagnosis *diagnosis, const char *cause)
{
    *diagnosis = (qty_diagnosis){.cause = cause};
    return QTY_ERROR_SYNTAX;
}

/** The server trims the JSON string that kubectl sends; but a tab there is an escape, and stays. */
static qty_status parse_string(qty_quantity *out, const node *value, qty_diagnosis *diagnosis)
{
    char token[LONGEST_AMOUNT + 2];

    if (qty_parse(out, value->text, value->length) == QTY_OK)
        return QTY_OK;
    if (value->length > LONGEST_AMOUNT)
        return qty_diagnose(value->text, value->length, 0, diagnosis);
    for (size_t i = 0; i < value->length; i++) {
        if ((unsigned char)value->text[i] < ' ') {
            qty_diagnose(value->text, value->length, 0, diagnosis);
            return QTY_ERROR_SYNTAX;
        }
    }
    token[0] = token[value->length + 1] = '"';
    memcpy(token + 1, value->text, value->length);
    if (qty_parse_with(out, token, value->length + 2, QTY_PARSE_JSON) == QTY_OK)
        return QTY_OK;
    return qty_diagnose(token, value->length + 2, QTY_PARSE_JSON, diagnosis);
}

/** kubectl sends the shortest digits, with an exponent only for the very large and small. */
static qty_status convert_real(qty_quantity *out, double real, qty_diagnosis *diagnosis)
{
    const bool has_exponent = fabs(real) >= 1e21 || fabs(real) < 1e-6;

    if (!isfinite(real))
        return refuse(diagnosis, "not a finite number");
    return qty_from_double(out, real, has_exponent ? QTY_DECIMAL_EXPONENT : QTY_DECIMAL_SI);
}

static qty_status convert(written_amount *amount, qty_diagnosis *diagnosis)
{
    switch (amount->meaning.type) {
    case SCALAR_NULL:
        return QTY_OK;
    case SCALAR_INTEGER:
        return qty_from_int64(&amount->quantity, amount->meaning.integer, QTY_DECIMAL_SI);
    case SCALAR_REAL:
        return convert_real(&amount->quantity, amount->meaning.real, diagnosis);
    case SCALAR_TEXT:
        return parse_string(&amount->quantity, amount->value, diagnosis);
    default:
        return refuse(diagnosis, "a boolean is not a quantity");
    }
}

static qty_status check_range(const qty_quantity *quantity, qty_diagnosis *diagnosis)
{
    qty_quantity too_large = {0};

    if (qty_sign(quantity) < 0)
        return refuse(diagnosis, "an amount must not be negative");
    if (qty_cmp_int64(quantity, INT64_MAX) <= 0)
        return QTY_OK;
    must(qty_from_scaled(&too_large, 1, LARGEST_EXPONENT, QTY_DECIMAL_SI));

    const bool fits = qty_cmp(quantity, &too_large) < 0;

    qty_clear(&too_large);
    return fits ? QTY_OK : refuse(diagnosis, "past the limit of 1e9000 for amounts in manifests");
}

bool read_amount(reader *in, amount_text *out, const char *name, const node *value,
                 amount_origin origin)
{
    written_amount amount = {.name = name, .value = value, .meaning = resolve_scalar(value)};
    qty_diagnosis diagnosis = {.cause = "out of memory"};
    bool is_accepted = false;

    if (!is_scalar(value)) {
        NOTE_AT(in, NOTE_REFUSAL, value, "%s must be a quantity, not %s",
                excerpt(name, strlen(name)).text, describe_value(value).text);
    } else if (convert(&amount, &diagnosis) != QTY_OK ||
               check_range(&amount.quantity, &diagnosis) != QTY_OK) {
        NOTE_AT(in, NOTE_REFUSAL, value, "%s %s", excerpt(name, strlen(name)).text,
                refusal(value->text, value->length, &diagnosis).text);
    } else {
        is_accepted = true;
        must(qty_to_string(&amount.quantity, out->text, sizeof out->text, NULL));
        if (origin == AMOUNTS_WRITTEN && in->all->is_checking)
            find_slip(in, &amount);
    }
    qty_clear(&amount.quantity);
    return is_accepted;
}

bool read_named_amount(reader *in, amount_text *out, const node *written, amount_origin origin)
{
    const node name = {.text = written->key, .length = written->key_length, .at = written->key_at};
    const node *key = &name;

    if (key->length > 0 && key->length <= LONGEST_NAME && strlen(key->text) == key->length)
        return read_amount(in, out, key->text, written, origin);
    wrong_type(in, key, "a resource name", "1 to 65,535 bytes without a NUL");
    return false;
}

pairs amounts_field(reader *in, const node *mapping, const char *key, amount_origin origin)
{
    const node *list = mapping_field(in, mapping, key);

    if (!list)
        return (pairs){0};
    distinct_entries(in, list);
    for (size_t i = 0; i < in->entries.count; i++) {
        const node *written = &in->entries.items[i];
        amount_text amount;

        if (read_named_amount(in, &amount, written, origin))
            add_pair(in, written->key, amount.text);
    }
    return keep_pairs(in);
}

/** A misspelt or misplaced key would otherwise read as a container that asks for nothing. */
static void warn_of_stray_keys(reader *in, const node *resources)
{
    for (size_t i = 0; i < resources->length; i++) {
        const node *member = &resources->children[i];

        if (strcmp(member->key, "requests") != 0 && strcmp(member->key, "limits") != 0 &&
            strcmp(member->key, "claims") != 0)
            add_note(in->all, NOTE_WARNING, (place){in->file, member->key_at},
                     "%s is ignored: resources has requests and limits",
                     excerpt(member->key, member->key_length).text);
    }
}

static void find_requests_above_limits(reader *in, const node *written, pairs requests,
                                       pairs limits)
{
    qty_list *asked = pairs_to_list(new_list(), requests);
    qty_list *allowed = pairs_to_list(new_list(), limits);

    must(qty_list_round_as_stored(asked, asked));
    must(qty_list_round_as_stored(allowed, allowed));
    distinct_entries(in, written);
    for (size_t i = 0; i < in->entries.count; i++) {
        const node *name = &in->entries.items[i];
        const qty_quantity *request = qty_list_get(asked, name->key, name->key_length);
        const qty_quantity *limit = qty_list_get(allowed, name->key, name->key_length);

        if (request && limit && qty_cmp(request, limit) > 0)
            NOTE_AT(in, NOTE_FINDING, name, "%s request %s is above its limit %s",
                    excerpt(name->key, name->key_length).text, amount_phrase(request).text,
                    amount_phrase(limit).text);
    }
    qty_list_free(asked);
    qty_list_free(allowed);
}

void read_resources(reader *in, const node *owner, pairs *requests, pairs *limits)
{
    const node *resources = mapping_field(in, owner, "resources");

    *requests = amounts_field(in, resources, "requests", AMOUNTS_WRITTEN);
    *limits = amounts_field(in, resources, "limits", AMOUNTS_WRITTEN);
    if (resources)
        warn_of_stray_keys(in, resources);
    if (in->all->is_checking && requests->packed && limits->packed)
        find_requests_above_limits(in, peek(resources, "requests"), *requests, *limits);
}
