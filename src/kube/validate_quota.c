/* The server's validation of a ResourceQuota. */
#include "kube/policy.h"
#include "kube/resource_classes.h"

/** Whether a quota with this scope can have one of the standard keys. */
static bool can_track(scope kind, const resource_name *key)
{
    static const char *const of_pods[] = {
        "pods",       "cpu",           "memory", "requests.cpu", "requests.memory",
        "limits.cpu", "limits.memory", NULL};

    if (kind == SCOPE_BEST_EFFORT)
        return name_is(key, NAME("pods"));
    if (kind == SCOPE_ATTRIBUTES_CLASS)
        return name_is(key, NAME("persistentvolumeclaims")) ||
               name_is(key, NAME("requests.storage"));
    return qty_word_index(key->text, key->length, of_pods) >= 0;
}

static void check_tracked_keys(report *r, const quota *subject, const requirement *written,
                               scope kind)
{
    for (size_t i = 0; i < list_count(&subject->hard); i++) {
        const resource_name *key = &list_at(&subject->hard, i)->name;

        if (qty_is_standard_key(key) && !can_track(kind, key))
            qty_report(r, INVALID_SCOPE, qty_quota_place(subject, key),
                       "a quota with the scope %s cannot limit %s", written->key,
                       resource_phrase(key).text);
    }
}

static const char *fault_of_scope(const requirement *written, scope kind)
{
    const bool takes_values = written->match == MATCH_IN || written->match == MATCH_NOT_IN;

    if (kind == SCOPE_UNKNOWN)
        return "is unknown";
    if (kind < SCOPE_PRIORITY_CLASS && written->match != MATCH_EXISTS)
        return "takes only the operator Exists";
    if (takes_values != (written->value_count > 0))
        return takes_values ? "needs values for its operator"
                            : "has values that its operator does not take";
    return NULL;
}

/** The server looks for opposites within `scopes` and within `scopeSelector`, not across them. */
static void check_scopes(report *r, const quota *subject, size_t first, size_t end,
                         const char *field)
{
    const place where = {qty_quota_place(subject, NULL).node, qty_phrase("spec.%s", field)};
    bool has[SCOPE_UNKNOWN + 1] = {0};

    for (size_t i = first; i < end; i++) {
        const requirement *written = &subject->scopes.items[i];
        const scope kind = qty_scope_named(written->key);
        const char *cause = fault_of_scope(written, kind);

        if (cause)
            qty_report(r, INVALID_SCOPE, where, "the scope \"%s\" %s",
                       qty_name_phrase(written->key).text, cause);
        if (kind != SCOPE_UNKNOWN && !has[kind])
            check_tracked_keys(r, subject, written, kind);
        has[kind] = true;
    }
    if ((has[SCOPE_TERMINATING] && has[SCOPE_NOT_TERMINATING]) ||
        (has[SCOPE_BEST_EFFORT] && has[SCOPE_NOT_BEST_EFFORT]))
        qty_report(r, INVALID_SCOPE, where, "a quota cannot have both a scope and its opposite");
}

void qty_check_quota(report *r, const quota *subject)
{
    const size_t selected = subject->scopes.count - subject->plain_scopes;

    for (size_t i = 0; i < list_count(&subject->hard); i++) {
        const table_entry *entry = list_at(&subject->hard, i);
        fault found;

        if (qty_find_entry_fault(&found, entry, NAME_OF_QUOTA))
            qty_report(r, found.code, qty_quota_place(subject, &entry->name), "%s",
                       found.message.text);
    }
    check_scopes(r, subject, 0, selected, "scopeSelector");
    check_scopes(r, subject, selected, subject->scopes.count, "scopes");
}
