/*
 * Usage: follow NAMESPACES. Each namespace has a quota, 300 running pods and ten nodes' worth of
 * room, and the pods are spread over all the nodes. Prints two rows, as compare.py does:
 *
 * - inventory_event: a pod's resize, settling, and reading its quota and its node, against building
 *   the inventory anew. Neither side pays for parsing JSON.
 * - inventory_memory: the peak in bytes after 2,000 events for each namespace, against that after a
 *   tenth of them. Pods are deleted, added under new names, and resized.
 */
#define _POSIX_C_SOURCE 200809L

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

#include <quantity/adapters/cjson.h>
#include <quantity/inventory.h>

enum { PODS_EACH = 300, NODES_EACH = 10, EVENTS_EACH = 2000, TIMED_EVENTS = 2000 };

static qty_reader *reader;
static qty_inventory *inventory;
static long namespaces, version;
static double spent; /**< Nanoseconds in the library. */
static char text[2048];

static void must(qty_status status)
{
    if (status != QTY_OK) {
        fprintf(stderr, "follow: %s\n", qty_status_text(status));
        exit(EXIT_FAILURE);
    }
}

static double nanoseconds(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

/** Adds `text`, in which ' stands for ". */
static void add_text(void)
{
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';

    cJSON *tree = cJSON_Parse(text);

    spent -= nanoseconds();
    must(tree ? qty_inventory_add(inventory, reader, tree, "", 0, "", 0, NULL) : QTY_ERROR_SYNTAX);
    spent += nanoseconds();
    cJSON_Delete(tree);
}

static void settle(void)
{
    spent -= nanoseconds();
    must(qty_inventory_settle(inventory, -1, NULL));
    spent += nanoseconds();
}

static long namespace_of(long pod)
{
    return pod / PODS_EACH % namespaces;
}

static long node_of(long pod)
{
    return pod % (namespaces * NODES_EACH);
}

/** Each version has other amounts, so no two pods of a namespace are measured as one. */
static void send_pod(const char *change, long pod)
{
    char amounts[160];

    version++;
    snprintf(amounts, sizeof amounts,
             "{'limits':{'memory':'8Gi'},'requests':{'cpu':'%ldm','memory':'%ldMi'}}",
             10 + version % 997, 16 + version % 4093);
    snprintf(text, sizeof text,
             "{'type':'%s','object':{'apiVersion':'v1','kind':'Pod','metadata':{'name':'pod-%ld',"
             "'namespace':'team-%ld','uid':'%036ld','resourceVersion':'%ld','creationTimestamp':"
             "'2026-01-01T00:00:00Z','labels':{'app':'app-%ld','tier':'backend'}},'spec':{"
             "'nodeName':'node-%ld','containers':[{'name':'app','image':'app:1','resources':%s}],"
             "'tolerations':[{'key':'node.kubernetes.io/not-ready','operator':'Exists','effect':"
             "'NoExecute'},{'key':'node.kubernetes.io/unreachable','operator':'Exists','effect':"
             "'NoExecute'}]},'status':{'phase':'Running','conditions':[{'type':'Ready','status':"
             "'True'}],'containerStatuses':[{'name':'app','resources':%s}]}}}",
             change, pod, namespace_of(pod), pod, version, pod / 15, node_of(pod), amounts,
             amounts);
    add_text();
}

static void build(void)
{
    must(qty_inventory_new(&inventory, QTY_KUBERNETES_1_34, "", 0));
    for (long i = 0; i < namespaces; i++) {
        snprintf(text, sizeof text,
                 "{'apiVersion':'v1','kind':'ResourceQuota','metadata':{'name':'all','namespace':"
                 "'team-%ld'},'spec':{'hard':{'cpu':'500','memory':'2Ti','pods':'500'}}}",
                 i);
        add_text();
    }
    for (long i = 0; i < namespaces * NODES_EACH; i++) {
        snprintf(text, sizeof text,
                 "{'apiVersion':'v1','kind':'Node','metadata':{'name':'node-%ld','uid':'%ld'},"
                 "'status':{'allocatable':{'cpu':'64','memory':'256Gi','pods':'110'}}}",
                 i, i);
        add_text();
    }
    for (long pod = 0; pod < namespaces * PODS_EACH; pod++)
        send_pod("ADDED", pod);
    settle();
}

static void require_pods(const qty_list *amounts, int64_t expected)
{
    const qty_quantity *pods = amounts ? qty_list_get(amounts, "pods", strlen("pods")) : NULL;

    if (!pods || qty_cmp_int64(pods, expected) != 0) {
        fprintf(stderr, "follow: an account has the wrong number of pods\n");
        exit(EXIT_FAILURE);
    }
}

static void read_accounts(long pod)
{
    char space[32], name[32];
    const size_t space_length =
        (size_t)snprintf(space, sizeof space, "team-%ld", namespace_of(pod));
    const size_t name_length = (size_t)snprintf(name, sizeof name, "node-%ld", node_of(pod));
    qty_node *node = NULL;

    spent -= nanoseconds();
    require_pods(qty_inventory_quota(inventory, space, space_length, "all", 3, QTY_QUOTA_NEEDED),
                 PODS_EACH);
    must(qty_inventory_node(&node, inventory, name, name_length));
    require_pods(qty_node_available(node), 110 - PODS_EACH / NODES_EACH);
    qty_node_free(node);
    spent += nanoseconds();
}

static double time_events(void)
{
    spent = 0;
    for (long i = 0; i < TIMED_EVENTS; i++) {
        const long pod = i * 7919 % (namespaces * PODS_EACH);

        send_pod("MODIFIED", pod);
        settle();
        read_accounts(pod);
    }
    return spent / TIMED_EVENTS;
}

/** Replaces the oldest pods, three events to each, and gives the peak memory in bytes. */
static double churn(long *oldest, long events)
{
    const long pods = namespaces * PODS_EACH;
    struct rusage usage;

    for (; *oldest < events / 3; ++*oldest) {
        send_pod("DELETED", *oldest);
        send_pod("ADDED", *oldest + pods);
        send_pod("MODIFIED", *oldest + pods);
        if (*oldest % 100 == 0) {
            settle();
            read_accounts(*oldest);
        }
    }
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss * 1024;
}

static void print_row(const char *operation, double ours, double peer)
{
    printf("%s\t%ld_pods\t%.0f\t%.0f\t%.2f\n", operation, namespaces * PODS_EACH, ours, peer,
           peer / ours);
}

int main(int argc, char **argv)
{
    qty_cjson_scratch scratch;
    long oldest = 0;

    namespaces = argc > 1 ? strtol(argv[1], NULL, 10) : 0;
    must(namespaces > 0 ? qty_cjson_reader_new(&reader, &scratch) : QTY_ERROR_ARGUMENT);
    build();

    const double building = spent;

    print_row("inventory_event", time_events(), building);

    const double early = churn(&oldest, namespaces * EVENTS_EACH / 10);

    print_row("inventory_memory", churn(&oldest, namespaces * EVENTS_EACH), early);
    qty_inventory_free(inventory);
    qty_reader_free(reader);
    return EXIT_SUCCESS;
}
