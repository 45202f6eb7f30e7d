/* Findings, as Python's objects and exceptions. */
#include "kube.h"

PyObject *origin_of(const void *node, PyObject *origins)
{
    if (!node)
        Py_RETURN_NONE;

    PyObject *key = PyLong_FromSize_t((uintptr_t)node);
    PyObject *origin = key ? PyObject_CallMethod(origins, "get", "O", key) : NULL;

    Py_XDECREF(key);
    return origin;
}

static PyObject *finding_at(const qty_findings *findings, size_t i, PyObject *origins)
{
    const char *namespace_name = NULL, *name = NULL;
    const char *kind = qty_findings_object(findings, i, &namespace_name, &name, NULL);

    return PyObject_CallFunction(globals.finding, "sissN(sss)", qty_findings_code(findings, i),
                                 (int)qty_findings_severity(findings, i),
                                 qty_findings_path(findings, i), qty_findings_message(findings, i),
                                 origin_of(qty_findings_node(findings, i), origins), kind,
                                 namespace_name, name);
}

PyObject *findings_to_list(const qty_findings *findings, PyObject *origins)
{
    PyObject *list = PyList_New(0);

    for (size_t i = 0; list && findings && i < qty_findings_count(findings); i++)
        append_or_clear(&list, finding_at(findings, i, origins));
    return list;
}

PyObject *findings_of_reading(const tree *self, qty_status status)
{
    if (PyErr_Occurred() || (status != QTY_ERROR_OBJECT && !succeeded(status)))
        return NULL;

    PyObject *findings = findings_to_list(self->findings, self->origins);
    if (!findings || status == QTY_OK)
        return findings;
    return raise_error(PyObject_CallFunction(
        globals.unreadable, "NNN", findings, PyBool_FromLong(self->flags & QTY_PARSE_STRICT),
        PyBool_FromLong(self->flags & QTY_PARSE_REQUIRE_DIGIT)));
}

bool was_read(const tree *self, qty_status status)
{
    if (status == QTY_OK && !self->has_raised)
        return true;

    PyObject *findings = findings_of_reading(self, status);

    Py_XDECREF(findings);
    return findings != NULL;
}

static PyObject *finding_codes(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(nothing))
{
    PyObject *codes = PyList_New(0);
    const char *code, *description;

    for (size_t i = 0; codes && (code = qty_registered_code(i, &description)); i++)
        append_or_clear(&codes, Py_BuildValue("ss", code, description));
    return codes;
}

PyMethodDef finding_functions[] = {
    {"finding_codes", finding_codes, METH_NOARGS, NULL},
    {0},
};
