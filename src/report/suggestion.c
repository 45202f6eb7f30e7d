/* A ResourceQuota under which the workloads of a namespace can scale and roll out. */
#include <stdlib.h>

#include "inventory/settled.h"
#include "report/entries.h"
#include "report/quota.h"

const char *qty_demanding_key(size_t index)
{
    static const char *const keys[DEMANDING_KEYS] = {"requests.cpu", "requests.memory",
                                                     "limits.cpu", "limits.memory"};

    return keys[index];
}

/** Whether a quota with this key alone would refuse the pod for leaving an amount out. */
static bool leaves_out(report *r, const qty_pod *pod, const char *key)
{
    const qty_quantity any = {0};
    quota probe = {.name = ""};
    report verdict = {0};

    if (succeeds(r, qty_list_set(&probe.hard, key, strlen(key), &any)))
        qty_require_stated(&verdict, &probe, pod);
    list_release(&probe.hard);
    return verdict.refusals > 0;
}

static void note_unstated(report *r, suggestion *made, const qty_workload *subject)
{
    qty_pod pod = {0};

    qty_stored_pod(r, &pod, subject);
    for (size_t i = 0; r->status == QTY_OK && i < DEMANDING_KEYS; i++)
        if (!made->unstated[i] && leaves_out(r, &pod, qty_demanding_key(i)))
            made->unstated[i] = top_owner(subject);
    qty_pod_release(&pod);
}

/** A row's pods will be, and a live row's Pods show what is injected into them. */
static bool shows_coming_pods(const qty_workload *subject)
{
    const qty_workload *top = top_owner(subject);

    return subject->cost && !subject->is_finished && top->is_row &&
           (subject == top || (is_live(top) && role_of(subject) == ROLE_POD));
}

static void inspect_pods(report *r, suggestion *made, const settlement *state)
{
    bool *is_seen = calloc(state->cost_count + 1, sizeof *is_seen);

    if (!has_memory(r, is_seen))
        return;
    made->is_lower_bound = state->uncounted > 0;
    FOR_EACH_WORKLOAD (each, state) {
        if (!shows_coming_pods(each))
            continue;
        if (each->is_guessed)
            REPORT_ON(r, id_of(each), NODE_UNKNOWN_COUNT,
                      "%s is left out of the suggestion; give --nodes N",
                      qty_object_phrase(id_of(each)).text);
        made->is_lower_bound |= each->is_guessed || each->record->is_lower_bound;
        if (!is_seen[each->cost->index])
            note_unstated(r, made, each);
        is_seen[each->cost->index] = true;
    }
    free(is_seen);
}

/** The first quota without scopes, whose place the suggestion takes; or NULL. */
static const quota_account *predecessor_in(const settlement *state)
{
    for (size_t i = 0; i < state->quotas.count; i++)
        if (state->quotas.items[i].rules->scopes.count == 0 &&
            state->quotas.items[i].source->record->name)
            return &state->quotas.items[i];
    return NULL;
}

/** `cpu` and its like are the old spellings of `requests.cpu`. */
static bool is_old_spelling(list_entry key)
{
    return text_is(key.name, key.length, "cpu") || text_is(key.name, key.length, "memory") ||
           text_is(key.name, key.length, "ephemeral-storage") ||
           text_starts_with(key.name, key.length, "hugepages-");
}

static bool is_suggested(list_entry key)
{
    return text_starts_with(key.name, key.length, "requests.") ||
           text_starts_with(key.name, key.length, "limits.") ||
           text_is(key.name, key.length, "pods") ||
           text_is(key.name, key.length, "persistentvolumeclaims");
}

/** Raises `needs` to what the predecessor's keys need, since the cluster may have counted more than
    is in the input. */
static void add_counted(report *r, qty_list *needs, const quota_account *former)
{
    qty_list most = {0};

    succeeds(r, qty_list_add(&most, &former->peak, &former->most));
    succeeds(r, qty_list_sub(&most, &most, &former->needed));
    FOR_EACH_ENTRY (each, &most) {
        const phrase spelt = qty_phrase("requests.%s", each.name);
        const char *key = is_old_spelling(each) ? spelt.text : each.name;
        const qty_quantity *need = amount_named(needs, key);

        if (!need || qty_cmp(each.amount, need) > 0)
            succeeds(r, qty_list_set(needs, key, strlen(key), each.amount));
    }
    list_release(&most);
}

/** A key that the predecessor has, and that is not suggested, is raised but never lowered. */
static void set_key(report *r, qty_list *hard, list_entry need, const qty_quantity *former,
                    int32_t headroom)
{
    const bool is_ours = is_suggested(need) && qty_sign(need.amount) > 0;
    qty_quantity tidy = {0};

    if (!is_ours && !former)
        return;
    succeeds(r, qty_tidy_amount(&tidy, need.amount, need.name, headroom));
    succeeds(r, qty_list_set(hard, need.name, need.length,
                             !is_ours && qty_cmp(former, &tidy) > 0 ? former : &tidy));
    qty_clear(&tidy);
}

static void set_keys(report *r, suggestion *made, const settlement *state, int32_t headroom)
{
    const quota_account *former = predecessor_in(state);
    qty_list needs = {0};

    qty_namespace_ceiling(r, &needs, state);
    if (former)
        add_counted(r, &needs, former);
    FOR_EACH_ENTRY (need, &needs)
        if (!is_old_spelling(need))
            set_key(r, made->hard, need,
                    former ? amount_named(&former->rules->hard, need.name) : NULL, headroom);
    for (size_t i = 0; i < DEMANDING_KEYS; i++)
        if (made->unstated[i])
            qty_list_remove(made->hard, qty_demanding_key(i), strlen(qty_demanding_key(i)));
    list_release(&needs);
}

qty_status qty_suggest_quota(quota_report *sheet, const settlement *state, qty_findings *findings)
{
    const quota_account *former = predecessor_in(state);
    suggestion made = {.home = state->home->name->text,
                       .name = former ? former->source->record->name->text : "workloads",
                       .replaces = former,
                       .others = state->quotas.count - (former != NULL)};
    report r = {.findings = findings, .status = qty_list_new(&made.hard)};

    inspect_pods(&r, &made, state);
    if (r.status == QTY_OK)
        set_keys(&r, &made, state, sheet->options->headroom);
    if (r.status != QTY_OK || list_count(made.hard) == 0 ||
        !has_memory(&r, APPEND_ALL(sheet->suggestions, &made, 1)))
        qty_list_free(made.hard);
    return r.status;
}
