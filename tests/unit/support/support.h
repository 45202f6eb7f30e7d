/*
 * What the unit tests share. Objects made from text belong to the running test, and are released
 * when it ends; anything else that is still allocated then fails it.
 */
#ifndef SUPPORT_SUPPORT_H
#define SUPPORT_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include <quantity/batch.h>
#include <quantity/metrics.h>
#include <quantity/pod.h>

#include "model/model.h"
#include "model/random.h"

/** A string as the pointer and length that the library takes. */
#define TEXT(string) (string), strlen(string)

/** A string literal, which may hold NULs. */
#define BYTES(literal) (literal), (sizeof(literal) - 1)

/** Loops over the indexes of an array. */
#define foreach(index, array) for (size_t(index) = 0; (index) < LENGTH_OF(array); (index)++)

/* ---- Running ---- */

#define TEST(name) static void name(void **state __attribute__((unused)))
#define ENTRY(name) cmocka_unit_test_setup_teardown(name, begin_test, end_test)

int begin_test(void **state);
int end_test(void **state);

/** While set, `q` gives every value in the wide form. */
extern bool use_wide_form;

#define run_all(tests) cmocka_run_group_tests(tests, NULL, NULL)

/** Runs the tests with values as the library stores them, and again in the wide form. */
#define run_in_both_forms(tests)                                                                   \
    (cmocka_run_group_tests_name("inline", tests, NULL, NULL) +                                    \
     cmocka_run_group_tests_name("wide", tests, choose_wide_form, NULL))

int choose_wide_form(void **state);

/* ---- Objects that last until the test ends ---- */

/** Zeroed memory. */
void *scratch(size_t size);

const char *printed(const char *format, ...) __attribute__((format(printf, 1, 2)));

/** `before`, `count` times `filler`, and `after`. */
const char *padded(const char *before, char filler, size_t count, const char *after);

qty_quantity *q(const char *text);
qty_quantity *q_in(const char *text, qty_format format);
qty_dec *dec(const char *text);
qty_dec *dec_at(const char *unscaled, int32_t scale);

/** From kubectl's form. NULL gives NULL. */
qty_list *list(const char *text);

/** From parts such as `app cpu=1 cpu=2`, parted by semicolons. A part is `app`, `init`, `sidecar`
    or `pod`, and then its lists in the order of qty_pod_field, with `-` for an absent one. */
qty_pod *pod(const char *text);

/** From lists parted by spaces. */
qty_metrics *metrics(const char *text);

typedef struct {
    bool long_offsets;
    bool after_guard; /**< Each buffer starts at a guard page; otherwise it ends at one. */
} column_layout;

/** A NULL text is a null row. */
qty_column *column_of(const char *const *texts, size_t count, column_layout layout);

/** A rational of 0. */
mpq_ptr rational(void);

/** The value of `quantity`. */
mpq_ptr rational_of(const qty_quantity *quantity);

/** Releases all of these objects, so that a long loop does not pile them up. */
void release_objects(void);

/** `size` bytes that end, or start, where an unreadable page does. */
void *before_guard_page(size_t size);
void *after_guard_page(size_t size);

/** Has `release` called on `object` when the test ends. Returns `object`. */
void *own(void *object, void (*release)(void *));

/* ---- Results as text ---- */

/** A word for a status, such as "limit". */
const char *status_word(qty_status status);

const char *canonical_text(const qty_quantity *quantity);

/** canonical_text, after asserting that the quantity is stored as it should be. */
const char *quantity_text(const qty_quantity *quantity);
const char *dec_text(const qty_dec *decimal);

/** kubectl's form; "-" for NULL. */
const char *list_text(const qty_list *amounts);

/** The form that `pod` reads, but with `container` for each kind. */
const char *pod_text(const qty_pod *described);

/** Such as "integer 3", "double 0.5", "buckets (0,1]=2" or "bad". */
const char *sample_text(const qty_sample *sample);

