#include "document/unread.h"

#include "support/memory.h"

#include <string.h>

typedef struct {
    const char *text;
    size_t length;
} word;

/* clang-format off */
#define WORD(text) {text, sizeof(text) - 1}
/* clang-format on */

struct section {
    word key;
    const word *unread; /**< Ends with an empty word. */
};

static const word in_object[] = {WORD("data"), WORD("binaryData"), WORD("stringData"), {0}};
static const word in_metadata[] = {WORD("managedFields"), {0}};
static const word in_annotations[] = {WORD("kubectl.kubernetes.io/last-applied-configuration"),
                                      {0}};
static const word in_container[] = {
    WORD("args"),           WORD("command"),      WORD("lifecycle"),    WORD("livenessProbe"),
    WORD("readinessProbe"), WORD("startupProbe"), WORD("volumeMounts"), {0}};
static const word in_container_status[] = {WORD("lastState"), WORD("volumeMounts"), {0}};
static const word in_variable[] = {WORD("value"), {0}};
static const word in_status[] = {WORD("images"), {0}};
static const word in_schema[] = {WORD("openAPIV3Schema"), {0}};

static const section sections[] = {
    {WORD("items"), in_object},
    {WORD("object"), in_object},
    {WORD("metadata"), in_metadata},
    {WORD("annotations"), in_annotations},
    {WORD("containers"), in_container},
    {WORD("initContainers"), in_container},
    {WORD("containerStatuses"), in_container_status},
    {WORD("env"), in_variable},
    {WORD("status"), in_status},
    {WORD("schema"), in_schema},
    {WORD("validation"), in_schema},
};

const section *const object_section = &sections[0];

static bool is_word(word expected, const char *text, size_t length)
{
    return expected.length == length && expected.text[0] == text[0] &&
           memcmp(expected.text, text, length) == 0;
}

const section *section_under(const char *key, size_t length)
{
    for (size_t i = 0; i < COUNT_OF(sections); i++)
        if (is_word(sections[i].key, key, length))
            return &sections[i];
    return NULL;
}

bool is_unread(const section *parent, const char *key, size_t length)
{
    for (const word *each = parent->unread; each->text; each++)
        if (is_word(*each, key, length))
            return true;
    return false;
}
