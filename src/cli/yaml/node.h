/* YAML and JSON as trees, with aliases and merge keys resolved. */
#ifndef CLI_NODE_H
#define CLI_NODE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/** Both count from 1. A line of 0 is nowhere in particular. */
typedef struct {
    uint32_t line, column;
} position;

typedef enum {
    NODE_STRING, /**< A scalar that is quoted, a block, or tagged as text. */
    NODE_PLAIN,  /**< A scalar whose spelling gives its type: see resolve_scalar. */
    NODE_SEQUENCE,
    NODE_MAPPING
} node_type;

typedef struct node node;

/** Where a key is repeated, its last entry counts, as it does for kubectl. */
typedef struct {
    const node *key; /**< A scalar; NULL in a sequence. */
    const node *value;
    bool is_merged; /**< It came from a `<<` key. */
} entry;

struct node {
    node_type type;
    position at;
    size_t length; /**< Bytes of text, or entries. */
    union {
        const char *text; /**< NUL-terminated, and may hold NULs. */
        const entry *entries;
    };
};

static inline bool is_scalar(const node *value)
{
    return value->type == NODE_STRING || value->type == NODE_PLAIN;
}

#endif
