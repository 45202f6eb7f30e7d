#define _POSIX_C_SOURCE 200809L

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "bench.h"

enum { PASSES = 9 };

static void fail(const char *message)
{
    fprintf(stderr, "bench: %s\n", message);
    exit(2);
}

void require(qty_status status)
{
    if (status != QTY_OK)
        fail(qty_status_text(status));
}

void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count + 1, size);

    if (!memory)
        fail("out of memory");
    return memory;
}

static double now(void)
{
    struct timespec time;

    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

static int ascending(const void *a, const void *b)
{
    const double left = *(const double *)a, right = *(const double *)b;

    return (left > right) - (left < right);
}

void measure(uint64_t (*pass)(void *inputs), void *inputs, size_t items)
{
    double times[PASSES];
    uint64_t checksum = pass(inputs);

    for (size_t i = 0; i < PASSES; i++) {
        const double start = now();

        checksum = pass(inputs);
        times[i] = now() - start;
    }
    qsort(times, PASSES, sizeof *times, ascending);
    printf("%.4f %llu\n", times[PASSES / 2] / (double)items, (unsigned long long)checksum);
}

static void read_corpus(corpus *texts, const char *path)
{
    FILE *file = fopen(path, "rb");

    if (!file || fseek(file, 0, SEEK_END) != 0)
        fail("cannot read the corpus");

    const size_t size = (size_t)ftell(file);
    char *data = allocate(size, 1);
    int32_t *offsets = allocate(size, sizeof *offsets);

    *texts = (corpus){.data = data, .offsets = offsets, .offset_size = sizeof *offsets};
    rewind(file);
    for (int c; (c = getc(file)) != EOF;) {
        if (c == '\n')
            offsets[++texts->rows] = (int32_t)texts->data_size;
        else
            data[texts->data_size++] = (char)c;
    }
    fclose(file);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        operation *run;
    } operations[] = {
        {"parse", bench_parse},
        {"strtoll", bench_strtoll},
        {"format", bench_format},
        {"human", bench_human},
        {"percent", bench_percent},
        {"add", bench_add},
        {"cmp", bench_cmp},
        {"batch_parse", bench_batch},
        {"read", bench_read},
        {"batch_1m", bench_batch_1m},
        {"batch_10m", bench_batch_10m},
        {"batch_10m_2_threads", bench_batch_10m_2_threads},
        {"pod_requests", bench_pod_requests},
        {"pod_statuses", bench_pod_statuses},
        {"list_add", bench_list_add},
        {"list_accumulate", bench_list_accumulate},
    };
    static corpus texts;

    for (size_t i = 0; argc == 3 && i < sizeof operations / sizeof *operations; i++) {
        if (strcmp(argv[1], operations[i].name) == 0) {
            read_corpus(&texts, argv[2]);
            operations[i].run(&texts);
            return 0;
        }
    }
    fail("usage: bench OPERATION FILE");
}
