/* Kubernetes objects as cJSON trees. All that these calls give lasts until the test ends. */
#ifndef SUPPORT_JSON_H
#define SUPPORT_JSON_H

#include <cjson/cJSON.h>

#include <quantity/objects.h>

#include "support/support.h"

const qty_reader *json_reader(void);

/** A tree from JSON in which ' stands for ", so that a test needs no escapes. */
const cJSON *json(const char *text);

/** A member, or NULL. */
const cJSON *member(const cJSON *object, const char *name);

/** Calls `run` on each line of a file in tests/vectors, or at an absolute path, and releases the
   test's objects after each. Returns the number of lines. */
size_t for_each_json_line(const char *name, void (*run)(const cJSON *vector));

qty_findings *new_findings(void);

/** A line for each finding: its code and its path. */
const char *findings_text(const qty_findings *findings);

#endif
