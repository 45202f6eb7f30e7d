/* One quantity at a time. Additions and comparisons take the lines two by two. */
#include <stdlib.h>
#include <string.h>

#include "bench.h"

static uint64_t parse_all(void *inputs)
{
    const corpus texts = *(const corpus *)inputs;
    qty_quantity q = {0};
    uint64_t failures = 0;

    for (size_t row = 0, length; row < texts.rows; row++) {
        const char *text = text_at(&texts, row, &length);

        failures += (uint64_t)qty_parse(&q, text, length);
    }
    qty_clear(&q);
    return failures;
}

void bench_parse(const corpus *texts)
{
    measure(parse_all, (void *)texts, texts->rows);
}

static uint64_t strtoll_all(void *inputs)
{
    const corpus texts = *(const corpus *)inputs;
    uint64_t sum = 0;

    for (size_t row = 0, length; row < texts.rows; row++)
        sum += (uint64_t)strtoll(text_at(&texts, row, &length) + row, NULL, 10);
    return sum;
}

void bench_strtoll(const corpus *texts)
{
    static corpus with_nuls;
    char *data = allocate(texts->data_size + texts->rows, 1);

    with_nuls = *texts;
    with_nuls.data = data;
    for (size_t row = 0, length; row < texts->rows; row++) {
        const char *text = text_at(texts, row, &length);

        memcpy(data + (text - texts->data) + row, text, length);
    }
    measure(strtoll_all, &with_nuls, texts->rows);
}

typedef struct {
    qty_quantity *items;
    size_t count;
} quantities;

static quantities *parsed(const corpus *texts)
{
    static quantities all;

    all = (quantities){allocate(texts->rows, sizeof *all.items), texts->rows};
    for (size_t row = 0, length; row < texts->rows; row++) {
        const char *text = text_at(texts, row, &length);

        require(qty_parse(&all.items[row], text, length));
    }
    return &all;
}

static uint64_t format_all(void *inputs)
{
    const quantities all = *(const quantities *)inputs;
    char text[64];
    uint64_t bytes = 0;

    for (size_t i = 0, length = 0; i < all.count; i++) {
        qty_to_string(&all.items[i], text, sizeof text, &length);
        bytes += length;
    }
    return bytes;
}

void bench_format(const corpus *texts)
{
    measure(format_all, parsed(texts), texts->rows);
}

static uint64_t human_all(void *inputs)
{
    const quantities all = *(const quantities *)inputs;
    char text[64];
    uint64_t bytes = 0;

    for (size_t i = 0, length = 0; i < all.count; i++) {
        qty_to_human_string(&all.items[i], 2, 0, text, sizeof text, &length);
        bytes += length;
    }
    return bytes;
}

void bench_human(const corpus *texts)
{
    measure(human_all, parsed(texts), texts->rows);
}

static uint64_t percent_all(void *inputs)
{
    const quantities all = *(const quantities *)inputs;
    qty_quantity step = {0}, scaled = {0};
    uint64_t sum = 0;
    int64_t millis = 0;

    require(qty_from_milli(&step, 1, QTY_DECIMAL_SI));
    for (size_t i = 0; i < all.count; i++) {
        qty_mul_percent(&scaled, &all.items[i], 80, &step, QTY_ROUND_DOWN);
        qty_milli_value(&scaled, &millis);
        sum += (uint64_t)millis;
    }
    qty_clear(&scaled);
    return sum;
}

void bench_percent(const corpus *texts)
{
    measure(percent_all, parsed(texts), texts->rows);
}

static uint64_t add_all(void *inputs)
{
    const quantities all = *(const quantities *)inputs;
    qty_quantity sum = {0};
    uint64_t failures = 0;

    for (size_t i = 0; i + 1 < all.count; i += 2)
        failures += (uint64_t)qty_add(&sum, &all.items[i], &all.items[i + 1]);

    const uint64_t checksum = failures + (uint64_t)qty_sign(&sum);
    qty_clear(&sum);
    return checksum;
}

void bench_add(const corpus *texts)
{
    measure(add_all, parsed(texts), texts->rows / 2);
}

static uint64_t cmp_all(void *inputs)
{
    const quantities all = *(const quantities *)inputs;
    uint64_t orders = 0;

    for (size_t i = 0; i + 1 < all.count; i += 2)
        orders += (uint64_t)qty_cmp(&all.items[i], &all.items[i + 1]);
    return orders;
}

void bench_cmp(const corpus *texts)
{
    measure(cmp_all, parsed(texts), texts->rows / 2);
}
