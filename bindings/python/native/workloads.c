/* Workloads and totals. A workload is borrowed: whoever holds one must hold its inventory. */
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

static PyObject *workload_label(PyObject *Py_UNUSED(module), PyObject *args)
{
    const qty_workload *workload;
    const char *key;
    Py_ssize_t length;

    if (!PyArg_ParseTuple(args, "O&s#", read_workload, &workload, &key, &length))
        return NULL;
    return Py_BuildValue("s", qty_workload_label(workload, key, (size_t)length));
}

/** Gives the replicas, the peak, the QoS class, whether a pod may be evicted, and the origin. */
static PyObject *workload_facts(PyObject *Py_UNUSED(module), PyObject *self)
{
    const qty_workload *workload;

    if (!read_workload(self, &workload))
        return NULL;
    return Py_BuildValue("LLsNn", (long long)qty_workload_replicas(workload),
                         (long long)qty_workload_peak(workload),
                         qty_qos_text(qty_workload_qos(workload)),
                         PyBool_FromLong(qty_workload_is_evictable(workload)),
                         (Py_ssize_t)qty_workload_origin(workload));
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

/** Takes a list of pairs: a workload, and a number of its pods. */
static PyObject *total_of(PyObject *Py_UNUSED(module), PyObject *args)
{
    qty_total *total = NULL;
    PyObject *pairs;
    bool ok =
        PyArg_ParseTuple(args, "O!", &PyList_Type, &pairs) && succeeded(qty_total_new(&total));

    for (Py_ssize_t i = 0; ok && i < PyList_Size(pairs); i++) {
        const qty_workload *workload;
        long long pods;

        ok = PyArg_Parse(PyList_GetItem(pairs, i), "(O&L)", read_workload, &workload, &pods) &&
             accepted(qty_total_add(total, workload, pods), "a number of pods may not be negative");
    }

    PyObject *result = ok ? total_to_tuple(total) : NULL;
    qty_total_free(total);
    return result;
}

PyMethodDef workload_functions[] = {
    {"workload_text", workload_text, METH_VARARGS, NULL},
    {"workload_label", workload_label, METH_VARARGS, NULL},
    {"workload_facts", workload_facts, METH_O, NULL},
    {"workload_pod", workload_pod, METH_VARARGS, NULL},
    {"workload_pods", workload_pods, METH_O, NULL},
    {"total_of", total_of, METH_VARARGS, NULL},
    {0},
};
