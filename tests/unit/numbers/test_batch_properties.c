/* The batch calls give what the calls for one quantity do: through every kernel that this processor
 * has and through none, with each buffer against a guard page. */
#include "batch/kernel.h"
#include "model/column.h"
#include "support/support.h"

enum { MAX_ROWS = 4 * BLOCK_ROWS + 9 };

static column_layout layout_number(size_t number)
{
    return (column_layout){.long_offsets = number & 1, .after_guard = number & 2};
}

static const char *seeded_text(uint64_t *seed)
{
    static const char *const oddities[] = {
        "",   ".",     "Mi", "i",     "-1",   "+1",     "1e3",
        "1K", "1.2.3", " 1", "\"1\"", "null", "9e9999", "8Ei",
    };
    char digits[24] = "";
    const size_t count = 1 + random_below(seed, random_below(seed, 2) ? 4 : 19);

    if (random_below(seed, 20) == 0)
        return oddities[random_below(seed, LENGTH_OF(oddities))];
    for (size_t i = 0; i < count; i++)
        digits[i] = "01234567890005599"[random_below(seed, 17)];
    if (random_below(seed, 3) == 0)
        digits[random_below(seed, count)] = '.';
    return printed("%s%s", digits, model_suffixes[random_below(seed, SUFFIX_COUNT)].text);
}

static column_options seeded_options(uint64_t *seed)
{
    static const int32_t far_scales[] = {INT32_MIN, -65, -64, -30, 30, 64, 65, INT32_MAX};
    column_options options;

    options.flags = (uint32_t)random_below(seed, PARSE_FLAG_SETS);
    options.rounding = (qty_rounding)random_below(seed, ROUNDING_COUNT);
    options.scale = random_below(seed, 8) ? (int32_t)random_below(seed, 32) - 12
                                          : far_scales[random_below(seed, LENGTH_OF(far_scales))];
    return options;
}

static qty_column *seeded_column(uint64_t *seed)
{
    const size_t count = 1 + random_below(seed, MAX_ROWS), null_share = random_below(seed, 3);
    const char *texts[MAX_ROWS];

    for (size_t i = 0; i < count; i++)
        texts[i] = random_below(seed, 8) < null_share ? NULL : seeded_text(seed);

    qty_column *column = column_of(texts, count, layout_number(random_below(seed, 4)));
    /* Half of the slices end with a whole block. */
    column->first_row = random_below(seed, 2) ? count % BLOCK_ROWS : random_below(seed, 2);
    column->rows -= column->first_row;
    return column;
}

TEST(seeded_columns)
{
    uint64_t seed = 1;

    for (int i = 0; i < 600; i++) {
        const qty_column *column = seeded_column(&seed);

        assert_true(parses_as_rows_do(column, seeded_options(&seed)));
        release_objects();
    }
}

TEST(seeded_columns_with_spoiled_offsets_and_null_rows_that_have_text)
{
    uint64_t seed = 2;

    for (int i = 0; i < 300; i++) {
        qty_column *column = seeded_column(&seed);
        const size_t count = column->first_row + column->rows;
        const int64_t size = (int64_t)column->data_size, past_32_bits = (INT64_C(1) << 32) + 20;
        const int64_t spoilers[] = {
            -1, 0, 1, 15, size, size + 1, INT32_MAX, INT32_MIN, INT64_MAX, INT64_MIN, past_32_bits};

        for (int spoiled = 0; spoiled < 6; spoiled++) {
            const size_t index = random_below(&seed, count + 1);
            const int64_t offset = spoilers[random_below(&seed, LENGTH_OF(spoilers))];

            put_offset((void *)column->offsets, column->offset_size, index, offset);
            if (spoiled % 2 && index < count)
                put_offset((void *)column->offsets, column->offset_size, index + 1,
                           (int64_t)((uint64_t)offset + 2));
        }
        if (column->validity)
            ((uint8_t *)column->validity)[random_below(&seed, count) / 8] = 0;
        assert_true(parses_as_rows_do(column, seeded_options(&seed)));
        release_objects();
    }
}

/* Each number with each suffix, so that every scale meets ties, and the ends of a double. */
TEST(ties_and_edges_at_every_scale_and_mode)
{
    static const char *const numbers[] = {
        "0",
        "5",
        "15",
        "25",
        "0.5",
        "2.5",
        "1.",
        "0.0000000001",
        "500000000000001",
        "499999999999999",
        "4503599627370495",
        "4503599627370497",
        "9007199254740993",
        "99999999999999",
        "9999999999999999",
        "4398046511103.5",
        "127.5",
        "128",
        "131.07",
        "131071",
        "140737488355327",
        "140737488355329",
    };
    const char *texts[LENGTH_OF(numbers) * SUFFIX_COUNT];

    foreach (i, texts)
        texts[i] =
            printed("%s%s", numbers[i / SUFFIX_COUNT], model_suffixes[i % SUFFIX_COUNT].text);

    const qty_column *column = column_of(texts, LENGTH_OF(texts), layout_number(0));
    for (int32_t scale = -12; scale <= 24; scale++)
        for (qty_rounding mode = 0; mode < ROUNDING_COUNT; mode++)
            assert_true(parses_as_rows_do(
                column, (column_options){scale % 2 ? QTY_PARSE_STRICT : 0, scale, mode}));
}

