/* The linker sends the library's allocations here (--wrap), and GMP is told to. */
#include <stdatomic.h>

#include "support/support.h"

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void __real_free(void *block);

static atomic_size_t made, live, largest;
static size_t until_failure;
static bool has_failed;

/* Relaxed, so that counting orders nothing and hides no race from ThreadSanitizer. */
static void add(atomic_size_t *counter, size_t amount)
{
    atomic_fetch_add_explicit(counter, amount, memory_order_relaxed);
}

static void *counted(void *block, size_t size, bool is_new)
{
    add(&made, 1);
    add(&live, block && is_new);
    if (size > atomic_load_explicit(&largest, memory_order_relaxed))
        atomic_store_explicit(&largest, size, memory_order_relaxed);
    return block;
}

static bool is_due_to_fail(void)
{
    if (until_failure == 0 || --until_failure > 0)
        return false;
    has_failed = true;
    return true;
}

void *__wrap_malloc(size_t size)
{
    return is_due_to_fail() ? NULL : counted(__real_malloc(size), size, true);
}

void *__wrap_calloc(size_t count, size_t size)
{
    return is_due_to_fail() ? NULL : counted(__real_calloc(count, size), count * size, true);
}

void *__wrap_realloc(void *block, size_t size)
{
    const bool is_new = !block;

    return is_due_to_fail() ? NULL : counted(__real_realloc(block, size), size, is_new);
}

void __wrap_free(void *block)
{
    add(&live, block ? SIZE_MAX : 0);
    __real_free(block);
}

/* GMP's blocks start past a header, so that handing one to `free`, or the reverse, crashes. */
enum { GMP_HEADER = 16 };

static void *gmp_reallocate(void *block, size_t old_size, size_t size)
{
    char *start = __real_realloc(block ? (char *)block - GMP_HEADER : NULL, size + GMP_HEADER);

    (void)old_size;
    if (!start)
        abort();
    memset(start, 0, GMP_HEADER);
    return counted(start + GMP_HEADER, size, !block);
}

static void *gmp_allocate(size_t size)
{
    return gmp_reallocate(NULL, 0, size);
}

static void gmp_release(void *block, size_t size)
{
    (void)size;
    __wrap_free((char *)block - GMP_HEADER);
}

__attribute__((constructor)) static void watch_gmp(void)
{
    mp_set_memory_functions(gmp_allocate, gmp_reallocate, gmp_release);
}

size_t allocation_count(void)
{
    return made;
}

size_t live_block_count(void)
{
    return live;
}

size_t take_largest_allocation(void)
{
    return atomic_exchange(&largest, 0);
}

void fail_allocation(size_t nth)
{
    until_failure = nth;
    has_failed = false;
}

bool stop_failing(void)
{
    until_failure = 0;
    return has_failed;
}

void *uncounted_malloc(size_t size)
{
    void *block = __real_calloc(1, size ? size : 1);

    if (!block)
        abort();
    return block;
}

void uncounted_free(void *block)
{
    __real_free(block);
}
