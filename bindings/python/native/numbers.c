/* Between Python's numbers and the library's. Large integers cross by way of Decimal, since int's
 * own conversions to and from text stop at 4,300 digits. */
#include "binding.h"

#include <math.h>

enum {
    /* Past the ratio of any two quantities. Converting a longer int would take quadratic time. */
    MAX_INTEGER_BITS = 70000
};

bool is_decimal(PyObject *object)
{
    return PyObject_TypeCheck(object, (PyTypeObject *)globals.decimal);
}

static bool is_instance(PyObject *object, PyObject *kind)
{
    const int answer = PyObject_IsInstance(object, kind);

    if (answer < 0)
        PyErr_Clear();
    return answer > 0;
}

static bool is_standard(PyObject *object)
{
    return PyLong_Check(object) || PyFloat_Check(object) || is_decimal(object);
}

bool is_number(PyObject *object)
{
    return is_standard(object) || is_instance(object, globals.real);
}

bool has_digits(PyObject *object)
{
    return is_standard(object) ||
           (is_instance(object, globals.real) && !is_instance(object, globals.rational));
}

bool is_int64(PyObject *object, int64_t *value)
{
    int overflow = 1;

    *value = PyLong_Check(object) ? PyLong_AsLongLongAndOverflow(object, &overflow) : 0;
    return !overflow;
}

static bool is_convertible(PyObject *integer)
{
    PyObject *bits = PyObject_CallMethod((PyObject *)&PyLong_Type, "bit_length", "O", integer);
    const bool ok =
        bits && succeeded(PyLong_AsSsize_t(bits) > MAX_INTEGER_BITS ? QTY_ERROR_LIMIT : QTY_OK);

    Py_XDECREF(bits);
    return ok;
}

PyObject *number_to_text(PyObject *number)
{
    int64_t integer;

    if (is_int64(number, &integer))
        return PyUnicode_FromFormat("%lld", (long long)integer);
    if (PyLong_Check(number) && !is_convertible(number))
        return NULL;

    /* numpy.float32(0.1) prints as 0.1; as a float it would be 0.10000000149. */
    if (!is_standard(number))
        return PyObject_Str(number);

    /* A copy of the plain type, since a subclass may print itself in any way. */
    PyObject *plain = PyFloat_Check(number)
                          ? PyFloat_FromDouble(PyFloat_AsDouble(number))
                          : PyObject_CallFunctionObjArgs(globals.decimal, number, NULL);
    PyObject *text = plain ? PyObject_Str(plain) : NULL;

    Py_XDECREF(plain);
    return text;
}

/** Reads what number_to_text wrote. Infinity and NaN raise what int() raises for them. */
static bool dec_from_text(qty_dec *out, const char *text)
{
    const char first = text[*text == '-'];

    if (first < '0' || first > '9') {
        PyErr_Format(first == 'i' || first == 'I' ? PyExc_OverflowError : PyExc_ValueError,
                     "%s is not a finite number", text);
        return false;
    }

    const size_t length = strcspn(text, "eE");
    const long long exponent = text[length] ? strtoll(text + length + 1, NULL, 10) : 0;

    if (!succeeded(qty_dec_parse(out, text, length)))
        return false;

    const long long scale = qty_dec_get_scale(out) - exponent;
    return succeeded(llabs(scale) > INT32_MAX ? QTY_ERROR_LIMIT
                                              : qty_dec_set_scale(out, (int32_t)scale));
}

static bool dec_from_digits(qty_dec *out, PyObject *number)
{
    int64_t integer;

    if (is_int64(number, &integer))
        return succeeded(qty_dec_from_unscaled(out, integer, 0));

    PyObject *text = number_to_text(number);
    const char *digits = text ? PyUnicode_AsUTF8AndSize(text, NULL) : NULL;
    const bool ok = digits && dec_from_text(out, digits);

    Py_XDECREF(text);
    return ok;
}

static bool dec_from_attribute(qty_dec *out, PyObject *rational, const char *name)
{
    PyObject *part = PyObject_GetAttrString(rational, name);
    PyObject *integer = part ? PyNumber_Index(part) : NULL;
    const bool ok = integer && dec_from_digits(out, integer);

    Py_XDECREF(integer);
    Py_XDECREF(part);
    return ok;
}

static bool fraction_from_number(qty_dec *numerator, qty_dec *denominator, PyObject *number)
{
    if (has_digits(number))
        return dec_from_digits(numerator, number) &&
               succeeded(qty_dec_from_unscaled(denominator, 1, 0));
    return dec_from_attribute(numerator, number, "numerator") &&
           dec_from_attribute(denominator, number, "denominator");
}

