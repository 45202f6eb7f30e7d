#include "inventory/history.h"

#include <stdlib.h>

#include <quantity/adapters/cjson.h>

enum { NAMES = DRAWN_KINDS * DRAWN_HOMES * DRAWN_NAMES, WRITTEN = 0, LIVE = 1 };

typedef struct {
    choices from;
    disturber *disturb;
    qty_cjson_scratch scratch; /**< The reader's context. */
    qty_reader *reader;
    qty_findings *findings;
    qty_inventory *inventory;
    long kept;
    unsigned clock;
    char *survivors[NAMES][2];
    unsigned versions[NAMES];
} history;

typedef enum { ADD, REMOVE, RELIST, SETTLE } call;

static void must(bool holds)
{
    if (!holds)
        abort();
}

/** Each kept node is the address of the count of those that are not let go yet. */
static const void *keep(void *scratch, const void *node)
{
    history *h = (history *)((char *)scratch - offsetof(history, scratch));

    (void)node;
    h->kept++;
    return &h->kept;
}

static void forget(void *context, const void *node)
{
    must(node == &((history *)context)->kept && ((history *)context)->kept-- > 0);
}

static qty_status attempt(history *h, qty_inventory *inventory, call which, const cJSON *tree,
                          const char *kind)
{
    qty_findings_clear(h->findings);
    if (which == SETTLE)
        return qty_inventory_settle(inventory, -1, h->findings);
    return (which == ADD      ? qty_inventory_add
            : which == REMOVE ? qty_inventory_remove
                              : qty_inventory_replace)(inventory, h->reader, tree, NULL, 0, kind,
                                                       strlen(kind), h->findings);
}

static void make(history *h, qty_inventory *inventory, call which, const cJSON *tree,
                 const char *kind)
{
    qty_status status = QTY_ERROR_MEMORY;

    if (h->disturb && inventory == h->inventory) {
        qty_inventory_settle(inventory, -1, NULL);

        char *before = all_answers(inventory);

        if (which == SETTLE)
            qty_inventory_settle(inventory, 1, NULL);
        h->disturb(true);
        status = attempt(h, inventory, which, tree, kind);
        h->disturb(false);
        if (status == QTY_ERROR_MEMORY && which != SETTLE) {
            char *after = all_answers(inventory);

            must(strcmp(before, after) == 0);
            free(after);
        }
        free(before);
    }
    if (status == QTY_ERROR_MEMORY)
        status = attempt(h, inventory, which, tree, kind);
    must(status == QTY_OK);
}

static void send(history *h, qty_inventory *inventory, call which, const char *event,
                 const char *text)
{
    cJSON *tree = cJSON_Parse(text), *whole = event ? cJSON_CreateObject() : tree;

    must(tree && whole);
    if (event) {
        cJSON_AddStringToObject(whole, "type", event);
        cJSON_AddItemToObject(whole, "object", tree);
    }
    make(h, inventory, which, whole, "");
    cJSON_Delete(whole);
}

static size_t index_of(drawn_name id)
{
    return ((size_t)id.kind * DRAWN_HOMES + id.home) * DRAWN_NAMES + id.name;
}

static void survive(history *h, size_t index, int version, char *text)
{
    free(h->survivors[index][version]);
    h->survivors[index][version] = text;
}

static void relist(history *h, unsigned kind)
{
    cJSON *items = cJSON_CreateArray();

    for (size_t i = index_of((drawn_name){.kind = kind});
         i < index_of((drawn_name){.kind = kind + 1}); i++) {
        if (choose_below(&h->from, 2))
            survive(h, i, LIVE, NULL);
        if (h->survivors[i][LIVE])
            cJSON_AddItemToArray(items, cJSON_Parse(h->survivors[i][LIVE]));
    }
    make(h, h->inventory, RELIST, items,
         strcmp(drawn_kind(kind), "Thing") == 0 ? "" : drawn_kind(kind));
    cJSON_Delete(items);
}

