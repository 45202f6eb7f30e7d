/* The contract for text that leaves the library: whole and NUL-terminated, or not at all. */
#ifndef NUMBER_TEXT_OUTPUT_H
#define NUMBER_TEXT_OUTPUT_H

#include <string.h>

#include <quantity/quantity.h>

/** Reports that the text has `needed` bytes. If they and a NUL fit, writes that NUL. */
static inline qty_status reserve_text(size_t needed, char *buffer, size_t size, size_t *length)
{
    if (length)
        *length = needed;
    if (needed >= size)
        return QTY_ERROR_BUFFER;
    buffer[needed] = '\0';
    return QTY_OK;
}

static inline qty_status emit_text(const char *text, size_t text_length, char *buffer, size_t size,
                                   size_t *length)
{
    const qty_status status = reserve_text(text_length, buffer, size, length);

    if (status == QTY_OK)
        memcpy(buffer, text, text_length);
    return status;
}

#endif
