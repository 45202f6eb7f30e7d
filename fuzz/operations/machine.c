/* The input as a program of quantity, decimal and list operations. */
#include "operations/machine.h"

enum { MAX_STEPS = 100 };

/** Applies mpq_init or mpq_clear to every rational. */
static void for_each_rational(machine *m, void (*apply)(mpq_ptr))
{
    apply(m->result);
    apply(m->operand);
    for (size_t name = 0; name < NAME_COUNT; name++)
        apply(m->list_result.amounts[name]);
    for (size_t i = 0; i < REGISTER_COUNT; i++) {
        apply(m->quantities[i].value);
        apply(m->decs[i].value);
        for (size_t name = 0; name < NAME_COUNT; name++)
            apply(m->lists[i].model.amounts[name]);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static void (*const steps[])(machine *) = {step_quantity, step_quantity, step_dec, step_list};
    machine m = {.input = {data, size}};

    for_each_rational(&m, mpq_init);
    for (size_t i = 0; i < REGISTER_COUNT; i++) {
        REQUIRE(qty_dec_new(&m.decs[i].actual) == QTY_OK);
        REQUIRE(qty_list_new(&m.lists[i].actual) == QTY_OK);
    }
    for (size_t count = 0; count < MAX_STEPS && m.input.size > 0; count++)
        steps[take_below(&m.input, LENGTH_OF(steps))](&m);
    for (size_t i = 0; i < REGISTER_COUNT; i++) {
        qty_clear(&m.quantities[i].actual);
        qty_dec_free(m.decs[i].actual);
        qty_list_free(m.lists[i].actual);
    }
    for_each_rational(&m, mpq_clear);
    return 0;
}
