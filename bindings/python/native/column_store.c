/* The buffers of a result. They come from malloc, since an importer may release them on any
 * thread, and after Python has shut down. */
#include "column.h"

enum { VALUE_SIZE = 8, FIRST_CAPACITY = 64 };

/** At least `needed`, and enough that growing stays linear. */
static size_t grown(size_t capacity, size_t needed)
{
    return Py_MAX(needed, Py_MAX(capacity + capacity / 2, (size_t)FIRST_CAPACITY));
}

static void *resize(void *buffer, size_t count, size_t size)
{
    return count <= SIZE_MAX / 2 / size ? realloc(buffer, count * size) : NULL;
}

static size_t bitmap_size(size_t rows)
{
    return (rows + 7) / 8;
}

store *store_new(store_type type)
{
    store *self = calloc(1, sizeof *self);

    if (!self)
        return NULL;
    atomic_init(&self->references, 1);
    self->type = type;

    /* Some importers refuse a NULL buffer, even an empty one. */
    bool ok = store_reserve(self, 1);
    if (ok && type == STORE_TEXT) {
        *(int64_t *)self->values = 0;
        ok = store_reserve_text(self, 1) != NULL;
    }
    if (ok)
        return self;
    store_release(self);
    return NULL;
}

void store_release(store *self)
{
    if (!self || atomic_fetch_sub(&self->references, 1) > 1)
        return;
    free(self->validity);
    free(self->values);
    free(self->text);
    free(self->bad_rows);
    free(self);
}

bool store_reserve(store *self, size_t rows)
{
    if (rows <= self->capacity - self->rows)
        return true;
    if (rows > SIZE_MAX / 2)
        return false;

    const size_t capacity = grown(self->capacity, self->rows + rows);
    const size_t old_size = bitmap_size(self->capacity), new_size = bitmap_size(capacity);

    void *values = resize(self->values, capacity + 1, VALUE_SIZE);
    if (!values)
        return false;
    self->buffers[1] = self->values = values;

    uint8_t *validity = resize(self->validity, new_size, 1);
    if (!validity)
        return false;
    memset(validity + old_size, 0xff, new_size - old_size);
    self->buffers[0] = self->validity = validity;
    self->capacity = capacity;
    return true;
}

size_t store_text_size(const store *self)
{
    return (size_t)((const int64_t *)self->values)[self->rows];
}

char *store_reserve_text(store *self, size_t size)
{
    const size_t used = store_text_size(self);

    if (size > self->text_capacity - used) {
        const size_t capacity = grown(self->text_capacity, used + size);
        char *text = resize(self->text, capacity, 1);

        if (!text)
            return NULL;
        self->buffers[2] = self->text = text;
        self->text_capacity = capacity;
    }
    return self->text + used;
}

store *store_shorten(const store *self)
{
    store *copy = store_new(STORE_TEXT);

    if (!copy || !store_reserve(copy, self->rows) ||
        !store_reserve_text(copy, store_text_size(self))) {
        store_release(copy);
        return NULL;
    }
    memcpy(copy->text, self->text, store_text_size(self));
    memcpy(copy->validity, self->validity, bitmap_size(self->rows));
    for (size_t i = 0; i <= self->rows; i++)
        ((int32_t *)copy->values)[i] = (int32_t)((const int64_t *)self->values)[i];
    copy->type = STORE_SHORT_TEXT;
    copy->rows = self->rows;
    copy->null_count = self->null_count;
    return copy;
}

void store_set_null(store *self, size_t row)
{
    self->validity[row / 8] &= (uint8_t) ~(1U << row % 8);
    self->null_count++;
}

bool store_note_bad_row(store *self, size_t row)
{
    if (self->bad_count == self->bad_capacity) {
        const size_t capacity = grown(self->bad_capacity, 1);
        size_t *bad_rows = resize(self->bad_rows, capacity, sizeof *bad_rows);

        if (!bad_rows)
            return false;
        self->bad_rows = bad_rows;
        self->bad_capacity = capacity;
    }
    self->bad_rows[self->bad_count++] = row;
    return true;
}
