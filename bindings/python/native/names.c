/* Resource names. */
#include "binding.h"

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

PyMethodDef name_functions[] = {
    {"validate_name", validate_name, METH_O,
     "validate_name($module, name, /)\n--\n\n"
     "Raises ParseError unless `name` is a qualified name, such as 'cpu' or 'nvidia.com/gpu'."},
    {0},
};
