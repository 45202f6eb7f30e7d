/* The fields that the library asks of a pod. One that is missing here is only slower to read. */
#include "outline.h"

/* Sets of fields, each with a bit. */
enum {
    SPEC = 1 << 0,
    STATUS = 1 << 1,
    METADATA = 1 << 2,
    NAMESPACE = 1 << 3,
    INIT_CONTAINERS = 1 << 4,
    CONTAINERS = 1 << 5,
    RESOURCES = 1 << 6,
    OVERHEAD = 1 << 7,
    RUNTIME_CLASS = 1 << 8,
    AFFINITY = 1 << 9,
    PRIORITY_CLASS = 1 << 10,
    DEADLINE = 1 << 11,
    NAME = 1 << 12,
    RESTART_POLICY = 1 << 13,
    REQUESTS = 1 << 14,
    LIMITS = 1 << 15,
    STATUSES = 1 << 16,
    INIT_STATUSES = 1 << 17,
    CLAIMED = 1 << 18,
    ALLOCATED = 1 << 19,
    CONDITIONS = 1 << 20,
    PHASE = 1 << 21,
    TYPE = 1 << 22,

    IN_SPEC = INIT_CONTAINERS | CONTAINERS | RESOURCES | OVERHEAD | RUNTIME_CLASS | AFFINITY |
              PRIORITY_CLASS | DEADLINE,
    IN_STATUS = STATUSES | INIT_STATUSES | CLAIMED | RESOURCES | ALLOCATED | CONDITIONS | PHASE
};

outline whole_pod = {.within = SPEC | STATUS | METADATA | IN_SPEC};

static outline outlines[] = {
    {.name = "spec", .bit = SPEC, .within = IN_SPEC},
    {.name = "status", .bit = STATUS, .within = IN_STATUS},
    {.name = "metadata", .bit = METADATA, .within = NAMESPACE},
    {.name = "namespace", .bit = NAMESPACE},
    {.name = "initContainers", .bit = INIT_CONTAINERS, .within = NAME | RESOURCES | RESTART_POLICY},
    {.name = "containers", .bit = CONTAINERS, .within = NAME | RESOURCES},
    {.name = "resources", .bit = RESOURCES, .within = REQUESTS | LIMITS},
    {.name = "overhead", .bit = OVERHEAD, .within = EVERY_MEMBER},
    {.name = "runtimeClassName", .bit = RUNTIME_CLASS},
    {.name = "affinity", .bit = AFFINITY},
    {.name = "priorityClassName", .bit = PRIORITY_CLASS},
    {.name = "activeDeadlineSeconds", .bit = DEADLINE},
    {.name = "name", .bit = NAME},
    {.name = "restartPolicy", .bit = RESTART_POLICY},
    {.name = "requests", .bit = REQUESTS, .within = EVERY_MEMBER},
    {.name = "limits", .bit = LIMITS, .within = EVERY_MEMBER},
    {.name = "containerStatuses", .bit = STATUSES, .within = NAME | RESOURCES | ALLOCATED},
    {.name = "initContainerStatuses", .bit = INIT_STATUSES, .within = NAME | RESOURCES | ALLOCATED},
    {.name = "extraNodeAllocatableResources", .bit = CLAIMED},
    {.name = "allocatedResources", .bit = ALLOCATED, .within = EVERY_MEMBER},
    {.name = "conditions", .bit = CONDITIONS, .within = TYPE},
    {.name = "phase", .bit = PHASE},
    {.name = "type", .bit = TYPE},
};

spelling spellings[SPELLING_SLOTS + 2 * COUNT_OF(outlines)];

static bool add_spelling(PyObject *name, outline *field)
{
    Py_ssize_t length;
    const char *text = PyUnicode_AsUTF8AndSize(name, &length);

    if (!text)
        return false;

    spelling *slot = spelling_of(text, (size_t)length);

    *slot = (spelling){.field = field,
                       .bit = field->bit,
                       .length = (uint8_t)length,
                       .is_json = name == field->key};
    memcpy(slot->text, text, (size_t)length);
    return true;
}

bool learn_outline(void)
{
    for (outline *field = outlines; field < outlines + COUNT_OF(outlines); field++) {
        const field_name *name = name_for(field->name, strlen(field->name));

        if (!name)
            return false;
        field->length = name->length;
        field->key = Py_NewRef(name->json);
        if (!add_spelling(name->json, field) || (name->snake && !add_spelling(name->snake, field)))
            return false;
    }
    return true;
}
