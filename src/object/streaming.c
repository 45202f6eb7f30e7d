/* Reading a list one item at a time. With sorted keys, its kind comes only after its items. */
#include <quantity/streaming.h>

#include "object/kindless.h"

static bool write_name(char *out, slice name)
{
    if (name.length >= QTY_TYPE_NAME_SIZE || memchr(name.text, '\0', name.length))
        return false;
    memcpy(out, name.text, name.length);
    out[name.length] = '\0';
    return true;
}

/** Writes the type of a typed list's items, or nothing for a plain List. */
static bool write_item_type(char *api_version, char *kind, const field *list)
{
    const slice name = qty_peek_text(list, "kind");

    return text_ends_with(name.text, name.length, "List") && !has_member(list, "spec") &&
           write_name(kind, (slice){name.text, name.length - strlen("List")}) &&
           (!*kind || write_name(api_version, qty_peek_text(list, "apiVersion")));
}

/** The item of a meta.k8s.io list is no object, and only its list should say so. */
static bool is_of_meta_group(const field *list)
{
    const slice version = qty_peek_text(list, "apiVersion");

    return text_starts_with(version.text, version.length, "meta.k8s.io/");
}

int qty_item_is_ready(const qty_reader *reader, const void *list, const void *item,
                      char *api_version, char *kind)
{
    reading in = {.host = reader};
    const field head = qty_any_root(&in, list), root = qty_any_root(&in, item);

    *api_version = *kind = '\0';
    if (root.type != QTY_VALUE_OBJECT || !list)
        return root.type == QTY_VALUE_OBJECT;

    /* A list within a list waits, so that its depth is known. */
    if (has_member(&root, "items") || is_of_meta_group(&head))
        return false;
    if (has_member(&head, "kind"))
        return write_item_type(api_version, kind, &head) || (!*kind && has_member(&root, "kind"));
    return has_member(&root, "kind") ||
           (!has_member(&root, "apiVersion") && qty_type_by_shape(&root).kind.length > 0);
}

/* kubectl writes a list's `apiVersion`, then its `items`, and only then `kind: List`. */
int qty_document_is_cut_off(const qty_reader *reader, const void *document)
{
    reading in = {.host = reader};
    const field root = qty_any_root(&in, document);
    bool has_version = false, has_items = false;
    field member = {0};
    size_t count = 0;

    for (; root.type == QTY_VALUE_OBJECT && qty_next(&root, &member); count++) {
        has_version |= text_is(member.key, member.key_length, "apiVersion");
        has_items |= text_is(member.key, member.key_length, "items");
    }

    const slice kind = qty_peek_text(&root, "kind");

    return has_version && (has_items || count == 1) && kind.length < strlen("List") &&
           memcmp(kind.text, "List", kind.length) == 0;
}
