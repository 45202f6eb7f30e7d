/*
 * Usage: fits ROUNDS. Tests one pod against 5,000 nodes, of four sizes and with 0 to 40 pods each.
 * Prints a row for each operation: its name, the best round's nanoseconds for each node, and how
 * many nodes had room. Like the scheduler's Fits, node_fits totals the pod anew for each node; like
 * its Filter, node_filter does so once.
 */
#define _POSIX_C_SOURCE 200809L

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include <quantity/nodes.h>
#include <quantity/pod.h>

enum { NODES = 5000 };

static qty_node *nodes[NODES];
static qty_pod *pod;
static qty_list *list;

static void must(qty_status status)
{
    if (status != QTY_OK) {
        fprintf(stderr, "fits: %s\n", qty_status_text(status));
        exit(EXIT_FAILURE);
    }
}

static const qty_list *amounts(int millicores, int mebibytes, const char *more)
{
    char text[80];
    const int length =
        snprintf(text, sizeof text, "cpu=%dm,memory=%dMi%s", millicores, mebibytes, more);

    must(qty_list_parse(list, text, (size_t)length, 0, NULL));
    return list;
}

static double nanoseconds(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static void measure(const char *name, long rounds, bool totals_once)
{
    double best = 0;
    int count = 0, fits = 0;

    for (long round = 0; round < rounds; round++) {
        const double start = nanoseconds();

        count = 0;
        for (int i = 0; i < NODES; i++) {
            if (i == 0 || !totals_once)
                must(qty_pod_requests(list, pod, NULL, 0));
            must(qty_node_fits(NULL, nodes[i], list, &fits));
            count += fits;
        }

        const double each = (nanoseconds() - start) / NODES;
        best = round == 0 || each < best ? each : best;
    }
    printf("%s\t%.1f\t%d\n", name, best, count);
}

int main(int argc, char **argv)
{
    const long rounds = argc > 1 ? strtol(argv[1], NULL, 10) : 1;

    must(qty_list_new(&list));
    for (int i = 0; i < NODES; i++) {
        must(
            qty_node_new(&nodes[i], amounts(3920 * (1 + i % 4), 15000 * (1 + i % 4), ",pods=110")));
        must(qty_node_add_pods(nodes[i], amounts(250, 512, ""), i % 41));
    }
    must(qty_pod_new(&pod));
    must(qty_pod_add_container(pod, QTY_CONTAINER_APP, amounts(500, 1024, ""), NULL));
    must(qty_pod_add_container(pod, QTY_CONTAINER_APP, amounts(100, 128, ""), NULL));
    measure("node_fits", rounds, false);
    measure("node_filter", rounds, true);
}
