/* Looking into a resource list. */
#ifndef REPORT_ENTRIES_H
#define REPORT_ENTRIES_H

#include <quantity/quantity.h>

#include <string.h>

typedef struct {
    const char *name;
    size_t length, index;
    const qty_quantity *amount;
} list_entry;

/** A loop in which `each` is a list_entry. */
#define FOR_EACH_ENTRY(each, list)                                                                 \
    for (list_entry each = {0}; /* NOLINT(bugprone-macro-parentheses): it is declared here */      \
         ((each).amount = qty_list_at(list, (each).index, &(each).name, &(each).length));          \
         (each).index++)

static inline const qty_quantity *amount_named(const qty_list *list, const char *name)
{
    return qty_list_get(list, name, strlen(name));
}

#endif
