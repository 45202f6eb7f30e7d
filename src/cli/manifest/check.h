/* The findings that need the whole of a settled inventory. Each becomes a note. */
#ifndef CLI_CHECK_H
#define CLI_CHECK_H

#include "manifest/inventory.h"

/** Requests that defaults put above their limits, and LimitRanges that disagree on a default. */
void check_defaults(inventory *all);

/** Totals above a ResourceQuota. */
void check_quotas(inventory *all);

/** PodDisruptionBudgets that block every drain, or allow a full outage. */
void check_budgets(inventory *all);

static inline void check_inventory(inventory *all)
{
    check_defaults(all);
    check_quotas(all);
    check_budgets(all);
}

/** Whether a requirement holds where its key has this value; NULL if the key is absent. */
bool requirement_holds(const requirement *wanted, const char *value);

#endif
