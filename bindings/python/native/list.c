/* List: a qty_list that never changes once made. ResourceList is the public face of it. */
#include "binding.h"

typedef struct {
    PyObject base;
    qty_list *list;
} list_object;

static const qty_list *list_of(PyObject *self)
{
    return ((list_object *)self)->list;
}

PyObject *new_list(qty_list **list)
{
    list_object *self = (list_object *)allocate_instance(globals.list);

    if (!self)
        return NULL;

    const qty_status status = qty_list_new(&self->list);
    *list = self->list;
    return keep_on_success(status, (PyObject *)self);
}

PyObject *list_copy(const qty_list *list)
{
    qty_list *out;

    if (!list)
        Py_RETURN_NONE;

    PyObject *result = new_list(&out);
    return result ? keep_on_success(qty_list_copy(out, list), result) : NULL;
}

int read_list(PyObject *object, const qty_list **list)
{
    if (Py_TYPE(object) != globals.list) {
        raise_wrong_type("expected a List", object);
        return 0;
    }
    *list = list_of(object);
    return 1;
}

int read_optional_list(PyObject *object, const qty_list **list)
{
    *list = NULL;
    return object == Py_None || read_list(object, list);
}

static void list_dealloc(PyObject *self)
{
    qty_list_free(((list_object *)self)->list);
    free_instance(self);
}

static Py_ssize_t list_length(PyObject *self)
{
    return (Py_ssize_t)qty_list_count(list_of(self));
}

static PyObject *get(PyObject *self, PyObject *name)
{
    Py_ssize_t length;
    const char *bytes = PyUnicode_AsUTF8AndSize(name, &length);
    const qty_quantity *amount = bytes ? qty_list_get(list_of(self), bytes, (size_t)length) : NULL;

    if (amount)
        return quantity_copy(amount);
    /* What is not a str, or cannot be encoded, is the name of nothing here. */
    if (!bytes && PyErr_ExceptionMatches(PyExc_MemoryError))
        return NULL;
    PyErr_Clear();
    Py_RETURN_NONE;
}

static PyObject *names(PyObject *self, PyObject *Py_UNUSED(nothing))
{
    PyObject *result = PyList_New(list_length(self));
    const char *name;
    size_t length;

    for (size_t i = 0; result && qty_list_at(list_of(self), i, &name, &length); i++) {
        PyObject *text = PyUnicode_FromStringAndSize(name, (Py_ssize_t)length);

        if (!text || PyList_SetItem(result, (Py_ssize_t)i, text) < 0)
            Py_CLEAR(result);
    }
    return result;
}

static PyObject *to_text(PyObject *self, PyObject *Py_UNUSED(nothing))
{
    size_t length = 0;

    if (qty_list_to_string(list_of(self), NULL, 0, &length) == QTY_ERROR_NAME)
        Py_RETURN_NONE;

    char *text = PyMem_Malloc(length + 1);
    PyObject *result = NULL;

    if (succeeded(text ? qty_list_to_string(list_of(self), text, length + 1, NULL)
                       : QTY_ERROR_MEMORY))
        result = PyUnicode_FromStringAndSize(text, (Py_ssize_t)length);
    PyMem_Free(text);
    return result;
}

