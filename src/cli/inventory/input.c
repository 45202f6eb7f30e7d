#include "inventory/input.h"

#include "support/text.h"

#include <fnmatch.h>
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

/* A field that is ignored may be an amount that is missing from a total. */
static note_level grade_for_totals(const arguments *given, const char *code, qty_severity severity)
{
    (void)given;
    if (severity == QTY_SEVERITY_FATAL)
        return NOTE_ERROR;
    return severity == QTY_SEVERITY_WARNING || strcmp(code, "invalid/unknown-field") == 0
               ? NOTE_WARNING
               : NOTE_NONE;
}

void take_findings(input *in)
{
    for (size_t i = 0; i < qty_findings_count(in->findings); i++) {
        const char *code = qty_findings_code(in->findings, i);
        const place *where = qty_findings_node(in->findings, i);

        add_note(&in->notes,
                 (note){in->grade(in->given, code, qty_findings_severity(in->findings, i)),
                        where ? *where : (place){.file = in->host.file}, code,
                        qty_findings_path(in->findings, i), qty_findings_message(in->findings, i)});
    }
    qty_findings_clear(in->findings);
}

void add_warning(input *in, const place *where, const char *code, const char *message)
{
    add_note(&in->notes, (note){in->grade(in->given, code, QTY_SEVERITY_WARNING),
                                where ? *where : (place){.file = &in->whole}, code, NULL, message});
}

static void on_object(void *context, const document_object *object)
{
    input *in = context;

    in->host.file = object->file;
    in->take_object(in, object);
    take_findings(in);
    in->host.file = &in->whole;
    if (++in->object_count % OBJECTS_PER_PROGRESS == 0)
        show_progress(in->object_count);
}

static void on_list(void *context, const document_object *list)
{
    input *in = context;

    if (in->take_list)
        in->take_list(in, list);
}

static void on_report(void *context, place where, const char *code, const char *message)
{
    input *in = context;

    if (code)
        add_warning(in, &where, code, message);
    else
        add_note(&in->notes, (note){.level = NOTE_ERROR, .where = where, .message = message});
}

/** A glob matches any run of the path's parts, so that it leaves out all that is in a folder. */
static bool matches_glob(const char *glob, const char *path)
{
    buffer within = {0};
    bool matches = false;

    put(&within, glob);
    put(&within, ends_with(glob, "/") ? "*" : "/*");
    APPEND(within, '\0');
    for (const char *part = path; part && !matches;) {
        matches = fnmatch(glob, part, 0) == 0 || (*glob && fnmatch(within.items, part, 0) == 0);

        const char *slash = strchr(part, '/');

        part = slash ? slash + 1 : NULL;
    }
    free(within.items);
    return matches;
}

static bool is_excluded(void *context, const char *path)
{
    const input *in = context;
    const char *glob;

    for (size_t next = 0; (glob = next_value(in->given, OPTION_EXCLUDE, &next));)
        if (matches_glob(glob, path))
            return true;
    return false;
}

void open_input(input *in)
{
    if (in->findings)
        return;
    in->grade = in->grade ? in->grade : grade_for_totals;
    in->documents = (document_reader){
        .context = in, .take_object = on_object, .take_list = on_list, .report = on_report};
    in->whole.name = "<stdin>";
    tree_host_open(&in->host);
    must(qty_findings_new(&in->findings));
}

void read_paths(input *in, const char *const *paths, size_t count)
{
    if (count == 0)
        die_of_usage(in->given, "%s needs a file, or - for standard input", in->given->subcommand);
    open_input(in);
    in->documents.is_excluded = is_excluded;
    in->whole.name = strcmp(paths[0], "-") == 0 ? "<stdin>" : paths[0];
    progress.is_shown = isatty(STDERR_FILENO);
    progress.due = seconds_now() + 0.5;
    progress.width = 0;
    for (size_t i = 0; i < count; i++)
        documents_read_path(&in->documents, paths[i]);
    documents_finish(&in->documents);
    if (progress.width > 0)
        fprintf(stderr, "\r%*s\r", progress.width, "");
}

bool complain_of_input(input *in)
{
    sort_notes(&in->notes);
    complain_of_notes(&in->notes, NOTE_WARNING);
    complain_of_notes(&in->notes, NOTE_ERROR);
    return is_readable(in);
}

void close_input(input *in)
{
    notes_free(&in->notes);
    qty_findings_free(in->findings);
    tree_host_close(&in->host);
    documents_free(&in->documents);
}
