/* The named methods and properties of Quantity. */
#include "binding.h"

enum { MAX_PLACES = 1000, UNIT_TEXT_SIZE = QTY_TEXT_SIZE + MAX_PLACES + QTY_SUFFIX_SIZE };

static int read_places(PyObject *object, int32_t *places)
{
    const Py_ssize_t count = PyNumber_AsSsize_t(object, NULL);

    if (count < 0 || count > MAX_PLACES) {
        if (!PyErr_Occurred())
            PyErr_Format(PyExc_ValueError, "places must be from 0 to %d", MAX_PLACES);
        return 0;
    }
    *places = (int32_t)count;
    return 1;
}

/** Sets `step`, which the caller clears even on failure. */
static bool read_step(PyObject *object, qty_quantity *step)
{
    if (!quantity_from_object(step, object, 0))
        return false;
    if (qty_sign(step) <= 0)
        PyErr_SetString(PyExc_ValueError, "the step must be positive");
    return qty_sign(step) > 0;
}

static PyObject *to_int(PyObject *self, PyObject *args, PyObject *keywords)
{
    static char *names[] = {"unit", "rounding", NULL};
    qty_rounding rounding = QTY_ROUND_UP;
    unit target = {0};

    if (!PyArg_ParseTupleAndKeywords(args, keywords, "|O&$O&:to_int", names, read_unit, &target,
                                     read_rounding, &rounding))
        return NULL;
    return target.suffix ? quotient_to_int(quantity_of(self), &target.amount, rounding)
                         : quantity_to_int(quantity_of(self), 0, rounding);
}

static PyObject *to_decimal(PyObject *self, PyObject *Py_UNUSED(nothing))
{
    return quantity_to_decimal(quantity_of(self));
}

static PyObject *as_integer_ratio(PyObject *self, PyObject *Py_UNUSED(nothing))
{
    PyObject *decimal = quantity_to_decimal(quantity_of(self));
    PyObject *pair = decimal ? PyObject_CallMethod(decimal, "as_integer_ratio", NULL) : NULL;

    Py_XDECREF(decimal);
    return pair;
}

static PyObject *to_unit(PyObject *self, PyObject *args, PyObject *keywords)
{
    static char *names[] = {"unit", "places", "rounding", NULL};
    qty_rounding rounding = QTY_ROUND_HALF_EVEN;
    PyObject *wanted_places = Py_None;
    int32_t places = QTY_ALL_PLACES;
    char text[UNIT_TEXT_SIZE];
    unit target;

    if (!PyArg_ParseTupleAndKeywords(args, keywords, "O&|O$O&:to_unit", names, read_unit, &target,
                                     &wanted_places, read_rounding, &rounding) ||
        (wanted_places != Py_None && !read_places(wanted_places, &places)))
        return NULL;

    const qty_status status =
        qty_to_unit_string(quantity_of(self), target.suffix, strlen(target.suffix), places,
                           rounding, text, sizeof text, NULL);
    if (status == QTY_ERROR_OVERFLOW)
        return PyErr_Format(PyExc_OverflowError,
                            "Kubernetes caps %s at 2**63 - 1; use a decimal unit", target.suffix);
    return succeeded(status) ? PyUnicode_FromString(text) : NULL;
}

static PyObject *humanize(PyObject *self, PyObject *args, PyObject *keywords)
{
    static char *names[] = {"places", "binary", NULL};
    PyObject *binary = Py_None;
    char text[UNIT_TEXT_SIZE];
    int32_t places = 2;

    if (!PyArg_ParseTupleAndKeywords(args, keywords, "|O&$O:humanize", names, read_places, &places,
                                     &binary))
        return NULL;
    if (binary != Py_None && !PyBool_Check(binary))
        return raise_wrong_type("binary must be a bool or None", binary);

    const uint32_t flags = binary == Py_None   ? 0
                           : binary == Py_True ? QTY_HUMAN_BINARY
                                               : QTY_HUMAN_DECIMAL;
    if (!succeeded(qty_to_human_string(quantity_of(self), places, flags, text, sizeof text, NULL)))
        return NULL;
    return PyUnicode_FromString(text);
}

