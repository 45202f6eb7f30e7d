/* Columns. A source yields Arrow chunks, a job takes them a block of rows at a time, and a store
 * holds the result. Only functions that take or give a PyObject need the GIL. */
#ifndef BINDING_COLUMN_H
#define BINDING_COLUMN_H

#include "binding.h"

#include "arrow.h"

#include <quantity/batch.h>

#include <stdatomic.h>
#include <time.h>

static inline bool is_valid(const uint8_t *validity, size_t row)
{
    return !validity || validity[row / 8] >> row % 8 & 1;
}

/* ---- column_store.c ---- */

/** The Arrow format of a store. */
typedef enum {
    STORE_INT64 = 'l',
    STORE_DOUBLE = 'g',
    STORE_TEXT = 'U',
    STORE_SHORT_TEXT = 'u' /**< With 32-bit offsets; only as an export. */
} store_type;

/** An Arrow array that grows, and then is shared: by a Column and by whatever imported it. */
typedef struct {
    atomic_size_t references;
    store_type type;
    size_t rows, capacity, null_count;
    uint8_t *validity;
    void *values; /**< 8 bytes a row; for text, `rows + 1` offsets into `text`. */
    char *text;
    size_t text_capacity;
    size_t *bad_rows;
    size_t bad_count, bad_capacity;
    const void *buffers[3]; /**< As exported. */
} store;

/* These give NULL or false where memory ran out, and raise nothing. */

store *store_new(store_type type);
void store_release(store *self);

/** Makes room for `rows` more rows, which start out valid. */
bool store_reserve(store *self, size_t rows);

/** Where the next row's text goes, with room for `size` bytes. */
char *store_reserve_text(store *self, size_t size);

void store_set_null(store *self, size_t row);
bool store_note_bad_row(store *self, size_t row);

/** The bytes of text that a STORE_TEXT holds. */
size_t store_text_size(const store *self);

/** A STORE_SHORT_TEXT with the rows of a STORE_TEXT, whose text must fit that. */
store *store_shorten(const store *self);

/* ---- column_export.c ---- */

/** The array keeps the store alive until it is released. */
void export_array(arrow_array *out, store *shared);
void export_schema(arrow_schema *out, store_type type);

PyObject *schema_capsule(store_type type);
PyObject *array_capsule(store *shared);
PyObject *stream_capsule(store *shared);

/* ---- column_type.c ---- */

/** Makes a Column, which takes references of its own. `labels` is a pandas index, or None. */
PyObject *new_column(store *result, PyObject *labels);

/** The labels of a Column, borrowed. */
PyObject *column_labels(PyObject *self);

/* ---- column_source.c ---- */

typedef struct {
    arrow_schema schema;
    arrow_stream stream; /**< Either this, or `array`. */
    arrow_array array;
} source;

/** Opens an Arrow array or stream, or else copies an iterable. `wanted` is STORE_TEXT or
    STORE_INT64. The caller closes the zeroed `self` even on failure. */
bool source_open(source *self, PyObject *column, store_type wanted);

/** Moves the next chunk to `chunk`, whose `release` is NULL at the end. False if the stream failed.
 */
bool source_next(source *self, arrow_array *chunk);

PyObject *raise_stream_error(source *self);
void source_close(source *self);

/* ---- column_rows.c: single rows of any layout that source_open accepts ---- */

typedef enum { ROW_PRESENT, ROW_NULL, ROW_MALFORMED, ROW_TOO_LARGE } row_state;

/** Whether the rows of `schema` are `wanted`, or all null. Else `*found` is the format at fault. */
bool holds_rows_of(const arrow_schema *schema, store_type wanted, const char **found);

typedef struct {
    const char *bytes;
    size_t length;
} row_text;

row_state text_at(const arrow_schema *schema, const arrow_array *array, int64_t row,
                  row_text *text);
row_state integer_at(const arrow_schema *schema, const arrow_array *array, int64_t row,
                     int64_t *value);

/** Describes a non-empty `array` as the library's column, if it has that layout. */
bool borrow_strings(const arrow_schema *schema, const arrow_array *array, qty_column *column);

/* ---- column_binary.c: the batch calls for binary units, which the library's lack ---- */

enum { BINARY_TEXT_SIZE = 48 /**< Holds the canonical text of an int64 of Ei. */ };

/** As qty_batch_to_int64, in units of `size`. */
qty_status binary_batch_to_int64(const qty_column *column, uint32_t flags, int64_t size,
                                 qty_rounding rounding, int64_t *values, uint8_t *statuses);

/** As qty_batch_to_strings, in units of `size`, with BINARY_TEXT_SIZE bytes of `data` a row. */
qty_status binary_batch_to_strings(const qty_int64_column *column, int64_t size, qty_format format,
                                   int32_t *offsets, char *data);

/* ---- column_job.c ---- */

enum {
    MAX_PARSED_LENGTH = 16384,
    /** A row is cut here when copied; it is still too long to parse. */
    MAX_COPIED_LENGTH = MAX_PARSED_LENGTH + 1
};

typedef enum { JOB_TO_INT64, JOB_TO_DOUBLE, JOB_SUM, JOB_FORMAT } job_kind;
typedef enum {
    JOB_DONE,
    JOB_FAILED,
    JOB_BAD_ROW,
    JOB_TOO_LARGE_ROW,
    JOB_MALFORMED_ROW,
    JOB_STREAM_FAILED,
    JOB_INTERRUPTED /**< A signal handler raised. */
} job_outcome;

typedef struct {
    job_kind kind;
    uint32_t flags;
    unit unit;
    qty_rounding rounding;
    qty_format format;
    bool bad_rows_are_null;

    PyThreadState *thread;     /**< While the GIL is released. */
    struct timespec last_look; /**< When signals were last looked for. */

    store *result; /**< NULL for a sum. */
    qty_quantity sum;
    size_t row; /**< Rows done; so, after a bad or malformed row, its index. */

    qty_status status; /**< With JOB_FAILED and JOB_BAD_ROW. */
    char bad_text[MAX_COPIED_LENGTH];
    size_t bad_length;
} job;

/** Takes every chunk of `input`, unless the outcome says why not. Call it with the GIL, which it
    releases meanwhile. */
job_outcome job_run(job *self, source *input);

#endif
