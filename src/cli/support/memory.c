#include "support/memory.h"

#include "support/message.h"

void die_of_no_memory(void)
{
    die("out of memory");
}

void must(qty_status status)
{
    if (status != QTY_OK)
        die("%s", qty_status_text(status));
}

qty_list *new_list(void)
{
    qty_list *list = NULL;

    must(qty_list_new(&list));
    return list;
}
