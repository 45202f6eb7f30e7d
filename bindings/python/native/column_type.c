/* Column: the result of a column function, for Arrow libraries and for plain Python. */
#include "column.h"

typedef struct {
    PyObject base;
    store *rows;
} column_object;

static store *store_of(PyObject *self)
{
    return ((column_object *)self)->rows;
}

PyObject *new_column(store *result)
{
    PyObject *self = allocate_instance(globals.column);

    if (self) {
        atomic_fetch_add(&result->references, 1);
        ((column_object *)self)->rows = result;
    }
    return self;
}

static void column_dealloc(PyObject *self)
{
    store_release(store_of(self));
    free_instance(self);
}

static Py_ssize_t column_length(PyObject *self)
{
    return (Py_ssize_t)store_of(self)->rows;
}

static PyObject *column_item(PyObject *self, Py_ssize_t row)
{
    const store *column = store_of(self);
    const int64_t *integers = column->values;

    if (row < 0 || row >= column_length(self))
        return PyErr_Format(PyExc_IndexError, "column index out of range");
    if (!is_valid(column->validity, (size_t)row))
        Py_RETURN_NONE;
    if (column->type == STORE_INT64)
        return PyLong_FromLongLong(integers[row]);
    if (column->type == STORE_DOUBLE)
        return PyFloat_FromDouble(((const double *)column->values)[row]);
    return PyUnicode_FromStringAndSize(column->text + integers[row],
                                       (Py_ssize_t)(integers[row + 1] - integers[row]));
}

static PyObject *column_repr(PyObject *self)
{
    const store *column = store_of(self);
    const char *type = column->type == STORE_TEXT     ? "large_string"
                       : column->type == STORE_DOUBLE ? "float64"
                                                      : "int64";

    return PyUnicode_FromFormat("<Column of %zu %s, %zu null>", column->rows, type,
                                column->null_count);
}

static PyObject *to_list(PyObject *self, PyObject *Py_UNUSED(nothing))
{
    return PySequence_List(self);
}

/** The protocol lets a producer keep its own type, whatever is requested; the importer casts. */
static bool ignore_requested_schema(PyObject *args, PyObject *keywords)
{
    static char *names[] = {"requested_schema", NULL};
    PyObject *requested;

    return PyArg_ParseTupleAndKeywords(args, keywords, "|O", names, &requested);
}

static PyObject *as_schema(PyObject *self, PyObject *Py_UNUSED(nothing))
{
    return schema_capsule(store_of(self)->type);
}

static PyObject *as_array(PyObject *self, PyObject *args, PyObject *keywords)
{
    PyObject *schema = ignore_requested_schema(args, keywords) ? as_schema(self, NULL) : NULL;

    return schema ? Py_BuildValue("NN", schema, array_capsule(store_of(self))) : NULL;
}

static PyObject *as_stream(PyObject *self, PyObject *args, PyObject *keywords)
{
    return ignore_requested_schema(args, keywords) ? stream_capsule(store_of(self)) : NULL;
}

static PyObject *get_null_count(PyObject *self, void *Py_UNUSED(closure))
{
    return PyLong_FromSize_t(store_of(self)->null_count);
}

static PyObject *get_bad_rows(PyObject *self, void *Py_UNUSED(closure))
{
    const store *column = store_of(self);
    PyObject *rows = PyList_New((Py_ssize_t)column->bad_count);

    for (size_t i = 0; rows && i < column->bad_count; i++) {
        PyObject *row = PyLong_FromSize_t(column->bad_rows[i]);

        if (!row || PyList_SetItem(rows, (Py_ssize_t)i, row) < 0)
            Py_CLEAR(rows);
    }
    return rows;
}

static PyMethodDef methods[] = {
    {"to_list", to_list, METH_NOARGS, "to_list($self, /)\n--\n\nThe rows, with None for a null."},
    {"__arrow_c_schema__", as_schema, METH_NOARGS, NULL},
    {"__arrow_c_array__", WITH_KEYWORDS(as_array),
     "__arrow_c_array__($self, /, requested_schema=None)\n--\n\n"},
    {"__arrow_c_stream__", WITH_KEYWORDS(as_stream),
     "__arrow_c_stream__($self, /, requested_schema=None)\n--\n\n"},
    {"__class_getitem__", Py_GenericAlias, METH_O | METH_CLASS, NULL},
    {0},
};

static PyGetSetDef properties[] = {
    {"null_count", get_null_count, NULL, "How many rows are null, bad rows included.", NULL},
    {"bad_rows", get_bad_rows, NULL, "The indexes of the rows that errors='null' made null.", NULL},
    {0},
};

static PyType_Slot slots[] = {
    {Py_tp_doc,
     "An immutable Arrow array, which pyarrow, Polars and others import without a copy."},
    FUNCTION_SLOT(Py_tp_dealloc, column_dealloc),
    FUNCTION_SLOT(Py_tp_repr, column_repr),
    FUNCTION_SLOT(Py_tp_iter, PySeqIter_New),
    {Py_tp_methods, methods},
    {Py_tp_getset, properties},
    FUNCTION_SLOT(Py_sq_length, column_length),
    FUNCTION_SLOT(Py_sq_item, column_item),
    {0, NULL},
};

PyType_Spec column_spec = {
    .name = "libquantity.Column",
    .basicsize = sizeof(column_object),
    .flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_IMMUTABLETYPE | Py_TPFLAGS_DISALLOW_INSTANTIATION,
    .slots = slots,
};
