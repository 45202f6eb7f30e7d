/* Pods and lists out of a host's tree. */
#include "admission/policies.h"

/** The pod as text or the word for the failure, and then the findings. */
static const char *read_pod(const char *text)
{
    qty_findings *findings = new_findings();
    qty_pod *out = pod("app untouched=1");
    const qty_status status = qty_pod_read(out, json_reader(), json(text), findings);

    if (status != QTY_OK) {
        assert_int_equal(status, QTY_ERROR_OBJECT);
        assert_string_equal(pod_text(out), "container untouched=1; pod");
    }
    return printed("%s\n%s", status == QTY_OK ? pod_text(out) : "unreadable",
                   findings_text(findings));
}

/** The list as text, or the message of its first finding. */
static const char *read_list(const qty_reader *reader, const char *text)
{
    qty_findings *findings = new_findings();
    qty_list *out = list(LIST_PLACEHOLDER);
    const qty_status status = qty_list_read(out, reader, json(text), findings);

    if (status != QTY_OK)
        assert_string_equal(list_text(out), LIST_PLACEHOLDER);
    return qty_findings_count(findings) ? qty_findings_message(findings, 0) : list_text(out);
}

TEST(takes_a_pod_a_template_or_a_spec)
{
    const char *expected = "container cpu=1 memory=1Gi; pod\n";

#define SPEC APP("'requests':{'cpu':1},'limits':{'memory':'1Gi'}")
    assert_string_equal(read_pod(POD(SPEC)), expected);
    assert_string_equal(read_pod("{'metadata':{},'spec':{" SPEC "}}"), expected);
    assert_string_equal(read_pod("{" SPEC ",'resources':null}"), expected);
#undef SPEC
    assert_string_equal(read_pod(OBJECT("Deployment", "'template':{}")),
                        "unreadable\ninvalid/object spec\n");
    assert_string_equal(read_pod("[]"), "unreadable\ninvalid/type \n");
}

TEST(keeps_the_names_and_kinds_of_containers)
{
    qty_pod *copy = pod("");
    qty_container_kind kind = -1;

    assert_ok(qty_pod_copy(
        copy, pod_of(json("{'containers':[{'name':'web'}],'initContainers':[{'name':'proxy',"
                          "'restartPolicy':'Always'},{}]}"),
                     0)));
    assert_string_equal(qty_pod_container_name(copy, 0, &kind), "proxy");
    assert_int_equal(kind, QTY_CONTAINER_SIDECAR);
    assert_string_equal(qty_pod_container_name(copy, 1, &kind), "");
    assert_int_equal(kind, QTY_CONTAINER_INIT);
    assert_string_equal(qty_pod_container_name(copy, 2, NULL), "web");
    assert_null(qty_pod_container_name(copy, 3, &kind));
}

static int is_finished(const char *phase)
{
    return qty_pod_is_finished(
        pod_of(json(printed("{'spec':{'containers':[{}]},'status':{'phase':'%s'}}", phase)), 0));
}

TEST(tells_whether_a_pod_is_finished)
{
    assert_true(is_finished("Succeeded") && is_finished("Failed"));
    assert_false(is_finished("Running") || is_finished("Pending") || qty_pod_is_finished(pod("")));
}

TEST(matches_statuses_by_name)
{
    assert_string_equal(
        read_pod("{'spec':{'containers':[{'name':'a'},{'name':'b'}]},"
                 "'status':{'containerStatuses':[{'name':'b',"
                 "'allocatedResources':{'cpu':2},'resources':{'requests':{}}},{'name':'c',"
                 "'allocatedResources':{'cpu':9}},{'name':'a',"
                 "'resources':{'limits':{'cpu':1}}}],'allocatedResources':{'cpu':3}}}"),
        "container - - - - cpu=1; container - - cpu=2 {}; pod - - cpu=3\n");
}

TEST(names_every_field_of_the_wrong_type)
{
    assert_string_equal(
        read_pod("{'containers':[7,{'name':[],'resources':{'limits':[],"
                 "'requests':{'cpu':{},'':1}}}],'initContainers':{},'overhead':true}"),
        "unreadable\n"
        "invalid/type initContainers\n"
        "invalid/type containers[0]\n"
        "invalid/type containers[1].name\n"
        "invalid/quantity containers[1].resources.requests[cpu]\n"
        "invalid/type containers[1].resources.requests[]\n"
        "invalid/type containers[1].resources.limits\n"
        "invalid/type overhead\n");
    assert_string_equal(
        complaint(new_policy(), POD(APP("'limits':{'cpu':null}"))),
        "cpu \"null\" is dropped by plain kubectl apply, while Helm and server-side "
        "apply make it 0, and so refuse it as a limit below a request");
    assert_string_equal(complaint(new_policy(), POD("'containers':[null]")),
                        "each of containers must be a mapping, not null");
    assert_string_equal(complaint(new_policy(), POD("'containers':'web'")),
                        "containers must be a list, not the text \"web\"");
    assert_string_equal(complaint(new_policy(), POD(APP("") ",'volumes':[{'emptyDir':1}]")),
                        "emptyDir must be a mapping, not 1");
}

