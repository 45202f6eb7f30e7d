/* Inventories from JSON in which ' stands for ". All that these give lasts until the test ends. */
#ifndef INVENTORY_OBJECTS_H
#define INVENTORY_OBJECTS_H

#include <quantity/inventory.h>

#include "support/json.h"

/* Pieces of objects. Each `more` is empty, or members that each end with a comma. */
#define OBJECT(kind, name, metadata, body)                                                         \
    "{'kind':'" kind "','metadata':{" metadata "'name':'" name "'}," body "},"
#define CUSTOM(version, kind, name, metadata, spec)                                                \
    OBJECT(kind, name, metadata, "'apiVersion':'" version "','spec':{" spec "}")
#define CONTAINERS(cpu) "'containers':[{'name':'c','resources':{'requests':{'cpu':'" cpu "'}}}]"
#define TEMPLATE(cpu) "'template':{'metadata':{'labels':{'app':'a'}},'spec':{" CONTAINERS(cpu) "}}"
#define WORKLOAD(kind, name, metadata, more)                                                       \
    OBJECT(kind, name, metadata, "'spec':{" more TEMPLATE("1") "}")
#define POD(name, metadata, cpu, more)                                                             \
    OBJECT("Pod", name, metadata, more "'spec':{" CONTAINERS(cpu) "}")
#define LIVE(uid) "'uid':'" uid "','creationTimestamp':'t',"
#define LABELLED "'labels':{'app':'a'},"
#define OWNED(kind, name, more)                                                                    \
    "'ownerReferences':[{" more "'kind':'" kind "','name':'" name "','controller':true}],"
#define BUDGET(name, more)                                                                         \
    OBJECT("PodDisruptionBudget", name, "",                                                        \
           "'spec':{" more "'selector':{'matchLabels':{'app':'a'}}}")
#define QUOTA(hard) OBJECT("ResourceQuota", "q", "", "'spec':{'hard':{" hard "}}")
#define LIVE_QUOTA(hard, used)                                                                     \
    OBJECT("ResourceQuota", "q", "", "'spec':{'hard':{" hard "}},'status':{'used':{" used "}}")
#define AUTOSCALER(kind, name, more)                                                               \
    OBJECT("HorizontalPodAutoscaler", "h", "",                                                     \
           "'spec':{" more "'scaleTargetRef':{'apiVersion':'apps/v1','kind':'" kind                \
           "','name':'" name "'}}")
#define CLAIM(size) "'spec':{'resources':{'requests':{'storage':'" size "'}}}"

/** An array of objects, each of which is followed by a comma. */
const cJSON *objects_in(const char *objects);

qty_inventory *new_inventory(void);

/** Adds one tree, without findings. */
qty_status add(qty_inventory *inventory, const char *text);

/** Adds every object of an array, and gives the first failure. */
qty_status add_all(qty_inventory *inventory, const cJSON *objects, qty_findings *findings);

/** A settled inventory of objects that can be read. `findings` may be NULL. */
qty_inventory *settled(const char *objects, qty_findings *findings);

qty_total *new_total(void);

/** Such as "web=2/3 db=1": each workload's replicas, and its peak if that is more. */
const char *rows_text(const qty_inventory *inventory);

/** The codes, with a space between them. */
const char *codes_in(const qty_findings *findings);

/** Those of all findings, from adding to checking. */
const char *codes_of(const char *objects);

/** The message of the one such finding. */
const char *message_of(const char *objects);

#define assert_rows(objects, expected)                                                             \
    assert_string_equal(rows_text(settled(objects, NULL)), expected)
#define assert_codes(objects, expected) assert_string_equal(codes_of(objects), expected)
#define assert_message(objects, part)                                                              \
    assert_string_equal(strstr(message_of(objects), part) ? (part) : message_of(objects), part)

#endif
