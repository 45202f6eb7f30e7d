/* Whether a new version of a workload has another template than the live one. */
#include "inventory/rollouts.h"

/** Whether every label of the first set is in the second, with the same value. */
static bool is_subset(const symbol *some, const symbol *all)
{
    for (size_t i = 0; some != all && i < qty_label_count(some); i++) {
        const label wanted = qty_label_at(some, i);
        const char *value = qty_find_label(all, wanted.key);

        if (!value || strcmp(value, wanted.value) != 0)
            return false;
    }
    return true;
}

static bool same_lists(report *r, qty_list *const *a, qty_list *const *b)
{
    static const qty_list none = {0};
    qty_list stored[2] = {0};
    bool is_same = true;

    for (qty_pod_field which = QTY_FIELD_REQUESTS; which <= QTY_FIELD_LIMITS; which++) {
        succeeds(r, qty_list_round_as_stored(&stored[0], a[which] ? a[which] : &none));
        succeeds(r, qty_list_round_as_stored(&stored[1], b[which] ? b[which] : &none));
        is_same = is_same && qty_list_equal(&stored[0], &stored[1]);
    }
    list_release(&stored[0]);
    list_release(&stored[1]);
    return is_same;
}

static bool same_amounts(report *r, const qty_workload *first, const qty_workload *second)
{
    qty_pod a = {0}, b = {0};

    qty_unpack_pod(r, &a, first->template->pod);
    qty_unpack_pod(r, &b, second->template->pod);

    bool is_same = r->status == QTY_OK && a.count == b.count && same_lists(r, a.lists, b.lists);

    for (size_t i = 0; is_same && i < a.count; i++)
        is_same = a.containers[i].kind == b.containers[i].kind &&
                  same_lists(r, a.containers[i].lists, b.containers[i].lists);
    qty_pod_release(&a);
    qty_pod_release(&b);
    return is_same;
}

bool qty_template_differs(report *r, const qty_workload *written, const qty_workload *live)
{
    const pod_template *a = written->template, *b = live->template;
    const controller_spec *x = written->record->spec, *y = live->record->spec;

    return a->rules != b->rules || !is_subset(a->labels, b->labels) ||
           !is_subset(x->images, y->images) || !is_subset(x->annotations, y->annotations) ||
           (a->pod != b->pod && !same_amounts(r, written, live));
}
