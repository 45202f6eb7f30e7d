#include "kube/policy.h"
#include "quantity/scan.h"

enum { LARGEST_MINOR = 9999 };

qty_status qty_release_parse(qty_release *out, const char *text, size_t length)
{
    const size_t major = length > 0 && text[0] == 'v', first = major + strlen("1.");
    size_t at = first;
    qty_release minor = 0;

    if (length < first || memcmp(text + major, "1.", strlen("1.")) != 0)
        return QTY_ERROR_SYNTAX;
    for (; at < length && is_digit(text[at]) && minor <= LARGEST_MINOR; at++)
        minor = 10 * minor + (text[at] - '0');
    if (at == first || (at < length && text[at] != '.' && text[at] != '-' && text[at] != '+'))
        return QTY_ERROR_SYNTAX;
    *out = minor;
    return QTY_OK;
}

qty_status qty_pod_set_release(qty_pod *pod, qty_release release)
{
    if (release < 0)
        return QTY_ERROR_ARGUMENT;
    pod->release = release;
    return QTY_OK;
}

void qty_warn_of_release(report *r, qty_release release)
{
    if (release != 0 && nearest_release(release) != release)
        qty_report(r, SLIP_UNKNOWN_RELEASE, (place){0},
                   "the rules of Kubernetes 1.%lld are not known, so those of 1.%lld apply",
                   (long long)release, (long long)nearest_release(release));
}

qty_status qty_release_check(qty_release release, qty_findings *findings)
{
    report r = {.findings = findings};

    if (release < 0)
        return QTY_ERROR_ARGUMENT;
    qty_warn_of_release(&r, release);
    return r.status;
}
