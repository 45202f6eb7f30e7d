/* Quantities and lists from the command line or, one a line, from standard input. */
#ifndef CLI_OPERANDS_H
#define CLI_OPERANDS_H

#include "commands/arguments.h"

/** Takes one quantity. A failure is reported with the value's text and line. */
typedef qty_status quantity_handler(void *context, const qty_quantity *value);

/** Parses one operand. Returns false, having said why, if it is refused. */
bool parse_operand(qty_quantity *out, const arguments *given, const char *text);

/** Hands over each operand, or each line if there is none; the operand `-` also means the lines.
    Reports every bad value, and returns false if there was one. */
bool for_each_quantity(const arguments *given, quantity_handler *handle, void *context);

/** Parses a list and rounds it as stored. False after a complaint that names the entry at fault. */
bool parse_list(qty_list *out, const char *text);

#endif
