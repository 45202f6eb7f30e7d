/* The grammar of a quantity: splits text into its parts, or says where and why it cannot. */
#ifndef QUANTITY_SCAN_H
#define QUANTITY_SCAN_H

#include <stdbool.h>

#include <quantity/quantity.h>

enum {
    MAX_TEXT_LENGTH = 16384,
    PARSE_FLAGS = QTY_PARSE_STRICT | QTY_PARSE_JSON | QTY_PARSE_REQUIRE_DIGIT
};

typedef struct {
    const char *text;
    size_t length;
} text_span;

/** The number `whole.fraction * 10^exponent * 2^shift`. */
typedef struct {
    bool negative;
    text_span whole;
    text_span fraction;
    int32_t exponent;
    unsigned shift;
    qty_format format;
    size_t suffix_offset; /**< Where the number ends. */
    size_t fault_offset;  /**< After a failure. */
    const char *fault;    /**< After a failure: its cause. */
} scanned_text;

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/** Fails with QTY_ERROR_SYNTAX, QTY_ERROR_SUFFIX or QTY_ERROR_LIMIT. */
qty_status qty_scan(scanned_text *scanned, text_span span, uint32_t flags);

/** The text of the quantity that a JSON token holds. */
text_span qty_scan_json(text_span token);

/** `span` without the Unicode white space at its ends. */
text_span qty_scan_trim(text_span span);

#endif
