/* The Quantity type: how one is made, printed and freed. */
#include "binding.h"

PyObject *quantity_result(qty_status status, qty_quantity *value)
{
    quantity_object *self =
        succeeded(status) ? PyObject_New(quantity_object, globals.quantity) : NULL;

    if (self)
        self->value = *value;
    else
        qty_clear(value);
    return (PyObject *)self;
}

PyObject *quantity_copy(const qty_quantity *q)
{
    qty_quantity copy = {0};

    return quantity_result(qty_copy(&copy, q), &copy);
}

int read_quantity(PyObject *object, const qty_quantity **q)
{
    if (!is_quantity(object)) {
        raise_wrong_type("expected a Quantity", object);
        return 0;
    }
    *q = quantity_of(object);
    return 1;
}

int read_optional_quantity(PyObject *object, const qty_quantity **q)
{
    *q = NULL;
    return object == Py_None || read_quantity(object, q);
}

/** Raises ParseError for text that could not be encoded or parsed. */
static void refuse_text(PyObject *text, uint32_t flags)
{
    qty_diagnosis diagnosis;

    PyErr_Clear();

    /* A lone surrogate becomes `?`, which no quantity holds. */
    PyObject *bytes = PyUnicode_AsEncodedString(text, "utf-8", "replace");
    if (!bytes)
        return;

    const qty_status status =
        qty_diagnose(PyBytes_AsString(bytes), (size_t)PyBytes_Size(bytes), flags, &diagnosis);
    raise_refusal(status == QTY_OK ? QTY_ERROR_MEMORY : status, text, &diagnosis, NO_ROW);
    Py_DECREF(bytes);
}

static bool quantity_from_text(qty_quantity *out, PyObject *text, uint32_t flags)
{
    Py_ssize_t length;
    const char *bytes = PyUnicode_AsUTF8AndSize(text, &length);

    if (bytes && (flags ? qty_parse_with(out, bytes, (size_t)length, flags)
                        : qty_parse(out, bytes, (size_t)length)) == QTY_OK)
        return true;
    refuse_text(text, flags);
    return false;
}

bool quantity_from_object(qty_quantity *out, PyObject *object, uint32_t flags)
{
    if (PyUnicode_Check(object))
        return quantity_from_text(out, object, flags);
    if (is_quantity(object))
        return succeeded(qty_copy(out, quantity_of(object)));
    /* YAML reads `yes` and `on` as True, which is no amount. */
    if (!PyBool_Check(object) && is_number(object))
        return quantity_from_number(out, object,
                                    flags & QTY_PARSE_STRICT ? QTY_ROUND_EXACT : QTY_ROUND_UP);
    raise_wrong_type("a quantity must be a str or a number", object);
    return false;
}

static bool set_format(qty_quantity *q, PyObject *name)
{
    qty_format format;

    return name == Py_None || (read_format(name, &format) && succeeded(qty_set_format(q, format)));
}

static PyObject *new_with_options(PyTypeObject *type, PyObject *args, PyObject *keywords)
{
    static char *names[] = {"value", "format", "strict", "require_digit", NULL};
    PyObject *value = NULL, *format = Py_None;
    uint32_t flags = 0;

    if (!PyArg_ParseTupleAndKeywords(args, keywords, "|OO$O&O&:Quantity", names, &value, &format,
                                     read_strict, &flags, read_require_digit, &flags))
        return NULL;

    PyObject *self = allocate_instance(type);
    if (!self)
        return NULL;
    if ((value && !quantity_from_object(quantity_of(self), value, flags)) ||
        !set_format(quantity_of(self), format))
        Py_CLEAR(self);
    return self;
}

