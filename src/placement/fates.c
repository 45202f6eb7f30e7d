/* What has become of each pod of a drain. */
#include <stdlib.h>

#include "placement/drain.h"

static void tell_of_blocked(planner *work, drained_pod *row, const mover *subject)
{
    const budget *guard = subject->pod->guard;
    const phrase held = qty_phrase("its budget lets no more pods go, with %lld healthy",
                                   (long long)*subject->healthy);

    row->fate = guard->rules->is_operated ? QTY_FATE_OPERATOR_DECIDES : QTY_FATE_BLOCKED;
    row->texts[QTY_DRAINED_BUDGET] = symbol_text(guard->rules->id.name);
    if (guard->rules->is_operated)
        row->texts[QTY_DRAINED_REASON] = "the operator that owns its budget decides";
    else if (subject->pod->has_two_guards)
        row->texts[QTY_DRAINED_REASON] = "a pod with two budgets cannot be evicted";
    else
        row->texts[QTY_DRAINED_REASON] = lasting_text(work, held.text);
}

static void tell_of_gone(planner *work, drained_pod *row, const mover *subject)
{
    const phrase why = subject->successor
                           ? qty_hindrance_phrase(qty_hindrance(
                                 work->live.nodes, subject->successor, bound_node(subject)))
                           : qty_phrase("no controller replaces it");

    row->fate = subject->successor ? QTY_FATE_NO_PLACE : QTY_FATE_LOST;
    row->texts[QTY_DRAINED_REASON] = lasting_text(
        work,
        qty_phrase("%s%s", subject->is_preempted ? "it is preempted, and " : "", why.text).text);
}

static void tell_of_moved(planner *work, drained_pod *row, const mover *subject)
{
    const size_t node = qty_resident_of(&work->live, subject->pod)->node;

    row->fate = QTY_FATE_MOVES;
    row->texts[QTY_DRAINED_DESTINATION] = work->plan->nodes[node].facts->name;
    row->texts[QTY_DRAINED_REASON] = subject->is_preempted ? "it is preempted" : NULL;
    row->texts[QTY_DRAINED_UNWEIGHED] =
        lasting_text(work, qty_unweighed(work->live.nodes, subject->successor));
}

void qty_tell_fates(const evacuation *pods)
{
    planner *work = pods->work;
    uint32_t outcome = QTY_DRAIN_DONE | QTY_DRAIN_EMPTIES | QTY_DRAIN_RECOVERS;

    for (size_t i = 0; work->out->status == QTY_OK && i < work->plan->drained.count; i++) {
        drained_pod *row = &work->plan->drained.items[i];
        const mover *subject = qty_find_symbol(&pods->movers, &row->pod, sizeof(void *))->value;

        if (subject->stage == IS_THERE) {
            tell_of_blocked(work, row, subject);
            outcome &= ~(uint32_t)(QTY_DRAIN_EMPTIES | QTY_DRAIN_RECOVERS);
        } else if (subject->stage == HAS_GONE) {
            tell_of_gone(work, row, subject);
            outcome &= ~(uint32_t)QTY_DRAIN_RECOVERS;
        } else {
            tell_of_moved(work, row, subject);
            outcome |= row->texts[QTY_DRAINED_UNWEIGHED] ? QTY_DRAIN_AT_MOST : 0;
        }
    }
    work->plan->outcome = outcome;
}

static int by_name(const void *left, const void *right)
{
    const object *a = id_of(((const drained_pod *)left)->pod),
                 *b = id_of(((const drained_pod *)right)->pod);
    const int order = strcmp(symbol_text(a->namespace_name), symbol_text(b->namespace_name));

    return order ? order : strcmp(symbol_text(a->name), symbol_text(b->name));
}

void qty_sort_fates(qty_placement *plan)
{
    if (plan->drained.count > 1)
        qsort(plan->drained.items, plan->drained.count, sizeof(drained_pod), by_name);
}
