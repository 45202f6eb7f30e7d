/* The objects that belong to the running test. */
#define _DEFAULT_SOURCE

#include <sys/mman.h>
#include <unistd.h>

#include "support/support.h"

typedef struct owned {
    void *object;
    void (*release)(void *);
    struct owned *earlier;
} owned;

static owned *newest;
static size_t blocks_before_test;

bool use_wide_form;

void *own(void *object, void (*release)(void *))
{
    owned *entry = uncounted_malloc(sizeof *entry);

    *entry = (owned){object, release, newest};
    newest = entry;
    return object;
}

void release_objects(void)
{
    while (newest) {
        owned *entry = newest;

        newest = entry->earlier;
        entry->release(entry->object);
        uncounted_free(entry);
    }
}

int begin_test(void **state)
{
    (void)state;
    blocks_before_test = live_block_count();
    return 0;
}

int end_test(void **state)
{
    (void)state;
    stop_failing();
    release_objects();
    if (live_block_count() == blocks_before_test)
        return 0;
    print_error("%zu blocks leaked\n", live_block_count() - blocks_before_test);
    return 1;
}

int choose_wide_form(void **state)
{
    (void)state;
    use_wide_form = true;
    return 0;
}

void *scratch(size_t size)
{
    return own(uncounted_malloc(size), uncounted_free);
}

const char *printed(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);

    char *text = scratch(size);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

const char *padded(const char *before, char filler, size_t count, const char *after)
{
    return printed("%s%s%s", before, (char *)memset(scratch(count + 1), filler, count), after);
}

static void release_quantity(void *quantity)
{
    qty_clear(quantity);
}

qty_quantity *q(const char *text)
{
    qty_quantity *quantity = own(scratch(sizeof *quantity), release_quantity);

    assert_ok(qty_parse(quantity, TEXT(text)));
    if (use_wide_form)
        force_wide(quantity);
    return quantity;
}

qty_quantity *q_in(const char *text, qty_format format)
{
    qty_quantity *quantity = q(text);

    assert_ok(qty_set_format(quantity, format));
    return quantity;
}

static void release_dec(void *decimal)
{
    qty_dec_free(decimal);
}

qty_dec *dec(const char *text)
{
    qty_dec *decimal = NULL;

    assert_ok(qty_dec_new(&decimal));
    assert_ok(qty_dec_parse(own(decimal, release_dec), TEXT(text)));
    return decimal;
}

qty_dec *dec_at(const char *unscaled, int32_t scale)
{
    qty_dec *decimal = dec("0");

    assert_ok(qty_dec_from_unscaled_text(decimal, TEXT(unscaled), scale));
    return decimal;
}

static void release_list(void *amounts)
{
    qty_list_free(amounts);
}

qty_list *list(const char *text)
{
    qty_list *amounts = NULL;

    if (text) {
        assert_ok(qty_list_new(&amounts));
        assert_ok(qty_list_parse(own(amounts, release_list), TEXT(text), 0, NULL));
    }
    return amounts;
}

static void release_rational(void *x)
{
    mpq_clear(x);
}

mpq_ptr rational(void)
{
    mpq_ptr x = scratch(sizeof(mpq_t));

    mpq_init(x);
    return own(x, release_rational);
}

mpq_ptr rational_of(const qty_quantity *quantity)
{
    mpq_ptr x = rational();

    model_of_quantity(x, quantity);
    return x;
}

typedef struct {
    char *start;
    size_t size;
} mapping;

static void release_mapping(void *pages)
{
    munmap(((mapping *)pages)->start, ((mapping *)pages)->size);
}

/** Whole pages for at least `size` bytes, between two unreadable ones. */
static mapping map_between_guards(size_t size)
{
    const size_t page = (size_t)sysconf(_SC_PAGESIZE), usable = (size / page + 1) * page;
    mapping *pages = scratch(sizeof *pages);

    pages->size = usable + 2 * page;
    pages->start = mmap(NULL, pages->size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_true(pages->start != MAP_FAILED);
    own(pages, release_mapping);
    assert_int_equal(mprotect(pages->start + page, usable, PROT_READ | PROT_WRITE), 0);
    return (mapping){pages->start + page, usable};
}

void *before_guard_page(size_t size)
{
    const mapping usable = map_between_guards(size);

    return usable.start + usable.size - size;
}

void *after_guard_page(size_t size)
{
    return map_between_guards(size).start;
}
