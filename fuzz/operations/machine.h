/*
 * A few registers that each hold a value twice: in the library's form, and as a plain rational.
 * A step does one operation on both, and requires that they still agree. Registers are chosen
 * freely, so outputs alias inputs in every way.
 */
#ifndef FUZZ_OPERATIONS_MACHINE_H
#define FUZZ_OPERATIONS_MACHINE_H

#include "fuzz.h"

enum { REGISTER_COUNT = 3, NAME_COUNT = 6 };

typedef struct {
    qty_quantity actual;
    mpq_t value;
    qty_format format;
} quantity_register;

typedef struct {
    qty_dec *actual;
    mpq_t value;
    int64_t scale;
} dec_register;

typedef struct {
    bool present[NAME_COUNT];
    mpq_t amounts[NAME_COUNT];
} list_model;

typedef struct {
    qty_list *actual;
    list_model model;
} list_register;

typedef struct {
    fuzz_input input;
    quantity_register quantities[REGISTER_COUNT];
    dec_register decs[REGISTER_COUNT];
    list_register lists[REGISTER_COUNT];
    mpq_t result;           /**< Where a step computes the value that it expects. */
    mpq_t operand;          /**< For a step's own use. */
    list_model list_result; /**< As `result`, for a list. */
} machine;

static inline quantity_register *take_quantity(machine *m)
{
    return &m->quantities[take_below(&m->input, REGISTER_COUNT)];
}

static inline dec_register *take_dec(machine *m)
{
    return &m->decs[take_below(&m->input, REGISTER_COUNT)];
}

static inline list_register *take_list(machine *m)
{
    return &m->lists[take_below(&m->input, REGISTER_COUNT)];
}

void step_quantity(machine *m);
void step_dec(machine *m);
void step_list(machine *m);

#endif