TEST(a_fault_that_spoils_no_total_is_not_fatal)
{
    assert_string_equal(
        read_pod("{'containers':[],'affinity':1,'volumes':[{'emptyDir':{'sizeLimit':'1GB'}}]}"),
        "pod\ninvalid/type affinity\ninvalid/quantity volumes[0].emptyDir.sizeLimit\n");
}

TEST(reads_amounts_as_the_server_does)
{
    const qty_reader *reader = json_reader();

    assert_string_equal(read_list(reader, "{'a':0.5,'b':' 1Gi ','d':1e3,'e':'1n'}"),
                        "a=500m,b=1Gi,d=1k,e=1n");
    assert_list(qty_list_read(out, reader, json("{'a':null}"), NULL), "a=0");
    assert_string_equal(read_list(reader, "{'a':true}"), "a \"true\": a boolean is not a quantity");
    assert_string_equal(read_list(reader, "{'a':[]}"), "a must be a quantity, not a list");
    assert_non_null(strstr(read_list(reader, "{'a':'1GB'}"), "did you mean 1G"));
    assert_non_null(strstr(read_list(reader, "{'a':'1\\t'}"), "a \"1\\x09\": "));
}

TEST(a_strict_reader_refuses_what_would_change)
{
    qty_reader *reader = (qty_reader *)json_reader();

    assert_status(qty_reader_set_flags(reader, QTY_PARSE_JSON), "argument");
    assert_ok(qty_reader_set_flags(reader, QTY_PARSE_STRICT));
    assert_string_equal(read_list(reader, "{'a':'1n'}"), "a=1n");
    assert_string_equal(read_list(reader, "{'a':null}"), "a \"\": null has no digit");
    assert_non_null(strstr(read_list(reader, "{'a':'0.1n'}"), "a \"0.1n\": "));
    assert_non_null(strstr(read_list(reader, "{'a':1e-10}"), "a \"1e-10\": "));
}

TEST(finds_likely_slips)
{
    static const char *const examples[][2] = {
        {"'memory':512", "memory \"512\" is in bytes; did you mean 512Mi?"},
        {"'memory':'2'", "memory \"2\" is in bytes; did you mean 2Gi?"},
        {"'memory':' 500m '", "memory \"500m\" is in thousandths of a byte; did you mean 500Mi?"},
        {"'memory':'0.1Gi'", "memory \"0.1Gi\" is a fractional number of bytes (107374182400m); "
                             "did you mean 102Mi?"},
        {"'memory':'Mi'", "memory \"Mi\" has no number, and is read as 0; is a variable unset?"},
        {"'memory':'16Ei'", "memory \"16Ei\" is capped at 9223372036854775807"},
        {"'cpu':500", "cpu \"500\" is in whole cores; did you mean 500m?"},
        {"'cpu':'500M'", "cpu \"500M\" is in millions of cores; did you mean 500m?"},
        {"'cpu':128,'memory':1048576,'ephemeral-storage':0", "not one finding:\n"},
    };

    foreach (i, examples)
        assert_string_equal(
            complaint(new_policy(), printed(POD(APP("'limits':{%s}")), examples[i][0])),
            examples[i][1]);
}

/* A tree with what JSON cannot write: the strings in a list are numbers, in the words of YAML. */
static qty_value_type bare_type(void *context, const void *node)
{
    return node == context              ? QTY_VALUE_OBJECT
           : *(const char *)node == '!' ? QTY_VALUE_OTHER
                                        : QTY_VALUE_NUMBER;
}

static const void *bare_element(void *context, const void *parent, size_t index,
                                const void *previous, const char **key, size_t *key_length)
{
    (void)parent, (void)previous;
    *key = "a", *key_length = 1;
    return index == 0 ? *(const char **)context : NULL;
}

static const char *bare_text(void *context, const void *scalar, size_t *length)
{
    (void)context;
    *length = strlen(scalar);
    return scalar;
}

