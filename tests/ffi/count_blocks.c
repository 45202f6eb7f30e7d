/* Linked around the library (--wrap) and preloaded into a program in any language, reports at exit
 * how many blocks the library allocated and how many it released. Every big quantity holds one. */
#include <stdio.h>
#include <stdlib.h>

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void __real_free(void *block);

static unsigned long allocated;
static unsigned long released;

void *__wrap_malloc(size_t size)
{
    allocated++;
    return __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size)
{
    allocated++;
    return __real_calloc(count, size);
}

void *__wrap_realloc(void *block, size_t size)
{
    allocated += !block;
    return __real_realloc(block, size);
}

void __wrap_free(void *block)
{
    released += block != NULL;
    __real_free(block);
}

__attribute__((destructor)) static void report(void)
{
    if (allocated > 0)
        fprintf(stderr, "allocated %lu released %lu\n", allocated, released);
}
