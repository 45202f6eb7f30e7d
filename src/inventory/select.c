/* Which pods each disruption budget selects.
 *
 * Workloads that no selector can tell apart form a cohort, and cohorts are indexed by label. A
 * budget then looks only at those that have the rarest label that it requires.
 *
 * Operators label running pods, as with the role of a database. The live pods of a workload that a
 * selector can tell from its template form cohorts too, for the budgets that miss the template. */
#include <stdlib.h>

#include "inventory/contents.h"

/** A workload of which some pods are set apart. */
typedef struct {
    const symbol *labels;
    selection pods;
    const budget *last_counted_by;
} family;

typedef struct {
    const symbol *labels;
    selection pods;
    family *part_of; /**< NULL unless its pods are set apart. */
    budget *first_budget;
    const budget *last_seen_by;
    bool is_overlapped;
} cohort;

typedef struct link {
    cohort *member;
    const struct link *next;
} link;

/** The cohorts of a namespace that have some label, or some key, or all of them. */
typedef struct {
    size_t count;
    const link *first;
} posting;

typedef struct {
    report *out;
    qty_inventory *all;
    symbols cohorts, postings;
    arena memory;
    VECTOR(qty_workload *) members;
    VECTOR(cohort *) of_members;
} label_index;

static void *new_record(label_index *index, size_t size)
{
    void *made = qty_arena_allocate(&index->memory, size);

    return has_memory(index->out, made) ? memset(made, 0, size) : NULL;
}

static symbol *symbol_for(label_index *index, const char *text)
{
    return qty_intern(index->out, &index->all->store.known, text, strlen(text));
}

static void post(label_index *index, cohort *member, const namespace_record *home, label under)
{
    symbol *slot = qty_slot(index->out, &index->postings, home, under.key, under.value);
    link *added = new_record(index, sizeof *added);

    if (slot && !slot->value)
        slot->value = new_record(index, sizeof(posting));
    if (slot && slot->value && added) {
        posting *list = slot->value;

        *added = (link){member, list->first};
        *list = (posting){list->count + 1, added};
    }
}

/** A key that some selector names has a `value`. */
static void draft_label(label_index *index, label item)
{
    if (item.key && item.key->value)
        has_memory(index->out, APPEND_ALL(index->all->store.label_draft, &item, 1));
}

/** The values of a controller's own labels are not known, so their keys stand in for them. */
static const symbol *selected_labels(label_index *index, const qty_workload *subject)
{
    size_t count;
    const label *items = labels_in(subject->template.labels, &count);

    for (size_t i = 0; i < count; i++)
        draft_label(index, items[i]);
    for (const char *const *added = subject->id.rules->pod_labels; added && *added; added++) {
        symbol *key = symbol_for(index, *added);

        if (!qty_label_value(subject->template.labels, key))
            draft_label(index, (label){key, key});
    }
    return qty_pack_labels(index->out, &index->all->store);
}

static cohort *cohort_of(label_index *index, const qty_workload *row, const symbol *labels,
                         family *part_of)
{
    symbol *slot = qty_slot(index->out, &index->cohorts, row->id.home, labels, part_of);
    size_t count;
    const label *items = labels_in(labels, &count);

    if (!slot || slot->value)
        return slot ? slot->value : NULL;

    cohort *made = slot->value = new_record(index, sizeof *made);

    if (!made)
        return NULL;
    made->labels = labels;
    made->part_of = part_of;
    post(index, made, row->id.home, (label){0});
    for (size_t i = 0; i < count; i++) {
        post(index, made, row->id.home, items[i]);
        post(index, made, row->id.home, (label){.key = items[i].key});
    }
    return made;
}

static void join(label_index *index, cohort *group, qty_workload *member, selection pods)
{
    if (group && PUSH(index->out, index->members, member) &&
        PUSH(index->out, index->of_members, group))
        qty_add_selection(&group->pods, &pods);
}

static void index_row(label_index *index, qty_workload *row, size_t row_index)
{
    const family whole = {.labels = selected_labels(index, row),
                          .pods = qty_pods_of(row, row_index)};
    family *kept = NULL;

    join(index, cohort_of(index, row, whole.labels, NULL), row, whole.pods);
    for (qty_workload *pod = row->id.uid ? row->first_pod : NULL; pod; pod = pod->next_pod) {
        const symbol *labels = selected_labels(index, pod);

        if (labels == whole.labels || pod->is_terminating)
            continue;
        if (!kept && !(kept = new_record(index, sizeof *kept)))
            return;
        *kept = whole;
        join(index, cohort_of(index, row, labels, kept), pod,
             (selection){.pods = 1,
                         .healthy = !pod->is_unready,
                         .jobs = whole.pods.jobs > 0,
                         .daemons = whole.pods.daemons > 0});
    }
}

