/* The subcommands. Each returns the exit status. */
#ifndef CLI_SUBCOMMANDS_H
#define CLI_SUBCOMMANDS_H

#include "commands/arguments.h"

int run_canon(const arguments *given);
int run_convert(const arguments *given);
int run_sum(const arguments *given);
int run_scale(const arguments *given);
int run_diff(const arguments *given);
int run_budget(const arguments *given);

/** Prints a script for Bash that completes these subcommands, their options and their values. */
void print_completion(const subcommand *all, size_t count);

/* These need libyaml and yajl. */
int run_pods(const arguments *given);
int run_check(const arguments *given);
int run_nodes(const arguments *given);
int run_quota(const arguments *given);
int run_top(const arguments *given);

#endif
