/* Which pods each disruption budget of a namespace selects.
 *
 * Workloads that no selector can tell apart form a cohort, and cohorts are indexed by label. A
 * budget then looks only at those that have the rarest label that it requires.
 *
 * Pods in the input are matched by their own labels, since operators label running pods, as with
 * the role of a database. For a budget that misses its template, such a Pod is also one replica. */
#include <stdlib.h>

#include "inventory/settled.h"

/** A workload that has Pods in the input. */
typedef struct {
    const symbol *labels;
    selection pods;
    const budget *last_counted_by;
} family;

typedef struct {
    const symbol *labels;
    selection pods;
    family *part_of; /**< NULL unless it is of a workload's Pods. */
    budget *first_budget;
    const budget *last_seen_by;
    bool is_overlapped;
} cohort;

typedef struct link {
    cohort *member;
    const struct link *next;
} link;

/** The cohorts that have some label, or some key, or all of them. */
typedef struct {
    size_t count;
    const link *first;
} posting;

typedef struct {
    report *out;
    symbols keys; /**< Those that selectors name. */
    symbols texts, cohorts, postings;
    arena memory;
    VECTOR(label) draft;
    cohort **of_workloads;
} label_index;

static void *new_record(label_index *index, size_t size)
{
    void *made = qty_arena_allocate(&index->memory, size);

    return has_memory(index->out, made) ? memset(made, 0, size) : NULL;
}

static const symbol *symbol_for(label_index *index, const char *text)
{
    return text ? qty_intern(index->out, &index->texts, text, strlen(text)) : NULL;
}

/** Either part of the label may be NULL, for any. NULL after a failure. */
static posting *posting_for(label_index *index, label under)
{
    symbol *slot = qty_slot(index->out, &index->postings, symbol_for(index, under.key),
                            symbol_for(index, under.value), NULL);

    if (slot && !slot->value)
        slot->value = new_record(index, sizeof(posting));
    return slot ? slot->value : NULL;
}

static void post(label_index *index, cohort *member, label under)
{
    posting *list = posting_for(index, under);
    link *added = new_record(index, sizeof *added);

    if (list && added) {
        *added = (link){member, list->first};
        *list = (posting){list->count + 1, added};
    }
}

static void draft_label(label_index *index, label item)
{
    if (qty_find_symbol(&index->keys, item.key, strlen(item.key)))
        has_memory(index->out, APPEND_ALL(index->draft, &item, 1));
}

/** The values of a controller's own labels are not known, so their keys stand in for them. */
static const symbol *selected_labels(label_index *index, const qty_workload *subject)
{
    const symbol *labels = subject->template->labels;

    index->draft.count = 0;
    for (size_t i = 0; i < qty_label_count(labels); i++)
        draft_label(index, qty_label_at(labels, i));
    for (const char *const *key = id_of(subject)->rules->pod_labels; key && *key; key++)
        if (!qty_find_label(labels, *key))
            draft_label(index, (label){*key, *key});
    return qty_label_set(index->out, &index->texts, index->draft.items, index->draft.count);
}

static cohort *cohort_of(label_index *index, const symbol *labels, family *part_of)
{
    symbol *slot = qty_slot(index->out, &index->cohorts, labels, part_of, NULL);

    if (!slot || slot->value)
        return slot ? slot->value : NULL;

    cohort *made = slot->value = new_record(index, sizeof *made);

    if (!made)
        return NULL;
    made->labels = labels;
    made->part_of = part_of;
    post(index, made, (label){0});
    for (size_t i = 0; i < qty_label_count(labels); i++) {
        post(index, made, qty_label_at(labels, i));
        post(index, made, (label){.key = qty_label_at(labels, i).key});
    }
    return made;
}

static void join(label_index *index, const qty_workload *member, family *part_of, selection pods)
{
    cohort *group = cohort_of(index, selected_labels(index, member), part_of);

    index->of_workloads[member - settlement_of(member)->workloads.items] = group;
    if (group)
        qty_add_selection(&group->pods, &pods);
}

static void index_row(label_index *index, const qty_workload *row)
{
    const selection pods = qty_pods_of(row);
    family *whole = row->first_pod ? new_record(index, sizeof *whole) : NULL;

    join(index, row, NULL, pods);
    if (!whole)
        return;
    *whole = (family){.labels = selected_labels(index, row), .pods = pods};
    for (const qty_workload *pod = row->first_pod; pod; pod = pod->next_pod)
        join(index, pod, whole, qty_pod_now(pod));
}

