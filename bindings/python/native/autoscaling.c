/* The replicas that a HorizontalPodAutoscaler wants. */
#include "binding.h"

#include <quantity/autoscaling.h>

static int read_target_kind(PyObject *name, qty_target_kind *kind)
{
    static const char *const names[] = {
        [QTY_TARGET_UTILIZATION] = "utilization",
        [QTY_TARGET_AVERAGE_VALUE] = "average-value",
        [QTY_TARGET_VALUE] = "value",
        [QTY_TARGET_VALUE_PER_REPLICA] = "value-per-replica",
    };

    return read_choice(name, "kind", names, COUNT_OF(names), kind);
}

static bool add_pod(qty_autoscaler *autoscaler, PyObject *pod)
{
    const qty_quantity *usage, *request;
    int is_ready;

    return PyArg_ParseTuple(pod, "O&O&p", read_optional_quantity, &usage, read_optional_quantity,
                            &request, &is_ready) &&
           accepted(qty_autoscaler_add_pod(autoscaler, usage, request,
                                           is_ready ? 0 : QTY_AUTOSCALER_UNREADY),
                    "for a utilization each pod needs a request of 0 or more, and for a target "
                    "with one value no pod has a usage");
}

static PyObject *decide(const qty_autoscaler *autoscaler, int64_t current,
                        const qty_quantity *value)
{
    qty_diagnosis diagnosis;
    int64_t replicas;
    const qty_status status =
        qty_autoscaler_replicas(autoscaler, current, value, &replicas, &diagnosis);

    return accepted(status, diagnosis.cause) ? PyLong_FromLongLong(replicas) : NULL;
}

static PyObject *desired_replicas(PyObject *Py_UNUSED(module), PyObject *args)
{
    const qty_quantity *target, *down, *up, *value;
    long long least, most, current;
    qty_autoscaler *autoscaler = NULL;
    qty_target_kind kind;
    PyObject *pods;

    bool ok = PyArg_ParseTuple(args, "O&O&(LL)(O&O&)LO&O!", read_target_kind, &kind, read_quantity,
                               &target, &least, &most, read_optional_quantity, &down,
                               read_optional_quantity, &up, &current, read_optional_quantity,
                               &value, &PyList_Type, &pods) &&
              accepted(qty_autoscaler_new(&autoscaler, kind, target, least, most),
                       "the target must be above zero, and whole for a utilization; max_replicas "
                       "at least 1 and min_replicas from 0 to that") &&
              accepted(qty_autoscaler_set_tolerances(autoscaler, down, up),
                       "a tolerance may not be negative");

    for (Py_ssize_t i = 0; ok && i < PyList_Size(pods); i++)
        ok = add_pod(autoscaler, PyList_GetItem(pods, i));

    PyObject *result = ok ? decide(autoscaler, current, value) : NULL;
    qty_autoscaler_free(autoscaler);
    return result;
}

PyMethodDef autoscaling_functions[] = {
    {"desired_replicas", desired_replicas, METH_VARARGS, NULL},
    {0},
};
