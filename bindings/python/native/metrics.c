/* Named statistics. */
#include "binding.h"

#include <quantity/metrics.h>

DEFINE_HANDLE(metrics)

static PyObject *metrics_new(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(nothing))
{
    qty_metrics *metrics;

    return new_metrics(&metrics);
}

static PyObject *metrics_add(PyObject *Py_UNUSED(module), PyObject *args)
{
    qty_metrics *metrics;
    const qty_list *list;

    if (!PyArg_ParseTuple(args, "O&O&", read_metrics, &metrics, read_list, &list))
        return NULL;
    return none_on_success(qty_metrics_add(metrics, list));
}

static PyObject *buckets_of(const qty_sample *sample)
{
    PyObject *buckets = PyList_New(0);

    for (size_t i = 0; buckets && i < sample->bucket_count; i++) {
        const qty_bucket *bucket = &sample->buckets[i];

        append_or_clear(&buckets, Py_BuildValue("ddK", bucket->lower, bucket->upper,
                                                (unsigned long long)bucket->count));
    }
    return buckets;
}

/** A number and its amount, a list of buckets, or None for an unknown name. */
static PyObject *answer_of(const qty_sample *sample)
{
    switch (sample->kind) {
    case QTY_SAMPLE_INTEGER:
        return Py_BuildValue("LN", (long long)sample->integer, quantity_copy(&sample->amount));
    case QTY_SAMPLE_DOUBLE:
        return Py_BuildValue("dN", sample->real, quantity_copy(&sample->amount));
    case QTY_SAMPLE_HISTOGRAM:
        return buckets_of(sample);
    default:
        Py_RETURN_NONE;
    }
}

static bool name_samples(qty_sample *samples, PyObject *names)
{
    for (Py_ssize_t i = 0; i < PyTuple_Size(names); i++) {
        Py_ssize_t length;

        if (!PyArg_Parse(PyTuple_GetItem(names, i), "s#;a metric's name must be a str",
                         &samples[i].name, &length))
            return false;
        samples[i].name_length = (size_t)length;
    }
    return true;
}

static PyObject *metrics_read(PyObject *Py_UNUSED(module), PyObject *args)
{
    qty_metrics *metrics;
    PyObject *names, *answers = NULL;

    if (!PyArg_ParseTuple(args, "O&O!", read_metrics, &metrics, &PyTuple_Type, &names))
        return NULL;

    const size_t count = (size_t)PyTuple_Size(names);
    qty_sample *samples = PyMem_Calloc(count, sizeof *samples);

    if (!samples)
        return PyErr_NoMemory();
    if (name_samples(samples, names) && succeeded(qty_metrics_read(metrics, samples, count)))
        answers = PyList_New(0);
    for (size_t i = 0; answers && i < count; i++)
        append_or_clear(&answers, answer_of(&samples[i]));
    qty_samples_clear(samples, count);
    PyMem_Free(samples);
    return answers;
}

static PyObject *metrics_statistics(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(nothing))
{
    PyObject *statistics = PyList_New(0);
    const char *name, *description;

    for (size_t i = 0; statistics && (name = qty_metrics_statistic(i, &description)); i++)
        append_or_clear(&statistics, Py_BuildValue("ss", name, description));
    return statistics;
}

PyMethodDef metrics_functions[] = {
    {"metrics_new", metrics_new, METH_NOARGS, NULL},
    {"metrics_add", metrics_add, METH_VARARGS, NULL},
    {"metrics_read", metrics_read, METH_VARARGS, NULL},
    {"metrics_statistics", metrics_statistics, METH_NOARGS, NULL},
    {0},
};