static void build_index(label_index *index, const settlement *state)
{
    for (size_t i = 0; i < state->budgets.count; i++) {
        const selector *pods = &state->budgets.items[i].rules->pods;

        for (size_t j = 0; j < pods->count; j++)
            qty_intern(index->out, &index->keys, pods->items[j].key, strlen(pods->items[j].key));
    }
    FOR_EACH_WORKLOAD (each, state) {
        if (each->is_row)
            index_row(index, each);
        else if (each->owner && each->is_finished)
            join(index, each, NULL, qty_pod_now(each));
    }
}

/** One selected pod brings in the whole scale of its controller. */
static void count_apart(budget *subject, const cohort *group)
{
    family *whole = group->part_of;
    const int64_t pods = group->pods.present;

    qty_add_selection(&subject->selected, &(selection){.pods = pods,
                                                       .jobs = whole->pods.jobs ? pods : 0,
                                                       .daemons = whole->pods.daemons ? pods : 0});
    if (whole->last_counted_by != subject)
        qty_add_selection(&subject->selected,
                          &(selection){.scaled = whole->pods.scaled,
                                       .workloads = whole->pods.workloads,
                                       .first = whole->pods.first,
                                       .first_is_job = whole->pods.first_is_job});
    whole->last_counted_by = subject;
}

static void note_overlap(budget *subject, cohort *group)
{
    const selection *owners = group->part_of ? &group->part_of->pods : &group->pods;

    group->is_overlapped = true;
    if (owners->workloads == 0)
        return;
    subject->is_overlapped = group->first_budget->is_overlapped = true;
    if (!subject->overlaps || owners->first < subject->shared) {
        subject->overlaps = group->first_budget;
        subject->shared = owners->first;
    }
}

static void consider(budget *subject, cohort *group)
{
    const selector *wanted = &subject->rules->pods;
    const family *whole = group->part_of;

    if (group->last_seen_by == subject || !qty_selector_matches(wanted, group->labels))
        return;
    group->last_seen_by = subject;
    qty_add_selection(&subject->selected, &group->pods);
    if (whole && whole->pods.first && is_live(whole->pods.first) &&
        !qty_selector_matches(wanted, whole->labels))
        count_apart(subject, group);
    if (group->first_budget)
        note_overlap(subject, group);
    else
        group->first_budget = subject;
}

/** Counts the cohorts that can meet a budget's requirement `which`, which past the last is any.
    With `visits`, also considers them. */
static size_t candidates(label_index *index, budget *subject, size_t which, bool visits)
{
    const selector *pods = &subject->rules->pods;
    const requirement *wanted = which < pods->count ? &pods->items[which] : NULL;
    const bool by_value = wanted && wanted->match == MATCH_IN;
    const bool by_key = by_value || (wanted && wanted->match == MATCH_EXISTS);
    size_t count = 0;

    for (size_t i = 0; i < (by_value ? wanted->value_count : 1); i++) {
        const posting *list = posting_for(
            index, (label){by_key ? wanted->key : NULL, by_value ? wanted->values[i] : NULL});

        count += list ? list->count : 0;
        for (const link *each = list && visits ? list->first : NULL; each; each = each->next)
            consider(subject, each->member);
    }
    return count;
}

static void select_pods(label_index *index, budget *subject)
{
    size_t best = 0, fewest = SIZE_MAX;

    for (size_t i = 0; i < subject->rules->pods.count; i++) {
        const size_t count = candidates(index, subject, i, false);

        if (count < fewest) {
            fewest = count;
            best = i;
        }
    }
    candidates(index, subject, best, true);
}

void qty_select_for_budgets(report *r, settlement *state)
{
    label_index index = {.out = r};

    index.of_workloads = new_record(&index, state->workloads.count * sizeof(cohort *));
    if (index.of_workloads)
        build_index(&index, state);
    for (size_t i = 0; r->status == QTY_OK && i < state->budgets.count; i++)
        if (!state->budgets.items[i].rules->selects_nothing)
            select_pods(&index, &state->budgets.items[i]);
    for (size_t i = 0; r->status == QTY_OK && i < state->workloads.count; i++) {
        const cohort *group = index.of_workloads[i];

        state->workloads.items[i].guard = group ? group->first_budget : NULL;
        state->workloads.items[i].has_two_guards = group && group->is_overlapped;
    }
    qty_symbols_release(&index.keys);
    qty_symbols_release(&index.texts);
    qty_symbols_release(&index.cohorts);
    qty_symbols_release(&index.postings);
    qty_arena_release(&index.memory);
    free(index.draft.items);
}
