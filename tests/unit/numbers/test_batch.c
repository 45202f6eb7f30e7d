/* The batch calls, by example. */
#include "model/column.h"
#include "support/support.h"

static const char *const mixed[] = {"100m", NULL, "1K", "1.5Gi", "-1E", "", "100u"};
enum { MIXED_ROWS = LENGTH_OF(mixed) };

static qty_column *mixed_column(void)
{
    return column_of(mixed, MIXED_ROWS, (column_layout){0});
}

static const char *statuses_text(const uint8_t *statuses, size_t count)
{
    const char *text = "";

    for (size_t i = 0; i < count; i++)
        text = printed("%s%s%s", text, i ? " " : "", status_word(statuses[i]));
    return text;
}

TEST(a_bad_row_does_not_stop_the_rest)
{
    static const int64_t expected[] = {100, 0, 0, 1610612736000, INT64_MIN, 0, 1};
    int64_t *values = before_guard_page(sizeof expected);
    uint8_t *statuses = before_guard_page(MIXED_ROWS);

    assert_status(qty_batch_to_int64(mixed_column(), 0, -3, QTY_ROUND_UP, values, statuses),
                  "suffix");
    assert_memory_equal(values, expected, sizeof expected);
    assert_string_equal(statuses_text(statuses, MIXED_ROWS), "ok ok suffix ok overflow syntax ok");
    assert_status(qty_batch_to_int64(mixed_column(), 0, 0, QTY_ROUND_EXACT, values, NULL),
                  "inexact");
    assert_true(values[0] == 0 && values[3] == 1610612736);
}

TEST(converts_to_doubles_and_sums)
{
    static const double expected[] = {0.1, 0, 0, 1610612736, -1e18, 0, 1e-4};
    double values[MIXED_ROWS];
    uint8_t statuses[MIXED_ROWS];
    qty_quantity *sum = q("12345678901234567890123");

    assert_status(qty_batch_to_double(mixed_column(), 0, values, statuses), "suffix");
    assert_memory_equal(values, expected, sizeof expected);
    assert_status(qty_batch_sum(sum, mixed_column(), 0, statuses), "suffix");
    assert_string_equal(quantity_text(sum), "-999999998389387263899900u");
    assert_string_equal(statuses_text(statuses, MIXED_ROWS), "ok ok suffix ok ok syntax ok");
}

TEST(a_row_that_would_pass_the_limit_is_left_out)
{
    static const char *const rows[] = {"0", "9e9999", "1e9999", "-2e9999"};
    qty_quantity *sum = q("1");
    uint8_t statuses[LENGTH_OF(rows)];

    assert_status(qty_batch_sum(sum, column_of(rows, 4, (column_layout){0}), 0, statuses), "limit");
    assert_string_equal(quantity_text(sum), "7e9999");
    assert_string_equal(statuses_text(statuses, 4), "ok ok limit ok");
}

TEST(a_slice_counts_its_results_from_zero)
{
    qty_column *column = mixed_column();

    column->first_row = 3;
    column->rows = 1;
    assert_int64(qty_batch_to_int64(column, 0, 0, QTY_ROUND_UP, out, NULL), "1610612736");
    assert_quantity(qty_batch_sum(out, column, 0, NULL), "1536Mi");
}

TEST(no_rows_need_no_buffers)
{
    const qty_column column = {.offsets = &(int32_t){0}, .offset_size = 4};
    const qty_column blank = {.offsets = (int32_t[2]){0}, .offset_size = 4, .rows = 1};

    assert_ok(qty_batch_to_int64(&column, 0, 0, QTY_ROUND_UP, NULL, NULL));
    assert_ok(qty_batch_to_double(&column, 0, NULL, NULL));
    assert_quantity(qty_batch_sum(out, &column, 0, NULL), "0");
    assert_status(qty_batch_sum(q("0"), &blank, 0, NULL), "syntax");
}

TEST(offsets_that_fall_or_leave_the_data_are_bad_rows)
{
    static const int64_t offsets[] = {-1, 0, 2, 1, 3, 4, INT64_MAX, INT64_MIN, 3};
    const qty_column column = {"123", 3, offsets, 8, NULL, 0, LENGTH_OF(offsets) - 1};
    uint8_t statuses[LENGTH_OF(offsets) - 1];
    qty_quantity *sum = q("0");

    assert_status(qty_batch_sum(sum, &column, 0, statuses), "offsets");
    assert_string_equal(quantity_text(sum), "35");
    assert_string_equal(statuses_text(statuses, column.rows),
                        "offsets ok offsets ok offsets offsets offsets offsets");
}

TEST(bad_arguments_write_nothing)
{
    qty_column *column = mixed_column();
    const uint32_t unknown = UINT32_C(1) << 31;
    void *unwritable = before_guard_page(0);

    assert_status(qty_batch_to_int64(column, 0, 0, -1, unwritable, unwritable), "argument");
    assert_status(qty_batch_to_int64(column, unknown, 0, 0, unwritable, unwritable), "argument");
    assert_status(qty_batch_to_double(column, unknown, unwritable, unwritable), "argument");
    assert_quantity(qty_batch_sum(out, column, unknown, unwritable), "argument");
    column->offset_size = 2;
    assert_quantity(qty_batch_sum(out, column, 0, unwritable), "argument");
}

TEST(formats_a_column)
{
    static const int64_t values[] = {7, 1500, 42, 0, -2048000};
    static const int32_t expected[] = {0, 5, 5, 6, 10};
    const qty_int64_column column = {values, &(uint8_t){0x1a}, 1, 4, -3};
    int32_t *offsets = before_guard_page(sizeof expected);
    char *data = before_guard_page(10);
    size_t length = 0;

    assert_status(qty_batch_to_strings(&column, QTY_BINARY_SI, offsets, 4, NULL, 0, &length),
                  "buffer");
    assert_int_equal(length, 10);
    assert_ok(qty_batch_to_strings(&column, QTY_BINARY_SI, offsets, 4, data, length, NULL));
    assert_memory_equal(data, "1500m0-2Ki", length);
    assert_memory_equal(offsets, expected, sizeof expected);
}

TEST(formatting_refuses_bad_arguments)
{
    qty_int64_column column = {&(int64_t){INT64_MIN}, NULL, 0, 1, 9981};
    int64_t offsets[2];
    char data[QTY_SHORT_TEXT_SIZE];

    assert_true(formats_as_rows_do(&column, QTY_DECIMAL_SI, 8));
    assert_status(qty_batch_to_strings(&column, 3, offsets, 8, data, sizeof data, NULL),
                  "argument");
    assert_status(qty_batch_to_strings(&column, 0, offsets, 0, data, sizeof data, NULL),
                  "argument");
    column.scale++;
    assert_status(qty_batch_to_strings(&column, 0, offsets, 8, data, sizeof data, NULL), "limit");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENTRY(a_bad_row_does_not_stop_the_rest),
        ENTRY(converts_to_doubles_and_sums),
        ENTRY(a_row_that_would_pass_the_limit_is_left_out),
        ENTRY(a_slice_counts_its_results_from_zero),
        ENTRY(no_rows_need_no_buffers),
        ENTRY(offsets_that_fall_or_leave_the_data_are_bad_rows),
        ENTRY(bad_arguments_write_nothing),
        ENTRY(formats_a_column),
        ENTRY(formatting_refuses_bad_arguments),
    };

    return run_all(tests);
}