static PyObject *round_to(PyObject *self, PyObject *args, PyObject *keywords)
{
    static char *names[] = {"step", "rounding", NULL};
    qty_rounding rounding = QTY_ROUND_UP;
    qty_quantity step = {0}, result = {0};
    PyObject *wanted_step, *rounded = NULL;

    if (PyArg_ParseTupleAndKeywords(args, keywords, "O|$O&:round_to", names, &wanted_step,
                                    read_rounding, &rounding) &&
        read_step(wanted_step, &step))
        rounded = quantity_result(
            qty_round_to_step(&result, quantity_of(self), &step, rounding, NULL), &result);
    qty_clear(&step);
    return rounded;
}

static PyObject *multiply(PyObject *self, PyObject *args, PyObject *keywords)
{
    static char *names[] = {"factor", "step", "rounding", NULL};
    qty_rounding rounding = QTY_ROUND_UP;
    qty_quantity step = {0}, result = {0};
    PyObject *factor, *wanted_step = Py_None;

    if (!PyArg_ParseTupleAndKeywords(args, keywords, "O|$OO&:multiply", names, &factor,
                                     &wanted_step, read_rounding, &rounding))
        return NULL;
    if (!is_number(factor))
        return raise_wrong_type("the factor must be a number", factor);

    const bool has_step = wanted_step != Py_None;
    const bool ok = (!has_step || read_step(wanted_step, &step)) &&
                    multiply_by_number(&result, quantity_of(self), factor, false,
                                       has_step ? &step : NULL, rounding);

    qty_clear(&step);
    return ok ? quantity_result(QTY_OK, &result) : NULL;
}

static PyObject *ratio(PyObject *self, PyObject *args, PyObject *keywords)
{
    static char *names[] = {"whole", "places", "rounding", NULL};
    qty_rounding rounding = QTY_ROUND_HALF_EVEN;
    PyObject *given, *wanted_places = Py_None, *result = NULL;
    int32_t places = QTY_ALL_PLACES;
    qty_quantity whole = {0};

    if (PyArg_ParseTupleAndKeywords(args, keywords, "O|O$O&:ratio", names, &given, &wanted_places,
                                    read_rounding, &rounding) &&
        (wanted_places == Py_None || read_places(wanted_places, &places)) &&
        quantity_from_object(&whole, given, 0))
        result = quotient_to_decimal(quantity_of(self), &whole, places, rounding);
    qty_clear(&whole);
    return result;
}

static PyObject *round_half_even(PyObject *self, PyObject *args)
{
    PyObject *digits = Py_None;
    qty_quantity result = {0};

    if (!PyArg_ParseTuple(args, "|O:__round__", &digits))
        return NULL;
    if (digits == Py_None)
        return quantity_to_int(quantity_of(self), 0, QTY_ROUND_HALF_EVEN);

    const Py_ssize_t places = PyNumber_AsSsize_t(digits, NULL);
    if (places == -1 && PyErr_Occurred())
        return NULL;

    /* Beyond these bounds the result stays the same: the quantity itself, or zero. */
    const int32_t scale = (int32_t)-Py_MAX(Py_MIN(places, NANO_PLACES), -QTY_TEXT_SIZE);
    return quantity_result(qty_round(&result, quantity_of(self), scale, QTY_ROUND_HALF_EVEN, NULL),
                           &result);
}

static PyObject *round_down(PyObject *self, PyObject *Py_UNUSED(nothing))
{
    return quantity_to_int(quantity_of(self), 0, QTY_ROUND_DOWN);
}

static PyObject *round_to_floor(PyObject *self, PyObject *Py_UNUSED(nothing))
{
    return quantity_to_int(quantity_of(self), 0, QTY_ROUND_FLOOR);
}

static PyObject *round_to_ceiling(PyObject *self, PyObject *Py_UNUSED(nothing))
{
    return quantity_to_int(quantity_of(self), 0, QTY_ROUND_CEILING);
}

static PyObject *format_by_spec(PyObject *self, PyObject *spec)
{
    if (!PyUnicode_Check(spec))
        return raise_wrong_type("a format specification must be a str", spec);
    if (PyUnicode_GetLength(spec) == 0)
        return PyObject_Str(self);
    return PyObject_CallFunctionObjArgs(globals.apply_spec, self, spec, NULL);
}

/* Stored pickles depend on this form: the constructor, the canonical text and the format's name.
 * The attributes of a subclass follow as the state. */
