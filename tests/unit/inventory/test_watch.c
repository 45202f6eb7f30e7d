/* A real watch, with what the quota controller and the nodes had after each step. */
#include "inventory/objects.h"

static qty_inventory *watcher;

#define WHOLE_NAMESPACE                                                                            \
    "{'kind':'ResourceQuota','metadata':{'name':'q','namespace':'%s'},'spec':{'hard':{'pods':99,"  \
    "'requests.cpu':999,'requests.memory':'9Ti','limits.memory':'9Ti'}}}"

static void compare_quota(const cJSON *used)
{
    const qty_list *needed = qty_inventory_quota(watcher, used->string, strlen(used->string),
                                                 TEXT("q"), QTY_QUOTA_NEEDED);
    qty_list *counted = list("");

    assert_ok(qty_list_read(counted, json_reader(), used, NULL));
    assert_true(qty_list_equal(needed, counted));
}

static void compare_node(const cJSON *pods)
{
    qty_node *node = NULL;

    assert_ok(qty_inventory_node(&node, watcher, pods->string, strlen(pods->string)));
    assert_int_equal(qty_cmp_int64(qty_list_pods(qty_node_available(node)), 110 - pods->valueint),
                     0);
    qty_node_free(node);
}

static void follow(const cJSON *step)
{
    const cJSON *each;

    if (!watcher)
        assert_ok(qty_inventory_new(&watcher, QTY_KUBERNETES_1_34, NULL, 0));
    cJSON_ArrayForEach(each,
                       member(step, "used")) if (!qty_inventory_quota(watcher, each->string,
                                                                      strlen(each->string),
                                                                      TEXT("q"), QTY_QUOTA_HARD))
        assert_ok(add(watcher, printed(WHOLE_NAMESPACE, each->string)));
    assert_ok(add_all(watcher, member(step, "events"), NULL));
    assert_ok(qty_inventory_settle(watcher, -1, NULL));
    cJSON_ArrayForEach(each, member(step, "used")) compare_quota(each);
    cJSON_ArrayForEach(each, member(step, "pods")) compare_node(each);
}

TEST(quotas_and_nodes_follow_the_cluster)
{
    assert_int_equal(for_each_json_line("watch.jsonl", follow), 25);
    qty_inventory_free(watcher);
}

int main(void)
{
    const struct CMUnitTest tests[] = {ENTRY(quotas_and_nodes_follow_the_cluster)};

    return run_all(tests);
}
