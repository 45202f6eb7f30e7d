#include "inputs.h"

#include "manifest/read.h"

#include <string.h>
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

void read_inputs(inventory *all, const arguments *given)
{
    const char *home = given->values[OPTION_NAMESPACE];
    document_reader *documents = start_reading(all);

    if (given->operand_count == 0)
        die_of_usage(given, "%s needs a file, or - for standard input", given->subcommand);
    all->default_namespace = home && *home ? home : "default";
    all->nodes = count_option(given, OPTION_NODES, INT32_MAX, REPLICAS_UNKNOWN);
    all->show_progress = isatty(STDERR_FILENO) ? show_progress : NULL;
    progress.due = seconds_now() + 0.5;
    for (size_t i = 0; i < given->operand_count; i++)
        documents_read_path(documents, given->operands[i]);
    documents_finish(documents);
    erase_progress();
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
