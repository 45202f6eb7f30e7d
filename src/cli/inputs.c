#include "inputs.h"

#include "manifest/read.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static double seconds_now(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/** A line on the terminal that appears only once reading has taken a while. */
static struct {
    double due;
    int width;
} progress;

static void show_progress(size_t objects_read)
{
    if (seconds_now() < progress.due)
        return;
    progress.due = seconds_now() + 0.2;
    progress.width = fprintf(stderr, "\rquantity: %zu objects read", objects_read);
}

static void erase_progress(void)
{
    if (progress.width > 0)
        fprintf(stderr, "\r%*s\r", progress.width, "");
}

typedef struct {
    inventory *all;
    symbol_table visited; /**< By device and inode, so that links add nothing twice. */
} walk;

static void note_failure(inventory *all, const char *path, int error)
{
    add_note(all, NOTE_ERROR, (place){.file = add_file(all, path)}, "%s", strerror(error));
}

static bool is_first_visit(walk *state, const struct stat *found)
{
    const uintmax_t key[] = {found->st_dev, found->st_ino};
    const size_t known = state->visited.count;

    intern(&state->visited, key, sizeof key);
    return state->visited.count > known;
}

static bool has_manifest_extension(const char *path)
{
    const char *dot = strrchr(path, '.');

    return dot && (strcasecmp(dot, ".yaml") == 0 || strcasecmp(dot, ".yml") == 0 ||
                   strcasecmp(dot, ".json") == 0);
}

static void read_file(inventory *all, const char *path)
{
    FILE *stream = fopen(path, "rb");

    if (!stream) {
        note_failure(all, path, errno);
        return;
    }
    read_manifests(all, add_file(all, path), stream);
    fclose(stream);
}

static int is_visible(const struct dirent *found)
{
    return found->d_name[0] != '.';
}

static void read_path(walk *state, const char *path, bool is_operand);

static void read_folder(walk *state, const char *path)
{
    struct dirent **entries;
    const int count = scandir(path, &entries, is_visible, alphasort);
    buffer child = {0};

    if (count < 0) {
        note_failure(state->all, path, errno);
        return;
    }
    for (int i = 0; i < count; i++) {
        child.count = 0;
        put(&child, path);
        put(&child, ends_with(path, "/") ? "" : "/");
        put_bytes(&child, entries[i]->d_name, strlen(entries[i]->d_name) + 1);
        read_path(state, child.items, false);
        free(entries[i]);
    }
    free(entries);
    free(child.items);
}

/** An operand is read whatever its name or type, which admits a shell's `<(...)`. */
static void read_path(walk *state, const char *path, bool is_operand)
{
    const bool is_wanted = is_operand || has_manifest_extension(path);
    struct stat found;

    if (stat(path, &found) != 0) {
        if (is_wanted || errno != ENOENT)
            note_failure(state->all, path, errno);
    } else if (S_ISDIR(found.st_mode)) {
        if (is_first_visit(state, &found))
            read_folder(state, path);
    } else if (S_ISREG(found.st_mode) ? is_wanted && is_first_visit(state, &found) : is_operand) {
        read_file(state->all, path);
    }
}

void read_inputs(inventory *all, const arguments *given)
{
    const char *home = given->values[OPTION_NAMESPACE];
    walk state = {.all = all};

    if (given->operand_count == 0)
        die_of_usage(given, "%s needs a file, or - for standard input", given->subcommand);
    all->default_namespace = home && *home ? home : "default";
    all->nodes = count_option(given, OPTION_NODES, INT32_MAX, REPLICAS_UNKNOWN);
    all->show_progress = isatty(STDERR_FILENO) ? show_progress : NULL;
    progress.due = seconds_now() + 0.5;
    for (size_t i = 0; i < given->operand_count; i++) {
        if (strcmp(given->operands[i], "-") == 0)
            read_manifests(all, add_file(all, "<stdin>"), stdin);
        else
            read_path(&state, given->operands[i], true);
    }
    erase_progress();
    symbol_table_free(&state.visited);
}

bool is_finding(const inventory *all, const note *subject)
{
    return subject->level == NOTE_FINDING || (subject->level == NOTE_REFUSAL && all->is_checking);
}

bool print_notes(inventory *all)
{
    bool is_readable = true;

    sort_notes(all);
    for (size_t i = 0; i < all->notes.count; i++) {
        const note *subject = &all->notes.items[i];
        const place *where = &subject->where;

        if (is_finding(all, subject))
            continue;
        is_readable &= subject->level == NOTE_WARNING;
        complain("%s%s: %s%s", where->file->name, position_phrase(where->at).text,
                 subject->level == NOTE_WARNING ? "warning: " : "", subject->message);
    }
    return is_readable;
}

void put_name(buffer *out, const symbol *name)
{
    if (name)
        put_printable(out, name->text, name->length);
    else
        put(out, name_phrase(NULL).text);
}

void put_json_name(buffer *out, const symbol *name)
{
    if (name)
        put_json_string(out, name->text, name->length);
    else
        put(out, "null");
}

void put_json_place(buffer *out, place where)
{
    put(out, "\"file\":");
    put_json_string(out, where.file->name, strlen(where.file->name));
    put(out, ",\"line\":");
    put_count(out, where.at.line);
}
