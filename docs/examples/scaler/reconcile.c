#include "reconcile.h"

#include <ctype.h>
#include <err.h>
#include <stdlib.h>
#include <string.h>

#include <quantity/quantity.h>

static const char *const field_names[FIELDS] = {"requests", "limits"};

/** For calls that can only fail for want of memory. */
static void must(qty_status status)
{
    if (status != QTY_OK)
        errx(EXIT_FAILURE, "%s", qty_status_text(status));
}

static qty_list *new_list(void)
{
    qty_list *list = NULL;

    must(qty_list_new(&list));
    return list;
}

/** Sets the resources that `text` names, and keeps the rest of `policy`. */
static bool override(qty_list *policy, const char *text, const char *source, const char *field)
{
    qty_list *given = new_list();
    qty_diagnosis why;
    size_t length = strlen(text);

    /* A YAML block, or a file made into a ConfigMap, ends in a newline. */
    while (length > 0 && isspace((unsigned char)text[length - 1]))
        length--;
    /* Without the flag, the `Mi` left by an unset ${MEMORY}Mi would be zero. */
    const bool is_valid =
        qty_list_parse(given, text, length, QTY_PARSE_REQUIRE_DIGIT, &why) == QTY_OK;
    if (!is_valid)
        warnx("%s%s, byte %zu: %s%s%s", source, field, why.offset + 1, why.cause,
              why.suggestion[0] ? "; try " : "", why.suggestion);

    for (size_t i = 0; i < qty_list_count(given); i++) {
        const char *name;
        const qty_quantity *amount = qty_list_at(given, i, &name, &length);

        must(qty_list_set(policy, name, length, amount));
    }
    qty_list_free(given);
    return is_valid;
}

static bool override_both(qty_list **policy, const char *const *texts, const char *source)
{
    return override(policy[REQUESTS], texts[REQUESTS], source, field_names[REQUESTS]) &&
           override(policy[LIMITS], texts[LIMITS], source, field_names[LIMITS]);
}

/** A ConfigMap that does not exist overrides nothing. One that cannot be read is a failure, since
    falling back to the defaults would restart every pod. */
static bool apply_configmap(qty_list **policy, const scaler *s)
{
    const api_reply reply = api_call(&s->client, s->configmap_path, NULL);
    const char *texts[FIELDS] = {"", ""};
    bool is_applied = reply.status == HTTP_NOT_FOUND;

    if (reply.status == HTTP_OK) {
        if (json_unpack(reply.body, "{s?{s?s, s?s !}}", "data", field_names[REQUESTS],
                        &texts[REQUESTS], field_names[LIMITS], &texts[LIMITS]) == 0)
            is_applied = override_both(policy, texts, "the ConfigMap's ");
        else
            warnx("the ConfigMap may hold only the keys requests and limits");
    } else if (!is_applied) {
        api_log_refusal(s->configmap_path, reply);
    }
    json_decref(reply.body);
    return is_applied;
}

/** Whether the server would store something new if `wanted` were merged into the object `live`. */
static bool has_drifted(const json_t *live, const qty_list *wanted)
{
    qty_list *list = new_list();

    /* Only the names in the policy count. One that is absent or unreadable is a difference. */
    for (size_t i = 0; i < qty_list_count(wanted); i++) {
        const char *name;
        size_t length;

        qty_list_at(wanted, i, &name, &length);
        const char *text = json_string_value(json_object_get(live, name));
        if (text)
            qty_list_set_text(list, name, length, text, strlen(text));
    }
    must(qty_list_diff(list, list, wanted));

    const bool differs = qty_list_count(list) > 0;
    qty_list_free(list);
    return differs;
}

static json_t *to_json(const qty_list *list)
{
    size_t length = 0;

    qty_list_to_json(list, NULL, 0, &length); /* This only measures. */
    char *text = malloc(length + 1);
    must(text ? qty_list_to_json(list, text, length + 1, &length) : QTY_ERROR_MEMORY);

    json_t *object = json_loadb(text, length, 0, NULL);
    free(text);
    return object;
}

static json_t *find_container(json_t *daemonset, const char *name)
{
    json_t *containers = NULL;

    json_unpack(daemonset, "{s{s{s{so}}}}", "spec", "template", "spec", "containers", &containers);
    for (size_t i = 0; i < json_array_size(containers); i++) {
        json_t *container = json_array_get(containers, i);
        const char *found = json_string_value(json_object_get(container, "name"));

        if (found && strcmp(found, name) == 0)
            return container;
    }
    return NULL;
}

/** The patch names the version that was read, so the server refuses it with a conflict if someone
    has written since. The next pass then starts from what they wrote. */
static bool send_patch(const scaler *s, json_t *daemonset, qty_list **policy)
{
    json_t *version = json_object_get(json_object_get(daemonset, "metadata"), "resourceVersion");
    json_t *container = json_pack("{ss, s{so, so}}", "name", s->container, "resources", "requests",
                                  to_json(policy[REQUESTS]), "limits", to_json(policy[LIMITS]));
    json_t *patch = json_pack("{s{sO}, s{s{s{s[o]}}}}", "metadata", "resourceVersion", version,
                              "spec", "template", "spec", "containers", container);
    if (!patch) {
        warnx("%s: cannot make a patch; is a resource name not UTF-8?", s->daemonset_path);
        return false;
    }

    const api_reply reply = api_call(&s->client, s->daemonset_path, patch);
    api_log_refusal(s->daemonset_path, reply);
    if (reply.status == HTTP_OK)
        warnx("%s: patched", s->daemonset_path);
    json_decref(reply.body);
    json_decref(patch);
    return reply.status == HTTP_OK;
}

static bool enforce(const scaler *s, qty_list **policy)
{
    const api_reply reply = api_call(&s->client, s->daemonset_path, NULL);
    json_t *container = find_container(reply.body, s->container);
    json_t *resources = json_object_get(container, "resources");
    bool follows_policy = false;

    if (reply.status != HTTP_OK)
        api_log_refusal(s->daemonset_path, reply);
    else if (!container)
        warnx("%s: there is no container named %s", s->daemonset_path, s->container);
    else if (has_drifted(json_object_get(resources, "requests"), policy[REQUESTS]) ||
             has_drifted(json_object_get(resources, "limits"), policy[LIMITS]))
        follows_policy = send_patch(s, reply.body, policy);
    else
        follows_policy = true;
    json_decref(reply.body);
    return follows_policy;
}

bool check_defaults(const scaler *s)
{
    qty_list *policy[FIELDS] = {new_list(), new_list()};
    const bool is_valid = override_both(policy, s->defaults, "--");

    qty_list_free(policy[REQUESTS]);
    qty_list_free(policy[LIMITS]);
    return is_valid;
}

bool reconcile(const scaler *s)
{
    qty_list *policy[FIELDS] = {new_list(), new_list()};
    const bool follows_policy = override_both(policy, s->defaults, "--") &&
                                (!s->configmap_path || apply_configmap(policy, s)) &&
                                enforce(s, policy);

    qty_list_free(policy[REQUESTS]);
    qty_list_free(policy[LIMITS]);
    return follows_policy;
}
