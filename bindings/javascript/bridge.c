/* What the package needs in C, beside the library's own functions. */
#include <math.h>

#include <quantity/objects.h>

/* The module imports these from src/wasm.ts. */
qty_type_callback qty_js_type;
qty_member_callback qty_js_member;
qty_element_callback qty_js_element;
qty_text_callback qty_js_text;

/** A reader of JavaScript values. Only C can take the callbacks' addresses. */
qty_status qty_js_reader_new(qty_reader **out)
{
    return qty_reader_new(out, NULL, qty_js_type, qty_js_member, qty_js_element, qty_js_text);
}

/** qty_parse and qty_scaled_value, rounding up, for the price of one call from JavaScript. Gives
    NaN where either fails. */
double qty_js_parse_scaled(const char *text, size_t length, int32_t scale)
{
    qty_quantity q = {0};
    int64_t value;
    const int is_good = qty_parse(&q, text, length) == QTY_OK &&
                        qty_scaled_value(&q, scale, QTY_ROUND_UP, &value) == QTY_OK;

    qty_clear(&q);
    return is_good ? (double)value : NAN;
}
