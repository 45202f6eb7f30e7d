/* The JSON Patch from one pod's amounts to another's. */
#include <stdlib.h>

#include <quantity/scaling.h>

#include "kube/updates.h"
#include "number/text_output.h"

typedef struct {
    report out;
    VECTOR(char) text;
} patch;

static void put(patch *p, const char *text)
{
    has_memory(&p->out, APPEND_ALL(p->text, text, strlen(text)));
}

/** A step of a JSON Pointer, within a JSON string. */
static void put_step(patch *p, const resource_name *name)
{
    static const char hex[] = "0123456789abcdef";

    put(p, "/");
    for (size_t i = 0; i < name->length; i++) {
        const unsigned char c = (unsigned char)name->text[i];

        if (c == '~' || c == '/')
            put(p, c == '~' ? "~0" : "~1");
        else if (c < ' ' || c == '"' || c == '\\')
            put(p, (char[]){'\\', 'u', '0', '0', hex[c >> 4], hex[c & 15], '\0'});
        else
            put(p, (char[]){(char)c, '\0'});
    }
}

/** Leaves the path's string open. */
static void start_operation(patch *p, const char *operation, const char *path)
{
    put(p,
        qty_phrase("%s{\"op\":\"%s\",\"path\":\"%s", p->text.count > 1 ? "," : "", operation, path)
            .text);
}

static void add_object(patch *p, const char *path)
{
    start_operation(p, "add", path);
    put(p, "\",\"value\":{}}");
}

static void put_value(patch *p, const qty_quantity *amount)
{
    size_t length = 0;

    put(p, ",\"value\":\"");
    if (has_memory(&p->out, RESERVE(p->text, QTY_TEXT_SIZE)) &&
        succeeds(&p->out,
                 qty_to_string(amount, p->text.items + p->text.count, QTY_TEXT_SIZE, &length)))
        p->text.count += length;
    put(p, "\"");
}

static void patch_list(patch *p, const char *path, const qty_list *old, const qty_list *list)
{
    size_t position = 0;

    if (!old && list_count(list) > 0)
        add_object(p, path);
    for (const resource_name *name; (name = qty_next_change(old, list, &position));) {
        const qty_quantity *amount = list_find(list, name);

        start_operation(p, !amount ? "remove" : list_find(old, name) ? "replace" : "add", path);
        put_step(p, name);
        put(p, "\"");
        if (amount)
            put_value(p, amount);
        put(p, "}");
    }
}

/** Adding `resources` where it is there would drop its claims. */
static void patch_resources(patch *p, const char *owner, bool is_there, qty_list *const *old,
                            qty_list *const *lists)
{
    if (!is_there && !old[QTY_FIELD_REQUESTS] && !old[QTY_FIELD_LIMITS] &&
        list_count(lists[QTY_FIELD_REQUESTS]) + list_count(lists[QTY_FIELD_LIMITS]) > 0)
        add_object(p, qty_phrase("%s/resources", owner).text);
    patch_list(p, qty_phrase("%s/resources/requests", owner).text, old[QTY_FIELD_REQUESTS],
               lists[QTY_FIELD_REQUESTS]);
    patch_list(p, qty_phrase("%s/resources/limits", owner).text, old[QTY_FIELD_LIMITS],
               lists[QTY_FIELD_LIMITS]);
}

qty_status qty_pod_patch(const qty_pod *old, const qty_pod *pod, char *buffer, size_t size,
                         size_t *length)
{
    patch p = {0};

    if (!qty_same_containers(old, pod))
        return QTY_ERROR_ARGUMENT;
    put(&p, "[");
    for (holder h = pod_level(old); next_container(&h);) {
        const phrase owner =
            h.container->kind == QTY_CONTAINER_APP
                ? qty_phrase("/spec/containers/%zu", h.apps_seen - 1)
                : qty_phrase("/spec/initContainers/%zu", h.containers_seen - h.apps_seen - 1);

        patch_resources(&p, owner.text, h.container->traits & HAS_RESOURCES, h.lists,
                        pod->containers[h.containers_seen - 1].lists);
    }
    patch_resources(&p, "/spec", old->details.has_resources, old->lists, pod->lists);
    patch_list(&p, "/spec/overhead", old->lists[QTY_FIELD_OVERHEAD],
               pod->lists[QTY_FIELD_OVERHEAD]);
    put(&p, "]");
    if (p.out.status == QTY_OK)
        p.out.status = emit_text(p.text.items, p.text.count, buffer, size, length);
    free(p.text.items);
    return p.out.status;
}
