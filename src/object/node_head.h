/* A shortcut for the trees of the command and of Python. Most members that a reading asks for are
 * absent. If each node begins with a head, it takes no callback to learn that, nor the type of most
 * others. */
#ifndef OBJECT_NODE_HEAD_H
#define OBJECT_NODE_HEAD_H

#include <quantity/objects.h>

#include <string.h>

/** In place of a type that only the callback can give. */
enum { UNTYPED_NODE = UINT8_MAX };

typedef struct {
    /** Has the key_bit of each key of an object. Where another node has bits, it may be asked for a
        member, and must have none. */
    uint32_t key_bits;
    uint8_t type; /**< A qty_value_type, or UNTYPED_NODE. */
} node_head;

/** Of a node whose keys have not been seen. */
static inline node_head head_for(qty_value_type type)
{
    return (node_head){type == QTY_VALUE_OBJECT ? UINT32_MAX : 0, (uint8_t)type};
}

static inline node_head head_of_node(const void *node)
{
    node_head head;

    memcpy(&head, node, sizeof head);
    return head;
}

/** `key` is NUL-terminated. The factor keeps the usual keys of a pod apart. */
static inline uint32_t key_bit(const char *key, size_t length)
{
    return UINT32_C(1) << (length * 14 + (unsigned char)key[0]) % 32;
}

/** Promises that each of the reader's nodes has a head. */
void qty_reader_expect_heads(qty_reader *reader);

#endif
