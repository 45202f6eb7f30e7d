#include "object/patterns.h"

#include <string.h>

/** NULL if there is no such placeholder. */
static const char *value_of(const char *word, const pattern_values *values)
{
    static const char prefix[] = "label:";

    if (strncmp(word, prefix, strlen(prefix)) == 0) {
        const char *found = qty_find_label(values->labels, word + strlen(prefix));

        return found ? found : "";
    }
    return strcmp(word, "name") == 0     ? symbol_text(values->name)
           : strcmp(word, "group") == 0  ? symbol_text(values->group)
           : strcmp(word, "volume") == 0 ? symbol_text(values->volume)
           : strcmp(word, "number") == 0 ? "#"
                                         : NULL;
}

bool qty_fill_pattern(phrase *out, const char *pattern, const pattern_values *values)
{
    phrase done = {""};

    for (const char *open; (open = strchr(pattern, '{'));) {
        const size_t length = strcspn(open + 1, "}");
        const char *value = value_of(qty_excerpt(open + 1, length).text, values);

        if (!value || !open[1 + length])
            return false;
        *out = qty_phrase("%s%s%s", done.text, qty_excerpt(pattern, (size_t)(open - pattern)).text,
                          value);
        done = *out;
        pattern = open + length + strlen("{}");
    }
    *out = qty_phrase("%s%s", done.text, pattern);
    return true;
}
