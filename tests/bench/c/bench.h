/* Our side of the benchmarks. Each operation prepares its inputs, and hands a pass to `measure`. */
#ifndef BENCH_H
#define BENCH_H

#include <quantity/batch.h>

/** The lines of a file, without their ends, as an Arrow column. A NUL follows the data. */
typedef qty_column corpus;

static inline const char *text_at(const corpus *texts, size_t row, size_t *length)
{
    const int32_t *offsets = texts->offsets;

    *length = (size_t)(offsets[row + 1] - offsets[row]);
    return texts->data + offsets[row];
}

/** Ends the program unless `status` is QTY_OK. */
void require(qty_status status);

/** Zeroed memory, which lasts until the program ends. */
void *allocate(size_t count, size_t size);

/** Prints the time per item of the median pass, and what the last pass returned. */
void measure(uint64_t (*pass)(void *inputs), void *inputs, size_t items);

typedef void operation(const corpus *texts);

operation bench_parse, bench_strtoll, bench_format, bench_human, bench_add, bench_cmp,
    bench_percent;
operation bench_batch, bench_read, bench_batch_1m, bench_batch_10m, bench_batch_10m_2_threads;
operation bench_pod_requests, bench_pod_statuses, bench_list_add, bench_list_accumulate;

#endif
