/* Workloads and totals. A workload is borrowed until its inventory changes: _store.py sees to that.
 */
#include "kube.h"

static const char capsule_name[] = "qty_workload";

PyObject *lend_workload(const qty_workload *workload)
{
    return PyCapsule_New((void *)workload, capsule_name, NULL);
}

static int read_workload(PyObject *capsule, const qty_workload **workload)
{
    *workload = PyCapsule_GetPointer(capsule, capsule_name);
    return *workload != NULL;
}

static PyObject *workload_text(PyObject *Py_UNUSED(module), PyObject *args)
{
    const qty_workload *workload;
    size_t length = 0;
    int field;

    if (!PyArg_ParseTuple(args, "O&i", read_workload, &workload, &field))
        return NULL;

    const char *text = qty_workload_text(workload, field, &length);
    return Py_BuildValue("s#", text, (Py_ssize_t)length);
}

/** The key and the value of each. */
static PyObject *workload_labels(PyObject *Py_UNUSED(module), PyObject *self)
{
    const qty_workload *workload;
    const char *key;
    PyObject *labels = read_workload(self, &workload) ? PyList_New(0) : NULL;

    for (size_t i = 0; labels && (key = qty_workload_label_key(workload, i)); i++)
        append_or_clear(&labels,
                        Py_BuildValue("ss", key, qty_workload_label(workload, key, strlen(key))));
    return labels;
}

/** Gives the replicas, the peak, the QoS class, whether a pod may be evicted, and the origin. */
static PyObject *workload_facts(PyObject *Py_UNUSED(module), PyObject *self)
{
    const qty_workload *workload;

    if (!read_workload(self, &workload))
        return NULL;
    return Py_BuildValue("LLsNN", (long long)qty_workload_replicas(workload),
                         (long long)qty_workload_peak(workload),
                         qty_qos_text(qty_workload_qos(workload)),
                         PyBool_FromLong(qty_workload_is_evictable(workload)),
                         PyLong_FromSize_t((uintptr_t)qty_workload_origin(workload)));
}

static PyObject *workload_pod(PyObject *Py_UNUSED(module), PyObject *args)
{
    const qty_workload *workload;
    int is_stored;
    qty_pod *pod;
    PyObject *result =
        PyArg_ParseTuple(args, "O&p", read_workload, &workload, &is_stored) ? new_pod(&pod) : NULL;

    if (!result)
        return NULL;
    return keep_on_success(qty_workload_pod(pod, workload, is_stored ? QTY_WORKLOAD_STORED : 0),
                           result);
}

static PyObject *workload_pods(PyObject *Py_UNUSED(module), PyObject *self)
{
    const qty_workload *workload, *pod = NULL;
    PyObject *pods = read_workload(self, &workload) ? PyList_New(0) : NULL;

    while (pods && (pod = qty_workload_next_pod(workload, pod)))
        append_or_clear(&pods, lend_workload(pod));
    return pods;
}

PyObject *total_to_tuple(const qty_total *total)
{
    return Py_BuildValue("LNNI", (long long)qty_total_pods(total),
                         list_copy(qty_total_requests(total)), list_copy(qty_total_limits(total)),
                         (unsigned)qty_total_marks(total));
}

/** Of all its pods, or of one. */
static PyObject *workload_total(PyObject *Py_UNUSED(module), PyObject *args)
{
    const qty_workload *workload;
    qty_total *total = NULL;
    PyObject *result = NULL;
    int is_whole;

    if (PyArg_ParseTuple(args, "O&p", read_workload, &workload, &is_whole) &&
        succeeded(qty_total_new(&total)) &&
        succeeded(is_whole ? qty_total_add_workload(total, workload)
                           : qty_total_add(total, workload, 1)))
        result = total_to_tuple(total);
    qty_total_free(total);
    return result;
}

PyMethodDef workload_functions[] = {
    {"workload_text", workload_text, METH_VARARGS, NULL},
    {"workload_labels", workload_labels, METH_O, NULL},
    {"workload_facts", workload_facts, METH_O, NULL},
    {"workload_pod", workload_pod, METH_VARARGS, NULL},
    {"workload_pods", workload_pods, METH_O, NULL},
    {"workload_total", workload_total, METH_VARARGS, NULL},
    {0},
};
