/* Where the rows come from: Arrow's PyCapsule interface, or any iterable. */
#include "column.h"

enum { ROWS_BETWEEN_SIGNALS = 256 };

/** Moves a struct out of its capsule, whose destructor then has nothing to release. */
#define MOVE(out, pointer) (*(out) = *(pointer), (pointer)->release = NULL)

static bool raise_consumed(void)
{
    PyErr_SetString(PyExc_ValueError, "the Arrow capsule was already consumed");
    return false;
}

static bool take_array(source *self, PyObject *capsules)
{
    PyObject *first, *second;

    if (!PyArg_Parse(capsules, "(OO);__arrow_c_array__ must return two capsules", &first, &second))
        return false;

    arrow_schema *schema = PyCapsule_GetPointer(first, SCHEMA_CAPSULE);
    arrow_array *array = schema ? PyCapsule_GetPointer(second, ARRAY_CAPSULE) : NULL;

    if (!array)
        return false;
    if (!schema->release || !array->release)
        return raise_consumed();
    MOVE(&self->schema, schema);
    MOVE(&self->array, array);
    return true;
}

static bool take_stream(source *self, PyObject *capsule)
{
    arrow_stream *stream = PyCapsule_GetPointer(capsule, STREAM_CAPSULE);
    arrow_schema schema = {0};

    if (!stream)
        return false;
    if (!stream->release)
        return raise_consumed();
    MOVE(&self->stream, stream);

    /* The producer may wait for threads of its own that need the GIL. */
    PyThreadState *thread = PyEval_SaveThread();
    const int error = self->stream.get_schema(&self->stream, &schema);
    PyEval_RestoreThread(thread);

    if (error)
        raise_stream_error(self);
    else
        self->schema = schema;
    return !error;
}

static bool import(source *self, PyObject *column, const char *method,
                   bool (*take)(source *, PyObject *))
{
    PyObject *exported = PyObject_CallMethod(column, method, NULL);
    const bool ok = exported && take(self, exported);

    Py_XDECREF(exported);
    return ok;
}

static bool append_bytes(store *rows, const char *bytes, size_t length)
{
    int64_t *offsets = rows->values;
    char *end = store_reserve_text(rows, length);

    if (!end)
        return succeeded(QTY_ERROR_MEMORY);
    memcpy(end, bytes, length);
    offsets[rows->rows + 1] = offsets[rows->rows] + (int64_t)length;
    return true;
}

static bool append_str(store *rows, PyObject *text)
{
    Py_ssize_t length;
    const char *bytes = PyUnicode_AsUTF8AndSize(text, &length);

    if (bytes)
        return append_bytes(rows, bytes, Py_MIN((size_t)length, (size_t)MAX_COPIED_LENGTH));

    /* A lone surrogate makes one bad row, like any other stray character. */
    PyErr_Clear();
    PyObject *escaped = PyUnicode_AsEncodedString(text, "utf-8", "backslashreplace");
    const bool ok =
        escaped && append_bytes(rows, PyBytes_AsString(escaped), (size_t)PyBytes_Size(escaped));

    Py_XDECREF(escaped);
    return ok;
}

static bool raise_wrong_row(const store *rows, const char *expected, PyObject *item)
{
    char message[96];

    snprintf(message, sizeof message, "row %zu: expected %s", rows->rows, expected);
    raise_wrong_type(message, item);
    return false;
}

static PyObject *amount_to_text(PyObject *amount)
{
    if (is_quantity(amount))
        return quantity_str(amount);
    if (has_digits(amount))
        return number_to_text(amount);

    PyObject *integer = PyNumber_Index(amount);
    PyObject *text = integer ? number_to_text(integer) : NULL;

    Py_XDECREF(integer);
    return text;
}

static bool append_text(store *rows, PyObject *item)
{
    if (PyUnicode_CheckExact(item) || PyUnicode_Check(item))
        return append_str(rows, item);
    if (PyBool_Check(item) ||
        !(is_quantity(item) || has_digits(item) || (is_number(item) && PyIndex_Check(item))))
        return raise_wrong_row(rows, "a str, Quantity, int, float, Decimal or None", item);

    PyObject *text = amount_to_text(item);
    const bool ok = text && append_str(rows, text);

    Py_XDECREF(text);
    return ok;
}

