/* The library's statuses as Python's exceptions. */
#include "binding.h"

static bool is_too_large(qty_status status)
{
    return status == QTY_ERROR_LIMIT || status == QTY_ERROR_OVERFLOW;
}

PyObject *raise_status(qty_status status)
{
    if (status == QTY_ERROR_MEMORY)
        return PyErr_NoMemory();
    if (status == QTY_ERROR_LIMIT)
        PyErr_SetString(PyExc_OverflowError, "past a size limit: a quantity stays below 1e10000");
    else if (status == QTY_ERROR_OVERFLOW)
        PyErr_SetString(PyExc_OverflowError, "the value does not fit 64 bits");
    else if (status == QTY_ERROR_DIVISION_BY_ZERO)
        PyErr_SetString(PyExc_ZeroDivisionError, qty_status_text(status));
    else
        PyErr_SetString(PyExc_ValueError, qty_status_text(status));
    return NULL;
}

bool succeeded(qty_status status)
{
    if (status != QTY_OK)
        raise_status(status);
    return status == QTY_OK;
}

bool accepted(qty_status status, const char *rule)
{
    if (status != QTY_ERROR_ARGUMENT && status != QTY_ERROR_NAME)
        return succeeded(status);
    PyErr_SetString(PyExc_ValueError, rule);
    return false;
}

PyObject *raise_error(PyObject *error)
{
    if (error)
        PyErr_SetObject((PyObject *)Py_TYPE(error), error);
    Py_XDECREF(error);
    return NULL;
}

PyObject *keep_on_success(qty_status status, PyObject *object)
{
    if (status == QTY_OK)
        return object;
    Py_DECREF(object);
    return raise_status(status);
}

PyObject *none_on_success(qty_status status)
{
    return keep_on_success(status, Py_NewRef(Py_None));
}

PyObject *raise_wrong_type(const char *expected, PyObject *found)
{
    PyObject *name = PyObject_GetAttrString((PyObject *)Py_TYPE(found), "__name__");

    if (name)
        PyErr_Format(PyExc_TypeError, "%s, not %S", expected, name);
    Py_XDECREF(name);
    return NULL;
}

PyObject *raise_too_large_row(size_t row)
{
    return PyErr_Format(PyExc_OverflowError, "row %zu: too large for an int64", row);
}

PyObject *raise_refusal(qty_status status, PyObject *text, const qty_diagnosis *diagnosis,
                        int64_t row)
{
    if (status == QTY_ERROR_MEMORY)
        return PyErr_NoMemory();

    return raise_error(PyObject_CallFunction(globals.refusal, "Osn(ss)LO", text, diagnosis->cause,
                                             (Py_ssize_t)diagnosis->offset, diagnosis->suggestion,
                                             diagnosis->alternative, (long long)row,
                                             is_too_large(status) ? Py_True : Py_False));
}