static void build_index(label_index *index)
{
    const qty_inventory *all = index->all;

    for (size_t i = 0; i < all->budgets.count; i++) {
        budget *subject = all->budgets.items[i];

        subject->keys = new_record(index, subject->pods.count * sizeof(symbol *));
        for (size_t j = 0; subject->keys && j < subject->pods.count; j++)
            if ((subject->keys[j] = symbol_for(index, subject->pods.items[j].key)))
                subject->keys[j]->value = subject;
    }
    for (size_t i = 0; index->out->status == QTY_OK && i < all->rows.count; i++)
        if (all->rows.items[i]->replicas > 0)
            index_row(index, all->rows.items[i], i);
}

static bool selects(const budget *subject, const symbol *labels)
{
    for (size_t i = 0; i < subject->pods.count; i++) {
        const symbol *value = qty_label_value(labels, subject->keys[i]);

        if (!qty_requirement_holds(&subject->pods.items[i], value ? value->text : NULL))
            return false;
    }
    return true;
}

/** One selected pod brings in the whole scale of its controller. */
static void count_cohort(budget *subject, const cohort *group)
{
    family *whole = group->part_of;

    if (whole && selects(subject, whole->labels))
        return;
    qty_add_selection(&subject->selected, &group->pods);
    if (whole && whole->last_counted_by != subject) {
        whole->last_counted_by = subject;
        qty_add_selection(&subject->selected,
                          &(selection){.scaled = whole->pods.scaled,
                                       .workloads = whole->pods.workloads,
                                       .first = whole->pods.first,
                                       .first_is_job = whole->pods.first_is_job});
    }
}

static void consider(const label_index *index, budget *subject, cohort *group)
{
    const selection *owners = group->part_of ? &group->part_of->pods : &group->pods;
    budget *earlier = group->first_budget;

    if (group->last_seen_by == subject || !selects(subject, group->labels))
        return;
    group->last_seen_by = subject;
    count_cohort(subject, group);
    if (!earlier) {
        group->first_budget = subject;
    } else if (!subject->id.name || earlier->id.name != subject->id.name) {
        group->is_overlapped = true;
        if (owners->workloads > 0 && !subject->overlaps) {
            subject->overlaps = earlier;
            subject->shared = index->all->rows.items[owners->first];
        }
        if (owners->workloads > 0)
            subject->is_overlapped = earlier->is_overlapped = true;
    }
}

/** Counts the cohorts that can meet a budget's requirement `which`, which past the last is any.
    With `visits`, also considers them. */
static size_t candidates(label_index *index, budget *subject, size_t which, bool visits)
{
    const requirement *wanted = which < subject->pods.count ? &subject->pods.items[which] : NULL;
    const bool by_value = wanted && wanted->match == MATCH_IN;
    const bool by_key = by_value || (wanted && wanted->match == MATCH_EXISTS);
    size_t count = 0;

    for (size_t i = 0; i < (by_value ? wanted->value_count : 1); i++) {
        const symbol *slot = qty_slot(index->out, &index->postings, subject->id.home,
                                      by_key ? subject->keys[which] : NULL,
                                      by_value ? symbol_for(index, wanted->values[i]) : NULL);
        const posting *list = slot ? slot->value : NULL;

        count += list ? list->count : 0;
        for (const link *each = list && visits ? list->first : NULL; each; each = each->next)
            consider(index, subject, each->member);
    }
    return count;
}

static void select_pods(label_index *index, budget *subject)
{
    size_t best = 0, fewest = SIZE_MAX;

    for (size_t i = 0; i < subject->pods.count; i++) {
        const size_t count = candidates(index, subject, i, false);

        if (count < fewest) {
            fewest = count;
            best = i;
        }
    }
    candidates(index, subject, best, true);
}

void qty_select_for_budgets(report *r, qty_inventory *all)
{
    label_index index = {.out = r, .all = all};

    build_index(&index);
    for (size_t i = 0; r->status == QTY_OK && i < all->budgets.count; i++)
        if (!all->budgets.items[i]->selects_nothing)
            select_pods(&index, all->budgets.items[i]);
    for (size_t i = 0; r->status == QTY_OK && i < index.members.count; i++) {
        index.members.items[i]->guard = index.of_members.items[i]->first_budget;
        index.members.items[i]->has_two_guards = index.of_members.items[i]->is_overlapped;
    }
    qty_symbols_release(&index.cohorts);
    qty_symbols_release(&index.postings);
    qty_arena_release(&index.memory);
    free(index.members.items);
    free(index.of_members.items);
}
