/* From paths to streams, and from a stream to its parser. */
#include "document/parsers.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

static const input_file *add_file(document_reader *reader, const char *name)
{
    const input_file file = {arena_copy(&reader->storage, name, strlen(name)),
                             reader->file_count++};

    return arena_copy(&reader->storage, &file, sizeof file);
}

/** Steps to a bracket that opens the next document, or else to the start of that document's first
    line. Returns its first byte that is no preamble, or EOF. */
static int find_document(source *in)
{
    const size_t length = source_fill(in, PROBE_SIZE);
    const char *const start = in->bytes.items + in->next;
    const char *const content = skip_preamble(start, in->at.column == 1), *stop = content;

    while (!is_bracket(*content) && stop > start && stop[-1] != '\n')
        stop--;
    if (starts_with(stop, BYTE_ORDER_MARK))
        stop += strlen(BYTE_ORDER_MARK);
    in->at = position_after(in->at, start, (size_t)(stop - start));
    in->next += (size_t)(stop - start);
    return content == start + length && feof(in->file.stream) ? EOF : (unsigned char)*content;
}

/** Whether only white space lies before another object, as in a run of JSON values. */
static bool has_next_value(const source *in)
{
    const char *text = in->bytes.items + in->next;

    return text[strspn(text, " \t\r\n")] == '{';
}

void documents_read_stream(document_reader *reader, const char *name, FILE *stream)
{
    source in;
    tree out;

    reader->file = add_file(reader, name);
    source_open(&in, reader, stream);
    tree_start(&out, &in);
    for (int first; (first = find_document(&in)) != EOF && !in.has_failed;) {
        if (!is_bracket((char)first) || !starts_as_json(&in))
            read_yaml(&out);
        else
            do
                read_json(&out);
            while (!in.has_failed && has_next_value(&in));
    }
    tree_free(&out);
    source_close(&in);
}

static void report_failure(document_reader *reader, const char *path, int error)
{
    reader->is_empty = false;
    add_note(reader->notes, (place){.file = add_file(reader, path)}, NULL, strerror(error));
}

static bool is_first_visit(document_reader *reader, const struct stat *found)
{
    const uintmax_t key[] = {found->st_dev, found->st_ino};
    const size_t known = reader->visited.count;

    intern(&reader->visited, key, sizeof key);
    reader->is_empty &= reader->visited.count > known;
    return reader->visited.count > known;
}

static bool has_manifest_extension(const char *path)
{
    const char *dot = strrchr(path, '.');

    return dot && (strcasecmp(dot, ".yaml") == 0 || strcasecmp(dot, ".yml") == 0 ||
                   strcasecmp(dot, ".json") == 0);
}

static void read_file(document_reader *reader, const char *path)
{
    FILE *stream = fopen(path, "rb");

    if (!stream) {
        report_failure(reader, path, errno);
        return;
    }
    documents_read_stream(reader, path, stream);
    fclose(stream);
}

static int is_visible(const struct dirent *found)
{
    return found->d_name[0] != '.';
}

/** A glob matches any run of the path's parts, so that it leaves out all that is in a folder. */
static bool matches_glob(const char *glob, const char *path)
{
    const char *within = phrase("%s%s*", glob, ends_with(glob, "/") ? "" : "/");

    for (const char *part = path;; part++) {
        if (fnmatch(glob, part, 0) == 0 || (*glob && fnmatch(within, part, 0) == 0))
            return true;
        part = strchr(part, '/');
        if (!part)
            return false;
    }
}

static bool is_excluded(const document_reader *reader, const char *path)
{
    for (size_t i = 0; i < reader->excluded_count; i++)
        if (matches_glob(reader->excluded[i], path))
            return true;
    return false;
}

static void read_path(document_reader *reader, const char *path, bool is_operand);

static void read_folder(document_reader *reader, const char *path)
{
    struct dirent **entries;
    const int count = scandir(path, &entries, is_visible, alphasort);
    buffer child = {0};

    if (count < 0) {
        report_failure(reader, path, errno);
        return;
    }
    for (int i = 0; i < count; i++) {
        child.count = 0;
        put(&child, phrase("%s%s%s", path, ends_with(path, "/") ? "" : "/", entries[i]->d_name));
        read_path(reader, child.items, false);
        free(entries[i]);
    }
    free(entries);
    free(child.items);
}

/** An operand is read whatever its name or type, which admits a shell's `<(...)`. */
static void read_path(document_reader *reader, const char *path, bool is_operand)
{
    const bool is_wanted = is_operand || has_manifest_extension(path);
    struct stat found;

    if (is_excluded(reader, path))
        return;
    if (stat(path, &found) != 0) {
        if (is_wanted || errno != ENOENT)
            report_failure(reader, path, errno);
    } else if (S_ISDIR(found.st_mode)) {
        if (is_first_visit(reader, &found))
            read_folder(reader, path);
    } else if (S_ISREG(found.st_mode) ? is_wanted && is_first_visit(reader, &found) : is_operand) {
        read_file(reader, path);
    }
}

const input_file *documents_read_path(document_reader *reader, const char *path)
{
    const bool is_stdin = strcmp(path, "-") == 0;
    const char *name = is_stdin ? "<stdin>" : path;

    reader->is_empty = is_stdin || !is_excluded(reader, path);
    if (is_stdin)
        documents_read_stream(reader, name, stdin);
    else
        read_path(reader, path, true);
    return reader->is_empty ? add_file(reader, name) : NULL;
}

void documents_free(document_reader *reader)
{
    qty_reader_free(reader->trees);
    qty_arena_release(&reader->storage);
    qty_symbols_release(&reader->visited);
}
