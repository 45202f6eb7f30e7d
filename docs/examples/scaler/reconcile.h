/* One pass of the controller: read the policy, compare, and patch if need be. */
#ifndef SCALER_RECONCILE_H
#define SCALER_RECONCILE_H

#include <stdbool.h>

#include "api.h"

/** The two lists in a container's `resources`. */
enum { REQUESTS, LIMITS, FIELDS };

typedef struct {
    api_client client;
    char *daemonset_path;
    char *configmap_path; /**< NULL if there is none. */
    const char *container;
    const char *defaults[FIELDS]; /**< As `cpu=500m,memory=1Gi`. */
} scaler;

/** Whether the defaults can be read. If not, it logs why. */
bool check_defaults(const scaler *s);

/** Whether the container now follows the policy. If not, it logs why. */
bool reconcile(const scaler *s);

#endif
