/* Whole columns, to milli-units. */
#include <pthread.h>
#include <string.h>

#include "bench.h"

enum { MILLION = 1000000, CHECKED_EVERY = 101 };

typedef struct {
    qty_column column;
    int64_t *values;
    uint8_t *statuses;
} job;

static job *job_for(qty_column column)
{
    static job whole;

    whole = (job){column, allocate(column.rows, sizeof(int64_t)), allocate(column.rows, 1)};
    return &whole;
}

static void *convert(void *inputs)
{
    const job *j = inputs;

    require(qty_batch_to_int64(&j->column, 0, -3, QTY_ROUND_UP, j->values, j->statuses));
    return NULL;
}

/** A sample, since reading every value again would take a good part of the time measured. */
static uint64_t checksum(const job *j)
{
    uint64_t sum = 0;

    for (size_t row = 0; row < j->column.rows; row += CHECKED_EVERY)
        sum += (uint64_t)j->values[row];
    return sum;
}

static uint64_t on_one_thread(void *inputs)
{
    convert(inputs);
    return checksum(inputs);
}

static uint64_t on_two_threads(void *inputs)
{
    job first = *(const job *)inputs, second = first;
    pthread_t thread;

    first.column.rows /= 2;
    second.column.first_row = first.column.rows;
    second.column.rows -= first.column.rows;
    second.values += first.column.rows;
    second.statuses += first.column.rows;
    require(pthread_create(&thread, NULL, convert, &second) == 0 ? QTY_OK : QTY_ERROR_MEMORY);
    convert(&first);
    pthread_join(thread, NULL);
    return checksum(inputs);
}

void bench_batch(const corpus *texts)
{
    measure(on_one_thread, job_for(*texts), texts->rows);
}

/** The floor: every offset and the last byte of every row are read, and a value is written. */
static uint64_t read_all(void *inputs)
{
    const job j = *(const job *)inputs;
    const int32_t *offsets = j.column.offsets;

    for (size_t row = 0; row < j.column.rows; row++)
        j.values[row] = (unsigned char)j.column.data[offsets[row + 1] - 1];
    return checksum(&j);
}

void bench_read(const corpus *texts)
{
    measure(read_all, job_for(*texts), texts->rows);
}

/** The texts over and over, each time in memory of their own. */
static qty_column repeated(const corpus *texts, size_t rows)
{
    char *data = allocate(rows / texts->rows + 1, texts->data_size);
    int32_t *offsets = allocate(rows, sizeof *offsets);

    for (size_t row = 0, length; row < rows; row++) {
        const char *text = text_at(texts, row % texts->rows, &length);

        memcpy(data + offsets[row], text, length);
        offsets[row + 1] = offsets[row] + (int32_t)length;
    }
    return (qty_column){data, (size_t)offsets[rows], offsets, sizeof *offsets, NULL, 0, rows};
}

static void measure_millions(const corpus *texts, size_t millions, uint64_t (*pass)(void *))
{
    measure(pass, job_for(repeated(texts, millions * MILLION)), millions * MILLION);
}

void bench_batch_1m(const corpus *texts)
{
    measure_millions(texts, 1, on_one_thread);
}

void bench_batch_10m(const corpus *texts)
{
    measure_millions(texts, 10, on_one_thread);
}

void bench_batch_10m_2_threads(const corpus *texts)
{
    measure_millions(texts, 10, on_two_threads);
}
