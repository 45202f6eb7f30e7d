/* The ways to make a List. */
#include "binding.h"

static bool set_amount(qty_list *list, PyObject *name, PyObject *amount)
{
    const qty_quantity *q;
    Py_ssize_t length;

    if (!PyUnicode_Check(name)) {
        raise_wrong_type("a resource name must be a str", name);
        return false;
    }
    if (!read_quantity(amount, &q))
        return false;

    const char *bytes = PyUnicode_AsUTF8AndSize(name, &length);
    if (!bytes)
        return false;

    const qty_status status = qty_list_set(list, bytes, (size_t)length, q);
    if (status == QTY_ERROR_NAME || status == QTY_ERROR_LIMIT) {
        PyErr_SetString(PyExc_ValueError, "a resource name must have from 1 to 65,535 bytes");
        return false;
    }
    return succeeded(status);
}

PyObject *list_from_dict(PyObject *Py_UNUSED(type), PyObject *args)
{
    PyObject *amounts, *name, *amount;
    Py_ssize_t position = 0;
    qty_list *list;

    if (!PyArg_ParseTuple(args, "O!", &PyDict_Type, &amounts))
        return NULL;

    PyObject *self = new_list(&list);
    while (self && PyDict_Next(amounts, &position, &name, &amount))
        if (!set_amount(list, name, amount))
            Py_CLEAR(self);
    return self;
}

PyObject *list_from_text(PyObject *Py_UNUSED(type), PyObject *args)
{
    qty_diagnosis diagnosis;
    Py_ssize_t length;
    PyObject *text;
    uint32_t flags = 0;
    qty_list *list;

    if (!PyArg_ParseTuple(args, "UO&O&", &text, read_strict, &flags, read_require_digit, &flags))
        return NULL;

    const char *bytes = PyUnicode_AsUTF8AndSize(text, &length);
    PyObject *self = bytes ? new_list(&list) : NULL;

    if (!self)
        return NULL;

    const qty_status status = qty_list_parse(list, bytes, (size_t)length, flags, &diagnosis);
    if (status == QTY_OK)
        return self;
    Py_DECREF(self);
    return raise_refusal(status, text, &diagnosis, NO_ROW);
}

/** Adds in place, so that the cost of a step does not depend on how many names came before. */
PyObject *list_total(PyObject *Py_UNUSED(type), PyObject *lists)
{
    qty_list *sum;
    const qty_list *list;
    PyObject *iterator = PyObject_GetIter(lists), *item;
    PyObject *self = iterator ? new_list(&sum) : NULL;

    while (self && (item = PyIter_Next(iterator))) {
        if (!read_list(item, &list) || !succeeded(qty_list_add(sum, sum, list)))
            Py_CLEAR(self);
        Py_DECREF(item);
    }
    Py_XDECREF(iterator);
    if (PyErr_Occurred())
        Py_CLEAR(self);
    return self;
}
