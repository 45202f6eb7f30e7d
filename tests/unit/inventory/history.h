/* A run of changes to an inventory, beside a plain record of the objects that survive them. It is
 * driven by bytes, so that seeded tests and a fuzzer share it, and aborts where a call fails. */
#ifndef INVENTORY_HISTORY_H
#define INVENTORY_HISTORY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <quantity/inventory.h>

typedef struct {
    const uint8_t *bytes;
    size_t size;
} choices;

/** A number below `count`; 0 once the bytes have run out. */
static inline unsigned choose_below(choices *from, unsigned count)
{
    return from->size > 0 ? (from->size--, *from->bytes++ % count) : 0;
}

enum { DRAWN_KINDS = 16, DRAWN_HOMES = 2, DRAWN_NAMES = 3 };

typedef struct {
    unsigned kind, home, name;
} drawn_name;

/** Few enough names that objects often meet. Those of kinds without a namespace have home 0. */
drawn_name draw_name(choices *from);

/** An object as JSON, to be freed. It is live if `version` is above 0. */
char *draw_object(choices *from, drawn_name id, unsigned version);

const char *drawn_kind(unsigned kind);

/** Everything that a settled inventory answers, as sorted lines, to be freed. */
char *all_answers(const qty_inventory *inventory);

/** Is called before each change and each settling with true, and after it with false. A call that
    then fails with QTY_ERROR_MEMORY is made again. */
typedef void disturber(bool is_before);

/** Makes changes until the bytes run out. After some, the answers must be those of a new inventory
    that is given the survivors in another order; and each node that was kept must be let go once.
    `disturb` may be NULL. Gives the number of comparisons. */
size_t live_through_history(choices from, disturber *disturb);

#endif
