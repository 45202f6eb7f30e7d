#include <quantity/quantity.h>

#include "base/compiler.h"

const char *qty_version(void)
{
    return QTY_VERSION;
}

const char *qty_status_text(qty_status status)
{
    static const char *const texts[] = {
        [QTY_OK] = "success",
        [QTY_ERROR_SYNTAX] = "malformed text",
        [QTY_ERROR_SUFFIX] = "unknown suffix",
        [QTY_ERROR_LIMIT] = "past a size limit",
        [QTY_ERROR_OVERFLOW] = "value too large",
        [QTY_ERROR_INEXACT] = "digits would be lost",
        [QTY_ERROR_MEMORY] = "out of memory",
        [QTY_ERROR_BUFFER] = "buffer too short",
        [QTY_ERROR_ARGUMENT] = "invalid argument",
        [QTY_ERROR_DIVISION_BY_ZERO] = "division by zero",
        [QTY_ERROR_NAME] = "invalid resource name",
        [QTY_ERROR_OFFSETS] = "row offsets out of order or range",
        [QTY_ERROR_OBJECT] = "unreadable object",
    };

    return (size_t)status < COUNT_OF(texts) ? texts[status] : "unknown status";
}
