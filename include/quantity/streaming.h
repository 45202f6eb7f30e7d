/* For a host that parses a long document itself, and would rather not hold all of it. These calls
 * say which fields it may leave out of its trees, and which items of a list it may add to an
 * inventory and free before the list has ended. Neither changes any answer. The rules at the top of
 * objects.h apply. */
#ifndef QUANTITY_STREAMING_H
#define QUANTITY_STREAMING_H

#include <quantity/objects.h>

#ifdef __cplusplus
extern "C" {
#endif

/** What a value is to the library. Each element of an array is the same part as the array. Bits
    that have no name here are the library's own. @since 1.2 */
typedef uint32_t qty_part;
enum {
    QTY_PART_WHOLE = 0,       /**< So is all within it, and there is no need to ask. */
    QTY_PART_DOCUMENT = 1,    /**< A document's root. If it is an array, it holds items. */
    QTY_PART_UNREAD = 1 << 8, /**< A flag: the member may be left out, with its key. */
    QTY_PART_ITEMS = 1 << 9,  /**< A flag: an array here holds items. */
    /** A flag: a mapping with this key twice is two objects that have run together. */
    QTY_PART_ONCE = 1 << 10
};

/** The part that the member `key` will be. `mapping` holds the members that came before it, and is
    the part `parent`. @since 1.2 */
QTY_API qty_part qty_member_part(const qty_reader *reader, const void *mapping, qty_part parent,
                                 const char *key, size_t key_length);

enum { QTY_TYPE_NAME_SIZE = 320 };

/**
 * Whether `item` can be added before its list ends. `list` holds the members that came before the
 * items, and is NULL for a bare array. If so, writes the strings to add it with to `api_version`
 * and `kind`, which each have QTY_TYPE_NAME_SIZE bytes. Add the list itself once it ends, with a
 * null in place of each item that was added. @since 1.2
 */
QTY_API int qty_item_is_ready(const qty_reader *reader, const void *list, const void *item,
                              char *api_version, char *kind);

/** Whether a document looks like a list from kubectl that stops early. Ask of one in YAML's block
    style, which has no closing bracket to show that. @since 1.2 */
QTY_API int qty_document_is_cut_off(const qty_reader *reader, const void *document);

#ifdef __cplusplus
}
#endif

#endif
