/* Pods from text, and as text. */
#define _POSIX_C_SOURCE 200809L

#include "support/support.h"

static void release_pod(void *built)
{
    qty_pod_free(built);
}

/** The next list of a part: NULL for `-` or past the last, and empty for `{}`. */
static qty_list *next_list(char **position)
{
    const char *word = strtok_r(NULL, " ", position);

    if (!word || strcmp(word, "-") == 0)
        return NULL;
    return list(strcmp(word, "{}") == 0 ? "" : word);
}

static void add_container(qty_pod *built, const char *kind_name, char **position)
{
    static const char *const kinds[] = {"app", "init", "sidecar"};
    const size_t index = qty_pod_container_count(built);
    const qty_list *requests = next_list(position), *limits = next_list(position);

    foreach (kind, kinds)
        if (strcmp(kind_name, kinds[kind]) == 0)
            assert_ok(qty_pod_add_container(built, (qty_container_kind)kind, requests, limits));
    for (qty_pod_field field = QTY_FIELD_ALLOCATED; field < QTY_FIELD_OVERHEAD; field++)
        assert_ok(qty_pod_set_container_list(built, index, field, next_list(position)));
}

qty_pod *pod(const char *text)
{
    char *parts = (char *)printed("%s", text), *part_position = NULL, *position = NULL;
    qty_pod *built = NULL;

    assert_ok(qty_pod_new(&built));
    own(built, release_pod);
    for (char *part; (part = strtok_r(parts, ";", &part_position)); parts = NULL) {
        const char *kind_name = strtok_r(part, " ", &position);

        if (strcmp(kind_name, "pod") != 0) {
            add_container(built, kind_name, &position);
            continue;
        }
        for (qty_pod_field field = 0; field <= QTY_FIELD_OVERHEAD; field++)
            assert_ok(qty_pod_set_list(built, field, next_list(&position)));
    }
    return built;
}

/** `name` and the lists, without the absent ones at the end. */
static const char *part_text(const char *name, const qty_list *const *lists, size_t count)
{
    while (count > 0 && !lists[count - 1])
        count--;
    for (size_t i = 0; i < count; i++)
        name = printed("%s %s", name, *list_text(lists[i]) ? list_text(lists[i]) : "{}");
    return name;
}

const char *pod_text(const qty_pod *described)
{
    const qty_list *lists[QTY_FIELD_OVERHEAD + 1];
    const char *text = "";

    for (size_t i = 0; i < qty_pod_container_count(described); i++) {
        foreach (field, lists)
            lists[field] = qty_pod_get_container_list(described, i, (qty_pod_field)field);
        text = printed("%s%s; ", text, part_text("container", lists, LENGTH_OF(lists)));
    }
    foreach (field, lists)
        lists[field] = qty_pod_get_list(described, (qty_pod_field)field);
    return printed("%s%s", text, part_text("pod", lists, LENGTH_OF(lists)));
}