bool multiply_by_number(qty_quantity *out, const qty_quantity *q, PyObject *number, bool divide,
                        const qty_quantity *step, qty_rounding rounding)
{
    qty_dec *above = NULL, *below = NULL, *value = NULL, *size = NULL;

    /* The count of steps is q * above / (size * below), rounded once. */
    const bool ok =
        succeeded(qty_dec_new(&above)) && succeeded(qty_dec_new(&below)) &&
        succeeded(qty_dec_new(&value)) && succeeded(qty_dec_new(&size)) &&
        fraction_from_number(divide ? below : above, divide ? above : below, number) &&
        succeeded(step ? qty_as_dec(size, step) : qty_dec_from_unscaled(size, 1, NANO_PLACES)) &&
        succeeded(qty_as_dec(value, q)) && succeeded(qty_dec_mul(above, above, value)) &&
        succeeded(qty_dec_mul(below, below, size)) &&
        succeeded(qty_dec_quo_round(value, above, below, 0, rounding)) &&
        succeeded(qty_dec_mul(value, value, size)) &&
        succeeded(qty_from_dec(out, value, qty_get_format(q)));

    qty_dec_free(size);
    qty_dec_free(value);
    qty_dec_free(below);
    qty_dec_free(above);
    return ok;
}

static qty_quantity one(void)
{
    qty_quantity q = {0};

    qty_from_int64(&q, 1, QTY_DECIMAL_SI);
    return q;
}

bool quantity_from_number(qty_quantity *out, PyObject *number, qty_rounding rounding)
{
    int64_t integer;

    if (is_int64(number, &integer))
        return succeeded(qty_from_int64(out, integer, QTY_DECIMAL_SI));
    if (rounding == QTY_ROUND_UP && PyFloat_Check(number) && isfinite(PyFloat_AsDouble(number)))
        return succeeded(qty_from_double(out, PyFloat_AsDouble(number), QTY_DECIMAL_SI));

    const qty_quantity whole = one();
    return multiply_by_number(out, &whole, number, false, NULL, rounding);
}

static PyObject *dec_to_decimal(const qty_dec *dec)
{
    size_t length = 0;
    PyObject *result = NULL;

    qty_dec_to_string(dec, NULL, 0, &length);

    char *text = PyMem_Malloc(length + 1);
    if (succeeded(text ? qty_dec_to_string(dec, text, length + 1, NULL) : QTY_ERROR_MEMORY))
        result = PyObject_CallFunction(globals.decimal, "s", text);
    PyMem_Free(text);
    return result;
}

static PyObject *dec_to_int(const qty_dec *whole)
{
    int64_t integer;

    if (qty_dec_get_scale(whole) == 0 && qty_dec_get_unscaled(whole, &integer) == QTY_OK)
        return PyLong_FromLongLong(integer);

    PyObject *decimal = dec_to_decimal(whole);
    PyObject *result = decimal ? PyNumber_Long(decimal) : NULL;

    Py_XDECREF(decimal);
    return result;
}

PyObject *quotient_to_int(const qty_quantity *a, const qty_quantity *b, qty_rounding rounding)
{
    qty_dec *quotient = NULL;
    PyObject *result = NULL;

    if (succeeded(qty_dec_new(&quotient)) && succeeded(qty_ratio(quotient, a, b, 0, rounding)))
        result = dec_to_int(quotient);
    qty_dec_free(quotient);
    return result;
}

PyObject *quotient_to_decimal(const qty_quantity *a, const qty_quantity *b, int32_t places,
                              qty_rounding rounding)
{
    qty_dec *quotient = NULL;
    PyObject *result = NULL;

    if (succeeded(qty_dec_new(&quotient)) && succeeded(qty_ratio(quotient, a, b, places, rounding)))
        result = dec_to_decimal(quotient);
    qty_dec_free(quotient);
    return result;
}

PyObject *quantity_to_int(const qty_quantity *q, int32_t scale, qty_rounding rounding)
{
    qty_quantity divisor = {0};
    int64_t integer;

    if (qty_scaled_value(q, scale, rounding, &integer) == QTY_OK)
        return PyLong_FromLongLong(integer);
    qty_from_scaled(&divisor, 1, scale, QTY_DECIMAL_SI);
    return quotient_to_int(q, &divisor, rounding);
}

PyObject *quantity_to_decimal(const qty_quantity *q)
{
    char text[QTY_TEXT_SIZE];
    int64_t integer;

    if (qty_as_int64(q, &integer) == QTY_OK)
        return PyObject_CallFunction(globals.decimal, "L", (long long)integer);
    if (!succeeded(
            qty_to_unit_string(q, "", 0, QTY_ALL_PLACES, QTY_ROUND_EXACT, text, sizeof text, NULL)))
        return NULL;
    return PyObject_CallFunction(globals.decimal, "s", text);
}
