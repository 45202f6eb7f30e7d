/* Making, changing and settling an inventory. */
#include "kube.h"

static const char capsule_name[] = "qty_inventory";

typedef struct {
    qty_inventory *inventory;
    /** A list of the keys that are to be dropped from the origins. Dropping one may run any code,
        which must wait until the library has returned. */
    PyObject *forgotten;
} holder;

static void free_holder(holder *self)
{
    Py_CLEAR(self->forgotten);
    qty_inventory_free(self->inventory);
    PyMem_Free(self);
}

static void free_capsule(PyObject *capsule)
{
    free_holder(PyCapsule_GetPointer(capsule, capsule_name));
}

int read_inventory(PyObject *capsule, qty_inventory **handle)
{
    const holder *self = PyCapsule_GetPointer(capsule, capsule_name);

    *handle = self ? self->inventory : NULL;
    return self != NULL;
}

/** An exception that the reading has raised stays. Without memory, the origin stays too. */
static void forget(void *context, const void *node)
{
    const holder *self = context;
    PyObject *type, *error, *traceback;

    if (!self->forgotten)
        return;
    PyErr_Fetch(&type, &error, &traceback);

    PyObject *key = PyLong_FromSize_t((uintptr_t)node);
    if (key)
        PyList_Append(self->forgotten, key);
    Py_XDECREF(key);
    PyErr_Restore(type, error, traceback);
}

static PyObject *inventory_new(PyObject *Py_UNUSED(module), PyObject *args)
{
    PyObject *forgotten, *capsule = NULL;
    const char *namespace_name;
    Py_ssize_t length;
    qty_release release;

    if (!PyArg_ParseTuple(args, "O&z#O!", read_release, &release, &namespace_name, &length,
                          &PyList_Type, &forgotten))
        return NULL;

    holder *self = PyMem_Malloc(sizeof *self);
    if (!self)
        return PyErr_NoMemory();
    *self = (holder){.forgotten = Py_NewRef(forgotten)};
    if (succeeded(qty_inventory_new(&self->inventory, release, namespace_name, (size_t)length)) &&
        succeeded(qty_inventory_set_forget(self->inventory, forget, self)))
        capsule = PyCapsule_New(self, capsule_name, free_capsule);
    if (!capsule)
        free_holder(self);
    return capsule;
}

enum { ADD, REMOVE, REPLACE, DEFINE };

static int read_change(PyObject *name, int32_t *change)
{
    static const char *const names[] = {"add", "remove", "replace", "define"};

    return read_choice(name, "change", names, COUNT_OF(names), change);
}

/** Gives the findings, fatal ones included. */
static PyObject *inventory_change(PyObject *Py_UNUSED(module), PyObject *args)
{
    static __typeof__(qty_inventory_add) *const calls[] = {[ADD] = qty_inventory_add,
                                                           [REMOVE] = qty_inventory_remove,
                                                           [REPLACE] = qty_inventory_replace};
    PyObject *object, *origins, *findings = NULL;
    Py_ssize_t version_length, kind_length;
    const char *version, *kind;
    qty_inventory *inventory;
    int32_t change;
    tree source;

    if (!PyArg_ParseTuple(args, "O&O&Os#s#O", read_inventory, &inventory, read_change, &change,
                          &object, &version, &version_length, &kind, &kind_length, &origins))
        return NULL;
    if (tree_open(&source, object, 0, origins)) {
        const qty_status status =
            change == DEFINE
                ? qty_inventory_define_kind(inventory, source.reader, source.root, source.findings)
                : calls[change](inventory, source.reader, source.root, version,
                                (size_t)version_length, kind, (size_t)kind_length, source.findings);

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

PyMethodDef inventory_functions[] = {
    {"inventory_new", inventory_new, METH_VARARGS, NULL},
    {"inventory_change", inventory_change, METH_VARARGS, NULL},
    {"inventory_settle", inventory_settle, METH_VARARGS, NULL},
    {0},
};
