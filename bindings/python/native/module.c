/* libquantity._native: the part of the package that calls the C library. */
#include "binding.h"

struct binding_globals globals;

PyObject *allocate_instance(PyTypeObject *type)
{
    return (__extension__(allocfunc) PyType_GetSlot(type, Py_tp_alloc))(type, 0);
}

void free_instance(PyObject *self)
{
    PyTypeObject *type = Py_TYPE(self);

    (__extension__(freefunc) PyType_GetSlot(type, Py_tp_free))(self);
    Py_DECREF(type);
}

static bool import_name(PyObject **out, const char *module_name, const char *name)
{
    PyObject *module = PyImport_ImportModule(module_name);

    *out = module ? PyObject_GetAttrString(module, name) : NULL;
    Py_XDECREF(module);
    return *out != NULL;
}

static bool add_type(PyObject *module, PyTypeObject **out, PyType_Spec *spec)
{
    *out = (PyTypeObject *)PyType_FromSpec(spec);
    return *out && PyModule_AddType(module, *out) == 0;
}

static bool fill_module(PyObject *module)
{
    return import_name(&globals.decimal, "decimal", "Decimal") &&
           import_name(&globals.rational, "numbers", "Rational") &&
           import_name(&globals.refusal, "libquantity._errors", "refusal") &&
           import_name(&globals.apply_spec, "libquantity._format_spec", "apply_spec") &&
           add_type(module, &globals.quantity, &quantity_spec) &&
           add_type(module, &globals.list, &list_spec) &&
           add_type(module, &globals.pod, &pod_spec) &&
           add_type(module, &globals.column, &column_spec) && add_pod_constants(module) &&
           PyModule_AddFunctions(module, percent_functions) == 0 &&
           PyModule_AddFunctions(module, column_functions) == 0 &&
           PyModule_AddStringConstant(module, "version", qty_version()) == 0;
}

PyMODINIT_FUNC PyInit__native(void)
{
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "libquantity._native",
                                     .m_size = -1};
    PyObject *module = PyModule_Create(&definition);

    if (module && !fill_module(module))
        Py_CLEAR(module);
    return module;
}