static void change(history *h)
{
    const drawn_name id = draw_name(&h->from);
    const size_t index = index_of(id);
    const unsigned step = choose_below(&h->from, 12);
    const bool is_written = step < 4, is_stale = step == 4 && h->survivors[index][LIVE];
    const unsigned version = is_written ? 0 : is_stale ? h->versions[index] - 1 : (h->clock += 2);
    char *text = draw_object(&h->from, id, version);

    if (step == 0) {
        send(h, h->inventory, REMOVE, NULL, text);
        survive(h, index, h->survivors[index][WRITTEN] ? WRITTEN : LIVE, NULL);
    } else if (is_stale) {
        send(h, h->inventory, ADD, choose_below(&h->from, 2) ? "DELETED" : NULL, text);
    } else if (step == 5 || step == 6) {
        send(h, h->inventory, step == 5 ? ADD : REMOVE, step == 5 ? "DELETED" : NULL, text);
        survive(h, index, LIVE, NULL);
    } else if (step == 7 && strcmp(drawn_kind(id.kind), "Thing") != 0) {
        relist(h, id.kind);
    } else {
        send(h, h->inventory, ADD, step == 8 ? "MODIFIED" : NULL, text);
        survive(h, index, is_written ? WRITTEN : LIVE, text);
        h->versions[index] = is_written ? h->versions[index] : version;
        return;
    }
    free(text);
}

static qty_inventory *open_inventory(history *h)
{
    qty_inventory *made = NULL;

    must(qty_inventory_new(&made, QTY_KUBERNETES_1_34, NULL, 0) == QTY_OK);
    must(qty_inventory_set_forget(made, forget, h) == QTY_OK);
    return made;
}

static void compare_with_survivors(history *h)
{
    /* None of these shares a factor with the number of places, so each visits them all. */
    static const size_t strides[] = {1, 5, 7, 11, 37, 101, 2 * NAMES - 1};
    const size_t stride = strides[choose_below(&h->from, sizeof strides / sizeof *strides)];
    qty_inventory *fresh = open_inventory(h);

    for (size_t i = 0; i < 2 * (size_t)NAMES; i++) {
        const size_t at = i * stride % (2 * (size_t)NAMES);

        if (h->survivors[at / 2][at % 2])
            send(h, fresh, ADD, NULL, h->survivors[at / 2][at % 2]);
    }
    make(h, fresh, SETTLE, NULL, "");
    make(h, h->inventory, SETTLE, NULL, "");

    char *followed = all_answers(h->inventory), *anew = all_answers(fresh);

    if (strcmp(followed, anew) != 0) {
        fprintf(stderr, "After the changes:\n%s\nFrom the survivors:\n%s", followed, anew);
        abort();
    }
    free(followed);
    free(anew);
    qty_inventory_free(fresh);
}

size_t live_through_history(choices from, disturber *disturb)
{
    history h = {.from = from, .disturb = disturb};
    size_t comparisons = 1;

    must(qty_cjson_reader_new(&h.reader, &h.scratch) == QTY_OK);
    must(qty_findings_new(&h.findings) == QTY_OK);
    qty_reader_set_keep(h.reader, keep);
    h.inventory = open_inventory(&h);
    make(&h, h.inventory, SETTLE, NULL, "");
    while (h.from.size > 0) {
        const unsigned after = choose_below(&h.from, 16);

        change(&h);
        if (after == 0)
            compare_with_survivors(&h);
        else if (after < 8)
            make(&h, h.inventory, SETTLE, NULL, "");
        comparisons += after == 0;
    }
    compare_with_survivors(&h);
    qty_inventory_free(h.inventory);
    must(h.kept == 0);
    qty_findings_free(h.findings);
    qty_reader_free(h.reader);
    for (size_t i = 0; i < NAMES; i++) {
        free(h.survivors[i][WRITTEN]);
        free(h.survivors[i][LIVE]);
    }
    return comparisons;
}