/* Each of these gives the text of a result or, after asserting that the result is still the
   placeholder, the word for the failure. */
const char *quantity_outcome(qty_status status, const qty_quantity *out);
const char *dec_outcome(qty_status status, const qty_dec *out);
const char *list_outcome(qty_status status, const qty_list *out);

/** As those; an overflow that saturated is "overflow up" or "overflow down". */
const char *int64_outcome(qty_status status, const int64_t *value);

#define QUANTITY_PLACEHOLDER "4242Ki"
#define DEC_PLACEHOLDER "42.42"
#define LIST_PLACEHOLDER "cpu=42,placeholder=4242424242424242424242"
enum { INT64_PLACEHOLDER = 4242 };

/* ---- Assertions. `call` names its result `out`; `expected` is text, or a status word. ---- */

#define assert_ok(call) assert_status(call, "ok")
#define assert_status(call, expected) assert_string_equal(status_word(call), expected)

#define assert_quantity(call, expected)                                                            \
    do {                                                                                           \
        qty_quantity *out = q(QUANTITY_PLACEHOLDER);                                               \
        assert_string_equal(quantity_outcome(call, out), expected);                                \
    } while (0)

#define assert_dec(call, expected)                                                                 \
    do {                                                                                           \
        qty_dec *out = dec(DEC_PLACEHOLDER);                                                       \
        assert_string_equal(dec_outcome(call, out), expected);                                     \
    } while (0)

#define assert_list(call, expected)                                                                \
    do {                                                                                           \
        qty_list *out = list(LIST_PLACEHOLDER);                                                    \
        assert_string_equal(list_outcome(call, out), expected);                                    \
    } while (0)

#define assert_int64(call, expected)                                                               \
    do {                                                                                           \
        int64_t out[1] = {INT64_PLACEHOLDER};                                                      \
        assert_string_equal(int64_outcome(call, out), expected);                                   \
    } while (0)

/** One call that writes text. */
typedef struct {
    char *buffer;
    size_t size;
    size_t *length;
    size_t attempt;
    size_t reported;
    const char *outcome;
} text_trial;

/** Checks the call just made, and sets the next up. False after the last. */
bool next_text_trial(text_trial *trial, qty_status status);

/** The three arguments for text, in a call given to assert_text. */
#define OUT_TEXT trial.buffer, trial.size, trial.length

/** Makes `call` with a large buffer, and then with none, one a byte short, and one just large
    enough. Each ends at a guard page. */
#define assert_text(call, expected)                                                                \
    do {                                                                                           \
        text_trial trial = {0};                                                                    \
        for (qty_status last = QTY_OK; next_text_trial(&trial, last);)                             \
            last = (call);                                                                         \
        assert_string_equal(trial.outcome, expected);                                              \
    } while (0)

/* ---- Allocations ---- */

/** How many allocations the library and GMP have made so far. */
size_t allocation_count(void);

/** How many blocks have been allocated and not freed. */
size_t live_block_count(void);

/** The size of the largest allocation since the last call. */
size_t take_largest_allocation(void);

/** Makes the library's `nth` allocation from now fail, counting from 1. */
void fail_allocation(size_t nth);

/** Undoes fail_allocation. Returns whether the failure came about. */
bool stop_failing(void);

/** Memory that no count includes and no failure touches. */
void *uncounted_malloc(size_t size);
void uncounted_free(void *block);

#define assert_no_allocation(statement)                                                            \
    do {                                                                                           \
        const size_t count_before = allocation_count();                                            \
        statement;                                                                                 \
        assert_int_equal(allocation_count() - count_before, 0);                                    \
    } while (0)

/* ---- Vectors ---- */

#define VECTORS SOURCE_FOLDER "/../vectors"

/** Calls `check` on the fields of each row after the header, and asserts the table's shape. */
void for_each_row(const char *path, size_t row_count, size_t field_count,
                  void (*check)(char *const *fields));

#endif
