/* Follows the watch events on standard input, one a line, and keeps a file of metrics current. */
#define _POSIX_C_SOURCE 200809L
#include <err.h>
#include <poll.h>
#include <quantity/adapters/cjson.h>
#include <quantity/inventory.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void publish(qty_inventory *inventory)
{
    static const char *const fields[] = {"hard", "used", "needed"};
    const char *name, *space, *key;
    const qty_quantity *amount;
    FILE *file = fopen("quantity.tmp", "w");

    if (!file || qty_inventory_settle(inventory, -1, NULL) != QTY_OK)
        err(1, "cannot publish");
    for (size_t i = 0; (name = qty_inventory_node_name(inventory, i)); i++) {
        qty_node *node = NULL; /* It stays so for a new Node, which has no amounts yet. */

        if (qty_inventory_node(&node, inventory, name, strlen(name)) == QTY_ERROR_MEMORY)
            errx(1, "out of memory");
        for (size_t k = 0; node && (amount = qty_list_at(qty_node_available(node), k, &key, NULL));
             k++)
            fprintf(file, "node_available{node=\"%s\",resource=\"%s\"} %.17g\n", name, key,
                    qty_to_double(amount));
        qty_node_free(node);
    }
    for (size_t i = 0; (name = qty_inventory_quota_name(inventory, i, &space)); i++)
        for (qty_quota_field field = QTY_QUOTA_HARD; field <= QTY_QUOTA_NEEDED; field++) {
            const qty_list *list =
                qty_inventory_quota(inventory, space, strlen(space), name, strlen(name), field);

            for (size_t k = 0; list && (amount = qty_list_at(list, k, &key, NULL)); k++)
                fprintf(file, "quota_%s{namespace=\"%s\",quota=\"%s\",resource=\"%s\"} %.17g\n",
                        fields[field], space, name, key, qty_to_double(amount));
        }
    if (fclose(file) != 0 || rename("quantity.tmp", "quantity.prom") != 0)
        err(1, "cannot publish");
}

int main(void)
{
    qty_cjson_scratch scratch;
    qty_reader *reader = NULL;
    qty_inventory *inventory = NULL;
    char *line = NULL;

    if (qty_cjson_reader_new(&reader, &scratch) != QTY_OK ||
        qty_inventory_new(&inventory, QTY_KUBERNETES_1_34, "", 0) != QTY_OK)
        errx(1, "out of memory");
    for (size_t size = 0; getline(&line, &size, stdin) > 0;) {
        cJSON *event = cJSON_Parse(line);

        if (!event || qty_inventory_add(inventory, reader, event, "", 0, "", 0, NULL) != QTY_OK)
            errx(1, "%s", line);
        cJSON_Delete(event);
        if (poll(&(struct pollfd){.events = POLLIN}, 1, 0) == 0) /* No event is waiting. */
            publish(inventory);
    }
    publish(inventory);
    free(line);
    qty_inventory_free(inventory);
    qty_reader_free(reader);
}
