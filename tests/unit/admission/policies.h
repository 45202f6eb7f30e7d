/* Policies and pods from JSON, for the tests of this folder. They last until the test ends. */
#ifndef ADMISSION_POLICIES_H
#define ADMISSION_POLICIES_H

#include <quantity/quotas.h>

#include "support/json.h"

qty_policy *new_policy(void);

/** A policy with these objects, which end in NULL and must draw no finding. */
qty_policy *policy_from(const char *const *objects);

#define policy_of(...) policy_from((const char *const[]){__VA_ARGS__, NULL})

qty_pod *pod_of(const cJSON *object, qty_release release);

const char *verdict_word(qty_verdict verdict);

/** Admits an object. Gives the verdict, and then a line for each finding: its code and its path. */
const char *admit(qty_policy *policy, const char *object);

/** The message of the only finding that an object draws. */
const char *complaint(qty_policy *policy, const char *object);

/* Pieces of JSON. */
#define OBJECT(kind, spec) "{'kind':'" kind "','spec':{" spec "}}"
#define POD(spec) OBJECT("Pod", spec)
#define APP(resources) "'containers':[{'name':'app','resources':{" resources "}}]"
#define RANGE(items) "{'kind':'LimitRange','metadata':{'name':'r'},'spec':{'limits':[" items "]}}"
#define QUOTA(spec) "{'kind':'ResourceQuota','metadata':{'name':'q'},'spec':{" spec "}}"
#define CLAIM(size)                                                                                \
    OBJECT("PersistentVolumeClaim", "'resources':{'requests':{'storage':'" size "'}}")

#endif
