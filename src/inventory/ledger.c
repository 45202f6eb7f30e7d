#include "inventory/ledger.h"

#include <stdlib.h>

#include "inventory/claim_index.h"

typedef struct {
    report *out;
    ledger *book; /**< Of the object at hand. */
    qty_list usage, gain, loss;
    claim_index claims;
} clerk;

void qty_ledger_release(ledger *book)
{
    for (size_t i = 0; i < book->accounts.count; i++)
        for (sum_kind which = 0; which < SUM_KINDS; which++)
            list_release(&book->accounts.items[i].sums[which]);
    free(book->accounts.items);
    list_release(&book->made);
}

static bool are_alike(const scope_facts *a, const scope_facts *b)
{
    return a->is_pod == b->is_pod && a->is_claim == b->is_claim &&
           a->has_deadline == b->has_deadline && a->is_best_effort == b->is_best_effort &&
           a->has_foreign_affinity == b->has_foreign_affinity &&
           strcmp(a->class_name, b->class_name) == 0;
}

/** NULL after a failure. It moves when another is opened. */
static account *account_for(clerk *c, scope_facts facts)
{
    ledger *book = c->book;

    for (size_t i = 0; i < book->accounts.count; i++)
        if (are_alike(&book->accounts.items[i].facts, &facts))
            return &book->accounts.items[i];
    if (!has_memory(c->out, RESERVE(book->accounts, 1)))
        return NULL;
    book->accounts.items[book->accounts.count] = (account){.facts = facts};
    return &book->accounts.items[book->accounts.count++];
}

/** Takes time for the names of `each` only. */
static void add_times(report *r, qty_list *sum, const qty_list *each, int64_t copies)
{
    qty_quantity part = {0};

    for (size_t i = 0; copies != 0 && i < list_count(each); i++) {
        const table_entry *entry = list_at(each, i);
        table_entry *before = table_find(&sum->contents, &entry->name);

        if (succeeds(r, qty_mul_int64(&part, &entry->amount, copies)))
            succeeds(r, before ? qty_add(&before->amount, &before->amount, &part)
                               : qty_list_set(sum, entry->name.text, entry->name.length, &part));
    }
    qty_clear(&part);
}

/** How many times a usage counts. `change` is negative for what is taken away. */
typedef struct {
    int64_t whole, change, surge, growth, spare;
} copies;

/** Enters the clerk's `usage`. */
static void enter(clerk *c, scope_facts facts, copies count)
{
    account *into = account_for(c, facts);

    if (!into)
        return;
    add_times(c->out, &into->sums[SUM_WHOLE], &c->usage, count.whole);
    add_times(c->out, &into->sums[SUM_CHANGE], &c->usage, count.change);
    add_times(c->out, &into->sums[SUM_SURGE], &c->usage, count.surge);
    add_times(c->out, &into->sums[SUM_GROWTH], &c->usage, count.growth);
    add_times(c->out, &into->sums[SUM_SPARE], &c->usage, count.spare);
    add_times(c->out, count.change > 0 ? &c->gain : &c->loss, &c->usage, llabs(count.change));
}

/** Ends the entries for one thing and for what it replaces. */
static void close_entry(clerk *c, scope_facts facts)
{
    account *into = list_count(&c->gain) > 0 ? account_for(c, facts) : NULL;

    if (into && list_count(&c->loss) > 0)
        succeeds(c->out, qty_list_sub_clamped(&c->gain, &c->gain, &c->loss));
    if (into)
        add_times(c->out, &into->sums[SUM_ADDED], &c->gain, 1);
    qty_list_clear(&c->gain);
    qty_list_clear(&c->loss);
}

static void doubt(clerk *c, scope_facts facts, const object *subject)
{
    account *into = account_for(c, facts);

    if (into)
        *(subject->uid ? &into->live_doubt : &into->new_doubt) = subject;
}

static int64_t excess(int64_t count, int64_t over)
{
    return count > over ? count - over : 0;
}

/* ---- Pods and their claims ---- */

static void enter_pods(clerk *c, const qty_workload *subject, copies count)
{
    qty_unpack_list(c->out, &c->usage, subject->cost->usage);
    enter(c, subject->cost->facts, count);
}

/** Takes away what a new workload replaces, and gives the number of those pods. */
static int64_t take_away_live(clerk *c, const qty_workload *row)
{
    const qty_workload *live = as_workload(row->id.live_version);
    int64_t count = 0;

    if (live && live->cost) {
        enter_pods(c, live, (copies){.change = live->is_finished ? -1 : -live->running});
        return live->running;
    }
    for (const qty_workload *pod = row->first_pod; pod; pod = pod->next_pod) {
        if (pod->id.uid) {
            enter_pods(c, pod, (copies){.change = -1});
            count++;
        }
    }
    return count;
}

/** Sets the clerk's `usage`. */
static scope_facts count_claim(clerk *c, const object *owner, const claim *subject, bool is_new)
{
    const qty_policy *policy = &owner->home->policy;

    if (is_new && !subject->storage_class && !classes_of(policy)->default_storage)
        c->book->lacks_storage_class = true;
    qty_list_clear(&c->usage);
    qty_count_claim(c->out, &c->usage, policy, subject);
    return qty_claim_facts(subject);
}

