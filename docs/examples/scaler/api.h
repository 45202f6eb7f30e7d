/* A very small client for the Kubernetes API. */
#ifndef SCALER_API_H
#define SCALER_API_H

#include <jansson.h>

typedef struct {
    const char *server;  /**< https://HOST:PORT */
    const char *ca_file; /**< NULL for the system's authorities. */
    const char *token_file;
    long timeout_ms; /**< For one whole request. */
} api_client;

enum { HTTP_OK = 200, HTTP_NOT_FOUND = 404 };

typedef struct {
    long status;  /**< 0 if no answer came; the reason has then been logged. */
    json_t *body; /**< The caller releases it. It may be NULL. */
} api_reply;

/** Gets the object at `path` or, unless `patch` is NULL, applies that strategic merge patch. */
api_reply api_call(const api_client *client, const char *path, const json_t *patch);

/** Logs why the server refused a request, if it did. */
void api_log_refusal(const char *path, api_reply reply);

#endif
