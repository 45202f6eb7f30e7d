/* Counting from 1, slot n sums the counts of the lowest_bit(n) slots that end with it. */
#include "inventory/roster.h"

static size_t lowest_bit(size_t number)
{
    return number & (~number + 1);
}

void qty_roster_join(roster *all, roster_member *member)
{
    const size_t number = ++all->slots.count;
    roster_slot *slot = &all->slots.items[number - 1];

    member->position = (uint32_t)(number - 1);
    slot->member = member;
    memcpy(slot->sums, member->counts, sizeof slot->sums);
    for (size_t step = 1; step < lowest_bit(number); step *= 2)
        for (roster_list list = 0; list < LIST_KINDS; list++)
            slot->sums[list] += (slot - step)->sums[list];
}

void qty_roster_set(roster *all, roster_member *member, roster_list list, uint32_t count)
{
    const uint32_t change = count - member->counts[list];

    member->counts[list] = count;
    for (size_t n = member->position + 1; change && n <= all->slots.count; n += lowest_bit(n))
        all->slots.items[n - 1].sums[list] += change;
}

void qty_roster_leave(roster *all, roster_member *member)
{
    for (roster_list list = 0; list < LIST_KINDS; list++)
        qty_roster_set(all, member, list, 0);
    all->slots.items[member->position].member = NULL;
    all->vacant++;
}

void qty_roster_tidy(roster *all)
{
    const size_t count = all->slots.count;

    if (all->vacant <= count / 4)
        return;
    all->slots.count = all->vacant = 0;
    for (size_t i = 0; i < count; i++)
        if (all->slots.items[i].member)
            qty_roster_join(all, all->slots.items[i].member);
}

roster_member *qty_roster_find(const roster *all, roster_list list, size_t *index)
{
    size_t before = 0, step = 1;

    while (step <= all->slots.count / 2)
        step *= 2;
    for (; step > 0; step /= 2) {
        if (before + step <= all->slots.count &&
            all->slots.items[before + step - 1].sums[list] <= *index) {
            before += step;
            *index -= all->slots.items[before - 1].sums[list];
        }
    }
    return before < all->slots.count ? all->slots.items[before].member : NULL;
}