/** Claims that exist are objects of their own, and are counted as such. */
static void enter_claims(clerk *c, const qty_workload *row, int64_t existing)
{
    for (const kept_claim *each = row->template.claims; each; each = each->next) {
        const int64_t added =
            qty_missing_claims(c->out, &c->claims, row, each, existing, row->replicas);
        const int64_t growth =
            qty_missing_claims(c->out, &c->claims, row, each, row->replicas, row->most);
        const scope_facts facts = count_claim(c, &row->id, &each->contents, added + growth > 0);
        copies count = {.whole = added, .change = added, .growth = growth};

        if (each->is_ephemeral) {
            count.surge = row->peak - row->replicas;
            count.spare = excess(existing, row->replicas);
        }
        enter(c, facts, count);
        close_entry(c, facts);
    }
}

/** A CronJob between its runs is not in a live count, so a smaller version frees nothing. */
static void cancel_savings(clerk *c, const qty_workload *live)
{
    account *into = account_for(c, live->cost->facts);

    if (into && succeeds(c->out, qty_list_sub_clamped(&c->usage, &c->loss, &c->gain)))
        add_times(c->out, &into->sums[SUM_CHANGE], &c->usage, 1);
}

static void enter_row(clerk *c, const qty_workload *row)
{
    /* A finished Pod has no replicas, but is still an object. */
    const int64_t pods = row->is_finished ? 1 : row->replicas;

    if (row->is_guessed || row->is_lower_bound)
        doubt(c, row->cost->facts, &row->id);
    if (row->is_guessed)
        return;

    const int64_t existing = row->id.uid ? row->running : take_away_live(c, row);

    enter_pods(c, row,
               (copies){pods, row->id.uid ? excess(row->replicas, existing) : pods,
                        row->peak - row->replicas, row->most - row->replicas,
                        row->id.uid ? excess(existing, row->replicas) : 0});
    if (role_of(row) == ROLE_CRON_JOB && row->id.live_version && row->owned_replicas == 0)
        cancel_savings(c, as_workload(row->id.live_version));
    close_entry(c, row->cost->facts);
    enter_claims(c, row, existing);
}

/* ---- Other objects ---- */

/** Sets the clerk's `usage`. */
static scope_facts count_object(clerk *c, const object *subject)
{
    if (subject->rules->role == ROLE_CLAIM)
        return count_claim(c, subject, claim_of(subject), !subject->uid && !subject->live_version);
    qty_list_clear(&c->usage);
    if (subject->rules->role == ROLE_SERVICE)
        qty_count_service(c->out, &c->usage, &((const service_object *)subject)->contents);
    else
        qty_count_object(c->out, &c->usage, subject->type->kind->text,
                         symbol_text(subject->type->group));
    return (scope_facts){.class_name = ""};
}

static void enter_object(clerk *c, const object *subject)
{
    const kind_rules *rules = subject->rules;

    if (subject->live_version)
        enter(c, count_object(c, subject->live_version), (copies){.change = -1});

    const scope_facts facts = count_object(c, subject);

    enter(c, facts, (copies){.whole = 1, .change = !subject->uid});
    close_entry(c, facts);
    if (subject->is_uncounted)
        doubt(c, (scope_facts){.is_pod = true, .class_name = ""}, subject);
    if (rules->makes && strcmp(rules->makes, "Pod") != 0)
        qty_count_object(c->out, &c->book->made, rules->makes, rules->group);
}

static bool opens(clerk *c, ledger *ledgers, const object *subject)
{
    c->book = &ledgers[subject->home->index];
    return c->out->status == QTY_OK && subject->home->quotas.count > 0 && !subject->is_replaced;
}

void qty_fill_ledgers(report *r, ledger *ledgers, const qty_inventory *all)
{
    clerk c = {.out = r};

    for (size_t i = 0; i < all->objects.count; i++)
        if (opens(&c, ledgers, all->objects.items[i]) &&
            all->objects.items[i]->rules->role == ROLE_CLAIM)
            qty_index_claim(r, &c.claims, all->objects.items[i]);
    for (size_t i = 0; i < all->rows.count; i++)
        if (opens(&c, ledgers, &all->rows.items[i]->id))
            enter_row(&c, all->rows.items[i]);
    for (size_t i = 0; i < all->objects.count; i++) {
        const qty_workload *pod = as_workload(all->objects.items[i]);

        if (!opens(&c, ledgers, all->objects.items[i]))
            continue;
        if (!pod || role_of(pod) != ROLE_POD)
            enter_object(&c, all->objects.items[i]);
        else if (pod->is_finished && pod->owner)
            enter_pods(&c, pod, (copies){.whole = 1});
    }
    qty_symbols_release(&c.claims.stems);
    qty_arena_release(&c.claims.ordinals);
    list_release(&c.usage);
    list_release(&c.gain);
    list_release(&c.loss);
}
