/* The server gives every page of a list the same resourceVersion, and all but the last a token in
 * `continue`. Pages may come in any order, and in any of the files. */
#include "document/objects.h"
#include "document/scalar.h"

#include <inttypes.h>
#include <string.h>

/** A page that promises another. Each symbol gets a value once a page that answers to it comes. */
struct open_page {
    place where;
    const symbol *last;
    const symbol *next; /**< NULL if the server did not say how many items remain. */
};

enum { LAST_PAGE = -1 };

/** Stands for the page of this list from whose start so many items remain, or for its last page. */
static symbol *page_symbol(source *in, const node *list, int64_t items_from_here)
{
    const char *version = peek_text(peek(list, "metadata"), "resourceVersion");
    const char *key = phrase("%.100s %.100s %" PRId64, peek_text(list, "kind"),
                             version ? version : "", items_from_here);

    return intern(&in->reader->pages, key, strlen(key));
}

void note_page(source *in, const node *list, size_t item_count)
{
    const node *metadata = peek(list, "metadata");
    const node *count = peek(metadata, "remainingItemCount");
    const int64_t stated = count ? resolve_scalar(count).integer : 0;
    const int64_t remaining = stated > 0 && stated <= INT32_MAX ? stated : 0;

    if (peek_text(metadata, "continue")) {
        const struct open_page page = {{in->reader->file, list->at},
                                       page_symbol(in, list, LAST_PAGE),
                                       remaining ? page_symbol(in, list, remaining) : NULL};

        APPEND(in->reader->open_pages, page);
        page_symbol(in, list, (int64_t)item_count + remaining)->value = in->reader;
    } else {
        page_symbol(in, list, (int64_t)item_count)->value = in->reader;
        page_symbol(in, list, LAST_PAGE)->value = in->reader;
    }
}

/* The API calls remainingItemCount an estimate, so a gap in the counts is only a warning. */
void documents_finish(document_reader *reader)
{
    for (size_t i = 0; i < reader->open_pages.count; i++) {
        const struct open_page *page = &reader->open_pages.items[i];

        if (!page->last->value)
            add_note(reader->notes, page->where, NULL,
                     "this is one page of a longer list (it has metadata.continue), and "
                     "the last page is not in the input");
        else if (page->next && !page->next->value)
            add_note(reader->notes, page->where, "slip/missing-page",
                     "by its remainingItemCount, the page after this one is missing");
    }
}
