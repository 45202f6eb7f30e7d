/* Column: the result of a column function, for Arrow libraries and for plain Python. */
#include "column.h"

typedef struct {
    PyObject base;
    store *rows;
    PyObject *labels;
} column_object;

static store *store_of(PyObject *self)
{
    return ((column_object *)self)->rows;
}

PyObject *column_labels(PyObject *self)
{
    return ((column_object *)self)->labels;
}

PyObject *new_column(store *result, PyObject *labels)
{
    PyObject *self = allocate_instance(globals.column);

    if (self) {
        atomic_fetch_add(&result->references, 1);
        ((column_object *)self)->rows = result;
        ((column_object *)self)->labels = Py_NewRef(labels);
    }
    return self;
}

static void column_dealloc(PyObject *self)
{
    store_release(store_of(self));
    Py_DECREF(column_labels(self));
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

static PyObject *to_pandas(PyObject *self, PyObject *args, PyObject *keywords)
{
    static char *names[] = {"index", NULL};
    PyObject *index = Py_None;

    if (!PyArg_ParseTupleAndKeywords(args, keywords, "|O:to_pandas", names, &index))
        return NULL;
    return PyObject_CallFunction(globals.to_pandas, "OCO", self, (int)store_of(self)->type,
                                 index == Py_None ? column_labels(self) : index);
}

static PyObject *to_pyarrow(PyObject *self, PyObject *args, PyObject *keywords)
{
    static char *names[] = {"type", NULL};
    PyObject *type = Py_None;

    if (!PyArg_ParseTupleAndKeywords(args, keywords, "|O", names, &type))
        return NULL;
    return PyObject_CallFunctionObjArgs(globals.to_pyarrow, self, type, NULL);
}

/** A new reference to the rows as `requested_schema` wants them, where that is another layout of
    the same values. For any other type the protocol leaves the cast to the importer. */
static store *requested_rows(PyObject *self, PyObject *args, PyObject *keywords)
{
    static char *names[] = {"requested_schema", NULL};
    PyObject *capsule = Py_None;
    store *rows = store_of(self);

    if (!PyArg_ParseTupleAndKeywords(args, keywords, "|O", names, &capsule))
        return NULL;

    const arrow_schema *wanted =
        capsule == Py_None ? NULL : PyCapsule_GetPointer(capsule, SCHEMA_CAPSULE);
    if (capsule != Py_None && !wanted)
        return NULL;
    if (wanted && wanted->release && strcmp(wanted->format, "u") == 0 && rows->type == STORE_TEXT &&
        store_text_size(rows) <= INT32_MAX) {
        rows = store_shorten(rows);
        if (!rows)
            PyErr_NoMemory();
        return rows;
    }
    atomic_fetch_add(&rows->references, 1);
    return rows;
}

static PyObject *as_schema(PyObject *self, PyObject *Py_UNUSED(nothing))
{
    return schema_capsule(store_of(self)->type);
}

static PyObject *as_array(PyObject *self, PyObject *args, PyObject *keywords)
{
    store *rows = requested_rows(self, args, keywords);
    PyObject *schema = rows ? schema_capsule(rows->type) : NULL;
    PyObject *pair = schema ? Py_BuildValue("NN", schema, array_capsule(rows)) : NULL;

    store_release(rows);
    return pair;
}

static PyObject *as_stream(PyObject *self, PyObject *args, PyObject *keywords)
{
    store *rows = requested_rows(self, args, keywords);
    PyObject *stream = rows ? stream_capsule(rows) : NULL;

    store_release(rows);
    return stream;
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
    {"to_pandas", WITH_KEYWORDS(to_pandas),
     "to_pandas($self, /, index=None)\n--\n\n"
     "A Series of a nullable type, with `index`, or else that of the Series that was read."},
    {"__arrow_array__", WITH_KEYWORDS(to_pyarrow), "__arrow_array__($self, /, type=None)\n--\n\n"},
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
