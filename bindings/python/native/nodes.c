/* Nodes: what they have to give, and what fits. */
#include "kube.h"

DEFINE_CAPSULE(node)

static const char no_negatives[] = "a node takes no negative amount or count";

static PyObject *eviction_threshold(PyObject *Py_UNUSED(module), PyObject *args)
{
    const qty_quantity *capacity;
    qty_quantity kept = {0};
    const char *text;
    Py_ssize_t length;

    if (!PyArg_ParseTuple(args, "s#O&", &text, &length, read_quantity, &capacity))
        return NULL;

    const qty_status status = qty_eviction_threshold(&kept, text, (size_t)length, capacity);
    const qty_diagnosis diagnosis = {
        .cause = "expected a quantity above zero, or from 0% to 100% of a capacity from 0 to 8Ei"};

    return status == QTY_OK ? quantity_result(status, &kept)
                            : raise_refusal(status, PyTuple_GetItem(args, 0), &diagnosis, NO_ROW);
}

static PyObject *node_allocatable(PyObject *Py_UNUSED(module), PyObject *args)
{
    const qty_list *capacity, *kube, *system;
    qty_diagnosis diagnosis;
    const char *thresholds;
    Py_ssize_t length;
    qty_list *out;

    if (!PyArg_ParseTuple(args, "s#O&O&O&", &thresholds, &length, read_list, &capacity, read_list,
                          &kube, read_list, &system))
        return NULL;

    PyObject *result = new_list(&out);
    if (!result)
        return NULL;

    const qty_status status =
        qty_node_allocatable(out, capacity, kube, system, thresholds, (size_t)length, &diagnosis);
    if (status == QTY_OK)
        return result;
    Py_DECREF(result);
    return status == QTY_ERROR_ARGUMENT
               ? PyErr_Format(PyExc_ValueError, "%s", diagnosis.cause)
               : raise_refusal(status, PyTuple_GetItem(args, 0), &diagnosis, NO_ROW);
}

static PyObject *node_new(PyObject *Py_UNUSED(module), PyObject *amounts)
{
    const qty_list *allocatable;
    qty_node *node;

    if (!read_list(amounts, &allocatable) ||
        !accepted(qty_node_new(&node, allocatable), no_negatives))
        return NULL;
    return hold_node(node);
}

static PyObject *node_change(PyObject *Py_UNUSED(module), PyObject *args)
{
    const qty_list *requests;
    long long count;
    qty_node *node;
    int is_added;

    if (!PyArg_ParseTuple(args, "O&O&Lp", read_node, &node, read_list, &requests, &count,
                          &is_added))
        return NULL;

    const bool ok = is_added ? accepted(qty_node_add_pods(node, requests, count), no_negatives)
                             : accepted(qty_node_remove_pods(node, requests, count),
                                        "only what a node holds can be removed from it");
    return ok ? Py_NewRef(Py_None) : NULL;
}

static PyObject *node_available(PyObject *Py_UNUSED(module), PyObject *self)
{
    qty_node *node;

    return read_node(self, &node) ? list_copy(qty_node_available(node)) : NULL;
}

static PyObject *node_lacking(PyObject *Py_UNUSED(module), PyObject *args)
{
    const qty_list *requests;
    qty_node *node;
    qty_list *out;
    int fits;
    PyObject *result = PyArg_ParseTuple(args, "O&O&", read_node, &node, read_list, &requests)
                           ? new_list(&out)
                           : NULL;

    if (result && !accepted(qty_node_fits(out, node, requests, &fits), no_negatives))
        Py_CLEAR(result);
    return result;
}

static PyObject *node_fit_count(PyObject *Py_UNUSED(module), PyObject *args)
{
    const qty_list *requests;
    qty_node *node;
    int64_t count;

    if (!PyArg_ParseTuple(args, "O&O&", read_node, &node, read_list, &requests) ||
        !accepted(qty_node_fit_count(node, requests, &count), no_negatives))
        return NULL;
    return PyLong_FromLongLong(count);
}

PyMethodDef node_functions[] = {
    {"eviction_threshold", eviction_threshold, METH_VARARGS, NULL},
    {"node_allocatable", node_allocatable, METH_VARARGS, NULL},
    {"node_new", node_new, METH_O, NULL},
    {"node_change", node_change, METH_VARARGS, NULL},
    {"node_available", node_available, METH_O, NULL},
    {"node_lacking", node_lacking, METH_VARARGS, NULL},
    {"node_fit_count", node_fit_count, METH_VARARGS, NULL},
    {0},
};
