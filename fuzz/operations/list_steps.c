#include "operations/machine.h"

/* In byte order: short and long names, and names that share a long beginning. */
static const char *const names[NAME_COUNT] = {
    "cpu",
    "cpus",
    "example.com/a-name-too-long-to-be-stored-in-place",
    "example.com/a-name-too-long-to-be-stored-in-place.2",
    "memory",
    "\xc3\xa9",
};

typedef struct {
    list_register *out;
    const list_register *a, *b;
} operands;

static mpq_srcptr amount_in(const list_register *list, size_t name)
{
    return list->model.present[name] ? list->model.amounts[name] : NULL;
}

static void require_list(const list_register *list)
{
    size_t index = 0;

    for (size_t name = 0; name < NAME_COUNT; name++) {
        const qty_quantity *amount = qty_list_get(list->actual, names[name], strlen(names[name]));
        const char *listed = NULL;

        REQUIRE((amount != NULL) == list->model.present[name]);
        if (amount) {
            require_value(amount, list->model.amounts[name]);
            REQUIRE(qty_list_at(list->actual, index++, &listed, NULL) == amount);
            REQUIRE(strcmp(listed, names[name]) == 0);
        }
    }
    REQUIRE(qty_list_count(list->actual) == index);
}

/** Requires that `out` took the expected result or, if that is past the limit, kept its value. */
static void settle(machine *m, list_register *out, qty_status status)
{
    qty_status expected = QTY_OK;

    for (size_t name = 0; name < NAME_COUNT; name++)
        if (m->list_result.present[name] && model_limit(m->list_result.amounts[name]) != QTY_OK)
            expected = QTY_ERROR_LIMIT;
    REQUIRE(status == expected);
    for (size_t name = 0; name < NAME_COUNT && status == QTY_OK; name++) {
        out->model.present[name] = m->list_result.present[name];
        mpq_set(out->model.amounts[name], m->list_result.amounts[name]);
    }
    require_list(out);
}

static void set(machine *m, operands o)
{
    const size_t name = take_below(&m->input, NAME_COUNT);
    const quantity_register *q = take_quantity(m);

    REQUIRE(qty_list_set(o.out->actual, names[name], strlen(names[name]), &q->actual) == QTY_OK);
    o.out->model.present[name] = true;
    mpq_set(o.out->model.amounts[name], q->value);
    require_list(o.out);
}

static void remove_name(machine *m, operands o)
{
    const size_t name = take_below(&m->input, NAME_COUNT);

    REQUIRE(qty_list_remove(o.out->actual, names[name], strlen(names[name])) ==
            o.out->model.present[name]);
    o.out->model.present[name] = false;
    require_list(o.out);
}

/** Computes one name of a result, which starts at 0, from amounts that are NULL where absent.
    Returns whether the name is in the result. */
typedef bool name_rule(mpq_t out, mpq_srcptr a, mpq_srcptr b);

static bool sum_rule(mpq_t out, mpq_srcptr a, mpq_srcptr b)
{
    mpq_add(out, a ? a : out, b ? b : out);
    return a || b;
}

static bool difference_rule(mpq_t out, mpq_srcptr a, mpq_srcptr b)
{
    mpq_sub(out, a ? a : out, b ? b : out);
    return a || b;
}

static bool clamped_rule(mpq_t out, mpq_srcptr a, mpq_srcptr b)
{
    if (a && difference_rule(out, a, b) && mpq_sgn(out) < 0)
        mpq_set_ui(out, 0, 1);
    return a || b;
}

static bool max_rule(mpq_t out, mpq_srcptr a, mpq_srcptr b)
{
    return a && b && mpq_cmp(a, b) < 0 ? sum_rule(out, b, NULL) : sum_rule(out, a, a ? NULL : b);
}

static bool min_rule(mpq_t out, mpq_srcptr a, mpq_srcptr b)
{
    return a && b && mpq_cmp(a, b) > 0 ? sum_rule(out, b, NULL) : sum_rule(out, a, a ? NULL : b);
}

static bool mask_rule(mpq_t out, mpq_srcptr a, mpq_srcptr b)
{
    return sum_rule(out, a, NULL) && b;
}

static bool stored_rule(mpq_t out, mpq_srcptr a, mpq_srcptr b)
{
    (void)b;
    sum_rule(out, a, NULL);
    model_round_to_scale(out, -3, QTY_ROUND_UP);
    return a;
}

static bool drift_rule(mpq_t out, mpq_srcptr from, mpq_srcptr to)
{
    mpq_t stored;

    mpq_init(stored);
    stored_rule(stored, from, NULL);
    stored_rule(out, to, NULL);
    /* An amount that rounds past the limit fails the call, so it is left as the result. */
    if (model_limit(stored) != QTY_OK)
        mpq_set(out, stored);
    else if (model_limit(out) == QTY_OK)
        mpq_sub(out, out, stored);
    mpq_clear(stored);
    return !from != !to || mpq_sgn(out) != 0;
}

static bool copy_rule(mpq_t out, mpq_srcptr a, mpq_srcptr b)
{
    (void)b;
    return sum_rule(out, a, NULL);
}

static bool non_zero_rule(mpq_t out, mpq_srcptr a, mpq_srcptr b)
{
    return copy_rule(out, a, b) && mpq_sgn(out) != 0;
}

static bool negative_rule(mpq_t out, mpq_srcptr a, mpq_srcptr b)
{
    return copy_rule(out, a, b) && mpq_sgn(out) < 0;
}

