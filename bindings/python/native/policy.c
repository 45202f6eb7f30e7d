/* Admission and quotas. */
#include "kube.h"

#include <quantity/quotas.h>

DEFINE_HANDLE(policy)

static PyObject *release_findings(PyObject *Py_UNUSED(module), PyObject *text)
{
    qty_findings *findings = NULL;
    PyObject *result = NULL;
    qty_release release;

    if (read_release(text, &release) && succeeded(qty_findings_new(&findings)) &&
        succeeded(qty_release_check(release, findings)))
        result = findings_to_list(findings, Py_None);
    qty_findings_free(findings);
    return result;
}

static PyObject *policy_new(PyObject *Py_UNUSED(module), PyObject *args)
{
    qty_policy *policy;
    qty_release release;
    PyObject *self =
        PyArg_ParseTuple(args, "O&", read_release, &release) ? new_policy(&policy) : NULL;

    return self ? keep_on_success(qty_policy_set_release(policy, release), self) : NULL;
}

/** Gives the object's excerpt, and the findings. */
static PyObject *policy_add(PyObject *Py_UNUSED(module), PyObject *args)
{
    PyObject *object, *origins, *findings = NULL, *result = NULL;
    qty_policy *policy;
    tree source;

    if (!PyArg_ParseTuple(args, "O&OO", read_policy, &policy, &object, &origins))
        return NULL;
    if (tree_open(&source, object, 0, origins))
        findings = findings_of_reading(
            &source, qty_policy_add(policy, source.reader, source.root, source.findings));
    if (findings)
        result = Py_BuildValue("NN", take_excerpt(&source), findings);
    tree_close(&source);
    return result;
}

/** Gives the verdict and the findings: on a new object, or on the request of an AdmissionReview. */
static PyObject *policy_judge(PyObject *Py_UNUSED(module), PyObject *args)
{
    PyObject *object, *origins, *findings = NULL;
    qty_verdict verdict = QTY_VERDICT_INVALID;
    qty_policy *policy;
    unsigned flags;
    int is_request;
    tree source;

    if (!PyArg_ParseTuple(args, "O&OpIO", read_policy, &policy, &object, &is_request, &flags,
                          &origins))
        return NULL;
    if (tree_open(&source, object, 0, origins))
        findings = findings_of_reading(
            &source, (is_request ? qty_admit_request : qty_admit_object)(
                         policy, source.reader, source.root, flags, source.findings, &verdict));
    tree_close(&source);
    return findings ? Py_BuildValue("iN", (int)verdict, findings) : NULL;
}

static PyObject *policy_admit_pod(PyObject *Py_UNUSED(module), PyObject *args)
{
    qty_findings *findings = NULL;
    PyObject *origins, *result = NULL;
    qty_verdict verdict;
    qty_policy *policy;
    unsigned flags;
    qty_pod *pod;

    if (PyArg_ParseTuple(args, "O&O&IO", read_policy, &policy, read_pod, &pod, &flags, &origins) &&
        succeeded(qty_findings_new(&findings)) &&
        succeeded(qty_admit_pod(policy, pod, flags, findings, &verdict)))
        result = Py_BuildValue("iN", (int)verdict, findings_to_list(findings, origins));
    qty_findings_free(findings);
    return result;
}

static PyObject *policy_usage(PyObject *Py_UNUSED(module), PyObject *args)
{
    PyObject *object, *origins;
    qty_policy *policy;
    qty_list *out;
    tree source;
    PyObject *result = PyArg_ParseTuple(args, "O&OO", read_policy, &policy, &object, &origins)
                           ? new_list(&out)
                           : NULL;

    if (!result)
        return NULL;
    if (!tree_open(&source, object, 0, origins) ||
        !was_read(&source,
                  qty_object_usage(out, policy, source.reader, source.root, source.findings)))
        Py_CLEAR(result);
    tree_close(&source);
    return result;
}

static PyObject *policy_quotas(PyObject *Py_UNUSED(module), PyObject *self)
{
    const qty_list *hard, *used;
    qty_policy *policy;
    const char *name;
    PyObject *quotas = read_policy(self, &policy) ? PyList_New(0) : NULL;

    for (size_t i = 0; quotas && (name = qty_policy_quota(policy, i, &hard, &used)); i++)
        append_or_clear(&quotas, Py_BuildValue("sNN", name, list_copy(hard), list_copy(used)));
    return quotas;
}

static PyObject *policy_fit_count(PyObject *Py_UNUSED(module), PyObject *args)
{
    qty_policy *policy;
    int64_t count;
    qty_pod *pod;

    if (!PyArg_ParseTuple(args, "O&O&", read_policy, &policy, read_pod, &pod) ||
        !succeeded(qty_policy_fit_count(policy, pod, &count)))
        return NULL;
    return count_or_none(count);
}

PyMethodDef policy_functions[] = {
    {"release_findings", release_findings, METH_O, NULL},
    {"policy_new", policy_new, METH_VARARGS, NULL},
    {"policy_add", policy_add, METH_VARARGS, NULL},
    {"policy_judge", policy_judge, METH_VARARGS, NULL},
    {"policy_admit_pod", policy_admit_pod, METH_VARARGS, NULL},
    {"policy_usage", policy_usage, METH_VARARGS, NULL},
    {"policy_quotas", policy_quotas, METH_O, NULL},
    {"policy_fit_count", policy_fit_count, METH_VARARGS, NULL},
    {0},
};
