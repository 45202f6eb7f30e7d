/* How a rule makes findings. */
#ifndef KUBE_REPORT_H
#define KUBE_REPORT_H

#include <quantity/findings.h>

#include "base/arena.h"
#include "base/phrase.h"
#include "base/symbols.h"
#include "kube/codes.h"

/** The object that a finding is on. All zeros is none. */
typedef struct {
    const char *kind, *namespace_name, *name;
    const void *origin;
} finding_subject;

/** The outcome of a call so far. Start it as `{.findings = findings}`. */
typedef struct {
    qty_findings *findings; /**< May be NULL. */
    qty_status status;      /**< The first failure; QTY_ERROR_OBJECT after a fatal finding. */
    size_t refusals;        /**< Findings for which Kubernetes refuses an object. */
    code_set waived;        /**< Codes that make no finding, unless they are fatal. */
    finding_subject subject;
} report;

/** Makes the findings that follow those of the input as a whole. */
static inline void turn_to_input(report *r)
{
    r->waived = (code_set){0};
    r->subject = (finding_subject){0};
}

/** Whether the call has failed for more than an object that cannot be read. */
static inline bool call_has_failed(const report *r)
{
    return r->status != QTY_OK && r->status != QTY_ERROR_OBJECT;
}

/** Appends the findings from `first` on as they are. They change no status. */
void qty_copy_findings(report *r, const qty_findings *from, size_t first);

/** Where a finding points. */
typedef struct {
    const void *node;
    phrase path;
} place;

SELDOM_CALLED FORMATS(4) void qty_report(report *r, finding_code code, place where,
                                         const char *format, ...);

/** qty_report of a sentence that is made already. With `is_lenient`, a fatal finding is an error.
 */
void qty_record(report *r, finding_code code, bool is_lenient, const place *where,
                const char *message);

/** The canonical text of an amount; past the length of any real one, a few words for it. */
phrase qty_amount_phrase(const qty_quantity *amount);

/** Records a step's status, and tells whether it succeeded. A failure outranks an unreadable
    object, whose findings may then be incomplete. */
static inline bool succeeds(report *r, qty_status status)
{
    if (UNLIKELY(status != QTY_OK) && (r->status == QTY_OK || r->status == QTY_ERROR_OBJECT))
        r->status = status;
    return status == QTY_OK;
}

/** succeeds, for an allocation. */
static inline bool has_memory(report *r, bool is_allocated)
{
    return succeeds(r, is_allocated ? QTY_OK : QTY_ERROR_MEMORY);
}

/** RESERVE, for a VECTOR of pointers. */
#define RESERVE_POINTERS(vector, more)                                                             \
    (LIKELY((more) <= (vector).capacity - (vector).count) ||                                       \
     qty_vector_grow(&(vector).items, &(vector).capacity, (vector).count + (more),                 \
                     sizeof(void *)))

/** Appends a pointer to a VECTOR, and tells whether it did. */
#define PUSH(r, vector, item)                                                                      \
    (has_memory(r, RESERVE_POINTERS(vector, 1)) &&                                                 \
     ((vector).items[(vector).count++] = (item), true))

/** qty_symbol, with the failure recorded. */
static inline symbol *qty_intern(report *r, symbols *all, const void *bytes, size_t length)
{
    symbol *found = qty_symbol(all, bytes, length);

    return has_memory(r, found) ? found : NULL;
}

/** qty_intern of three addresses, any of which may be NULL, to keep a value under them. */
static inline symbol *qty_slot(report *r, symbols *all, const void *first, const void *second,
                               const void *third)
{
    const void *const key[] = {first, second, third};

    return qty_intern(r, all, key, sizeof key);
}

#endif
