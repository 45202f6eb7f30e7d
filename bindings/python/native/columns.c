/* The column functions: their arguments, and their outcome as a result or an exception. */
#include "column.h"

/** Why a row that parses was bad all the same. */
static const char *conversion_fault(const job *failed)
{
    if (failed->status == QTY_ERROR_INEXACT)
        return "not a whole number of the unit";
    return failed->kind == JOB_SUM ? "the sum would reach 1e10000"
                                   : "too large for an int64 of the unit";
}

static PyObject *raise_bad_row(const job *failed)
{
    PyObject *text =
        PyUnicode_DecodeUTF8(failed->bad_text, (Py_ssize_t)failed->bad_length, "replace");
    qty_diagnosis diagnosis;

    if (!text)
        return NULL;
    if (qty_diagnose(failed->bad_text, failed->bad_length, failed->flags, &diagnosis) == QTY_OK)
        diagnosis.cause = conversion_fault(failed);
    raise_refusal(failed->status, text, &diagnosis, (int64_t)failed->row);
    Py_DECREF(text);
    return NULL;
}

static PyObject *conclude(job *ended, job_outcome outcome, source *input, PyObject *labels)
{
    switch (outcome) {
    case JOB_DONE:
        return ended->result ? new_column(ended->result, labels) : quantity_copy(&ended->sum);
    case JOB_BAD_ROW:
        return raise_bad_row(ended);
    case JOB_TOO_LARGE_ROW:
        return raise_too_large_row(ended->row);
    case JOB_MALFORMED_ROW:
        return PyErr_Format(PyExc_ValueError, "row %zu: the Arrow array points outside its buffers",
                            ended->row);
    case JOB_STREAM_FAILED:
        return raise_stream_error(input);
    case JOB_INTERRUPTED:
        return NULL;
    default:
        return raise_status(ended->status);
    }
}

static bool make_result(job *self)
{
    if (self->kind == JOB_SUM)
        return true;
    self->result = store_new(self->kind == JOB_FORMAT      ? STORE_TEXT
                             : self->kind == JOB_TO_DOUBLE ? STORE_DOUBLE
                                                           : STORE_INT64);
    return succeeded(self->result ? QTY_OK : QTY_ERROR_MEMORY);
}

static PyObject *run_on_rows(job *self, PyObject *rows, store_type type, PyObject *labels)
{
    source input = {0};
    PyObject *result = NULL;

    if (source_open(&input, rows, type) && make_result(self))
        result = conclude(self, job_run(self, &input), &input, labels);
    source_close(&input);
    store_release(self->result);
    qty_clear(&self->sum);
    return result;
}

static PyObject *run(job *self, PyObject *column)
{
    const store_type type = self->kind == JOB_FORMAT ? STORE_INT64 : STORE_TEXT;
    PyObject *rows, *labels, *result = NULL;

    if (Py_TYPE(column) == globals.column)
        return run_on_rows(self, column, type, column_labels(column));
    /* Neither is of pandas, and asking Python would take as long as some hundred rows. */
    if (PyList_CheckExact(column) || PyObject_HasAttrString(column, "__arrow_c_array__"))
        return run_on_rows(self, column, type, Py_None);

    PyObject *pair = PyObject_CallFunction(globals.rows_and_labels, "OC", column, (int)type);
    if (pair && PyArg_ParseTuple(pair, "OO", &rows, &labels))
        result = run_on_rows(self, rows, type, labels);
    Py_XDECREF(pair);
    return result;
}

static PyObject *parse_column(PyObject *Py_UNUSED(module), PyObject *args, PyObject *keywords)
{
    static char *names[] = {"column",        "unit",   "rounding", "strict",
                            "require_digit", "errors", NULL};
    job task = {.kind = JOB_TO_INT64, .rounding = QTY_ROUND_UP};
    PyObject *column;

    if (!PyArg_ParseTupleAndKeywords(args, keywords, "O|O&$O&O&O&O&:parse_column", names, &column,
                                     read_unit, &task.unit, read_rounding, &task.rounding,
                                     read_strict, &task.flags, read_require_digit, &task.flags,
                                     read_tolerance, &task.bad_rows_are_null))
        return NULL;
    return run(&task, column);
}

/** Runs a job that takes no unit. */
static PyObject *run_unscaled(job_kind kind, const char *signature, PyObject *args,
                              PyObject *keywords)
{
    static char *names[] = {"column", "strict", "require_digit", "errors", NULL};
    job task = {.kind = kind};
    PyObject *column;

    if (!PyArg_ParseTupleAndKeywords(args, keywords, signature, names, &column, read_strict,
                                     &task.flags, read_require_digit, &task.flags, read_tolerance,
                                     &task.bad_rows_are_null))
        return NULL;
    return run(&task, column);
}

static PyObject *parse_float_column(PyObject *Py_UNUSED(module), PyObject *args, PyObject *keywords)
{
    return run_unscaled(JOB_TO_DOUBLE, "O|$O&O&O&:parse_float_column", args, keywords);
}

static PyObject *sum_column(PyObject *Py_UNUSED(module), PyObject *args, PyObject *keywords)
{
    return run_unscaled(JOB_SUM, "O|$O&O&O&:sum_column", args, keywords);
}

static PyObject *format_column(PyObject *Py_UNUSED(module), PyObject *args, PyObject *keywords)
{
    static char *names[] = {"column", "unit", "format", NULL};
    job task = {.kind = JOB_FORMAT};
    PyObject *column, *format = Py_None;

    if (!PyArg_ParseTupleAndKeywords(args, keywords, "O|O&$O:format_column", names, &column,
                                     read_unit, &task.unit, &format))
        return NULL;
    task.format = task.unit.is_binary ? QTY_BINARY_SI : QTY_DECIMAL_SI;
    if (format != Py_None && !read_format(format, &task.format))
        return NULL;
    return run(&task, column);
}

PyMethodDef column_functions[] = {
    {"parse_column", WITH_KEYWORDS(parse_column),
     "parse_column($module, /, column, unit='', *, rounding='up', strict=False, "
     "require_digit=False, errors='raise')\n--\n\nParses each row to an int64 of `unit`, such as "
     "'m' or 'Mi'."},
    {"parse_float_column", WITH_KEYWORDS(parse_float_column),
     "parse_float_column($module, /, column, *, strict=False, require_digit=False, "
     "errors='raise')\n--\n\n"
     "Parses each row to the nearest float64."},
    {"sum_column", WITH_KEYWORDS(sum_column),
     "sum_column($module, /, column, *, strict=False, require_digit=False, "
     "errors='raise')\n--\n\n"
     "The exact sum of the rows that are not null."},
    {"format_column", WITH_KEYWORDS(format_column),
     "format_column($module, /, column, unit='', *, format=None)\n--\n\n"
     "The canonical text of each row, an integer count of `unit`."},
    {0},
};
