/* From the bytes of a file to UTF-8. Windows writes UTF-16, and a byte-order mark before either. */
#ifndef CLI_ENCODING_H
#define CLI_ENCODING_H

#include "support/text.h"

#include <stdio.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

enum { CHUNK_SIZE = 64 * 1024 };

/** Set `stream`, and zero the rest. */
typedef struct {
    FILE *stream;
    enum { ENCODING_UNKNOWN, UTF_8, UTF_16_LITTLE, UTF_16_BIG } encoding;
    bool is_within_line;
    size_t ascii_bytes; /**< So many of the last bytes are known to be ASCII. */
} decoder;

/** Appends a chunk of the stream, and a NUL. Drops a byte-order mark that starts a line, as those
    of joined files do. Returns NULL, or else why the stream cannot be read. */
const char *decode_chunk(decoder *from, buffer *out);

#endif
