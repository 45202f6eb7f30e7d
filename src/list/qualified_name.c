/* Kubernetes' qualified names: an optional DNS subdomain and `/`, then a short name. */
#include <string.h>

#include "list/diagnosis.h"
#include "quantity/scan.h"

enum { MAX_PREFIX_LENGTH = 253, MAX_SHORT_NAME_LENGTH = 63 };

static bool is_lower_or_digit(char c)
{
    return is_digit(c) || (c >= 'a' && c <= 'z');
}

static bool is_letter_or_digit(char c)
{
    return is_lower_or_digit(c) || (c >= 'A' && c <= 'Z');
}

static qty_status check_prefix(const char *text, size_t length, qty_diagnosis *diagnosis)
{
    if (length == 0)
        return diagnose(diagnosis, QTY_ERROR_NAME, 0, "the prefix is empty");
    if (length > MAX_PREFIX_LENGTH)
        return diagnose(diagnosis, QTY_ERROR_NAME, MAX_PREFIX_LENGTH,
                        "the prefix is longer than 253 bytes");
    for (size_t i = 0; i < length; i++) {
        if (is_lower_or_digit(text[i]))
            continue;
        if (text[i] != '-' && text[i] != '.')
            return diagnose(diagnosis, QTY_ERROR_NAME, i,
                            "a prefix has only lower-case letters, digits, '-' and '.'");
        if (i == 0 || i == length - 1 || text[i - 1] == '.' || text[i + 1] == '.')
            return diagnose(diagnosis, QTY_ERROR_NAME, i,
                            "each part of a prefix starts and ends with a letter or digit");
    }
    return QTY_OK;
}

static qty_status check_short_name(const char *text, size_t start, size_t end,
                                   qty_diagnosis *diagnosis)
{
    if (start == end)
        return diagnose(diagnosis, QTY_ERROR_NAME, start, "the name is empty");
    if (end - start > MAX_SHORT_NAME_LENGTH)
        return diagnose(diagnosis, QTY_ERROR_NAME, start + MAX_SHORT_NAME_LENGTH,
                        "the name is longer than 63 bytes");
    for (size_t i = start; i < end; i++) {
        if (is_letter_or_digit(text[i]))
            continue;
        if (text[i] != '-' && text[i] != '_' && text[i] != '.')
            return diagnose(diagnosis, QTY_ERROR_NAME, i,
                            "a name has only letters, digits, '-', '_' and '.'");
        if (i == start || i == end - 1)
            return diagnose(diagnosis, QTY_ERROR_NAME, i,
                            "a name starts and ends with a letter or digit");
    }
    return diagnose(diagnosis, QTY_OK, 0, "");
}

qty_status qty_validate_name(const char *name, size_t name_length, qty_diagnosis *diagnosis)
{
    const char *slash = name_length ? memchr(name, '/', name_length) : NULL;
    const size_t start = slash ? (size_t)(slash - name) + 1 : 0;

    if (slash && check_prefix(name, start - 1, diagnosis) != QTY_OK)
        return QTY_ERROR_NAME;
    return check_short_name(name, start, name_length, diagnosis);
}
