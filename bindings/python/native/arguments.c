/* Options, from the strings and booleans that Python gives. */
#include "binding.h"

static const char *const rounding_names[] = {
    [QTY_ROUND_UP] = "up",
    [QTY_ROUND_DOWN] = "down",
    [QTY_ROUND_FLOOR] = "floor",
    [QTY_ROUND_CEILING] = "ceiling",
    [QTY_ROUND_HALF_UP] = "half-up",
    [QTY_ROUND_HALF_DOWN] = "half-down",
    [QTY_ROUND_HALF_EVEN] = "half-even",
    [QTY_ROUND_EXACT] = "exact",
};

static const char *const format_names[] = {
    [QTY_DECIMAL_SI] = "DecimalSI",
    [QTY_BINARY_SI] = "BinarySI",
    [QTY_DECIMAL_EXPONENT] = "DecimalExponent",
};

/* The decimal units, each 1000 times the one before, and then the binary ones. */
static const char *const unit_names[] = {"n", "u", "m",  "",   "k",  "M",  "G",  "T",
                                         "P", "E", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"};
enum { DECIMAL_UNITS = 10 };

int read_choice(PyObject *name, const char *what, const char *const *choices, size_t count,
                int32_t *index)
{
    char listed[128];
    size_t length = 0;

    for (size_t i = 0; i < count; i++) {
        if (PyUnicode_Check(name) && PyUnicode_CompareWithASCIIString(name, choices[i]) == 0) {
            *index = (int32_t)i;
            return 1;
        }
    }
    for (size_t i = 0; i < count && length < sizeof listed; i++)
        length += (size_t)snprintf(listed + length, sizeof listed - length, "%s'%s'", i ? ", " : "",
                                   choices[i]);
    PyErr_Format(PyUnicode_Check(name) ? PyExc_ValueError : PyExc_TypeError,
                 "%s must be one of %s, not %R", what, listed, name);
    return 0;
}

int read_rounding(PyObject *name, qty_rounding *rounding)
{
    return read_choice(name, "rounding", rounding_names, COUNT_OF(rounding_names), rounding);
}

int read_absent(PyObject *name, qty_absent *absent)
{
    static const char *const names[] = {
        [QTY_ABSENT_UNLIMITED] = "unlimited", [QTY_ABSENT_ZERO] = "zero"};

    return read_choice(name, "absent", names, COUNT_OF(names), absent);
}

int read_tolerance(PyObject *name, bool *bad_rows_are_null)
{
    static const char *const names[] = {"raise", "null"};
    int32_t index = 0;
    const int ok = read_choice(name, "errors", names, COUNT_OF(names), &index);

    *bad_rows_are_null = index == 1;
    return ok;
}

static int add_flag_if(PyObject *wanted, uint32_t flag, uint32_t *flags)
{
    const int truth = PyObject_IsTrue(wanted);

    if (truth > 0)
        *flags |= flag;
    return truth >= 0;
}

int read_strict(PyObject *wanted, uint32_t *flags)
{
    return add_flag_if(wanted, QTY_PARSE_STRICT, flags);
}

int read_require_digit(PyObject *wanted, uint32_t *flags)
{
    return add_flag_if(wanted, QTY_PARSE_REQUIRE_DIGIT, flags);
}

int read_format(PyObject *name, qty_format *format)
{
    return read_choice(name, "format", format_names, COUNT_OF(format_names), format);
}

const char *format_name(qty_format format)
{
    return format_names[format];
}

int read_unit(PyObject *name, unit *out)
{
    char text[1 + QTY_SUFFIX_SIZE];
    int32_t index = 0;

    if (!read_choice(name, "unit", unit_names, COUNT_OF(unit_names), &index))
        return 0;
    *out = (unit){.suffix = unit_names[index], .is_binary = index >= DECIMAL_UNITS};
    out->power = out->is_binary ? 10 * (index - DECIMAL_UNITS + 1) : 3 * index - NANO_PLACES;

    const int length = snprintf(text, sizeof text, "1%s", out->suffix);
    return succeeded(qty_parse(&out->amount, text, (size_t)length));
}