TEST(any_byte_at_any_place_in_a_row)
{
    static const char *const rows[] = {"1", "12", "1Ki", "1.5Gi", "123456789n", "1234567890123456"};
    const char *texts[UINT8_MAX + 1];

    foreach (r, rows) {
        for (size_t at = 0; rows[r][at]; at++) {
            foreach (byte, texts)
                texts[byte] = printed("%s", rows[r]);

            qty_column *column = column_of(texts, LENGTH_OF(texts), layout_number(at));
            foreach (byte, texts)
                ((char *)column->data)[byte * strlen(rows[r]) + at] = (char)byte;
            assert_true(parses_as_rows_do(column, (column_options){0, -3, QTY_ROUND_UP}));
            release_objects();
        }
    }
}

TEST(rows_of_every_length_at_both_ends_of_the_data)
{
    const char *texts[BLOCK_ROWS];

    for (size_t length = 0; length <= WINDOW_BYTES + 2; length++) {
        for (size_t layout = 0; layout < 8; layout++) {
            /* In half of the turns the rows between are empty, so that there is little data. */
            foreach (i, texts)
                texts[i] =
                    i % (BLOCK_ROWS - 1) == 0 || layout < 4 ? padded("", '1', length, "") : "";
            assert_true(parses_as_rows_do(column_of(texts, BLOCK_ROWS, layout_number(layout)),
                                          (column_options){0}));
        }
        release_objects();
    }
}

TEST(sums_keep_the_format_and_the_limit_of_row_by_row_addition)
{
    const char *const firsts[] = {
        "0Ki", "-128", "-63", "1n", "1e9981", "9223372036854775807", padded("", '9', 9998, "00")};
    static const char *const rest[] = {"1", "1Ki", "1.5", "4503599627370495", "127Pi"};
    const char *texts[MAX_ROWS];

    foreach (f, firsts) {
        foreach (r, rest) {
            foreach (i, texts)
                texts[i] = i == 0 ? firsts[f] : i % 65 == 64 ? "1Ki" : rest[r];
            assert_true(parses_as_rows_do(column_of(texts, MAX_ROWS, layout_number(0)),
                                          (column_options){0}));
        }
    }
}

/* Without this, a kernel that declined every row would pass all of the above. */
TEST(kernels_take_common_rows)
{
    static const char *const common[] = {"100m", "2", "1Gi", "999451490n", "12345678Ki", "0.5"};
    const kernel_task task = {.as_double = true};
    const char *texts[2 * BLOCK_ROWS];
    double results[BLOCK_ROWS];

    if (!qty_batch_kernel(0))
        skip();
    foreach (i, texts)
        texts[i] = common[i % LENGTH_OF(common)];

    const qty_column *column = column_of(texts, LENGTH_OF(texts), layout_number(0));
    const char *offsets = (const char *)column->offsets + BLOCK_ROWS * column->offset_size;
    for (size_t i = 0; qty_batch_kernel(i); i++)
        assert_int_equal(qty_batch_kernel(i)(column, offsets, &task, results), 0);
}

TEST(seeded_integers_format_as_rows_do)
{
    uint64_t seed = 3;

    for (size_t i = 0; i < 200; i++) {
        const size_t count = random_below(&seed, 80), first = random_below(&seed, count + 1);
        int64_t *values = before_guard_page(count * sizeof *values);
        uint8_t *validity = before_guard_page((count + 7) / 8);
        const int32_t scale = i % 2 ? 0 : (int32_t)random_below(&seed, 50) - 25;
        const qty_int64_column column = {values, i % 5 ? NULL : validity, first, count - first,
                                         scale};

        for (size_t row = 0; row < count; row++) {
            const uint64_t bits = random_word(&seed), kept = bits >> random_below(&seed, 64);

            values[row] = (int64_t)(row % 2 ? kept << bits % 64 : kept * 1000);
            validity[row / 8] = (uint8_t)(bits >> 8);
        }
        assert_true(formats_as_rows_do(&column, (qty_format)(i % FORMAT_COUNT), i % 4 < 2 ? 4 : 8));
        release_objects();
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENTRY(seeded_columns),
        ENTRY(seeded_columns_with_spoiled_offsets_and_null_rows_that_have_text),
        ENTRY(ties_and_edges_at_every_scale_and_mode),
        ENTRY(any_byte_at_any_place_in_a_row),
        ENTRY(rows_of_every_length_at_both_ends_of_the_data),
        ENTRY(sums_keep_the_format_and_the_limit_of_row_by_row_addition),
        ENTRY(kernels_take_common_rows),
        ENTRY(seeded_integers_format_as_rows_do),
    };

    return run_all(tests);
}
