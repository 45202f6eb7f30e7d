/* Runs the library's batch calls over a source, without the GIL. Rows go a block at a time, so
 * that their statuses, and any copy of them, stay in the cache. */
#include "column.h"

enum {
    BLOCK_ROWS = 4096,
    BLOCK_TEXT = 4 * MAX_COPIED_LENGTH,
    /* Taking the GIL from a busy thread costs 5 ms, so it is done seldom. */
    MILLISECONDS_BETWEEN_SIGNALS = 100,
};

/** Rows in the library's layout, where their own is another. */
typedef struct {
    uint8_t statuses[BLOCK_ROWS];
    uint8_t validity[BLOCK_ROWS / 8];
    int32_t offsets[BLOCK_ROWS + 1];
    int64_t integers[BLOCK_ROWS];
    char text[BLOCK_TEXT];
} workspace;

/** The part of a chunk that is yet to be done. */
typedef struct {
    const arrow_schema *schema;
    const arrow_array *array;
    int64_t row;
} cursor;

static size_t block_rows(const cursor *at)
{
    return (size_t)Py_MIN(at->array->length - at->row, BLOCK_ROWS);
}

static job_outcome fail(job *self, qty_status status)
{
    self->status = status;
    return JOB_FAILED;
}

/** Runs Python's signal handlers now and then. True if one raised, as that of Ctrl-C does. */
static bool is_interrupted(job *self)
{
    struct timespec now;

    timespec_get(&now, TIME_UTC);
    if (llabs((now.tv_sec - self->last_look.tv_sec) * 1000LL +
              (now.tv_nsec - self->last_look.tv_nsec) / 1000000) < MILLISECONDS_BETWEEN_SIGNALS)
        return false;
    self->last_look = now;
    PyEval_RestoreThread(self->thread);

    const bool has_raised = PyErr_CheckSignals() < 0;
    self->thread = PyEval_SaveThread();
    return has_raised;
}

static int64_t binary_size(const job *self)
{
    return INT64_C(1) << self->unit.power;
}

static const uint8_t *mark_null(workspace *space, size_t row)
{
    space->validity[row / 8] &= (uint8_t) ~(1U << row % 8);
    return space->validity;
}

/** Copies a block of rows, and stops early at a malformed one or where the text would not fit. */
static qty_column gather_strings(workspace *space, const cursor *at)
{
    qty_column block = {.data = space->text,
                        .data_size = BLOCK_TEXT,
                        .offsets = space->offsets,
                        .offset_size = sizeof(int32_t)};
    const size_t rows = block_rows(at);
    size_t row = 0, used = 0;

    memset(space->validity, 0xff, sizeof space->validity);
    for (; row < rows && used + MAX_COPIED_LENGTH <= BLOCK_TEXT; row++) {
        row_text text;
        const row_state state = text_at(at->schema, at->array, at->row + (int64_t)row, &text);

        if (state == ROW_MALFORMED)
            break;
        if (state == ROW_NULL) {
            block.validity = mark_null(space, row);
        } else {
            const size_t length = Py_MIN(text.length, (size_t)MAX_COPIED_LENGTH);

            memcpy(space->text + used, text.bytes, length);
            used += length;
        }
        space->offsets[row + 1] = (int32_t)used;
    }
    block.rows = row;
    return block;
}

static qty_column next_strings(workspace *space, const cursor *at)
{
    qty_column block;

    if (!borrow_strings(at->schema, at->array, &block))
        return gather_strings(space, at);
    block.first_row += (size_t)at->row;
    block.rows = block_rows(at);
    return block;
}

static void copy_nulls(store *result, const uint8_t *validity, size_t first_row, size_t rows)
{
    for (size_t i = 0; validity && i < rows; i++)
        if (!is_valid(validity, first_row + i))
            store_set_null(result, result->rows + i);
}

/** Ends the job at the row `skipped` rows into the block. */
static job_outcome stop_at(job *self, const cursor *at, size_t skipped, qty_status status)
{
    row_text text;

    self->row += skipped;
    self->status = status;
    if (text_at(at->schema, at->array, at->row + (int64_t)skipped, &text) != ROW_PRESENT)
        return JOB_MALFORMED_ROW;
    self->bad_length = Py_MIN(text.length, (size_t)MAX_COPIED_LENGTH);
    memcpy(self->bad_text, text.bytes, self->bad_length);
    return JOB_BAD_ROW;
}

static job_outcome handle_bad_rows(job *self, const cursor *at, const uint8_t *statuses,
                                   size_t rows)
{
    for (size_t i = 0; i < rows; i++) {
        if (statuses[i] == QTY_OK)
            continue;
        if (statuses[i] == QTY_ERROR_OFFSETS || !self->bad_rows_are_null)
            return stop_at(self, at, i, statuses[i]);
        if (self->kind == JOB_SUM)
            continue;
        if (!store_note_bad_row(self->result, self->row + i))
            return fail(self, QTY_ERROR_MEMORY);
        store_set_null(self->result, self->row + i);
    }
    return JOB_DONE;
}

