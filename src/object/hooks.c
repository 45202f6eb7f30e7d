/* The hooks of Helm and Argo CD. */
#include "object/recorder.h"

/** Whether a list of events, separated by commas, has one that is not among `rare`. */
static bool has_usual_event(slice list, const char *const *rare)
{
    for (size_t start = 0, end = 0; end <= list.length; end++) {
        if (end < list.length && !strchr(", \t\n", list.text[end]))
            continue;
        if (end > start && qty_word_index(list.text + start, end - start, rare) < 0)
            return true;
        start = end + 1;
    }
    return false;
}

void qty_read_hooks(const recorder *into)
{
    static const struct {
        const char *annotation, *rare[8];
    } tools[] = {
        {"argocd.argoproj.io/hook", {"Skip", "SyncFail", "PreDelete", "PostDelete"}},
        {"helm.sh/hook",
         {"test", "test-success", "test-failure", "pre-delete", "post-delete", "pre-rollback",
          "post-rollback"}},
    };

    /* Where an object has both, Argo CD goes by its own. */
    for (size_t i = 0; i < COUNT_OF(tools) && !into->id->is_hook; i++) {
        const field value = qty_member(&into->annotations, tools[i].annotation);
        const slice events = value.type == QTY_VALUE_STRING ? qty_text(&value) : (slice){"", 0};

        into->id->is_hook = events.length > 0;
        into->id->is_dormant = into->id->is_hook && !has_usual_event(events, tools[i].rare);
    }
}