static const void *no_member(void *context, const void *object, const char *name, size_t length)
{
    (void)context, (void)object, (void)name, (void)length;
    return NULL;
}

static const void *keep_marker(void *context, const void *node)
{
    (void)context, (void)node;
    return "kept";
}

TEST(reads_the_bare_numbers_of_yaml)
{
    static const char *const examples[][2] = {
        {"010", "a \"010\" is unquoted, so it is octal and means 8; drop the zero"},
        {"-010", "a=-8"},
        {"07", "a=7"},
        {"09", "a=9"},
        {".inf", "a \".inf\": not a finite number"},
        {"!", "a must be a quantity, not a value that JSON cannot hold"},
    };
    qty_findings *findings = new_findings();
    qty_list *out = list("");
    qty_reader *reader = NULL;
    const char *number = NULL;

    assert_ok(
        qty_reader_new(&reader, (void *)&number, bare_type, no_member, bare_element, bare_text));
    foreach (i, examples) {
        number = examples[i][0];
        qty_findings_clear(findings);
        qty_list_read(out, reader, (const void *)&number, findings);
        assert_string_equal(qty_findings_count(findings) ? qty_findings_message(findings, 0)
                                                         : list_text(out),
                            examples[i][1]);
    }
    assert_ptr_equal(qty_findings_node(findings, 0), number);

    qty_reader_set_keep(reader, keep_marker);
    number = padded("0", '7', 22, "");
    assert_int_equal(qty_list_read(out, reader, (const void *)&number, findings), QTY_ERROR_OBJECT);
    assert_string_equal(qty_findings_node(findings, 1), "kept");
    qty_reader_free(reader);
}

TEST(a_finding_is_data)
{
    const cJSON *tree = json("{'containers':[{'resources':{'limits':{'caf\\u00e9':'x'}}}]}");
    qty_findings *findings = new_findings();

    assert_int_equal(qty_pod_read(pod(""), json_reader(), tree, findings), QTY_ERROR_OBJECT);
    assert_string_equal(qty_findings_path(findings, 0),
                        "containers[0].resources.limits[caf\\xc3\\xa9]");
    assert_int_equal(qty_findings_severity(findings, 0), QTY_SEVERITY_FATAL);
    assert_string_equal(((const cJSON *)qty_findings_node(findings, 0))->valuestring, "x");
    assert_null(qty_findings_code(findings, 1));
    assert_null(qty_findings_path(findings, 1));
    assert_null(qty_findings_node(findings, 1));
    assert_null(qty_findings_message(findings, 1));
    assert_int_equal(qty_findings_severity(findings, 1), QTY_SEVERITY_WARNING);
    qty_findings_free(NULL);
}

TEST(each_code_has_a_family_and_a_sentence)
{
    qty_list *seen = list("");
    const char *code, *description;
    size_t count = 0;

    for (; (code = qty_registered_code(count, &description)); count++) {
        assert_non_null(strchr(code, '/'));
        assert_int_equal(description[strlen(description) - 1], '.');
        assert_ok(qty_list_set(seen, TEXT(code), q("1")));
    }
    assert_int_equal(qty_list_count(seen), count);
    assert_non_null(qty_list_get(seen, TEXT("quota/exceeded")));
}

TEST(long_input_is_cut_short_in_findings)
{
    const char *message = complaint(
        new_policy(), printed(POD(APP("'limits':{'cpu':'%s'}")), padded("", 'x', 5000, "")));

    assert_non_null(strstr(message, "xxx...\": "));
    assert_string_equal(complaint(new_policy(), printed(POD(APP("'limits':{'cpu':'%s'}")),
                                                        padded("-", '1', 70, ""))),
                        "cpu \"(an amount of over 60 digits)\": an amount must not be negative");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENTRY(takes_a_pod_a_template_or_a_spec),
        ENTRY(keeps_the_names_and_kinds_of_containers),
        ENTRY(tells_whether_a_pod_is_finished),
        ENTRY(matches_statuses_by_name),
        ENTRY(names_every_field_of_the_wrong_type),
        ENTRY(a_fault_that_spoils_no_total_is_not_fatal),
        ENTRY(reads_amounts_as_the_server_does),
        ENTRY(a_strict_reader_refuses_what_would_change),
        ENTRY(finds_likely_slips),
        ENTRY(reads_the_bare_numbers_of_yaml),
        ENTRY(a_finding_is_data),
        ENTRY(each_code_has_a_family_and_a_sentence),
        ENTRY(long_input_is_cut_short_in_findings),
    };

    return run_all(tests);
}
