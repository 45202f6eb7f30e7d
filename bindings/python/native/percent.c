/* Integer-or-percent values, budgets and rollouts. */
#include "kube.h"

static bool read_percent_text(PyObject *text, qty_int_or_percent *out)
{
    PyObject *bytes = PyUnicode_AsEncodedString(text, "utf-8", "replace");

    if (!bytes)
        return false;

    const qty_status status =
        qty_percent_parse(out, PyBytes_AsString(bytes), (size_t)PyBytes_Size(bytes), 0);
    const qty_diagnosis diagnosis = {
        .cause = status == QTY_ERROR_OVERFLOW
                     ? "the percentage does not fit 32 bits"
                     : "expected a whole percentage such as '25%', or a count as an int"};

    Py_DECREF(bytes);
    if (status != QTY_OK)
        raise_refusal(status, text, &diagnosis, NO_ROW);
    return status == QTY_OK;
}

static int read_int_or_percent(PyObject *object, qty_int_or_percent *out)
{
    int count;

    if (PyUnicode_Check(object))
        return read_percent_text(object, out);
    if (PyBool_Check(object) || !PyIndex_Check(object)) {
        raise_wrong_type("expected an int, or a str such as '25%'", object);
        return 0;
    }
    if (!PyArg_Parse(object, "i", &count))
        return 0;
    *out = (qty_int_or_percent){count, 0};
    return 1;
}

static PyObject *scale_percent(PyObject *Py_UNUSED(module), PyObject *args, PyObject *keywords)
{
    static char *names[] = {"value", "total", "rounding", NULL};
    qty_rounding rounding = QTY_ROUND_UP;
    qty_int_or_percent value;
    long long total;
    int64_t count;

    if (!PyArg_ParseTupleAndKeywords(args, keywords, "O&L|$O&:scale_percent", names,
                                     read_int_or_percent, &value, &total, read_rounding,
                                     &rounding) ||
        !succeeded(qty_percent_scale(&value, total, rounding, &count)))
        return NULL;
    return PyLong_FromLongLong(count);
}

PyObject *budget_to_tuple(const qty_budget *budget)
{
    return Py_BuildValue(
        "LLNN", (long long)budget->desired_healthy, (long long)budget->disruptions_allowed,
        PyBool_FromLong(budget->blocks_drain), PyBool_FromLong(budget->allows_outage));
}

static PyObject *budget_status(PyObject *Py_UNUSED(module), PyObject *args)
{
    qty_int_or_percent value;
    long long expected, healthy;
    int is_minimum;
    qty_budget budget;

    if (!PyArg_ParseTuple(args, "pO&LL", &is_minimum, read_int_or_percent, &value, &expected,
                          &healthy))
        return NULL;

    const qty_status status = qty_budget_status(
        &budget, is_minimum ? QTY_BUDGET_MIN_AVAILABLE : QTY_BUDGET_MAX_UNAVAILABLE, &value,
        expected, healthy);
    if (!accepted(status, "a budget takes no negative number, and at most 100%"))
        return NULL;
    return budget_to_tuple(&budget);
}

static PyObject *rollout_bounds(PyObject *Py_UNUSED(module), PyObject *args)
{
    PyObject *given_surge, *given_unavailable;
    qty_int_or_percent surge, unavailable;
    long long replicas;
    qty_rollout rollout;

    if (!PyArg_ParseTuple(args, "OOL", &given_surge, &given_unavailable, &replicas) ||
        (given_surge != Py_None && !read_int_or_percent(given_surge, &surge)) ||
        (given_unavailable != Py_None && !read_int_or_percent(given_unavailable, &unavailable)))
        return NULL;

    const qty_status status =
        qty_rollout_bounds(&rollout, given_surge == Py_None ? NULL : &surge,
                           given_unavailable == Py_None ? NULL : &unavailable, replicas);
    if (!accepted(status, "a rollout takes no negative number, and at most 100% unavailable"))
        return NULL;
    return Py_BuildValue("LLLL", (long long)rollout.surge, (long long)rollout.unavailable,
                         (long long)rollout.peak, (long long)rollout.floor);
}

PyMethodDef percent_functions[] = {
    {"scale_percent", WITH_KEYWORDS(scale_percent),
     "scale_percent($module, /, value, total, *, rounding='up')\n--\n\n"
     "An int as it is, or a percentage such as '25%' of `total`, rounded to an int."},
    {"budget_status", budget_status, METH_VARARGS, NULL},
    {"rollout_bounds", rollout_bounds, METH_VARARGS, NULL},
    {0},
};