static PyObject *reduce(PyObject *self, PyObject *Py_UNUSED(nothing))
{
    PyObject *state = PyObject_HasAttrString(self, "__dict__")
                          ? PyObject_GetAttrString(self, "__dict__")
                          : Py_NewRef(Py_None);

    return state ? Py_BuildValue("O(Ns)N", Py_TYPE(self), quantity_str(self),
                                 format_name(qty_get_format(quantity_of(self))), state)
                 : NULL;
}

static PyObject *pydantic_schema(PyObject *type, PyObject *Py_UNUSED(args))
{
    return PyObject_CallFunctionObjArgs(globals.quantity_schema, type, NULL);
}

PyMethodDef quantity_methods[] = {
    {"to_int", WITH_KEYWORDS(to_int),
     "to_int($self, /, unit='', *, rounding='up')\n--\n\n"
     "The amount as a whole number of `unit`, such as 'm' or 'Mi'."},
    {"to_decimal", to_decimal, METH_NOARGS,
     "to_decimal($self, /)\n--\n\nThe exact amount, whatever the decimal context."},
    {"as_integer_ratio", as_integer_ratio, METH_NOARGS,
     "as_integer_ratio($self, /)\n--\n\nThe exact amount as a fraction in lowest terms."},
    {"to_unit", WITH_KEYWORDS(to_unit),
     "to_unit($self, /, unit, places=None, *, rounding='half-even')\n--\n\n"
     "Text in `unit`: exact, or with `places` digits after the point."},
    {"humanize", WITH_KEYWORDS(humanize),
     "humanize($self, /, places=2, *, binary=None)\n--\n\n"
     "Text in the largest unit reached, with at most `places` digits after the point."},
    {"round_to", WITH_KEYWORDS(round_to),
     "round_to($self, /, step, *, rounding='up')\n--\n\nRounds to a multiple of `step`."},
    {"multiply", WITH_KEYWORDS(multiply),
     "multiply($self, /, factor, *, step=None, rounding='up')\n--\n\n"
     "The product, rounded once to a multiple of `step`, or of 1n."},
    {"ratio", WITH_KEYWORDS(ratio),
     "ratio($self, /, whole, places=None, *, rounding='half-even')\n--\n\n"
     "`self / whole` as a Decimal: exact, or with `places` digits after the point."},
    {"__round__", round_half_even, METH_VARARGS, NULL},
    {"__trunc__", round_down, METH_NOARGS, NULL},
    {"__floor__", round_to_floor, METH_NOARGS, NULL},
    {"__ceil__", round_to_ceiling, METH_NOARGS, NULL},
    {"__format__", format_by_spec, METH_O, NULL},
    {"__reduce__", reduce, METH_NOARGS, NULL},
    {"__get_pydantic_core_schema__", pydantic_schema, METH_VARARGS | METH_CLASS,
     "__get_pydantic_core_schema__($type, source, handler, /)\n--\n\n"},
    {0},
};

static PyObject *get_format(PyObject *self, void *Py_UNUSED(closure))
{
    return PyUnicode_FromString(format_name(qty_get_format(quantity_of(self))));
}

static PyObject *get_value(PyObject *self, void *Py_UNUSED(closure))
{
    return quantity_to_int(quantity_of(self), 0, QTY_ROUND_UP);
}

static PyObject *get_milli_value(PyObject *self, void *Py_UNUSED(closure))
{
    return quantity_to_int(quantity_of(self), -3, QTY_ROUND_UP);
}

/** Above that of NumPy's scalars, which then leave an operator to us in place of first widening a
    float32; below that of its arrays, which apply it to each element. */
static PyObject *get_array_priority(PyObject *Py_UNUSED(self), void *Py_UNUSED(closure))
{
    return PyFloat_FromDouble(-1);
}

PyGetSetDef quantity_properties[] = {
    {"__array_priority__", get_array_priority, NULL, NULL, NULL},
    {"format", get_format, NULL, "'DecimalSI', 'BinarySI' or 'DecimalExponent'.", NULL},
    {"value", get_value, NULL, "Whole units, rounded away from zero.", NULL},
    {"milli_value", get_milli_value, NULL, "Thousandths, rounded away from zero.", NULL},
    {0},
};
