/* Whether the terms of a tally select a pod. */
#include "kube/labels.h"
#include "placement/cluster_state.h"

#define NAMESPACE_NAME_LABEL "kubernetes.io/metadata.name"

static selectedness by_namespace(const pod_term *term, const pod_facts *author,
                                 const pod_facts *pod)
{
    const char *name = symbol_text(pod->namespace_name);
    selectedness found = term->has_namespace_labels ? IS_SELECTED : IS_PASSED_OVER;

    if (!term->has_namespace_labels && term->namespaces.count == 0)
        return pod->namespace_name == author->namespace_name ? IS_SELECTED : IS_PASSED_OVER;
    for (size_t i = 0; i < term->namespaces.count; i++)
        if (strcmp(term->namespaces.items[i], name) == 0)
            return IS_SELECTED;
    for (size_t i = 0; i < term->namespace_labels.count; i++) {
        const requirement *wanted = &term->namespace_labels.items[i];
        const bool is_on_name = strcmp(wanted->key, NAMESPACE_NAME_LABEL) == 0;

        if (!is_on_name && !pod->knows_namespace)
            found = MAY_BE_SELECTED;
        else if (!qty_requirement_holds(
                     wanted,
                     is_on_name ? name : qty_find_label(pod->namespace_labels, wanted->key)))
            return IS_PASSED_OVER;
    }
    return found;
}

/** A key that the author lacks says nothing. */
static bool keys_compare(name_list keys, bool should_match, const symbol *own, const symbol *labels)
{
    for (size_t i = 0; i < keys.count; i++) {
        const char *wanted = qty_find_label(own, keys.items[i]);
        const char *value = qty_find_label(labels, keys.items[i]);

        if (wanted && (value && strcmp(wanted, value) == 0) != should_match)
            return false;
    }
    return true;
}

/** The scheduler counts no pod for a spread whose selector is empty, nor one that is going. */
static bool can_be_spread(const tally *counts, const pod_facts *pod)
{
    const pod_term *term = counts->terms.items;
    bool has_requirement = term->labels.count > 0;

    for (size_t i = 0; !has_requirement && i < term->match_keys.count; i++)
        has_requirement = qty_find_label(counts->author->labels, term->match_keys.items[i]);
    return has_requirement && !pod->is_terminating;
}

selectedness qty_selects_pod(const tally *counts, const pod_facts *pod)
{
    const symbol *own = counts->author->labels;
    selectedness found = IS_SELECTED;

    if (counts->kind == BAR_SPREAD && !can_be_spread(counts, pod))
        return IS_PASSED_OVER;
    for (size_t i = 0; found != IS_PASSED_OVER && i < counts->terms.count; i++) {
        const pod_term *term = &counts->terms.items[i];
        const selectedness here = by_namespace(term, counts->author, pod);

        if (!term->has_labels || !qty_selector_matches(&term->labels, pod->labels) ||
            !keys_compare(term->match_keys, true, own, pod->labels) ||
            !keys_compare(term->mismatch_keys, false, own, pod->labels))
            return IS_PASSED_OVER;
        found = here < found ? here : found;
    }
    return found;
}
