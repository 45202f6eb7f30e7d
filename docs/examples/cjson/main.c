/* Reads a pod as JSON, prints what it requests, and prints it again with each container's requests
 * doubled. With the official C client, the tree is what v1_pod_convertToJSON gives. */
#include <quantity/adapters/cjson.h>
#include <stdio.h>
#include <stdlib.h>

static qty_findings *findings;

static void check(qty_status status)
{
    if (status == QTY_OK)
        return;
    for (size_t i = 0; findings && i < qty_findings_count(findings); i++)
        fprintf(stderr, "%s: %s\n", qty_findings_path(findings, i),
                qty_findings_message(findings, i));
    fprintf(stderr, "%s\n", qty_status_text(status));
    exit(EXIT_FAILURE);
}

static void print_total(const qty_reader *reader, const cJSON *tree)
{
    qty_pod *pod = NULL;
    qty_list *requests = NULL;
    char text[1024];

    check(qty_pod_new(&pod));
    check(qty_list_new(&requests));
    check(qty_pod_read(pod, reader, tree, findings));
    check(qty_pod_apply_defaults(pod, NULL, 0));
    check(qty_pod_requests(requests, pod, NULL, QTY_POD_USE_STATUS));
    check(qty_list_to_string(requests, text, sizeof text, NULL));
    puts(text);
    qty_list_free(requests);
    qty_pod_free(pod);
}

static void double_requests(const qty_reader *reader, cJSON *resources)
{
    const cJSON *written = cJSON_GetObjectItemCaseSensitive(resources, "requests");
    qty_list *requests = NULL;
    char json[1024];

    if (!cJSON_IsObject(written))
        return;
    check(qty_list_new(&requests));
    check(qty_list_read(requests, reader, written, findings));
    check(qty_list_mul_int64(requests, requests, 2));
    check(qty_list_to_json(requests, json, sizeof json, NULL));
    if (!cJSON_ReplaceItemInObjectCaseSensitive(resources, "requests", cJSON_Parse(json)))
        check(QTY_ERROR_MEMORY);
    qty_list_free(requests);
}

int main(int count, char **arguments)
{
    cJSON *tree = count == 2 ? cJSON_Parse(arguments[1]) : NULL;
    const cJSON *spec = cJSON_GetObjectItemCaseSensitive(tree, "spec");
    const cJSON *containers = cJSON_GetObjectItemCaseSensitive(spec, "containers");
    qty_cjson_scratch scratch;
    qty_reader *reader = NULL;

    if (!tree) {
        fputs("usage: total POD-AS-JSON\n", stderr);
        return EXIT_FAILURE;
    }
    check(qty_findings_new(&findings));
    check(qty_cjson_reader_new(&reader, &scratch));
    print_total(reader, tree);
    for (cJSON *container = cJSON_GetArrayItem(containers, 0); container;
         container = container->next)
        double_requests(reader, cJSON_GetObjectItemCaseSensitive(container, "resources"));

    char *changed = cJSON_PrintUnformatted(tree);

    check(changed ? QTY_OK : QTY_ERROR_MEMORY);
    puts(changed);
    cJSON_free(changed);
    cJSON_Delete(tree);
    qty_reader_free(reader);
    qty_findings_free(findings);
    return EXIT_SUCCESS;
}