static bool append_integer(store *rows, PyObject *item)
{
    int overflow;

    if (PyBool_Check(item) || !PyIndex_Check(item))
        return raise_wrong_row(rows, "an int or None", item);
    ((int64_t *)rows->values)[rows->rows] = PyLong_AsLongLongAndOverflow(item, &overflow);
    if (overflow)
        raise_too_large_row(rows->rows);
    return !PyErr_Occurred();
}

static bool append_item(store *rows, PyObject *item)
{
    if (!store_reserve(rows, 1))
        return succeeded(QTY_ERROR_MEMORY);
    if (item == Py_None) {
        int64_t *offsets = rows->values;

        store_set_null(rows, rows->rows);
        if (rows->type == STORE_TEXT)
            offsets[rows->rows + 1] = offsets[rows->rows];
    } else if (!(rows->type == STORE_TEXT ? append_text(rows, item) : append_integer(rows, item))) {
        return false;
    }
    rows->rows++;
    return true;
}

static bool copy_items(store *rows, PyObject *iterable)
{
    PyObject *iterator = PyObject_GetIter(iterable), *item;
    bool ok = iterator != NULL;

    while (ok && (item = PyIter_Next(iterator))) {
        ok =
            append_item(rows, item) && (rows->rows % ROWS_BETWEEN_SIGNALS || !PyErr_CheckSignals());
        Py_DECREF(item);
    }
    Py_XDECREF(iterator);
    return !PyErr_Occurred();
}

/** Copies the items into one Arrow array, so that the rest can do without the GIL. */
static bool copy_iterable(source *self, PyObject *iterable, store_type type)
{
    if (PyUnicode_Check(iterable) || PyBytes_Check(iterable) || PyDict_Check(iterable)) {
        raise_wrong_type("a column must be a list, or an Arrow array or stream", iterable);
        return false;
    }

    store *rows = store_new(type);
    const bool ok = rows ? copy_items(rows, iterable) : succeeded(QTY_ERROR_MEMORY);

    if (ok) {
        export_schema(&self->schema, type);
        export_array(&self->array, rows);
    }
    store_release(rows);
    return ok;
}

static bool check_type(const arrow_schema *schema, store_type wanted)
{
    const char *found;

    if (holds_rows_of(schema, wanted, &found))
        return true;
    if (strcmp(found, "+s") == 0)
        PyErr_SetString(PyExc_TypeError, "expected a column, not a table of several; select one");
    else
        PyErr_Format(PyExc_TypeError,
                     "expected a column of %s, not one of Arrow format '%s'; cast it first",
                     wanted == STORE_TEXT ? "strings" : "integers", found);
    return false;
}

bool source_open(source *self, PyObject *column, store_type wanted)
{
    bool ok;

    if (PyObject_HasAttrString(column, "__arrow_c_array__"))
        ok = import(self, column, "__arrow_c_array__", take_array);
    else if (PyObject_HasAttrString(column, "__arrow_c_stream__"))
        ok = import(self, column, "__arrow_c_stream__", take_stream);
    else
        ok = copy_iterable(self, column, wanted);
    return ok && check_type(&self->schema, wanted);
}

bool source_next(source *self, arrow_array *chunk)
{
    if (self->stream.release)
        return self->stream.get_next(&self->stream, chunk) == 0;
    MOVE(chunk, &self->array);
    return true;
}

PyObject *raise_stream_error(source *self)
{
    const char *message = self->stream.get_last_error(&self->stream);

    return PyErr_Format(PyExc_OSError, "the Arrow stream failed: %s",
                        message ? message : "no reason given");
}

void source_close(source *self)
{
    PyObject *type, *error, *traceback;

    /* A producer's callbacks may run Python, on this thread or on another. */
    PyErr_Fetch(&type, &error, &traceback);
    PyThreadState *thread = PyEval_SaveThread();
    ARROW_RELEASE(&self->array);
    ARROW_RELEASE(&self->stream);
    ARROW_RELEASE(&self->schema);
    PyEval_RestoreThread(thread);
    PyErr_Restore(type, error, traceback);
}
