/* Arithmetic, order and hashing. Either operand of a binary operator may be the Quantity. */
#include "binding.h"

#include <math.h>

typedef PyObject *operation(const qty_quantity *a, const qty_quantity *b);

/** Applies `operate`, with a plain number first made a quantity in the other operand's format. */
static PyObject *on_quantities(operation *operate, PyObject *left, PyObject *right)
{
    const bool is_left = is_quantity(left);
    PyObject *other = is_left ? right : left;
    const qty_quantity *own = quantity_of(is_left ? left : right);
    qty_quantity number = {0};
    PyObject *result = NULL;

    if (is_quantity(other))
        return operate(own, quantity_of(other));
    if (!is_number(other))
        Py_RETURN_NOTIMPLEMENTED;
    if (quantity_from_number(&number, other, QTY_ROUND_UP) &&
        succeeded(qty_set_format(&number, qty_get_format(own))))
        result = is_left ? operate(own, &number) : operate(&number, own);
    qty_clear(&number);
    return result;
}

static PyObject *sum(const qty_quantity *a, const qty_quantity *b)
{
    qty_quantity result = {0};

    return quantity_result(qty_add(&result, a, b), &result);
}

static PyObject *difference(const qty_quantity *a, const qty_quantity *b)
{
    qty_quantity result = {0};

    return quantity_result(qty_sub(&result, a, b), &result);
}

static PyObject *ratio(const qty_quantity *a, const qty_quantity *b)
{
    double result;

    return succeeded(qty_ratio_to_double(a, b, &result)) ? PyFloat_FromDouble(result) : NULL;
}

static PyObject *floored_ratio(const qty_quantity *a, const qty_quantity *b)
{
    return quotient_to_int(a, b, QTY_ROUND_FLOOR);
}

/** As in Python, the result has the sign of `b`. */
static PyObject *modulo(const qty_quantity *a, const qty_quantity *b)
{
    const qty_rounding rounding = qty_sign(b) > 0 ? QTY_ROUND_FLOOR : QTY_ROUND_CEILING;
    qty_quantity result = {0};
    qty_status status = qty_is_zero(b) ? QTY_ERROR_DIVISION_BY_ZERO : qty_abs(&result, b);

    if (status == QTY_OK)
        status = qty_round_to_step(&result, a, &result, rounding, NULL);
    if (status == QTY_OK)
        status = qty_sub(&result, a, &result);
    return quantity_result(status, &result);
}

static PyObject *floored_ratio_and_modulo(const qty_quantity *a, const qty_quantity *b)
{
    PyObject *quotient = floored_ratio(a, b);
    PyObject *rest = quotient ? modulo(a, b) : NULL;
    PyObject *pair = rest ? PyTuple_Pack(2, quotient, rest) : NULL;

    Py_XDECREF(rest);
    Py_XDECREF(quotient);
    return pair;
}

PyObject *quantity_add(PyObject *left, PyObject *right)
{
    return on_quantities(sum, left, right);
}

PyObject *quantity_subtract(PyObject *left, PyObject *right)
{
    return on_quantities(difference, left, right);
}

PyObject *quantity_floor_divide(PyObject *left, PyObject *right)
{
    return on_quantities(floored_ratio, left, right);
}

PyObject *quantity_remainder(PyObject *left, PyObject *right)
{
    return on_quantities(modulo, left, right);
}

PyObject *quantity_divmod(PyObject *left, PyObject *right)
{
    return on_quantities(floored_ratio_and_modulo, left, right);
}

static PyObject *scaled(PyObject *self, PyObject *number, bool divide)
{
    const qty_quantity *q = quantity_of(self);
    qty_quantity result = {0};
    int64_t integer;

    if (is_int64(number, &integer))
        return quantity_result(divide ? qty_div_int64(&result, q, integer, NULL, QTY_ROUND_UP)
                                      : qty_mul_int64(&result, q, integer),
                               &result);
    if (!is_number(number))
        Py_RETURN_NOTIMPLEMENTED;
    if (!multiply_by_number(&result, q, number, divide, NULL, QTY_ROUND_UP))
        return NULL;
    return quantity_result(QTY_OK, &result);
}

PyObject *quantity_multiply(PyObject *left, PyObject *right)
{
    return is_quantity(left) ? scaled(left, right, false) : scaled(right, left, false);
}

PyObject *quantity_divide(PyObject *left, PyObject *right)
{
    return is_quantity(right) ? on_quantities(ratio, left, right) : scaled(left, right, true);
}

static PyObject *apply(qty_status (*function)(qty_quantity *, const qty_quantity *), PyObject *self)
{
    qty_quantity result = {0};

    return quantity_result(function(&result, quantity_of(self)), &result);
}

PyObject *quantity_negative(PyObject *self)
{
    return apply(qty_neg, self);
}

PyObject *quantity_positive(PyObject *self)
{
    return quantity_copy(quantity_of(self));
}

PyObject *quantity_absolute(PyObject *self)
{
    return apply(qty_abs, self);
}

/** Compares `q` as a Decimal with a Decimal or a float, exactly and without a signal. */
static PyObject *compare_as_decimals(PyObject *q, PyObject *number, int comparison)
{
    if (is_decimal(number))
        return PyObject_RichCompare(q, number, comparison);

    const double real = PyFloat_AsDouble(number);
    if (real == -1 && PyErr_Occurred())
        return NULL;
    if (isnan(real))
        return PyBool_FromLong(comparison == Py_NE);

    PyObject *right = PyObject_CallMethod(globals.decimal, "from_float", "d", real);
    PyObject *result = right ? PyObject_RichCompare(q, right, comparison) : NULL;

    Py_XDECREF(right);
    return result;
}

/** A Decimal would first convert a long int or fraction, which takes quadratic time. */
static PyObject *compare_as_fractions(PyObject *q, PyObject *number, int comparison)
{
    PyObject *right = PyIndex_Check(number) ? PyNumber_Index(number) : Py_NewRef(number);
    PyObject *left = right ? PyObject_CallFunctionObjArgs(globals.fraction, q, NULL) : NULL;
    PyObject *result = left ? PyObject_RichCompare(left, right, comparison) : NULL;

    Py_XDECREF(left);
    Py_XDECREF(right);
    return result;
}

/* Nothing is rounded here: what compares equal must hash equal. */
PyObject *quantity_compare(PyObject *self, PyObject *other, int comparison)
{
    int64_t integer;

    if (is_quantity(other))
        Py_RETURN_RICHCOMPARE(qty_cmp(quantity_of(self), quantity_of(other)), 0, comparison);
    if (is_int64(other, &integer))
        Py_RETURN_RICHCOMPARE(qty_cmp_int64(quantity_of(self), integer), 0, comparison);
    if (!is_number(other))
        Py_RETURN_NOTIMPLEMENTED;

    PyObject *q = quantity_to_decimal(quantity_of(self));
    if (!q)
        return NULL;

    PyObject *result = has_digits(other) && !PyLong_Check(other)
                           ? compare_as_decimals(q, other, comparison)
                           : compare_as_fractions(q, other, comparison);
    Py_DECREF(q);
    return result;
}

Py_hash_t quantity_hash(PyObject *self)
{
    int64_t integer;
    PyObject *number = qty_as_int64(quantity_of(self), &integer) == QTY_OK
                           ? PyLong_FromLongLong(integer)
                           : quantity_to_decimal(quantity_of(self));
    const Py_hash_t hash = number ? PyObject_Hash(number) : -1;

    Py_XDECREF(number);
    return hash;
}
