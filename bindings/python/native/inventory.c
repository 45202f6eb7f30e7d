/* Inventories. Once settled, one is only read. */
#include "kube.h"

DEFINE_CAPSULE(inventory)

static PyObject *inventory_new(PyObject *Py_UNUSED(module), PyObject *args)
{
    qty_inventory *inventory;
    const char *namespace_name;
    Py_ssize_t length;
    qty_release release;

    if (!PyArg_ParseTuple(args, "O&z#", read_release, &release, &namespace_name, &length) ||
        !succeeded(qty_inventory_new(&inventory, release, namespace_name, (size_t)length)))
        return NULL;
    return hold_inventory(inventory);
}

/** Adds an object, or the definition of a kind. Gives the findings, fatal ones included. */
static PyObject *inventory_add(PyObject *Py_UNUSED(module), PyObject *args)
{
    PyObject *object, *origins, *findings = NULL;
    qty_inventory *inventory;
    int is_kind;
    tree source;

    if (!PyArg_ParseTuple(args, "O&OpO", read_inventory, &inventory, &object, &is_kind, &origins))
        return NULL;
    if (tree_open(&source, object, 0, origins)) {
        const qty_status status = is_kind ? qty_inventory_define_kind(inventory, source.reader,
                                                                      source.root, source.findings)
                                          : qty_inventory_add(inventory, source.reader, source.root,
                                                              NULL, 0, NULL, 0, source.findings);

        findings = findings_of_reading(&source, status == QTY_ERROR_OBJECT ? QTY_OK : status);
    }
    tree_close(&source);
    return findings;
}

static PyObject *inventory_settle(PyObject *Py_UNUSED(module), PyObject *args)
{
    qty_findings *findings = NULL;
    qty_inventory *inventory;
    PyObject *origins, *result = NULL;
    long long nodes;

    if (PyArg_ParseTuple(args, "O&LO", read_inventory, &inventory, &nodes, &origins) &&
        succeeded(qty_findings_new(&findings))) {
        const qty_status status = qty_inventory_settle(inventory, nodes, findings);

        if (status == QTY_ERROR_OBJECT || succeeded(status))
            result = findings_to_list(findings, origins);
    }
    qty_findings_free(findings);
    return result;
}

static PyObject *inventory_check(PyObject *Py_UNUSED(module), PyObject *args)
{
    qty_findings *findings = NULL;
    qty_inventory *inventory;
    PyObject *origins, *result = NULL;

    if (PyArg_ParseTuple(args, "O&O", read_inventory, &inventory, &origins) &&
        succeeded(qty_findings_new(&findings)) &&
        succeeded(qty_inventory_check(inventory, findings)))
        result = findings_to_list(findings, origins);
    qty_findings_free(findings);
    return result;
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

/** Gives the total, the peak, and the number of uncounted objects. */
static PyObject *inventory_totals(PyObject *Py_UNUSED(module), PyObject *self)
{
    qty_total *total = NULL, *peak = NULL;
    qty_inventory *inventory;
    PyObject *result = NULL;

    if (read_inventory(self, &inventory) && succeeded(qty_total_new(&total)) &&
        succeeded(qty_total_new(&peak)) && succeeded(qty_inventory_totals(total, peak, inventory)))
        result = Py_BuildValue("NNn", total_to_tuple(total), total_to_tuple(peak),
                               (Py_ssize_t)qty_inventory_uncounted(inventory));
    qty_total_free(peak);
    qty_total_free(total);
    return result;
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

PyMethodDef inventory_functions[] = {
    {"inventory_new", inventory_new, METH_VARARGS, NULL},
    {"inventory_add", inventory_add, METH_VARARGS, NULL},
    {"inventory_settle", inventory_settle, METH_VARARGS, NULL},
    {"inventory_check", inventory_check, METH_VARARGS, NULL},
    {"inventory_workloads", inventory_workloads, METH_O, NULL},
    {"inventory_totals", inventory_totals, METH_O, NULL},
    {"inventory_budgets", inventory_budgets, METH_O, NULL},
    {0},
};
