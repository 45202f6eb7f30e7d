/* The objects of an inventory in the order of adding. Each stands for some items of a few lists,
 * and the item at any index of a list is found, and the counts changed, in logarithmic time. */
#ifndef INVENTORY_ROSTER_H
#define INVENTORY_ROSTER_H

#include <stdint.h>

#include "base/arena.h"

typedef enum { LIST_ROWS, LIST_BUDGETS, LIST_QUOTAS, LIST_KINDS } roster_list;

/** The first member of what a roster holds. */
typedef struct {
    uint32_t position;
    uint32_t counts[LIST_KINDS];
} roster_member;

typedef struct {
    roster_member *member;     /**< NULL where one has left. */
    uint32_t sums[LIST_KINDS]; /**< A Fenwick tree of the members' counts. */
} roster_slot;

/** All zeros is empty. */
typedef struct {
    VECTOR(roster_slot) slots;
    size_t vacant;
} roster;

/** Makes room for more members. False if there is none. */
static inline bool roster_has_room(roster *all, size_t more)
{
    return more <= UINT32_MAX - all->slots.count && RESERVE(all->slots, more);
}

/** Appends an all-zero member. There must be room for it. */
void qty_roster_join(roster *all, roster_member *member);

void qty_roster_leave(roster *all, roster_member *member);

/** Closes the gaps once there are many, which changes the positions but not their order. */
void qty_roster_tidy(roster *all);

void qty_roster_set(roster *all, roster_member *member, roster_list list, uint32_t count);

/** The member that has the item at `*index`, which becomes the index among its own. NULL past the
    last. */
roster_member *qty_roster_find(const roster *all, roster_list list, size_t *index);

#endif
