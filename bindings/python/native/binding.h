/* What the files of the extension share. A function that returns an object gives a new reference,
 * or NULL with an exception set; one that returns bool gives false with an exception set. */
#ifndef BINDING_H
#define BINDING_H

#ifndef Py_LIMITED_API
#define Py_LIMITED_API 0x030a0000
#endif
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <quantity/dec.h>
#include <quantity/quantity.h>

#include <stdbool.h>

#include "base/compiler.h"

#define WITH_KEYWORDS(function)                                                                    \
    (PyCFunction)(void (*)(void))(function), METH_VARARGS | METH_KEYWORDS
#define FAST_CALL(function) (PyCFunction)(void (*)(void))(function), METH_FASTCALL

/* Python's slot tables hold functions as `void *`, which POSIX allows and ISO C does not. */
#define FUNCTION_SLOT(slot, function)                                                              \
    {                                                                                              \
        slot, __extension__(void *)(function)                                                      \
    }

enum { NANO_PLACES = 9 };

/* ---- module.c ---- */

/** Set on import, by the one interpreter that may use the package. module.c lists their sources. */
extern struct binding_globals {
    PyObject *decimal, *fraction, *rational, *real;
    PyObject *refusal, *apply_spec, *quantity_schema, *rows_and_labels, *to_pandas, *to_pyarrow;
    PyObject *plain_node, *members, *finding, *unreadable;
    PyTypeObject *quantity, *list, *column;
} globals;

/** Sets `*out` to a name of a module, for good. */
bool import_name(PyObject **out, const char *module_name, const char *name);

/** Makes a zeroed instance of `type`. */
PyObject *allocate_instance(PyTypeObject *type);

/** The last step of every tp_dealloc. */
void free_instance(PyObject *self);

/** Appends `item`, which it consumes, to `*list`. Where either is NULL, or that fails, it drops the
    list, so that a loop needs one check. */
void append_or_clear(PyObject **list, PyObject *item);

/** The count, or None for INT64_MAX, which stands for no bound. */
PyObject *count_or_none(int64_t count);

/** Defines what keeps a `qty_NAME` in a capsule: hold_NAME, which takes it over or else frees it,
    and read_NAME, a converter that borrows it. */
