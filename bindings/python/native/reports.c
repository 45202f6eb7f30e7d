/* The library's reports, as the bytes of their JSON. */
#include "kube.h"

#include <quantity/reports.h>

static qty_status take_piece(void *pieces, const char *bytes, size_t length)
{
    append_or_clear(pieces, PyBytes_FromStringAndSize(bytes, (Py_ssize_t)length));
    return *(PyObject **)pieces ? QTY_OK : QTY_ERROR_MEMORY;
}

/** `options` holds the name and the text of each. */
static bool set_options(qty_reporter *reporter, PyObject *options)
{
    /* In the order of qty_report_option. */
    static const char *const names[] = {"by",   "sort",  "explain", "ignore",  "strict",
                                        "node", "drain", "lose",    "suggest", "headroom"};

    for (Py_ssize_t i = 0; i < PyList_Size(options); i++) {
        PyObject *name, *value;
        qty_report_option option;
        Py_ssize_t length;

        if (!PyArg_Parse(PyList_GetItem(options, i), "(UU)", &name, &value) ||
            !read_choice(name, "option", names, COUNT_OF(names), &option))
            return false;

        const char *text = PyUnicode_AsUTF8AndSize(value, &length);
        if (!text)
            return false;

        const qty_status status = qty_reporter_set(reporter, option, text, (size_t)length);
        if (status != QTY_OK && status != QTY_ERROR_MEMORY) {
            PyErr_Format(PyExc_ValueError, "%U does not take %R", name, value);
            return false;
        }
        if (!succeeded(status))
            return false;
    }
    return true;
}

typedef int32_t subject;
enum { PODS, CHECK, NODES, QUOTA, TOP };

static int read_subject(PyObject *name, subject *out)
{
    static const char *const names[] = {"pods", "check", "nodes", "quota", "top"};

    return read_choice(name, "report", names, COUNT_OF(names), out);
}

static qty_status write_report(subject which, const qty_reporter *reporter,
                               const qty_inventory *inventory, const qty_inventory *baseline)
{
    switch (which) {
    case PODS:
        return qty_report_pods(reporter, inventory, baseline, NULL);
    case CHECK:
        return qty_report_check(reporter, inventory, NULL, NULL);
    case NODES:
        return qty_report_nodes(reporter, inventory, NULL, NULL);
    case QUOTA:
        return qty_report_quota(reporter, inventory, NULL);
    default:
        return qty_report_top(reporter, inventory, NULL);
    }
}

/** Gives the pieces of the JSON, also where that only says what could not be read. */
static PyObject *inventory_report(PyObject *Py_UNUSED(module), PyObject *args)
{
    qty_inventory *inventory, *baseline = NULL;
    qty_reporter *reporter = NULL;
    PyObject *options;
    subject which;

    if (!PyArg_ParseTuple(args, "O&O!O&|O&", read_subject, &which, &PyList_Type, &options,
                          read_inventory, &inventory, read_inventory, &baseline))
        return NULL;

    PyObject *pieces = PyList_New(0);
    bool ok = pieces && succeeded(qty_reporter_new(&reporter, &pieces, take_piece, NULL)) &&
              set_options(reporter, options);

    if (ok) {
        const qty_status status = write_report(which, reporter, inventory, baseline);

        ok = status == QTY_ERROR_OBJECT ||
             accepted(status, status == QTY_ERROR_NAME
                                  ? "no node has a name or label that was given"
                                  : "this report does not take these options together");
    }
    if (!ok)
        Py_CLEAR(pieces);
    qty_reporter_free(reporter);
    return pieces;
}

PyMethodDef report_functions[] = {
    {"inventory_report", inventory_report, METH_VARARGS, NULL},
    {0},
};