/** Quantity(text) skips the argument parser, which takes longer than parsing the text. */
static PyObject *quantity_new(PyTypeObject *type, PyObject *args, PyObject *keywords)
{
    if (type != globals.quantity || keywords || Py_SIZE(args) != 1)
        return new_with_options(type, args, keywords);

    PyObject *argument = PyTuple_GetItem(args, 0);
    qty_quantity value = {0};
    const bool ok = PyUnicode_CheckExact(argument) ? quantity_from_text(&value, argument, 0)
                                                   : quantity_from_object(&value, argument, 0);

    return ok ? quantity_result(QTY_OK, &value) : NULL;
}

static void quantity_dealloc(PyObject *self)
{
    qty_clear(quantity_of(self));
    free_instance(self);
}

PyObject *quantity_str(PyObject *self)
{
    char text[QTY_TEXT_SIZE];
    size_t length;

    if (!succeeded(qty_to_string(quantity_of(self), text, sizeof text, &length)))
        return NULL;
    return PyUnicode_FromStringAndSize(text, (Py_ssize_t)length);
}

static PyObject *quantity_repr(PyObject *self)
{
    PyObject *name = PyObject_GetAttrString((PyObject *)Py_TYPE(self), "__name__");
    PyObject *text = name ? quantity_str(self) : NULL;
    PyObject *result = text ? PyUnicode_FromFormat("%S(%R)", name, text) : NULL;

    Py_XDECREF(text);
    Py_XDECREF(name);
    return result;
}

static int quantity_bool(PyObject *self)
{
    return !qty_is_zero(quantity_of(self));
}

static PyObject *quantity_int(PyObject *self)
{
    return quantity_to_int(quantity_of(self), 0, QTY_ROUND_DOWN);
}

static PyObject *quantity_float(PyObject *self)
{
    return PyFloat_FromDouble(qty_to_double(quantity_of(self)));
}

static PyType_Slot slots[] = {
    {Py_tp_doc, "Quantity(value=0, format=None, *, strict=False, require_digit=False)\n--\n\n"
                "An exact, immutable Kubernetes resource quantity, such as '500m' or '1.5Gi'.\n\n"
                "`require_digit` refuses text such as 'Mi', which Kubernetes reads as zero.\n"
                "`strict` also refuses what it would cap, or round away from zero to 1n."},
    FUNCTION_SLOT(Py_tp_new, quantity_new),
    FUNCTION_SLOT(Py_tp_dealloc, quantity_dealloc),
    FUNCTION_SLOT(Py_tp_str, quantity_str),
    FUNCTION_SLOT(Py_tp_repr, quantity_repr),
    FUNCTION_SLOT(Py_tp_hash, quantity_hash),
    FUNCTION_SLOT(Py_tp_richcompare, quantity_compare),
    {Py_tp_methods, quantity_methods},
    {Py_tp_getset, quantity_properties},
    FUNCTION_SLOT(Py_nb_bool, quantity_bool),
    FUNCTION_SLOT(Py_nb_int, quantity_int),
    FUNCTION_SLOT(Py_nb_float, quantity_float),
    FUNCTION_SLOT(Py_nb_add, quantity_add),
    FUNCTION_SLOT(Py_nb_subtract, quantity_subtract),
    FUNCTION_SLOT(Py_nb_multiply, quantity_multiply),
    FUNCTION_SLOT(Py_nb_true_divide, quantity_divide),
    FUNCTION_SLOT(Py_nb_floor_divide, quantity_floor_divide),
    FUNCTION_SLOT(Py_nb_remainder, quantity_remainder),
    FUNCTION_SLOT(Py_nb_divmod, quantity_divmod),
    FUNCTION_SLOT(Py_nb_negative, quantity_negative),
    FUNCTION_SLOT(Py_nb_positive, quantity_positive),
    FUNCTION_SLOT(Py_nb_absolute, quantity_absolute),
    {0, NULL},
};

/* Pickles hold this name. */
PyType_Spec quantity_spec = {
    .name = "libquantity.Quantity",
    .basicsize = sizeof(quantity_object),
    .flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE | Py_TPFLAGS_IMMUTABLETYPE,
    .slots = slots,
};
