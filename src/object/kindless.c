#include "object/kindless.h"

/** A member of `parent`, or of the root for NULL. */
typedef struct {
    const char *parent, *name;
} mark;

/** Among the server's own kinds, each of these has a shape that no other has. */
static const struct {
    const char *api_version, *kind;
    mark first, second;
} shapes[] = {
    {"v1", "Pod", {"spec", "containers"}, {NULL, "spec"}},
    {"v1", "Node", {"status", "allocatable"}, {NULL, "metadata"}},
    {"metrics.k8s.io/v1beta1", "PodMetrics", {NULL, "containers"}, {NULL, "window"}},
    {"metrics.k8s.io/v1beta1", "NodeMetrics", {NULL, "usage"}, {NULL, "window"}},
};

/** Signs of amounts, counts or percentages. */
static const mark amounts[] = {
    {"spec", "containers"},  {"spec", "template"},     {"spec", "jobTemplate"},
    {"spec", "replicas"},    {"spec", "resources"},    {"spec", "hard"},
    {"spec", "limits"},      {"spec", "minAvailable"}, {"spec", "maxUnavailable"},
    {"spec", "maxReplicas"}, {"spec", "capacity"},     {"status", "capacity"},
    {"overhead", "podFixed"}};

static bool has(const field *root, mark wanted)
{
    const field parent = wanted.parent ? qty_member(root, wanted.parent) : *root;

    return qty_member(&parent, wanted.name).node;
}

static slice slice_of(const char *text)
{
    return (slice){text, strlen(text)};
}

type_names qty_type_by_shape(const field *root)
{
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++)
        if (has(root, shapes[i].first) && has(root, shapes[i].second))
            return (type_names){slice_of(shapes[i].api_version), slice_of(shapes[i].kind)};
    return (type_names){slice_of(""), slice_of("")};
}

static bool has_amounts(const field *root)
{
    for (size_t i = 0; i < sizeof amounts / sizeof *amounts; i++)
        if (has(root, amounts[i]))
            return true;
    return false;
}

/** A client leaves out both names, so this was written by hand, and kubectl refuses it. */
static bool is_faulty_manifest(const field *root)
{
    return has(root, (mark){NULL, "apiVersion"}) &&
           (has(root, (mark){NULL, "metadata"}) || has(root, (mark){NULL, "spec"}));
}

bool qty_infer_type(type_names *out, const field *root)
{
    const bool is_faulty = is_faulty_manifest(root);

    *out = qty_type_by_shape(root);
    if (out->kind.length > 0 && !is_faulty)
        return true;
    if (is_faulty || has_amounts(root))
        qty_report_at(root, INVALID_OBJECT, "this object has no kind");
    else
        qty_report_at(root, SLIP_NOT_AN_OBJECT,
                      "skipped: with no kind, this is not a Kubernetes object");
    return false;
}
