/* Changing a pod's amounts in place, and the patch between two pods. */
#include "kube.h"

#include <quantity/scaling.h>

static PyObject *pod_scale(PyObject *Py_UNUSED(module), PyObject *args)
{
    long long cpu, memory, denominator;
    int keeps_limits, is_new;
    qty_pod *pod;

    if (!PyArg_ParseTuple(args, "O&LLLpp", read_pod, &pod, &cpu, &memory, &denominator,
                          &keeps_limits, &is_new))
        return NULL;

    const uint32_t flags =
        (keeps_limits ? QTY_SCALE_KEEP_LIMITS : 0) | (is_new ? QTY_SCALE_NEW_POD : 0);

    return accepted(qty_pod_scale(pod, cpu, memory, denominator, flags),
                    "a factor must be above zero")
               ? Py_NewRef(Py_None)
               : NULL;
}

static PyObject *pod_resize_container(PyObject *Py_UNUSED(module), PyObject *args)
{
    const qty_list *requests;
    Py_ssize_t index;
    qty_pod *pod;

    return PyArg_ParseTuple(args, "O&nO&", read_pod, &pod, &index, read_list, &requests) &&
                   accepted(qty_pod_resize_container(pod, (size_t)index, requests),
                            "expected cpu or memory above zero, a pod that is not BestEffort, "
                            "and a change that its release can make in place")
               ? Py_NewRef(Py_None)
               : NULL;
}

static PyObject *pod_patch(PyObject *Py_UNUSED(module), PyObject *args)
{
    qty_pod *old, *pod;
    size_t length = 0;

    if (!PyArg_ParseTuple(args, "O&O&", read_pod, &old, read_pod, &pod))
        return NULL;

    const qty_status status = qty_pod_patch(old, pod, NULL, 0, &length);
    if (status != QTY_ERROR_BUFFER && !accepted(status, "the pods have different containers"))
        return NULL;

    /* A bytes object has room for a NUL. */
    PyObject *text = PyBytes_FromStringAndSize(NULL, (Py_ssize_t)length);
    return text ? keep_on_success(qty_pod_patch(old, pod, PyBytes_AsString(text), length + 1, NULL),
                                  text)
                : NULL;
}

PyMethodDef scaling_functions[] = {
    {"pod_scale", pod_scale, METH_VARARGS, NULL},
    {"pod_resize_container", pod_resize_container, METH_VARARGS, NULL},
    {"pod_patch", pod_patch, METH_VARARGS, NULL},
    {0},
};
