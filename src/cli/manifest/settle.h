/* Works out how the objects of an inventory bear on each other. */
#ifndef CLI_SETTLE_H
#define CLI_SETTLE_H

#include "manifest/inventory.h"

/** Decides which workloads count, and for how many pods. Call it once, after all reading. */
void settle_inventory(inventory *all);

#endif