/** Gives the status of the first bad row, or a failure of the whole call. */
static qty_status convert(const job *self, const qty_column *block, uint8_t *statuses)
{
    store *result = self->result;

    copy_nulls(result, block->validity, block->first_row, block->rows);
    if (self->kind == JOB_TO_DOUBLE)
        return qty_batch_to_double(block, self->flags, (double *)result->values + result->rows,
                                   statuses);

    int64_t *values = (int64_t *)result->values + result->rows;
    if (self->unit.is_binary)
        return binary_batch_to_int64(block, self->flags, binary_size(self), self->rounding, values,
                                     statuses);
    return qty_batch_to_int64(block, self->flags, self->unit.power, self->rounding, values,
                              statuses);
}

/** Parses the next block, and gives its size. */
static job_outcome parse_block(job *self, workspace *space, const cursor *at, size_t *rows)
{
    const qty_column block = next_strings(space, at);
    qty_quantity part = {0};

    *rows = block.rows;
    if (block.rows == 0)
        return JOB_MALFORMED_ROW;

    const qty_status status = self->kind == JOB_SUM
                                  ? qty_batch_sum(&part, &block, self->flags, space->statuses)
                                  : convert(self, &block, space->statuses);
    const qty_status added = qty_add(&self->sum, &self->sum, &part);

    qty_clear(&part);
    if (added != QTY_OK)
        return fail(self, added);
    if (status == QTY_ERROR_MEMORY || status == QTY_ERROR_ARGUMENT)
        return fail(self, status);
    return status == QTY_OK ? JOB_DONE : handle_bad_rows(self, at, space->statuses, block.rows);
}

static job_outcome gather_integers(job *self, workspace *space, const cursor *at,
                                   qty_int64_column *block)
{
    *block = (qty_int64_column){
        .values = space->integers, .rows = block_rows(at), .scale = self->unit.power};
    memset(space->validity, 0xff, sizeof space->validity);
    for (size_t row = 0; row < block->rows; row++) {
        const row_state state =
            integer_at(at->schema, at->array, at->row + (int64_t)row, &space->integers[row]);

        if (state == ROW_NULL) {
            block->validity = mark_null(space, row);
        } else if (state != ROW_PRESENT) {
            self->row += row;
            return state == ROW_TOO_LARGE ? JOB_TOO_LARGE_ROW : JOB_MALFORMED_ROW;
        }
    }
    return JOB_DONE;
}

static qty_status write_strings(const job *self, const qty_int64_column *block, int32_t *offsets)
{
    const size_t size = block->rows * BINARY_TEXT_SIZE;
    char *text = store_reserve_text(self->result, size);

    if (!text)
        return QTY_ERROR_MEMORY;
    if (self->unit.is_binary)
        return binary_batch_to_strings(block, binary_size(self), self->format, offsets, text);
    return qty_batch_to_strings(block, self->format, offsets, sizeof *offsets, text, size, NULL);
}

/** Formats the next block, and gives its size. */
static job_outcome format_block(job *self, workspace *space, const cursor *at, size_t *rows)
{
    qty_int64_column block;
    const job_outcome outcome = gather_integers(self, space, at, &block);

    if (outcome != JOB_DONE)
        return outcome;

    const qty_status status = write_strings(self, &block, space->offsets);
    int64_t *offsets = (int64_t *)self->result->values + self->result->rows;

    if (status != QTY_OK)
        return fail(self, status);
    for (size_t i = 1; i <= block.rows; i++)
        offsets[i] = offsets[0] + space->offsets[i];
    copy_nulls(self->result, block.validity, 0, block.rows);
    *rows = block.rows;
    return JOB_DONE;
}

static job_outcome run_chunk(job *self, workspace *space, cursor at)
{
    if (self->kind != JOB_SUM && !store_reserve(self->result, (size_t)at.array->length))
        return fail(self, QTY_ERROR_MEMORY);
    while (at.row < at.array->length) {
        size_t rows = 0;
        const job_outcome outcome = self->kind == JOB_FORMAT ? format_block(self, space, &at, &rows)
                                                             : parse_block(self, space, &at, &rows);

        if (outcome != JOB_DONE)
            return outcome;
        at.row += (int64_t)rows;
        self->row += rows;
        if (self->kind != JOB_SUM)
            self->result->rows = self->row;
        if (is_interrupted(self))
            return JOB_INTERRUPTED;
    }
    return JOB_DONE;
}

static job_outcome run_chunks(job *self, workspace *space, source *input)
{
    for (;;) {
        arrow_array chunk = {0};

        if (is_interrupted(self))
            return JOB_INTERRUPTED;
        if (!source_next(input, &chunk))
            return JOB_STREAM_FAILED;
        if (!chunk.release)
            return JOB_DONE;

        const job_outcome outcome = run_chunk(self, space, (cursor){&input->schema, &chunk, 0});
        chunk.release(&chunk);
        if (outcome != JOB_DONE)
            return outcome;
    }
}

job_outcome job_run(job *self, source *input)
{
    workspace *space = malloc(sizeof *space);

    if (!space)
        return fail(self, QTY_ERROR_MEMORY);
    space->offsets[0] = 0;
    timespec_get(&self->last_look, TIME_UTC);
    self->thread = PyEval_SaveThread();

    const job_outcome outcome = run_chunks(self, space, input);
    PyEval_RestoreThread(self->thread);
    free(space);
    return outcome;
}
