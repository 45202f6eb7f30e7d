/*
 * Runs a fuzz target without libFuzzer: `replay ROUNDS PATH...` gives it each file, or each file of
 * a folder, and then ROUNDS seeded variations of that file.
 */
#define _XOPEN_SOURCE 700

#include <ftw.h>

#include "fuzz.h"
#include "model/random.h"

enum { MAX_SIZE = 1 << 20, MAX_EDITS = 6 };

static uint8_t original[MAX_SIZE], varied[MAX_SIZE + MAX_EDITS];
static long rounds;
static size_t file_count;

static void run(const uint8_t *data, size_t size)
{
    uint8_t *copy = exact_copy(data, size);

    LLVMFuzzerTestOneInput(copy, size);
    free(copy);
}

/** Inserts, replaces or removes a few bytes of `varied`, which is not empty. Returns its size. */
static size_t vary(size_t size, uint64_t *seed)
{
    for (size_t edits = 1 + random_below(seed, MAX_EDITS); edits > 0 && size > 0; edits--) {
        const size_t at = random_below(seed, size), kind = random_below(seed, 5);
        const uint8_t borrowed = varied[random_below(seed, size)];

        if (kind == 0)
            memmove(varied + at, varied + at + 1, --size - at);
        else if (kind == 1)
            memmove(varied + at + 1, varied + at, size++ - at);
        else if (kind == 2)
            varied[at] = (uint8_t)('0' + random_below(seed, 10));
        else
            varied[at] = kind == 3 ? borrowed : (uint8_t)random_bits(seed);
    }
    return size;
}

static int replay(const char *path, const struct stat *status, int type, struct FTW *position)
{
    uint64_t seed = 1;

    (void)position;
    if (type == FTW_D)
        return 0;

    FILE *file = fopen(path, "rb");
    REQUIRE(file && status->st_size <= MAX_SIZE);
    const size_t size = fread(original, 1, MAX_SIZE, file);
    fclose(file);

    fprintf(stderr, "%s\n", path);
    run(original, size);
    for (long round = 0; round < rounds; round++) {
        memcpy(varied, original, size);
        run(varied, vary(size, &seed));
    }
    file_count++;
    return 0;
}

int main(int argc, char **argv)
{
    REQUIRE(argc > 2);
    rounds = strtol(argv[1], NULL, 10);
    for (int i = 2; i < argc; i++)
        REQUIRE(nftw(argv[i], replay, 4, 0) == 0);
    REQUIRE(file_count > 0);
    return 0;
}
