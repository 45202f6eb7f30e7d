/* Keeps one container of a DaemonSet at the requests and limits of a policy. See README.md. */
#define _GNU_SOURCE
#include <err.h>
#include <getopt.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "reconcile.h"

enum { BAD_USAGE = 2, MAX_SECONDS = 86400 };

static const char usage[] =
    "usage: scaler --server https://HOST:PORT --token-file FILE [--ca-file FILE]\n"
    "              --namespace NAME --daemonset NAME --container NAME [--configmap NAME]\n"
    "              [--requests cpu=500m,...] [--limits memory=1Gi,...]\n"
    "              [--interval SECONDS] [--timeout SECONDS] [--once]";

/* getopt gives each option's index in this table. */
enum {
    SERVER,
    TOKEN_FILE,
    NAMESPACE,
    DAEMONSET,
    CONTAINER,
    REQUIRED_OPTIONS,
    CA_FILE = REQUIRED_OPTIONS,
    CONFIGMAP,
    DEFAULT_REQUESTS,
    DEFAULT_LIMITS,
    INTERVAL,
    TIMEOUT,
    ONCE,
    HELP,
    OPTIONS
};
static const struct option options[OPTIONS + 1] = {
    [SERVER] = {"server", required_argument, NULL, 0},
    [TOKEN_FILE] = {"token-file", required_argument, NULL, 0},
    [NAMESPACE] = {"namespace", required_argument, NULL, 0},
    [DAEMONSET] = {"daemonset", required_argument, NULL, 0},
    [CONTAINER] = {"container", required_argument, NULL, 0},
    [CA_FILE] = {"ca-file", required_argument, NULL, 0},
    [CONFIGMAP] = {"configmap", required_argument, NULL, 0},
    [DEFAULT_REQUESTS] = {"requests", required_argument, NULL, 0},
    [DEFAULT_LIMITS] = {"limits", required_argument, NULL, 0},
    [INTERVAL] = {"interval", required_argument, NULL, 0},
    [TIMEOUT] = {"timeout", required_argument, NULL, 0},
    [ONCE] = {"once", no_argument, NULL, 0},
    [HELP] = {"help", no_argument, NULL, 0},
};

static void read_options(const char **values, int argc, char **argv)
{
    int index, outcome;

    while ((outcome = getopt_long(argc, argv, "", options, &index)) == 0)
        values[index] = optarg ? optarg : "";
    if (outcome != -1 || optind < argc)
        errx(BAD_USAGE, "unexpected argument\n%s", usage);
    if (values[HELP]) {
        puts(usage);
        exit(EXIT_SUCCESS);
    }
    for (int i = 0; i < REQUIRED_OPTIONS; i++)
        if (!values[i])
            errx(BAD_USAGE, "--%s is missing\n%s", options[i].name, usage);
    if (strncmp(values[SERVER], "https://", strlen("https://")) != 0)
        errx(BAD_USAGE, "--server must start with https://");
}

static long milliseconds(const char *const *values, int option)
{
    char *end;
    const double seconds = strtod(values[option], &end);

    if (*end || !(seconds >= 0.001 && seconds <= MAX_SECONDS))
        errx(BAD_USAGE, "--%s must be from 0.001 to %d seconds", options[option].name, MAX_SECONDS);
    return (long)(seconds * 1000);
}

/** A name that Kubernetes could have needs no escaping in a URL. */
static const char *object_name(const char *const *values, int option)
{
    const char *name = values[option];

    if (!name[0] || name[0] == '.' || name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-.")])
        errx(BAD_USAGE, "--%s is not a Kubernetes name", options[option].name);
    return name;
}

static char *object_path(const char *const *values, const char *api, const char *kind, int option)
{
    char *path;

    if (asprintf(&path, "/%s/namespaces/%s/%s/%s", api, object_name(values, NAMESPACE), kind,
                 object_name(values, option)) < 0)
        errx(EXIT_FAILURE, "out of memory");
    return path;
}

/** A pass that fails has said why, and the next one tries again. Signals wait for a pause. */
static void poll_until_stopped(const scaler *s, long interval_ms)
{
    const struct timespec pause = {interval_ms / 1000, interval_ms % 1000 * 1000000};
    sigset_t stop;

    sigemptyset(&stop);
    sigaddset(&stop, SIGINT);
    sigaddset(&stop, SIGTERM);
    sigprocmask(SIG_BLOCK, &stop, NULL);
    do
        reconcile(s);
    while (sigtimedwait(&stop, NULL, &pause) < 0);
}

int main(int argc, char **argv)
{
    const char *values[OPTIONS] = {
        [DEFAULT_REQUESTS] = "", [DEFAULT_LIMITS] = "", [INTERVAL] = "30", [TIMEOUT] = "10"};
    int status = EXIT_SUCCESS;

    read_options(values, argc, argv);
    const long interval_ms = milliseconds(values, INTERVAL);
    scaler s = {
        .client = {values[SERVER], values[CA_FILE], values[TOKEN_FILE],
                   milliseconds(values, TIMEOUT)},
        .container = values[CONTAINER],
        .defaults = {values[DEFAULT_REQUESTS], values[DEFAULT_LIMITS]},
    };
    s.daemonset_path = object_path(values, "apis/apps/v1", "daemonsets", DAEMONSET);
    if (values[CONFIGMAP])
        s.configmap_path = object_path(values, "api/v1", "configmaps", CONFIGMAP);

    if (!check_defaults(&s))
        status = BAD_USAGE;
    else if (!values[ONCE])
        poll_until_stopped(&s, interval_ms);
    else if (!reconcile(&s))
        status = EXIT_FAILURE;
    free(s.daemonset_path);
    free(s.configmap_path);
    return status;
}
