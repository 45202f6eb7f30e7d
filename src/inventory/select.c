/* Which pods each disruption budget selects.
 *
 * Workloads that no selector can tell apart form a cohort, and cohorts are indexed by label. A
 * budget then looks only at those that have the rarest label that it requires. */
#include <stdlib.h>

#include "inventory/contents.h"

typedef struct {
    const symbol *labels;
    selection pods;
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
    symbols selected_labels, cohorts, postings;
    arena memory;
    VECTOR(label) label_draft;
    VECTOR(cohort *) of_rows; /**< NULL for a row without pods. */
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
static const symbol *selected_labels(label_index *index, const symbol *labels)
{
    size_t count;
    const label *items = labels_in(labels, &count);

    index->label_draft.count = 0;
    for (size_t i = 0; i < count; i++)
        if (items[i].key->value)
            has_memory(index->out, APPEND_ALL(index->label_draft, &items[i], 1));
    return qty_intern(index->out, &index->selected_labels, index->label_draft.items,
                      index->label_draft.count * sizeof(label));
}

static cohort *cohort_of(label_index *index, const qty_workload *row)
{
    const symbol *labels = selected_labels(index, row->template.labels);
    symbol *slot = qty_slot(index->out, &index->cohorts, row->id.home, labels, NULL);
    size_t count;
    const label *items = labels_in(labels, &count);

    if (!slot || slot->value)
        return slot ? slot->value : NULL;

    cohort *made = slot->value = new_record(index, sizeof *made);

    if (!made)
        return NULL;
    made->labels = labels;
    post(index, made, row->id.home, (label){0});
    for (size_t i = 0; i < count; i++) {
        post(index, made, row->id.home, items[i]);
        post(index, made, row->id.home, (label){.key = items[i].key});
    }
    return made;
}

/** A Pod whose controller is not in the input stands for one of that controller's replicas. */
static selection pods_of(const qty_workload *row, size_t row_index)
{
    const object_type *above = role_of(row) == ROLE_POD ? row->controller.type : NULL;
    const kind_role role = above ? above->rules->role : role_of(row);
    const int64_t fewest = row->fewest > 0 ? row->fewest : 1;
    selection found = {.pods = row->replicas, .healthy = row->replicas - row->is_unready};

    for (const qty_workload *pod = row->first_pod; pod && found.healthy > 0; pod = pod->next_pod)
        found.healthy -= pod->is_unready && !pod->is_terminating;
    if (role == ROLE_DAEMON || role == ROLE_NODE)
        found.daemons = found.pods;
    else if (role == ROLE_JOB || role == ROLE_CRON_JOB)
        found.jobs = found.pods;
    else if (above || role != ROLE_POD)
        found.scaled = row->is_terminating ? 0 : found.pods;
    found.guessed = row->is_guessed ? found.pods : 0;
    found.elastic = found.pods - fewest;
    found.workloads = found.daemons == 0;
    found.first = row_index;
    found.first_is_job = found.jobs > 0;
    return found;
}

static void add_selection(selection *total, const selection *more)
{
    const bool is_before = more->first_is_job != total->first_is_job ? total->first_is_job
                                                                     : more->first < total->first;

    if (more->workloads > 0 && (total->workloads == 0 || is_before)) {
        total->first = more->first;
        total->first_is_job = more->first_is_job;
    }
    total->workloads += more->workloads;
    total->pods += more->pods;
    total->healthy += more->healthy;
    total->scaled += more->scaled;
    total->jobs += more->jobs;
    total->daemons += more->daemons;
    total->guessed += more->guessed;
    total->elastic += more->elastic;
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
    for (size_t i = 0; index->out->status == QTY_OK && i < all->rows.count; i++) {
        const qty_workload *row = all->rows.items[i];
        cohort *group = row->replicas > 0 ? cohort_of(index, row) : NULL;

        if (PUSH(index->out, index->of_rows, group) && group) {
            const selection pods = pods_of(row, i);

            add_selection(&group->pods, &pods);
        }
    }
}

static void consider(const label_index *index, budget *subject, cohort *group)
{
    budget *earlier = group->first_budget;

    if (group->last_seen_by == subject)
        return;
    group->last_seen_by = subject;
    for (size_t i = 0; i < subject->pods.count; i++) {
        const symbol *value = qty_label_value(group->labels, subject->keys[i]);

        if (!qty_requirement_holds(&subject->pods.items[i], value ? value->text : NULL))
            return;
    }
    add_selection(&subject->selected, &group->pods);
    if (!earlier) {
        group->first_budget = subject;
    } else if (!subject->id.name || earlier->id.name != subject->id.name) {
        group->is_overlapped = true;
        if (group->pods.workloads > 0 && !subject->overlaps) {
            subject->overlaps = earlier;
            subject->shared = index->all->rows.items[group->pods.first];
        }
        if (group->pods.workloads > 0)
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
    for (size_t i = 0; i < index.of_rows.count; i++) {
        const cohort *group = index.of_rows.items[i];

        all->rows.items[i]->guard = group ? group->first_budget : NULL;
        all->rows.items[i]->has_two_guards = group && group->is_overlapped;
    }
    qty_symbols_release(&index.selected_labels);
    qty_symbols_release(&index.cohorts);
    qty_symbols_release(&index.postings);
    qty_arena_release(&index.memory);
    free(index.label_draft.items);
    free(index.of_rows.items);
}
