/* Preloaded into a program in any language, reports at exit how many blocks GMP allocated and how
 * many it released. Every big quantity holds one. */
#include <gmp.h>
#include <stdio.h>
#include <stdlib.h>

static unsigned long allocated;
static unsigned long released;

static void *allocate(size_t size)
{
    allocated++;
    return malloc(size);
}

static void release(void *block, size_t size)
{
    (void)size;
    released++;
    free(block);
}

__attribute__((constructor)) static void start_counting(void)
{
    mp_set_memory_functions(allocate, NULL, release);
}

__attribute__((destructor)) static void report(void)
{
    if (allocated > 0)
        fprintf(stderr, "allocated %lu released %lu\n", allocated, released);
}
