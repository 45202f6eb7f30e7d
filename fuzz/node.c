/* Any bytes as a release, as an eviction threshold, and as the kubelet's list of thresholds. The
 * first byte chooses the node's capacity. */
#include <quantity/nodes.h>
#include <quantity/pod.h>

#include "fuzz.h"

static const char digits[] = "0123456789";

/** `text` has a NUL after it, and may hold others. */
static void check_release(const char *text, const char *exact, size_t length)
{
    const char *major = text + (*text == 'v');
    const char *minor = strncmp(major, "1.", 2) == 0 ? major + 2 : "";
    const char *rest = minor + strspn(minor, digits);
    const long expected = rest > minor ? strtol(minor, NULL, 10) : -1;
    const bool is_version = expected >= 0 && expected < 100000 &&
                            (rest == text + length || (*rest && strchr(".-+", *rest)));
    qty_release release = -1;

    REQUIRE(qty_release_parse(&release, exact, length) == (is_version ? QTY_OK : QTY_ERROR_SYNTAX));
    REQUIRE(release == (is_version ? expected : -1));
}

/** The kubelet's steps, on the C library's floats. */
static void check_percentage(const char *text, size_t length, int64_t capacity, qty_status status,
                             const qty_quantity *given)
{
    const size_t whole = strspn(text, digits);
    const size_t places = text[whole] == '.' ? 1 + strspn(text + whole + 1, digits) : 0;
    const bool is_plain = whole > 0 && places != 1 && whole + places == length - 1 && length < 1000;
    const float fraction = strcmp(text, "100%") == 0 ? 0 : strtof(text, NULL) / 100;

    if (is_plain)
        REQUIRE(status == (fraction <= 1 ? QTY_OK : QTY_ERROR_ARGUMENT));
    if (status == QTY_OK)
        REQUIRE(qty_cmp_int64(given, (int64_t)((double)capacity * (double)fraction)) == 0);
}

static void check_amount(const char *text, size_t length, qty_status status,
                         const qty_quantity *given)
{
    qty_format format;
    mpq_t value;

    mpq_init(value);

    const qty_status parsed = model_parse(value, &format, text, length, 0);

    REQUIRE(status == (parsed == QTY_OK && mpq_sgn(value) <= 0 ? QTY_ERROR_ARGUMENT : parsed));
    if (status == QTY_OK)
        require_value(given, value);
    mpq_clear(value);
}

static void check_threshold(const char *text, const char *exact, size_t length, int64_t capacity)
{
    qty_quantity whole = {0}, threshold = {0};

    REQUIRE(qty_from_int64(&whole, capacity, QTY_BINARY_SI) == QTY_OK);
    REQUIRE(qty_from_int64(&threshold, -1, QTY_DECIMAL_SI) == QTY_OK);

    const qty_status status = qty_eviction_threshold(&threshold, exact, length, &whole);

    if (length > 0 && text[length - 1] == '%')
        check_percentage(text, length, capacity, status, &threshold);
    else
        check_amount(text, length, status, &threshold);
    REQUIRE(status == QTY_OK || qty_cmp_int64(&threshold, -1) == 0);
    qty_clear(&threshold);
}

/** Thresholds only take away, down to zero, and never cpu. A failure says where and why. */
static void check_thresholds(const char *exact, size_t length, int64_t bytes)
{
    static const char *const names[] = {"cpu", "ephemeral-storage", "memory"};
    qty_list *capacity = NULL, *left = NULL;
    qty_quantity amount = {0};
    qty_diagnosis diagnosis;
    int fits = 0;

    REQUIRE(qty_list_new(&capacity) == QTY_OK && qty_list_new(&left) == QTY_OK);
    REQUIRE(qty_from_int64(&amount, bytes, QTY_BINARY_SI) == QTY_OK);
    for (size_t i = 0; i < LENGTH_OF(names); i++)
        REQUIRE(qty_list_set(capacity, names[i], strlen(names[i]), &amount) == QTY_OK);
    if (qty_node_allocatable(left, capacity, NULL, NULL, exact, length, &diagnosis) == QTY_OK) {
        REQUIRE(qty_list_count(left) == LENGTH_OF(names) && !qty_list_has_negative(left));
        REQUIRE(qty_list_fits(NULL, left, capacity, QTY_ABSENT_ZERO, &fits) == QTY_OK && fits);
        REQUIRE(qty_cmp(qty_list_cpu(left), &amount) == 0);
    } else {
        REQUIRE(qty_list_count(left) == 0 && *diagnosis.cause && diagnosis.offset <= length);
    }
    qty_list_free(capacity);
    qty_list_free(left);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_input input = {data, size};
    /* From none to 2^50 bytes. */
    const int64_t capacity = INT64_C(1000000007) * 1000003 >> take_below(&input, 52);
    char *exact = exact_copy(input.data, input.size), *text = calloc(input.size + 1, 1);

    REQUIRE(text);
    memcpy(text, exact, input.size);
    check_release(text, exact, input.size);
    check_threshold(text, exact, input.size, capacity);
    check_thresholds(exact, input.size, capacity);
    free(exact);
    free(text);
    return 0;
}
