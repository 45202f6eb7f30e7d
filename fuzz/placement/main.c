/* A small cluster is packed, drained and checked for stuck rollouts. The answers must hold
 * together, and be the same when its objects come in the opposite order. */
#include <quantity/adapters/cjson.h>
#include <quantity/placement.h>

#include "cluster.h"

/** The nodes to take away, and the size of those that may be added. */
typedef struct {
    char leaving[16];
    uint32_t flags;
    qty_list *new_node;
} question;

/** A hash of a sequence of answers. */
typedef uint64_t digest;

static digest with_number(digest sum, int64_t number)
{
    return (sum ^ (uint64_t)number) * UINT64_C(0x100000001b3);
}

static digest with_text(digest sum, const char *text)
{
    for (; text && *text; text++)
        sum = with_number(sum, *text);
    return with_number(sum, -1);
}

static const char *name_of(const qty_workload *workload)
{
    return qty_workload_text(workload, QTY_WORKLOAD_NAME, NULL);
}

/** The facts of a workload's new version; NULL for anything else, such as a pod. */
static const app_facts *facts_of(const cluster *all, const char *name)
{
    return name && name[0] == 'a' && strlen(name) == 2 ? &all->facts[name[1] - '0'] : NULL;
}

static int64_t millicores_in(const qty_list *list)
{
    int64_t millicores = 0;

    REQUIRE(qty_milli_value(qty_list_cpu(list), &millicores) == QTY_OK);
    return millicores;
}

static int64_t millicores_of(const qty_workload *workload)
{
    qty_total *one = NULL;

    REQUIRE(qty_total_new(&one) == QTY_OK && qty_total_add(one, workload, 1) == QTY_OK);

    const int64_t millicores = millicores_in(qty_total_requests(one));

    qty_total_free(one);
    return millicores;
}

static int64_t all_millicores(const qty_placement *placement)
{
    qty_list *list = NULL;
    int64_t sum = 0;

    REQUIRE(qty_list_new(&list) == QTY_OK);
    for (size_t i = 0; qty_placement_node(placement, i, NULL, NULL); i++) {
        REQUIRE(qty_placement_node_list(list, placement, i, QTY_NODE_ALLOCATABLE) == QTY_OK);
        sum += millicores_in(list);
    }
    qty_list_free(list);
    return sum;
}

/** No more is placed than there are pods, nodes for pods that repel each other, and cpu. */
static digest check_pending(const cluster *all, const qty_placement *placement, bool adds_nodes)
{
    digest sum = with_number(0, qty_placement_new_nodes(placement));
    int64_t room = all_millicores(placement), counts[QTY_PENDING_VICTIMS + 1];
    const qty_workload *each;

    for (size_t i = 0; (each = qty_placement_pending(placement, i, NULL)); i++) {
        const app_facts *facts = facts_of(all, name_of(each));

        for (qty_pending_field which = 0; which <= QTY_PENDING_VICTIMS; which++) {
            counts[which] = qty_placement_pending_count(placement, i, which);
            REQUIRE(counts[which] >= 0);
            sum = with_number(sum, counts[which]);
        }

        const int64_t placed = counts[QTY_PENDING_PLACED];

        REQUIRE(placed + counts[QTY_PENDING_ON_NEW_NODES] <= counts[QTY_PENDING_PODS]);
        REQUIRE(adds_nodes || counts[QTY_PENDING_ON_NEW_NODES] == 0);
        REQUIRE(counts[QTY_PENDING_PREEMPTING] <= placed);
        REQUIRE(!facts || !facts->is_one_per_node || placed <= all->nodes);
        room -= (placed - counts[QTY_PENDING_PREEMPTING]) * millicores_of(each);
        sum = with_text(sum, name_of(each));
    }
    REQUIRE(room >= 0);
    return sum;
}

/** The outcome is what the fates of the pods come to. */
static digest check_drained(const qty_placement *placement, const question *asked)
{
    const uint32_t outcome = qty_placement_drain_outcome(placement);
    bool is_blocked = false, all_move = true;
    digest sum = outcome;
    const qty_workload *pod;
    qty_pod_fate fate;

    for (size_t i = 0; (pod = qty_placement_drained_pod(placement, i, &fate)); i++) {
        const char *to = qty_placement_drained_text(placement, i, QTY_DRAINED_DESTINATION);

        REQUIRE((fate == QTY_FATE_MOVES) == (to != NULL));
        REQUIRE(!to || strcmp(to, asked->leaving) != 0);
        REQUIRE(fate == QTY_FATE_MOVES ||
                qty_placement_drained_text(placement, i, QTY_DRAINED_REASON));
        is_blocked |= fate == QTY_FATE_BLOCKED || fate == QTY_FATE_OPERATOR_DECIDES;
        all_move &= fate == QTY_FATE_MOVES;
        sum = with_text(with_text(with_number(sum, fate), name_of(pod)), to);
    }
    REQUIRE(outcome & QTY_DRAIN_DONE);
    REQUIRE(!is_blocked || !(outcome & QTY_DRAIN_EMPTIES));
    REQUIRE(!(asked->flags & QTY_DRAIN_LOSE) || (outcome & QTY_DRAIN_EMPTIES));
    REQUIRE(all_move == !!(outcome & QTY_DRAIN_RECOVERS));
    return sum;
}

