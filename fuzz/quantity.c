/* Any bytes as a quantity, under every flag: the value, the diagnosis and the texts written back.
 */
#include "fuzz.h"

typedef struct {
    const char *text;
    size_t length;
} span;

/** Whether these bytes are one character with Unicode's White_Space property, in UTF-8. */
static bool is_space(const char *text, size_t length)
{
    const uint8_t *bytes = (const uint8_t *)text;

    if (length == 1)
        return bytes[0] == ' ' || (bytes[0] >= '\t' && bytes[0] <= '\r');
    if (length == 2)
        return bytes[0] == 0xc2 && (bytes[1] == 0x85 || bytes[1] == 0xa0);
    if (bytes[0] >> 4 != 0xe || bytes[1] >> 6 != 2 || bytes[2] >> 6 != 2)
        return false;

    const int code = (bytes[0] & 0xf) << 12 | (bytes[1] & 0x3f) << 6 | (bytes[2] & 0x3f);
    return code == 0x1680 || (code >= 0x2000 && code <= 0x200a) || code == 0x2028 ||
           code == 0x2029 || code == 0x202f || code == 0x205f || code == 0x3000;
}

static bool trim_one_space(span *s)
{
    for (size_t length = 1; length <= 3 && length <= s->length; length++) {
        const bool leads = is_space(s->text, length);

        if (leads || is_space(s->text + s->length - length, length)) {
            *s = (span){s->text + (leads ? length : 0), s->length - length};
            return true;
        }
    }
    return false;
}

static span json_content(span token)
{
    if (token.length > 16384 + 2)
        return token;
    if (token.length == 4 && memcmp(token.text, "null", 4) == 0)
        return (span){"0", 1};
    if (token.length >= 2 && token.text[0] == '"' && token.text[token.length - 1] == '"')
        token = (span){token.text + 1, token.length - 2};
    while (trim_one_space(&token))
        continue;
    return token;
}

static void require_strictly_valid(const char *text)
{
    qty_diagnosis unused;

    REQUIRE(!*text || qty_diagnose(text, strlen(text), QTY_PARSE_STRICT, &unused) == QTY_OK);
}

static void check_diagnosis(span input, uint32_t flags, qty_status status)
{
    qty_diagnosis diagnosis;

    memset(&diagnosis, 'x', sizeof diagnosis);
    REQUIRE(qty_diagnose(input.text, input.length, flags, &diagnosis) == status);
    REQUIRE((*diagnosis.cause == '\0') == (status == QTY_OK));
    REQUIRE(diagnosis.offset <= input.length);
    REQUIRE(memchr(diagnosis.suggestion, '\0', sizeof diagnosis.suggestion));
    REQUIRE(memchr(diagnosis.alternative, '\0', sizeof diagnosis.alternative));
    REQUIRE(status != QTY_OK || !*diagnosis.suggestion);
    REQUIRE(!*diagnosis.alternative ||
            (*diagnosis.suggestion && strcmp(diagnosis.suggestion, diagnosis.alternative) != 0));
    require_strictly_valid(diagnosis.suggestion);
    require_strictly_valid(diagnosis.alternative);
}

static void require_reads_back(const char *text, size_t length, const mpq_t value)
{
    qty_quantity again = {0};

    REQUIRE(strlen(text) == length);
    REQUIRE(qty_parse_with(&again, text, length, QTY_PARSE_STRICT) == QTY_OK);
    require_value(&again, value);
    qty_clear(&again);
}

static void check_texts(const qty_quantity *q, const mpq_t value, const model_suffix *unit)
{
    char text[QTY_TEXT_SIZE + 100], expected[QTY_TEXT_SIZE];
    qty_diagnosis unused;
    size_t length = 0;

    model_canonical(expected, value, qty_get_format(q));
    REQUIRE(qty_to_string(q, text, QTY_TEXT_SIZE, &length) == QTY_OK);
    REQUIRE(strcmp(text, expected) == 0);
    require_reads_back(text, length, value);

    qty_status status = qty_to_unit_string(q, unit->text, strlen(unit->text), QTY_ALL_PLACES,
                                           QTY_ROUND_EXACT, text, sizeof text, &length);
    REQUIRE(status == (unit->shift && model_exceeds_cap(value) ? QTY_ERROR_OVERFLOW : QTY_OK));
    if (status == QTY_OK)
        require_reads_back(text, length, value);

    status = qty_to_human_string(q, 2, 0, text, QTY_SHORT_TEXT_SIZE, &length);
    if (status == QTY_OK)
        REQUIRE(qty_diagnose(text, length, 0, &unused) == QTY_OK);
    else
        REQUIRE(status == QTY_ERROR_LIMIT && mpz_sizeinbase(mpq_numref(value), 10) >= 10000);
}

/** The last quantity that was held to the model. */
typedef struct {
    qty_quantity q;
    mpq_t value;
} verified;

/** Most flags change nothing, and the same bytes need not be held to the same value twice. */
static void require_value_once(verified *last, const qty_quantity *q, const mpq_t value)
{
    if (is_stored_inline(q) && memcmp(q, &last->q, sizeof *q) == 0 && mpq_equal(value, last->value))
        return;
    require_value(q, value);
    last->q = *q;
    mpq_set(last->value, value);
}

static void check_parse(span input, uint32_t flags, verified *last)
{
    const span content = flags & QTY_PARSE_JSON ? json_content(input) : input;
    qty_quantity q = {0};
    qty_format format;
    mpq_t value;

    mpq_init(value);
    REQUIRE(qty_from_int64(&q, 42, QTY_BINARY_SI) == QTY_OK);

    const qty_status status = flags ? qty_parse_with(&q, input.text, input.length, flags)
                                    : qty_parse(&q, input.text, input.length);
    REQUIRE(status == model_parse(value, &format, content.text, content.length, flags));
    if (status != QTY_OK) {
        mpq_set_ui(value, 42, 1);
        format = QTY_BINARY_SI;
    }
    require_value_once(last, &q, value);
    REQUIRE(qty_get_format(&q) == format);
    check_diagnosis(input, flags, status);
    if (status == QTY_OK && flags == QTY_PARSE_JSON) {
        check_texts(&q, value, &model_suffixes[qty_hash(&q) % SUFFIX_COUNT]);
        REQUIRE(model_is_nearest(value, qty_to_double(&q)));
    }
    qty_clear(&q);
    mpq_clear(value);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    verified last = {0};

    mpq_init(last.value);
    for (uint32_t flags = 0; flags < PARSE_FLAG_SETS; flags++)
        check_parse((span){(const char *)data, size}, flags, &last);
    mpq_clear(last.value);
    return 0;
}
