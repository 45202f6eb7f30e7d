/* Under libFuzzer, spends less on all that is not the library. */
#include "fuzz.h"

/** Noting where each block was allocated is slow. tools/fuzz.sh repeats a failing run with that. */
const char *__asan_default_options(void); // NOLINT(bugprone-reserved-identifier)
const char *__asan_default_options(void)  // NOLINT(bugprone-reserved-identifier)
{
    return "malloc_context_size=0:quarantine_size_mb=4";
}

/* The model's rationals take dozens of small blocks in each step. The library's own limbs never
 * come from GMP, so the sanitizer still watches them. */
enum { SMALL_SIZE = 128 };

typedef union block {
    union block *next;
    mp_limb_t limbs[SMALL_SIZE / sizeof(mp_limb_t)];
} block;

static block *spare;

static void *allocate(size_t size)
{
    void *taken = size <= SMALL_SIZE ? spare : NULL;

    if (taken)
        spare = spare->next;
    else
        taken = malloc(size <= SMALL_SIZE ? SMALL_SIZE : size);
    REQUIRE(taken);
    return taken;
}

static void release(void *bytes, size_t size)
{
    if (size > SMALL_SIZE) {
        free(bytes);
        return;
    }
    ((block *)bytes)->next = spare;
    spare = bytes;
}

static void *resize(void *bytes, size_t old_size, size_t size)
{
    if (old_size <= SMALL_SIZE && size <= SMALL_SIZE)
        return bytes;

    void *moved = memcpy(allocate(size), bytes, old_size < size ? old_size : size);

    release(bytes, old_size);
    return moved;
}

__attribute__((constructor)) static void pool_small_blocks(void)
{
    mp_set_memory_functions(allocate, resize, release);
}