#define UNARY_METHOD(name)                                                                         \
    static PyObject *list_##name(PyObject *self, PyObject *Py_UNUSED(nothing))                     \
    {                                                                                              \
        qty_list *out;                                                                             \
        PyObject *result = new_list(&out);                                                         \
        return result ? keep_on_success(qty_list_##name(out, list_of(self)), result) : NULL;       \
    }

#define BINARY_METHOD(name)                                                                        \
    static PyObject *list_##name(PyObject *self, PyObject *other)                                  \
    {                                                                                              \
        const qty_list *b;                                                                         \
        qty_list *out;                                                                             \
        PyObject *result = read_list(other, &b) ? new_list(&out) : NULL;                           \
        return result ? keep_on_success(qty_list_##name(out, list_of(self), b), result) : NULL;    \
    }

UNARY_METHOD(remove_zeros)
UNARY_METHOD(negatives)
UNARY_METHOD(round_as_stored)
BINARY_METHOD(add)
BINARY_METHOD(sub)
BINARY_METHOD(sub_clamped)
BINARY_METHOD(max)
BINARY_METHOD(min)
BINARY_METHOD(mask)
BINARY_METHOD(diff)

static PyObject *mul_ratio(PyObject *self, PyObject *args)
{
    long long numerator, denominator;
    const qty_list *steps;
    qty_rounding rounding;
    qty_list *out;

    if (!PyArg_ParseTuple(args, "LLO&O&", &numerator, &denominator, read_list, &steps,
                          read_rounding, &rounding))
        return NULL;

    PyObject *result = new_list(&out);
    if (result &&
        !accepted(qty_list_mul_ratio(out, list_of(self), numerator, denominator, steps, rounding),
                  "the step must be positive"))
        Py_CLEAR(result);
    return result;
}

static PyObject *equal(PyObject *self, PyObject *other)
{
    const qty_list *b;

    return read_list(other, &b) ? PyBool_FromLong(qty_list_equal(list_of(self), b)) : NULL;
}

static PyObject *excess(PyObject *self, PyObject *args)
{
    const qty_list *capacity;
    qty_absent absent;
    qty_list *out;
    int fits;

    if (!PyArg_ParseTuple(args, "O&O&", read_list, &capacity, read_absent, &absent))
        return NULL;

    PyObject *result = new_list(&out);
    return result
               ? keep_on_success(qty_list_fits(out, list_of(self), capacity, absent, &fits), result)
               : NULL;
}

static PyObject *fit_count(PyObject *self, PyObject *args)
{
    const qty_list *capacity;
    qty_absent absent;
    int64_t count;

    if (!PyArg_ParseTuple(args, "O&O&", read_list, &capacity, read_absent, &absent) ||
        !accepted(qty_list_fit_count(list_of(self), capacity, absent, &count),
                  "cannot count how often a negative amount fits"))
        return NULL;
    return count_or_none(count);
}

static PyMethodDef methods[] = {
    {"from_dict", list_from_dict, METH_VARARGS | METH_CLASS, NULL},
    {"from_text", list_from_text, METH_VARARGS | METH_CLASS, NULL},
    {"total", list_total, METH_O | METH_CLASS, NULL},
    {"get", get, METH_O, NULL},
    {"names", names, METH_NOARGS, NULL},
    {"to_text", to_text, METH_NOARGS, NULL},
    {"remove_zeros", list_remove_zeros, METH_NOARGS, NULL},
    {"negatives", list_negatives, METH_NOARGS, NULL},
    {"round_as_stored", list_round_as_stored, METH_NOARGS, NULL},
    {"add", list_add, METH_O, NULL},
    {"sub", list_sub, METH_O, NULL},
    {"sub_clamped", list_sub_clamped, METH_O, NULL},
    {"max", list_max, METH_O, NULL},
    {"min", list_min, METH_O, NULL},
    {"mask", list_mask, METH_O, NULL},
    {"diff", list_diff, METH_O, NULL},
    {"mul_ratio", mul_ratio, METH_VARARGS, NULL},
    {"equal", equal, METH_O, NULL},
    {"excess", excess, METH_VARARGS, NULL},
    {"fit_count", fit_count, METH_VARARGS, NULL},
    {0},
};

static PyType_Slot slots[] = {
    FUNCTION_SLOT(Py_tp_dealloc, list_dealloc),
    {Py_tp_methods, methods},
    FUNCTION_SLOT(Py_sq_length, list_length),
    {0, NULL},
};

PyType_Spec list_spec = {
    .name = "libquantity._native.List",
    .basicsize = sizeof(list_object),
    .flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_IMMUTABLETYPE | Py_TPFLAGS_DISALLOW_INSTANTIATION,
    .slots = slots,
};
