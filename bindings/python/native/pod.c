/* Pod: a qty_pod, call for call. libquantity._pod fills it from an API object. */
#include "binding.h"

#include <quantity/pod.h>

typedef struct {
    PyObject base;
    qty_pod *pod;
} pod_object;

static qty_pod *pod_of(PyObject *self)
{
    return ((pod_object *)self)->pod;
}

static PyObject *none_or_raise(qty_status status)
{
    if (status == QTY_ERROR_LIMIT)
        return PyErr_Format(
            PyExc_OverflowError,
            "the pod has too many containers and resource names, or too large a total");
    return succeeded(status) ? Py_NewRef(Py_None) : NULL;
}

static PyObject *pod_new(PyTypeObject *type, PyObject *Py_UNUSED(args),
                         PyObject *Py_UNUSED(keywords))
{
    PyObject *self = allocate_instance(type);

    return self ? keep_on_success(qty_pod_new(&((pod_object *)self)->pod), self) : NULL;
}

static void pod_dealloc(PyObject *self)
{
    qty_pod_free(pod_of(self));
    free_instance(self);
}

static PyObject *add_container(PyObject *self, PyObject *args)
{
    const qty_list *requests, *limits;
    int kind;

    if (!PyArg_ParseTuple(args, "iO&O&", &kind, read_optional_list, &requests, read_optional_list,
                          &limits))
        return NULL;
    return none_or_raise(qty_pod_add_container(pod_of(self), kind, requests, limits));
}

static PyObject *set_list(PyObject *self, PyObject *args)
{
    const qty_list *list;
    Py_ssize_t container = -1;
    int field;

    if (!PyArg_ParseTuple(args, "iO&|n", &field, read_optional_list, &list, &container))
        return NULL;
    return none_or_raise(
        container < 0 ? qty_pod_set_list(pod_of(self), field, list)
                      : qty_pod_set_container_list(pod_of(self), (size_t)container, field, list));
}

static PyObject *set_resize_infeasible(PyObject *self, PyObject *Py_UNUSED(nothing))
{
    qty_pod_set_resize_infeasible(pod_of(self), 1);
    Py_RETURN_NONE;
}

static bool read_range(PyObject *lists, qty_limit_range *range)
{
    return PyArg_ParseTuple(lists, "O&O&O&O&", read_optional_list, &range->min, read_optional_list,
                            &range->max, read_optional_list, &range->default_limits,
                            read_optional_list, &range->default_requests);
}

/** Each argument is one range, as a tuple of four lists. */
static PyObject *apply_defaults(PyObject *self, PyObject *args)
{
    const Py_ssize_t count = PyTuple_Size(args);
    qty_limit_range *ranges = PyMem_Calloc((size_t)count, sizeof *ranges);
    bool ok = succeeded(ranges ? QTY_OK : QTY_ERROR_MEMORY);

    for (Py_ssize_t i = 0; ok && i < count; i++)
        ok = read_range(PyTuple_GetItem(args, i), &ranges[i]);

    PyObject *result =
        ok ? none_or_raise(qty_pod_apply_defaults(pod_of(self), ranges, (size_t)count)) : NULL;
    PyMem_Free(ranges);
    return result;
}

static PyObject *requests(PyObject *self, PyObject *args)
{
    const qty_list *missing;
    unsigned flags;
    qty_list *out;

    if (!PyArg_ParseTuple(args, "O&I", read_optional_list, &missing, &flags))
        return NULL;

    PyObject *result = new_list(&out);
    return result ? keep_on_success(qty_pod_requests(out, pod_of(self), missing, flags), result)
                  : NULL;
}

static PyObject *limits(PyObject *self, PyObject *args)
{
    unsigned flags;
    qty_list *out;
    PyObject *result = PyArg_ParseTuple(args, "I", &flags) ? new_list(&out) : NULL;

    return result ? keep_on_success(qty_pod_limits(out, pod_of(self), flags), result) : NULL;
}

static PyObject *qos(PyObject *self, PyObject *Py_UNUSED(nothing))
{
    return PyUnicode_FromString(qty_qos_text(qty_pod_qos(pod_of(self))));
}

static PyObject *is_bound(PyObject *self, PyObject *args)
{
    qty_explanation explanation;
    const char *name;
    Py_ssize_t length;

    if (!PyArg_ParseTuple(args, "s#", &name, &length) ||
        !succeeded(qty_pod_explain_limit(&explanation, pod_of(self), name, (size_t)length, 0)))
        return NULL;
    return PyBool_FromLong(explanation.is_bound);
}

static PyMethodDef methods[] = {
    {"add_container", add_container, METH_VARARGS, NULL},
    {"set_list", set_list, METH_VARARGS, NULL},
    {"set_resize_infeasible", set_resize_infeasible, METH_NOARGS, NULL},
    {"apply_defaults", apply_defaults, METH_VARARGS, NULL},
    {"requests", requests, METH_VARARGS, NULL},
    {"limits", limits, METH_VARARGS, NULL},
    {"qos", qos, METH_NOARGS, NULL},
    {"is_bound", is_bound, METH_VARARGS, NULL},
    {0},
};

static PyType_Slot slots[] = {
    FUNCTION_SLOT(Py_tp_new, pod_new),
    FUNCTION_SLOT(Py_tp_dealloc, pod_dealloc),
    {Py_tp_methods, methods},
    {0, NULL},
};

PyType_Spec pod_spec = {
    .name = "libquantity._native.Pod",
    .basicsize = sizeof(pod_object),
    .flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_IMMUTABLETYPE,
    .slots = slots,
};

bool add_pod_constants(PyObject *module)
{
#define ADD(name) (PyModule_AddIntConstant(module, #name, QTY_##name) == 0)
    return ADD(CONTAINER_APP) && ADD(CONTAINER_INIT) && ADD(CONTAINER_SIDECAR) &&
           ADD(FIELD_REQUESTS) && ADD(FIELD_LIMITS) && ADD(FIELD_ALLOCATED) &&
           ADD(FIELD_ACTUATED_REQUESTS) && ADD(FIELD_ACTUATED_LIMITS) && ADD(FIELD_OVERHEAD) &&
           ADD(POD_EXCLUDE_OVERHEAD) && ADD(POD_SKIP_POD_LEVEL) && ADD(POD_SKIP_CONTAINERS) &&
           ADD(POD_USE_STATUS) && ADD(POD_USE_POD_STATUS) && ADD(POD_SCHEDULER_DEFAULTS);
#undef ADD
}
