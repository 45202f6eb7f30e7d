#include "commands/input.h"

#include <string.h>
#include <time.h>
#include <unistd.h>

enum { OBJECTS_PER_PROGRESS = 1024 };

/** A line on the terminal that appears only once reading has taken a while. */
static struct {
    bool is_shown;
    double due;
    int width;
} progress;

static double seconds_now(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void show_progress(size_t objects_read)
{
    if (!progress.is_shown || seconds_now() < progress.due)
        return;
    progress.due = seconds_now() + 0.2;
    progress.width = fprintf(stderr, "\rquantity: %zu objects read", objects_read);
}

void take_findings(input *in)
{
    add_findings(&in->notes, in->findings, &in->whole);
}

/** A list whose items, if it had any, have been counted one by one. */
static bool is_spent_list(const node *root)
{
    const node *items =
        root->type == NODE_SEQUENCE ? root : find_member(root, "items", strlen("items"));

    return items && (is_scalar(items) || items->length == 0);
}

static void on_document(void *context, const document *found)
{
    input *in = context;

    in->take(in, found);
    add_findings(&in->notes, in->findings, in->documents.file);
    if (!is_spent_list(found->root) && ++in->object_count % OBJECTS_PER_PROGRESS == 0)
        show_progress(in->object_count);
}

void open_input(input *in)
{
    in->documents = (document_reader){.context = in, .take = on_document, .notes = &in->notes};
    in->whole.name = "<stdin>";
    documents_open(&in->documents);
    must(qty_findings_new(&in->findings));
}

static void read_operand(input *in, const char *path)
{
    const input_file *empty = documents_read_path(&in->documents, path);
    const bool is_stdin = strcmp(path, "-") == 0;

    if (!empty)
        return;
    add_note(&in->notes, (place){.file = empty}, "slip/empty-input",
             is_stdin ? "this input is empty; did the command before the pipe fail?"
                      : "this input holds no document");
    in->empty_operands++;
    in->has_empty_stdin |= is_stdin;
}

void read_paths(input *in, const char *const *paths, size_t count)
{
    if (count == 0)
        die_of_usage(in->given, "%s needs a file, or - for standard input",
                     in->given->subcommand->name);
    in->documents.excluded = in->given->all[OPTION_EXCLUDE].items;
    in->documents.excluded_count = in->given->all[OPTION_EXCLUDE].count;
    in->whole.name = strcmp(paths[0], "-") == 0 ? "<stdin>" : paths[0];
    progress.is_shown = isatty(STDERR_FILENO);
    progress.due = seconds_now() + 0.5;
    progress.width = 0;
    for (size_t i = 0; i < count; i++)
        read_operand(in, paths[i]);
    if (progress.width > 0)
        fprintf(stderr, "\r%*s\r", progress.width, "");
}

void close_input(input *in)
{
    qty_inventory_free(in->inventory);
    qty_release_graded(&in->notes);
    qty_findings_free(in->findings);
    documents_free(&in->documents);
}
