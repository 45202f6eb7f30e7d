/* A store as Arrow structs, without a copy. Their callbacks do not touch Python. */
#include "column.h"

static void release_schema(arrow_schema *schema)
{
    schema->release = NULL;
}

void export_schema(arrow_schema *out, store_type type)
{
    *out = (arrow_schema){
        .format = type == STORE_TEXT         ? "U"
                  : type == STORE_SHORT_TEXT ? "u"
                  : type == STORE_DOUBLE     ? "g"
                                             : "l",
        .name = "",
        .flags = ARROW_NULLABLE,
        .release = release_schema,
    };
}

static void release_array(arrow_array *array)
{
    store_release(array->private_data);
    array->release = NULL;
}

void export_array(arrow_array *out, store *shared)
{
    atomic_fetch_add(&shared->references, 1);
    *out = (arrow_array){
        .length = (int64_t)shared->rows,
        .null_count = (int64_t)shared->null_count,
        .n_buffers = shared->text ? 3 : 2,
        .buffers = shared->buffers,
        .release = release_array,
        .private_data = shared,
    };
}

/** A stream of one chunk. */
typedef struct {
    store_type type;
    arrow_array unread;
} stream_state;

static int stream_schema(arrow_stream *stream, arrow_schema *out)
{
    export_schema(out, ((stream_state *)stream->private_data)->type);
    return 0;
}

static int stream_next(arrow_stream *stream, arrow_array *out)
{
    stream_state *state = stream->private_data;

    *out = state->unread;
    state->unread.release = NULL;
    return 0;
}

static const char *stream_error(arrow_stream *Py_UNUSED(stream))
{
    return NULL;
}

static void release_stream(arrow_stream *stream)
{
    stream_state *state = stream->private_data;

    ARROW_RELEASE(&state->unread);
    free(state);
    stream->release = NULL;
}

typedef union {
    arrow_schema schema;
    arrow_array array;
    arrow_stream stream;
} contents;

/** Releases what no importer moved out. */
static void destroy_capsule(PyObject *capsule)
{
    const char *name = PyCapsule_GetName(capsule);
    contents *held = PyCapsule_GetPointer(capsule, name);

    if (strcmp(name, SCHEMA_CAPSULE) == 0)
        ARROW_RELEASE(&held->schema);
    else if (strcmp(name, ARRAY_CAPSULE) == 0)
        ARROW_RELEASE(&held->array);
    else
        ARROW_RELEASE(&held->stream);
    free(held);
}

/** Makes a capsule of a struct that holds nothing yet. */
static PyObject *empty_capsule(const char *name, contents **held)
{
    *held = calloc(1, sizeof **held);
    if (!*held) {
        PyErr_NoMemory();
        return NULL;
    }

    PyObject *capsule = PyCapsule_New(*held, name, destroy_capsule);
    if (!capsule)
        free(*held);
    return capsule;
}

PyObject *schema_capsule(store_type type)
{
    contents *held;
    PyObject *capsule = empty_capsule(SCHEMA_CAPSULE, &held);

    if (capsule)
        export_schema(&held->schema, type);
    return capsule;
}

PyObject *array_capsule(store *shared)
{
    contents *held;
    PyObject *capsule = empty_capsule(ARRAY_CAPSULE, &held);

    if (capsule)
        export_array(&held->array, shared);
    return capsule;
}

PyObject *stream_capsule(store *shared)
{
    contents *held;
    PyObject *capsule = empty_capsule(STREAM_CAPSULE, &held);

    if (!capsule)
        return NULL;

    stream_state *state = malloc(sizeof *state);
    if (!state)
        return keep_on_success(QTY_ERROR_MEMORY, capsule);
    state->type = shared->type;
    export_array(&state->unread, shared);
    held->stream = (arrow_stream){stream_schema, stream_next, stream_error, release_stream, state};
    return capsule;
}
