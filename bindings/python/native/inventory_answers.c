/* What a settled inventory tells. */
#include "kube.h"

static PyObject *findings_by(qty_status find(const qty_inventory *, qty_findings *), PyObject *args)
{
    qty_findings *findings = NULL;
    qty_inventory *inventory;
    PyObject *origins, *result = NULL;

    if (PyArg_ParseTuple(args, "O&O", read_inventory, &inventory, &origins) &&
        succeeded(qty_findings_new(&findings))) {
        const qty_status status = find(inventory, findings);

        if (status == QTY_ERROR_OBJECT || succeeded(status))
            result = findings_to_list(findings, origins);
    }
    qty_findings_free(findings);
    return result;
}

static PyObject *inventory_findings(PyObject *Py_UNUSED(module), PyObject *args)
{
    return findings_by(qty_inventory_findings, args);
}

static PyObject *inventory_check(PyObject *Py_UNUSED(module), PyObject *args)
{
    return findings_by(qty_inventory_check, args);
}

static PyObject *inventory_workloads(PyObject *Py_UNUSED(module), PyObject *self)
{
    const qty_workload *workload;
    qty_inventory *inventory;
    PyObject *workloads = read_inventory(self, &inventory) ? PyList_New(0) : NULL;

    for (size_t i = 0; workloads && (workload = qty_inventory_workload(inventory, i)); i++)
        append_or_clear(&workloads, lend_workload(workload));
    return workloads;
}

/** Gives the total and the peak. */
static PyObject *inventory_totals(PyObject *Py_UNUSED(module), PyObject *self)
{
    qty_total *total = NULL, *peak = NULL;
    qty_inventory *inventory;
    PyObject *result = NULL;

    if (read_inventory(self, &inventory) && succeeded(qty_total_new(&total)) &&
        succeeded(qty_total_new(&peak)) && succeeded(qty_inventory_totals(total, peak, inventory)))
        result = Py_BuildValue("NN", total_to_tuple(total), total_to_tuple(peak));
    qty_total_free(peak);
    qty_total_free(total);
    return result;
}

static PyObject *inventory_uncounted(PyObject *Py_UNUSED(module), PyObject *self)
{
    qty_inventory *inventory;

    return read_inventory(self, &inventory) ? PyLong_FromSize_t(qty_inventory_uncounted(inventory))
                                            : NULL;
}

static PyObject *inventory_budgets(PyObject *Py_UNUSED(module), PyObject *self)
{
    const char *name, *namespace_name;
    qty_inventory *inventory;
    qty_budget budget;
    PyObject *budgets = read_inventory(self, &inventory) ? PyList_New(0) : NULL;

    for (size_t i = 0;
         budgets && (name = qty_inventory_budget(inventory, i, &namespace_name, &budget)); i++)
        append_or_clear(&budgets,
                        Py_BuildValue("(ss)N", namespace_name, name, budget_to_tuple(&budget)));
    return budgets;
}

static PyObject *inventory_quota_names(PyObject *Py_UNUSED(module), PyObject *self)
{
    const char *name, *namespace_name;
    qty_inventory *inventory;
    PyObject *names = read_inventory(self, &inventory) ? PyList_New(0) : NULL;

    for (size_t i = 0; names && (name = qty_inventory_quota_name(inventory, i, &namespace_name));
         i++)
        append_or_clear(&names, Py_BuildValue("ss", namespace_name, name));
    return names;
}

/** Each qty_quota_field in turn. */
static PyObject *inventory_quota(PyObject *Py_UNUSED(module), PyObject *args)
{
    Py_ssize_t namespace_length, length;
    const char *namespace_name, *name;
    qty_inventory *inventory;
    PyObject *lists = PyArg_ParseTuple(args, "O&s#s#", read_inventory, &inventory, &namespace_name,
                                       &namespace_length, &name, &length)
                          ? PyList_New(0)
                          : NULL;

    for (qty_quota_field field = 0; lists && field <= QTY_QUOTA_MOST; field++)
        append_or_clear(&lists, list_copy(qty_inventory_quota(inventory, namespace_name,
                                                              (size_t)namespace_length, name,
                                                              (size_t)length, field)));
    return lists;
}

static PyObject *inventory_node_names(PyObject *Py_UNUSED(module), PyObject *self)
{
    qty_inventory *inventory;
    const char *name;
    PyObject *names = read_inventory(self, &inventory) ? PyList_New(0) : NULL;

    for (size_t i = 0; names && (name = qty_inventory_node_name(inventory, i)); i++)
        append_or_clear(&names, PyUnicode_FromString(name));
    return names;
}

static PyObject *inventory_node(PyObject *Py_UNUSED(module), PyObject *args)
{
    qty_inventory *inventory;
    Py_ssize_t length;
    const char *name;
    qty_node *node;

    if (!PyArg_ParseTuple(args, "O&s#", read_inventory, &inventory, &name, &length))
        return NULL;

    const qty_status status = qty_inventory_node(&node, inventory, name, (size_t)length);
    if (status != QTY_ERROR_NAME)
        return succeeded(status) ? hold_node(node) : NULL;
    PyErr_SetObject(PyExc_KeyError, PyTuple_GetItem(args, 1));
    return NULL;
}

static PyObject *inventory_policy(PyObject *Py_UNUSED(module), PyObject *args)
{
    qty_inventory *inventory;
    qty_policy *policy;
    Py_ssize_t length;
    const char *name;

    return PyArg_ParseTuple(args, "O&s#", read_inventory, &inventory, &name, &length) &&
                   succeeded(qty_inventory_policy(&policy, inventory, name, (size_t)length))
               ? hold_policy(policy)
               : NULL;
}

PyMethodDef inventory_answer_functions[] = {
    {"inventory_findings", inventory_findings, METH_VARARGS, NULL},
    {"inventory_check", inventory_check, METH_VARARGS, NULL},
    {"inventory_workloads", inventory_workloads, METH_O, NULL},
    {"inventory_totals", inventory_totals, METH_O, NULL},
    {"inventory_uncounted", inventory_uncounted, METH_O, NULL},
    {"inventory_budgets", inventory_budgets, METH_O, NULL},
    {"inventory_quota_names", inventory_quota_names, METH_O, NULL},
    {"inventory_quota", inventory_quota, METH_VARARGS, NULL},
    {"inventory_node_names", inventory_node_names, METH_O, NULL},
    {"inventory_node", inventory_node, METH_VARARGS, NULL},
    {"inventory_policy", inventory_policy, METH_VARARGS, NULL},
    {0},
};
