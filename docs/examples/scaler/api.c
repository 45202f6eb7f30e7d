#define _GNU_SOURCE
#include "api.h"

#include <curl/curl.h>
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/** Read for each request, since Kubernetes rotates the token in a pod. NULL on failure. */
static char *read_token(const char *path)
{
    FILE *file = fopen(path, "r");
    char *token = NULL;
    size_t size = 0;

    if (!file) {
        warn("%s", path);
        return NULL;
    }
    const size_t length = getline(&token, &size, file) > 0 ? strcspn(token, " \t\r\n") : 0;
    fclose(file);
    if (length == 0) {
        warnx("%s: there is no token at its start", path);
        free(token);
        return NULL;
    }
    token[length] = '\0';
    return token;
}

/** Writes the reply's body to `sink`, and returns its status or 0. libcurl verifies the server's
    certificate and name by default. */
static long exchange(const api_client *client, const char *url, const char *token,
                     const char *patch, FILE *sink)
{
    CURL *curl = curl_easy_init();
    struct curl_slist *headers =
        curl_slist_append(NULL, "Content-Type: application/strategic-merge-patch+json");
    long status = 0;

    if (!curl || !headers)
        errx(EXIT_FAILURE, "cannot start libcurl");
    curl_easy_setopt(curl, CURLOPT_URL, url);
    curl_easy_setopt(curl, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
    curl_easy_setopt(curl, CURLOPT_XOAUTH2_BEARER, token);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS, client->timeout_ms);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, sink);
    if (client->ca_file) {
        curl_easy_setopt(curl, CURLOPT_CAINFO, client->ca_file);
        curl_easy_setopt(curl, CURLOPT_CAPATH, NULL);
    }
    if (patch) {
        curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, "PATCH");
        curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
        curl_easy_setopt(curl, CURLOPT_POSTFIELDS, patch);
    }

    const CURLcode outcome = curl_easy_perform(curl);
    if (outcome == CURLE_OK)
        curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    else
        warnx("%s: %s", url, curl_easy_strerror(outcome));
    curl_easy_cleanup(curl);
    curl_slist_free_all(headers);
    return status;
}

api_reply api_call(const api_client *client, const char *path, const json_t *patch)
{
    char *token = read_token(client->token_file);
    if (!token)
        return (api_reply){0};

    char *url = NULL, *received = NULL, *sent = patch ? json_dumps(patch, JSON_COMPACT) : NULL;
    size_t length = 0;
    FILE *sink = open_memstream(&received, &length);
    if (!sink || (patch && !sent) || asprintf(&url, "%s%s", client->server, path) < 0)
        errx(EXIT_FAILURE, "out of memory");

    api_reply reply = {.status = exchange(client, url, token, sent, sink)};
    fclose(sink);
    reply.body = json_loadb(received, length, 0, NULL);
    if (reply.status == HTTP_OK && !reply.body) {
        warnx("%s: the reply is not JSON", url);
        reply.status = 0;
    }
    free(received);
    free(sent);
    free(url);
    free(token);
    return reply;
}

void api_log_refusal(const char *path, api_reply reply)
{
    const char *message = json_string_value(json_object_get(reply.body, "message"));

    if (reply.status != 0 && reply.status != HTTP_OK)
        warnx("%s: status %ld: %s", path, reply.status, message ? message : "no reason given");
}
