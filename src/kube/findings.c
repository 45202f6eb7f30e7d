#include <stdlib.h>

#include "base/arena.h"
#include "kube/report.h"

typedef struct {
    finding_code code;
    qty_severity severity;
    const void *node;
    const char *path, *message;
    finding_subject subject;
} finding;

struct qty_findings {
    VECTOR(finding) list;
    arena text;
};

static const struct {
    const char *code;
    qty_severity severity;
} registry[] = {
#define AS_ROW(name, code, severity, meaning) {code, QTY_SEVERITY_##severity},
    FINDING_CODES(AS_ROW)
#undef AS_ROW
};

/* Apart from the registry, so that a static link drops this text unless it is asked for. */
static const char *const meanings[] = {
#define AS_MEANING(name, code, severity, meaning) meaning,
    FINDING_CODES(AS_MEANING)
#undef AS_MEANING
};

static bool is_refusal(finding_code code)
{
    return code <= QUOTA_UNSTATED;
}

static bool append(qty_findings *findings, finding made)
{
    const char **const texts[] = {&made.path, &made.message, &made.subject.kind,
                                  &made.subject.namespace_name, &made.subject.name};

    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        if (*texts[i] &&
            !(*texts[i] = qty_arena_copy(&findings->text, *texts[i], strlen(*texts[i]))))
            return false;
    return APPEND_ALL(findings->list, &made, 1);
}

void qty_copy_findings(report *r, const qty_findings *from, size_t first)
{
    for (size_t i = first; r->findings && i < from->list.count; i++)
        has_memory(r, append(r->findings, from->list.items[i]));
}

void qty_record(report *r, finding_code code, bool is_lenient, const place *where,
                const char *message)
{
    qty_severity severity = registry[code].severity;

    if (severity == QTY_SEVERITY_FATAL && is_lenient)
        severity = QTY_SEVERITY_ERROR;
    if (severity == QTY_SEVERITY_FATAL)
        succeeds(r, QTY_ERROR_OBJECT);
    r->refusals += is_refusal(code);
    if (r->findings && (severity == QTY_SEVERITY_FATAL || !has_code(r->waived, code)))
        has_memory(r, append(r->findings, (finding){code, severity, where->node, where->path.text,
                                                    message, r->subject}));
}

void qty_report(report *r, finding_code code, place where, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    qty_record(r, code, false, &where, r->findings ? qty_phrase_of(format, arguments).text : "");
    va_end(arguments);
}

phrase qty_amount_phrase(const qty_quantity *amount)
{
    enum { LONGEST_AMOUNT = 64 };
    phrase made;

    if (qty_to_string(amount, made.text, LONGEST_AMOUNT, NULL) != QTY_OK)
        return qty_phrase("(an amount of over 60 digits)");
    return made;
}

code_set qty_codes_named(const char *words, size_t length)
{
    code_set found = {0};

    for (size_t start = 0, end = 0; end <= length; end++) {
        if (end < length && !strchr(", \t\n", words[end]))
            continue;
        for (finding_code i = 0; end > start && i < FINDING_CODE_COUNT; i++) {
            const char *code = registry[i].code;
            const size_t size = end - start;

            if (strncmp(code, words + start, size) == 0 &&
                (code[size] == '\0' || code[size] == '/'))
                found.words[i / 32] |= UINT32_C(1) << i % 32;
        }
        start = end + 1;
    }
    return found;
}

qty_status qty_findings_new(qty_findings **out)
{
    qty_findings *findings = calloc(1, sizeof *findings);

    if (!findings)
        return QTY_ERROR_MEMORY;
    *out = findings;
    return QTY_OK;
}

void qty_findings_clear(qty_findings *findings)
{
    findings->list.count = 0;
    qty_arena_release(&findings->text);
}

void qty_findings_free(qty_findings *findings)
{
    if (!findings)
        return;
    qty_findings_clear(findings);
    free(findings->list.items);
    free(findings);
}

size_t qty_findings_count(const qty_findings *findings)
{
    return findings->list.count;
}

static finding finding_at(const qty_findings *findings, size_t index)
{
    return index < findings->list.count ? findings->list.items[index]
                                        : (finding){.code = FINDING_CODE_COUNT};
}

const char *qty_findings_code(const qty_findings *findings, size_t index)
{
    return qty_registered_code(finding_at(findings, index).code, NULL);
}

qty_severity qty_findings_severity(const qty_findings *findings, size_t index)
{
    return finding_at(findings, index).severity;
}

const char *qty_findings_path(const qty_findings *findings, size_t index)
{
    return finding_at(findings, index).path;
}

const void *qty_findings_node(const qty_findings *findings, size_t index)
{
    return finding_at(findings, index).node;
}

const char *qty_findings_message(const qty_findings *findings, size_t index)
{
    return finding_at(findings, index).message;
}

const char *qty_findings_object(const qty_findings *findings, size_t index,
                                const char **namespace_name, const char **name, const void **origin)
{
    const finding_subject subject = finding_at(findings, index).subject;

    if (namespace_name)
        *namespace_name = subject.namespace_name;
    if (name)
        *name = subject.name;
    if (origin)
        *origin = subject.origin;
    return subject.kind;
}

const char *qty_registered_code(size_t index, const char **description)
{
    if (index >= FINDING_CODE_COUNT)
        return NULL;
    if (description)
        *description = meanings[index];
    return registry[index].code;
}
