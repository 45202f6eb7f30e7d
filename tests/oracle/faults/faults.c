/*
 * Preloaded over the library to show that the oracle can fail. It plants one quiet fault for each
 * suite, and QUANTITY_FAULT names the one that is active.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include <quantity/dec.h>
#include <quantity/percent.h>
#include <quantity/pod.h>

#define REAL(function) (__extension__(__typeof__(function) *) dlsym(RTLD_NEXT, #function))

static bool is_active(const char *suite)
{
    const char *chosen = getenv("QUANTITY_FAULT");

    return chosen && strcmp(chosen, suite) == 0;
}

/* Takes 0K for zero. */
qty_status qty_parse(qty_quantity *out, const char *text, size_t length)
{
    if (is_active("short-texts") && length == 2 && memcmp(text, "0K", 2) == 0)
        length = 1;
    return REAL(qty_parse)(out, text, length);
}

/* Saturates on the wrong side. Go is wrong here too, so only exact arithmetic can tell. */
qty_status qty_milli_value(const qty_quantity *q, int64_t *value)
{
    const qty_status status = REAL(qty_milli_value)(q, value);

    if (is_active("seeded-texts") && status == QTY_ERROR_OVERFLOW)
        *value = INT64_MAX;
    return status;
}

/* Gets the value right, but not the format where `a` is zero. */
qty_status qty_add(qty_quantity *out, const qty_quantity *a, const qty_quantity *b)
{
    const qty_format format = qty_get_format(a);
    const qty_status status = REAL(qty_add)(out, a, b);

    return is_active("operations") && status == QTY_OK ? qty_set_format(out, format) : status;
}

/* Rounds twice. */
qty_status qty_ratio_to_double(const qty_quantity *a, const qty_quantity *b, double *ratio)
{
    const qty_status status = REAL(qty_ratio_to_double)(a, b, ratio);

    if (is_active("beyond-go") && status == QTY_OK)
        *ratio = qty_to_double(a) / qty_to_double(b);
    return status;
}

/* Breaks ties the wrong way. */
qty_status qty_dec_round(qty_dec *out, const qty_dec *dec, int32_t scale, qty_rounding rounding)
{
    if (is_active("decimals") && rounding == QTY_ROUND_HALF_EVEN)
        rounding = QTY_ROUND_HALF_UP;
    return REAL(qty_dec_round)(out, dec, scale, rounding);
}

/* Confuses zero with absent. */
qty_status qty_list_sub_clamped(qty_list *out, const qty_list *a, const qty_list *b)
{
    const qty_status status = REAL(qty_list_sub_clamped)(out, a, b);

    return is_active("lists") && status == QTY_OK ? qty_list_remove_zeros(out, out) : status;
}

/* Counts the spec of a resize that cannot happen. */
void qty_pod_set_resize_infeasible(qty_pod *pod, int infeasible)
{
    REAL(qty_pod_set_resize_infeasible)(pod, infeasible && !is_active("pods"));
}

/* Truncates, which differs from the floor only below zero. */
qty_status qty_percent_scale(const qty_int_or_percent *value, int64_t total, qty_rounding rounding,
                             int64_t *count)
{
    if (is_active("percents") && rounding == QTY_ROUND_FLOOR)
        rounding = QTY_ROUND_DOWN;
    return REAL(qty_percent_scale)(value, total, rounding, count);
}
