/* The three structs of Arrow's C data and stream interfaces, whose layout that specification
 * fixes. A struct whose `release` is NULL holds nothing. */
#ifndef BINDING_ARROW_H
#define BINDING_ARROW_H

#include <stdint.h>

enum { ARROW_NULLABLE = 2 };

typedef struct arrow_schema {
    const char *format;
    const char *name;
    const char *metadata;
    int64_t flags;
    int64_t n_children;
    struct arrow_schema **children;
    struct arrow_schema *dictionary;
    void (*release)(struct arrow_schema *);
    void *private_data;
} arrow_schema;

typedef struct arrow_array {
    int64_t length;
    int64_t null_count;
    int64_t offset;
    int64_t n_buffers;
    int64_t n_children;
    const void **buffers;
    struct arrow_array **children;
    struct arrow_array *dictionary;
    void (*release)(struct arrow_array *);
    void *private_data;
} arrow_array;

typedef struct arrow_stream {
    int (*get_schema)(struct arrow_stream *, arrow_schema *out);
    int (*get_next)(struct arrow_stream *, arrow_array *out);
    const char *(*get_last_error)(struct arrow_stream *);
    void (*release)(struct arrow_stream *);
    void *private_data;
} arrow_stream;

/* The names of the capsules that carry them. */
#define SCHEMA_CAPSULE "arrow_schema"
#define ARRAY_CAPSULE "arrow_array"
#define STREAM_CAPSULE "arrow_array_stream"

/** Releases any of the three, if it holds something. */
#define ARROW_RELEASE(pointer) ((pointer)->release ? (pointer)->release(pointer) : (void)0)

#endif
