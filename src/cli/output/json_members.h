/* Members of a JSON object. Each call puts a comma first if one is due; `key` needs no escapes. */
#ifndef CLI_JSON_MEMBERS_H
#define CLI_JSON_MEMBERS_H

#include "support/text.h"

#include <quantity/workloads.h>

void put_key(buffer *out, const char *key);
void put_number(buffer *out, const char *key, int64_t number);

/** Empty text is null. */
void put_text(buffer *out, const char *key, const char *text, size_t length);
void put_string(buffer *out, const char *key, const char *text);

/** Puts a workload's file, line, kind, namespace and name. */
void put_identity(buffer *out, const qty_workload *workload);

#endif