#define DEFINE_CAPSULE(name)                                                                       \
    static void free_##name(PyObject *capsule)                                                     \
    {                                                                                              \
        qty_##name##_free(PyCapsule_GetPointer(capsule, "qty_" #name));                            \
    }                                                                                              \
    PyObject *hold_##name(qty_##name *handle)                                                      \
    {                                                                                              \
        PyObject *capsule = PyCapsule_New(handle, "qty_" #name, free_##name);                      \
        if (!capsule)                                                                              \
            qty_##name##_free(handle);                                                             \
        return capsule;                                                                            \
    }                                                                                              \
    int read_##name(PyObject *capsule, qty_##name **handle)                                        \
    {                                                                                              \
        *handle = PyCapsule_GetPointer(capsule, "qty_" #name);                                     \
        return *handle != NULL;                                                                    \
    }

/** Also defines new_NAME, which makes a capsule and lends its handle for the caller to fill. */
#define DEFINE_HANDLE(name)                                                                        \
    DEFINE_CAPSULE(name)                                                                           \
    PyObject *new_##name(qty_##name **handle)                                                      \
    {                                                                                              \
        return succeeded(qty_##name##_new(handle)) ? hold_##name(*handle) : NULL;                  \
    }

/* ---- errors.c. The raise_ functions return NULL. ---- */

PyObject *raise_status(qty_status status);

/** True for QTY_OK; else raises. */
bool succeeded(qty_status status);

/** As succeeded, but says `rule` where the library refuses an argument or a name. */
bool accepted(qty_status status, const char *rule);

/** Raises the exception `error`, which it consumes, and which is NULL if making it failed. */
PyObject *raise_error(PyObject *error);

/** Returns `object` on QTY_OK; else drops it and raises. */
PyObject *keep_on_success(qty_status status, PyObject *object);

/** Returns None on QTY_OK; else raises. */
PyObject *none_on_success(qty_status status);

/** Raises TypeError: `expected`, and what came in its place. */
PyObject *raise_wrong_type(const char *expected, PyObject *found);

PyObject *raise_too_large_row(size_t row);

enum { NO_ROW = -1 };

/** Raises ParseError for the str `text`. */
PyObject *raise_refusal(qty_status status, PyObject *text, const qty_diagnosis *diagnosis,
                        int64_t row);

/* ---- arguments.c. The read_ functions are converters for the O& of PyArg_Parse. ---- */

/** Finds `name` among `choices`; the error lists them. */
int read_choice(PyObject *name, const char *what, const char *const *choices, size_t count,
                int32_t *index);

int read_rounding(PyObject *name, qty_rounding *rounding);
int read_absent(PyObject *name, qty_absent *absent);
int read_format(PyObject *name, qty_format *format);

/** A suffix, and the amount that it stands for. It owns nothing. */
typedef struct {
    const char *suffix;
    qty_quantity amount;
    bool is_binary;
    int32_t power; /**< Of two if it is binary, else of ten. */
} unit;

int read_unit(PyObject *name, unit *out);

/** Each adds its QTY_PARSE_ flag if `wanted` is true. */
int read_strict(PyObject *wanted, uint32_t *flags);
int read_require_digit(PyObject *wanted, uint32_t *flags);

/** Reads the `errors` of a column function. */
int read_tolerance(PyObject *name, bool *bad_rows_are_null);

const char *format_name(qty_format format);

/* ---- numbers.c ---- */

/** Whether `object` is a Decimal, or any real number. */
bool is_number(PyObject *object);

bool is_decimal(PyObject *object);

/** Whether `object` is an int, a Decimal, or a float of any width. */
bool has_digits(PyObject *object);

/** Whether `object` is an int that fits `*value`. It raises nothing. */
bool is_int64(PyObject *object, int64_t *value);

/** The digits of what has_digits, as a str. Those of a float are the shortest for its width. */
PyObject *number_to_text(PyObject *number);

/** Sets `out` to `q` times `number`, or over it, rounded once as by qty_mul_ratio. */
bool multiply_by_number(qty_quantity *out, const qty_quantity *q, PyObject *number, bool divide,
                        const qty_quantity *step, qty_rounding rounding);

/** Sets `out` to `number`, rounded to 1n. */
bool quantity_from_number(qty_quantity *out, PyObject *number, qty_rounding rounding);

/** `q / 10^scale` as an int of any size. */
PyObject *quantity_to_int(const qty_quantity *q, int32_t scale, qty_rounding rounding);

/** `a / b` as an int of any size. */
PyObject *quotient_to_int(const qty_quantity *a, const qty_quantity *b, qty_rounding rounding);

/** `a / b` as a Decimal, as by qty_ratio. */
PyObject *quotient_to_decimal(const qty_quantity *a, const qty_quantity *b, int32_t places,
                              qty_rounding rounding);

/** `q` as a Decimal, with no exponent and no trailing zero after the point. */
PyObject *quantity_to_decimal(const qty_quantity *q);

/* ---- quantity.c, quantity_methods.c, quantity_operators.c ---- */

typedef struct {
    PyObject base;
    qty_quantity value;
} quantity_object;

static inline bool is_quantity(PyObject *object)
{
    return PyObject_TypeCheck(object, globals.quantity);
}

static inline qty_quantity *quantity_of(PyObject *object)
{
    return &((quantity_object *)object)->value;
}

/** Moves `value` into a new Quantity, or raises `status`. Either way `value` is spent. */
PyObject *quantity_result(qty_status status, qty_quantity *value);

/** Sets `out` to anything that Quantity() takes. `flags` are QTY_PARSE_ flags. */
bool quantity_from_object(qty_quantity *out, PyObject *object, uint32_t flags);

PyObject *quantity_str(PyObject *self);

/** A new Quantity of the same value. */
PyObject *quantity_copy(const qty_quantity *q);

/** Converters that borrow the value of a Quantity. The second gives NULL for None. */
int read_quantity(PyObject *object, const qty_quantity **q);
int read_optional_quantity(PyObject *object, const qty_quantity **q);

extern PyType_Spec quantity_spec;
extern PyMethodDef quantity_methods[];
extern PyGetSetDef quantity_properties[];

PyObject *quantity_add(PyObject *left, PyObject *right);
PyObject *quantity_subtract(PyObject *left, PyObject *right);
PyObject *quantity_multiply(PyObject *left, PyObject *right);
PyObject *quantity_divide(PyObject *left, PyObject *right);
PyObject *quantity_floor_divide(PyObject *left, PyObject *right);
PyObject *quantity_remainder(PyObject *left, PyObject *right);
PyObject *quantity_divmod(PyObject *left, PyObject *right);
PyObject *quantity_negative(PyObject *self);
PyObject *quantity_positive(PyObject *self);
PyObject *quantity_absolute(PyObject *self);
PyObject *quantity_compare(PyObject *self, PyObject *other, int comparison);
Py_hash_t quantity_hash(PyObject *self);

/* ---- list.c, list_makers.c ---- */

PyObject *list_from_dict(PyObject *type, PyObject *args);
PyObject *list_from_text(PyObject *type, PyObject *args);
PyObject *list_total(PyObject *type, PyObject *lists);

/** Makes an empty List, and lends its library list for the caller to fill. */
PyObject *new_list(qty_list **list);

/** Converters that borrow the library list of a List. The second gives NULL for None. */
int read_list(PyObject *object, const qty_list **list);
int read_optional_list(PyObject *object, const qty_list **list);

/** A new List of the same amounts, or None for NULL. */
PyObject *list_copy(const qty_list *list);

/* ---- shortcut.c ---- */

/** What a method does where it gets no keywords and so many arguments, `self` among them. */
typedef struct {
    PyObject *(*function)(PyObject *args);
    Py_ssize_t argument_count;
} plain_call;

/** What a class holds in place of the Python function `method`. */
PyObject *new_shortcut(PyObject *method, const plain_call *plain);

/* ---- What each of the other files adds to the module ---- */

extern PyType_Spec list_spec, column_spec;
extern PyMethodDef name_functions[], percent_functions[], column_functions[], metrics_functions[],
    finding_functions[], pod_functions[], policy_functions[], node_functions[], cgroup_functions[],
    autoscaling_functions[], inventory_functions[], inventory_answer_functions[],
    workload_functions[], placement_functions[], excerpt_functions[], report_functions[],
    scaling_functions[], pod_reading_functions[];

#endif