static bool excess_over_zero_rule(mpq_t out, mpq_srcptr a, mpq_srcptr capacity)
{
    return a && difference_rule(out, a, capacity) && mpq_sgn(out) > 0;
}

static bool excess_over_quota_rule(mpq_t out, mpq_srcptr a, mpq_srcptr capacity)
{
    return capacity && excess_over_zero_rule(out, a, capacity);
}

/** Computes the expected list, and returns the number of its names. */
static size_t expect(machine *m, operands o, name_rule *rule)
{
    size_t count = 0;

    for (size_t name = 0; name < NAME_COUNT; name++) {
        mpq_set_ui(m->list_result.amounts[name], 0, 1);
        m->list_result.present[name] =
            rule(m->list_result.amounts[name], amount_in(o.a, name), amount_in(o.b, name));
        count += m->list_result.present[name];
    }
    return count;
}

static void combine(machine *m, operands o)
{
    static const struct {
        qty_status (*call)(qty_list *, const qty_list *, const qty_list *);
        name_rule *rule;
    } operations[] = {
        {qty_list_add, sum_rule},    {qty_list_sub, difference_rule},
        {qty_list_max, max_rule},    {qty_list_sub_clamped, clamped_rule},
        {qty_list_min, min_rule},    {qty_list_mask, mask_rule},
        {qty_list_diff, drift_rule},
    };
    const size_t chosen = take_below(&m->input, LENGTH_OF(operations));

    expect(m, o, operations[chosen].rule);
    settle(m, o.out, operations[chosen].call(o.out->actual, o.a->actual, o.b->actual));
}

static void transform(machine *m, operands o)
{
    static const struct {
        qty_status (*call)(qty_list *, const qty_list *);
        name_rule *rule;
    } operations[] = {
        {qty_list_copy, copy_rule},
        {qty_list_remove_zeros, non_zero_rule},
        {qty_list_negatives, negative_rule},
        {qty_list_round_as_stored, stored_rule},
    };
    const size_t chosen = take_below(&m->input, LENGTH_OF(operations));

    expect(m, o, operations[chosen].rule);
    settle(m, o.out, operations[chosen].call(o.out->actual, o.a->actual));
}

static void multiply(machine *m, operands o)
{
    const int64_t factor = take_int64(&m->input);

    expect(m, o, copy_rule);
    model_set(m->operand, factor, 0);
    for (size_t name = 0; name < NAME_COUNT; name++)
        mpq_mul(m->list_result.amounts[name], m->list_result.amounts[name], m->operand);
    settle(m, o.out, qty_list_mul_int64(o.out->actual, o.a->actual, factor));
}

static void fit(machine *m, operands o)
{
    const qty_absent absent = (qty_absent)take_below(&m->input, 2);
    const size_t exceeding =
        expect(m, o, absent == QTY_ABSENT_ZERO ? excess_over_zero_rule : excess_over_quota_rule);
    int fits = -1;

    REQUIRE(qty_list_fits(NULL, o.a->actual, o.b->actual, absent, &fits) == QTY_OK);
    REQUIRE(fits == (exceeding == 0));
    settle(m, o.out, qty_list_fits(o.out->actual, o.a->actual, o.b->actual, absent, &fits));
    REQUIRE(fits == (exceeding == 0));
}

static void count_fits(machine *m, operands o)
{
    const qty_absent absent = (qty_absent)take_below(&m->input, 2);
    int64_t count = -1, least = INT64_MAX;
    const qty_status status = qty_list_fit_count(o.a->actual, o.b->actual, absent, &count);

    if (expect(m, o, negative_rule) > 0) {
        REQUIRE(status == QTY_ERROR_ARGUMENT && count == -1);
        return;
    }
    for (size_t name = 0; name < NAME_COUNT; name++) {
        mpq_srcptr each = amount_in(o.a, name), capacity = amount_in(o.b, name);
        int64_t times = 0;

        if (!each || mpq_sgn(each) == 0 || (!capacity && absent == QTY_ABSENT_UNLIMITED))
            continue;
        if (capacity && mpq_sgn(capacity) > 0) {
            mpq_div(m->result, capacity, each);
            model_scaled_value(m->result, 0, QTY_ROUND_DOWN, &times);
        }
        least = times < least ? times : least;
    }
    REQUIRE(status == QTY_OK && count == least);
}

static bool unequal_rule(mpq_t out, mpq_srcptr a, mpq_srcptr b)
{
    return difference_rule(out, a, b) && (!a || !b || mpq_sgn(out) != 0);
}

static void inspect(machine *m, operands o)
{
    REQUIRE(qty_list_equal(o.a->actual, o.b->actual) == (expect(m, o, unequal_rule) == 0));
    REQUIRE(qty_list_is_zero(o.a->actual) == (expect(m, o, non_zero_rule) == 0));
    REQUIRE(qty_list_has_negative(o.a->actual) == (expect(m, o, negative_rule) > 0));
}

void step_list(machine *m)
{
    static void (*const steps[])(machine *, operands) = {
        set,     set,       set,      set, remove_name, combine,
        combine, transform, multiply, fit, count_fits,  inspect,
    };
    const unsigned step = take_below(&m->input, LENGTH_OF(steps));
    operands o;

    o.out = take_list(m);
    o.a = take_list(m);
    o.b = take_list(m);
    steps[step](m, o);
}
