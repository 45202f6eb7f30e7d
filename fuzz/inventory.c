/* The input as a run of adds, changes and removals. The answers must be those of a new inventory
 * that is given the survivors in another order. */
#include "inventory/history.h"

#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    live_through_history((choices){data, size}, NULL);
    return 0;
}
