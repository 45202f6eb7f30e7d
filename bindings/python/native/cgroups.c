/* What the kubelet and the container runtime derive from a pod. */
#include "kube.h"

#include <quantity/cgroups.h>

static const char quota_rule[] =
    "no amount may be negative, and the period is from 1,000 to 1,000,000 microseconds";

static PyObject *cpu_shares(PyObject *Py_UNUSED(module), PyObject *amount)
{
    const qty_quantity *cpu;
    int64_t shares;

    if (!read_quantity(amount, &cpu) ||
        !accepted(qty_cgroup_cpu_shares(cpu, &shares), "the cpu may not be negative"))
        return NULL;
    return PyLong_FromLongLong(shares);
}

static PyObject *cpu_quota(PyObject *Py_UNUSED(module), PyObject *args)
{
    const qty_quantity *cpu;
    long long period;
    int64_t quota;

    if (!PyArg_ParseTuple(args, "O&L", read_quantity, &cpu, &period) ||
        !accepted(qty_cgroup_cpu_quota(cpu, period, &quota), quota_rule))
        return NULL;
    return PyLong_FromLongLong(quota);
}

static PyObject *cpu_weight(PyObject *Py_UNUSED(module), PyObject *args)
{
    long long shares;
    int is_linear;
    int64_t weight;

    if (!PyArg_ParseTuple(args, "Lp", &shares, &is_linear) ||
        !accepted(qty_cgroup_cpu_weight(shares, is_linear ? QTY_CGROUP_LINEAR_WEIGHT : 0, &weight),
                  "the shares may not be negative"))
        return NULL;
    return PyLong_FromLongLong(weight);
}

static PyObject *pod_cgroup(PyObject *Py_UNUSED(module), PyObject *args)
{
    int64_t shares, quota, memory;
    long long period;
    qty_pod *pod;

    if (!PyArg_ParseTuple(args, "O&L", read_pod, &pod, &period) ||
        !accepted(qty_cgroup_pod(pod, period, &shares, &quota, &memory), quota_rule))
        return NULL;
    return Py_BuildValue("LLL", (long long)shares, (long long)quota, (long long)memory);
}

static PyObject *oom_score_adjustment(PyObject *Py_UNUSED(module), PyObject *args)
{
    const qty_quantity *capacity;
    int64_t adjustment;
    Py_ssize_t index;
    int is_critical;
    qty_pod *pod;

    if (!PyArg_ParseTuple(args, "O&nO&p", read_pod, &pod, &index, read_quantity, &capacity,
                          &is_critical) ||
        !accepted(qty_oom_score_adjustment(pod, (size_t)index, capacity,
                                           is_critical ? QTY_OOM_NODE_CRITICAL : 0, &adjustment),
                  "the capacity must be above zero, and no amount may be negative"))
        return NULL;
    return PyLong_FromLongLong(adjustment);
}

static PyObject *downward_value(PyObject *Py_UNUSED(module), PyObject *args)
{
    const qty_quantity *divisor;
    const qty_list *allocatable;
    Py_ssize_t index, length;
    const char *field;
    int64_t value;
    qty_pod *pod;

    if (!PyArg_ParseTuple(args, "O&ns#O&O&", read_pod, &pod, &index, &field, &length, read_quantity,
                          &divisor, read_list, &allocatable) ||
        !accepted(qty_downward_value(pod, (size_t)index, field, (size_t)length, divisor,
                                     allocatable, &value),
                  "expected a field such as 'limits.memory', and no negative amount"))
        return NULL;
    return PyLong_FromLongLong(value);
}

PyMethodDef cgroup_functions[] = {
    {"cpu_shares", cpu_shares, METH_O, NULL},
    {"cpu_quota", cpu_quota, METH_VARARGS, NULL},
    {"cpu_weight", cpu_weight, METH_VARARGS, NULL},
    {"pod_cgroup", pod_cgroup, METH_VARARGS, NULL},
    {"oom_score_adjustment", oom_score_adjustment, METH_VARARGS, NULL},
    {"downward_value", downward_value, METH_VARARGS, NULL},
    {0},
};