static digest check_placements(const cluster *all, const qty_inventory *inventory,
                               const question *asked)
{
    qty_placement *placement = NULL;
    qty_drain *drain = NULL;

    REQUIRE(qty_placement_new(&placement, inventory, asked->new_node, NULL) == QTY_OK);

    digest sum = check_pending(all, placement, asked->new_node);

    qty_placement_free(placement);
    REQUIRE(qty_drain_new(&drain, inventory) == QTY_OK);
    if (qty_drain_add(drain, asked->leaving, strlen(asked->leaving), asked->flags) == QTY_OK) {
        REQUIRE(qty_placement_new_drained(&placement, drain, asked->new_node, NULL) == QTY_OK);
        sum = with_number(sum, (int64_t)check_pending(all, placement, asked->new_node));
        sum = with_number(sum, (int64_t)check_drained(placement, asked));
        qty_placement_free(placement);
    }
    qty_drain_free(drain);
    return sum;
}

/** Where all old pods may go at once, no quota whose end state fits can stop a lone rollout. The
    digest does not depend on the order of the findings. */
static digest check_rollouts(const cluster *all, const qty_inventory *inventory)
{
    qty_findings *findings = NULL;
    digest sum = 0;

    REQUIRE(qty_findings_new(&findings) == QTY_OK);
    REQUIRE(qty_inventory_check(inventory, findings) == QTY_OK);
    for (size_t i = 0; i < qty_findings_count(findings); i++) {
        const char *code = qty_findings_code(findings, i);

        REQUIRE(strcmp(code, "quota/stuck-rollout") != 0 || all->apps > 1 ||
                !all->facts[0].may_all_go);
        sum += with_text(0, code);
    }
    qty_findings_free(findings);
    return sum;
}

static digest answers(const cluster *all, const question *asked, bool is_reversed)
{
    const int count = cJSON_GetArraySize(all->objects);
    qty_inventory *inventory = NULL;
    qty_reader *reader = NULL;
    qty_cjson_scratch scratch;

    REQUIRE(qty_cjson_reader_new(&reader, &scratch) == QTY_OK);
    REQUIRE(qty_inventory_new(&inventory, QTY_KUBERNETES_1_34, NULL, 0) == QTY_OK);
    for (int i = 0; i < count; i++) {
        const cJSON *object = cJSON_GetArrayItem(all->objects, is_reversed ? count - 1 - i : i);

        REQUIRE(qty_inventory_add(inventory, reader, object, NULL, 0, NULL, 0, NULL) == QTY_OK);
    }
    REQUIRE(qty_inventory_settle(inventory, -1, NULL) == QTY_OK);

    const digest sum = check_placements(all, inventory, asked) + check_rollouts(all, inventory);

    qty_inventory_free(inventory);
    qty_reader_free(reader);
    return sum;
}

static question take_question(fuzz_input *input)
{
    const unsigned which = take_below(input, MOST_NODES + ZONES), bits = take_byte(input);
    question asked = {.flags = bits % 2 ? QTY_DRAIN_LOSE : 0};
    qty_quantity cpu = {0};

    snprintf(asked.leaving, sizeof asked.leaving, which < MOST_NODES ? "n%u" : "zone=z%u",
             which % MOST_NODES);
    if (bits / 2 % 4 > 0) {
        REQUIRE(qty_from_int64(&cpu, bits / 2 % 4, QTY_DECIMAL_SI) == QTY_OK);
        REQUIRE(qty_list_new(&asked.new_node) == QTY_OK);
        REQUIRE(qty_list_set(asked.new_node, "cpu", strlen("cpu"), &cpu) == QTY_OK);
    }
    return asked;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_input input = {data, size};
    const question asked = take_question(&input);
    /* New nodes for billions of pods are counted up to a limit, which takes too long here. */
    const cluster all = take_cluster(&input, asked.new_node ? 20 : 2000000000);

    /* To see the objects of an input that fails. */
    if (getenv("QUANTITY_FUZZ_SHOW")) {
        char *text = cJSON_PrintUnformatted(all.objects);

        printf("%s\n%s, flags %u, new nodes %d\n", text, asked.leaving, asked.flags,
               asked.new_node != NULL);
        fflush(stdout);
        cJSON_free(text);
    }
    REQUIRE(answers(&all, &asked, false) == answers(&all, &asked, true));
    cJSON_Delete(all.objects);
    qty_list_free(asked.new_node);
    return 0;
}
