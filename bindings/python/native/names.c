/* Resource names. */
#include "binding.h"

#include <quantity/admission.h>

static PyObject *validate_name(PyObject *Py_UNUSED(module), PyObject *name)
{
    qty_diagnosis diagnosis;

    if (!PyUnicode_Check(name))
        return raise_wrong_type("a resource name must be a str", name);

    PyObject *bytes = PyUnicode_AsEncodedString(name, "utf-8", "replace");
    if (!bytes)
        return NULL;

    const qty_status status =
        qty_validate_name(PyBytes_AsString(bytes), (size_t)PyBytes_Size(bytes), &diagnosis);
    Py_DECREF(bytes);
    return status == QTY_OK ? Py_NewRef(Py_None) : raise_refusal(status, name, &diagnosis, NO_ROW);
}

static PyObject *is_in_bytes(PyObject *Py_UNUSED(module), PyObject *name)
{
    if (!PyUnicode_Check(name))
        return raise_wrong_type("a resource name must be a str", name);

    Py_ssize_t length;
    const char *text = PyUnicode_AsUTF8AndSize(name, &length);

    return text ? PyBool_FromLong(qty_resource_is_in_bytes(text, (size_t)length)) : NULL;
}

PyMethodDef name_functions[] = {
    {"is_in_bytes", is_in_bytes, METH_O,
     "is_in_bytes($module, name, /)\n--\n\n"
     "Whether a resource or a quota key is a number of bytes, as 'memory' is."},
    {"validate_name", validate_name, METH_O,
     "validate_name($module, name, /)\n--\n\n"
     "Raises ParseError unless `name` is a qualified name, such as 'cpu' or 'nvidia.com/gpu'."},
    {0},
};
