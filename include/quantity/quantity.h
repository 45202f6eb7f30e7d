/* Kubernetes resource quantities, and lists of them.
 *
 * These rules hold in every header:
 * - The object that receives the result comes first, as `out`; numbers and text come last. An `out`
 *   that is a quantity or a handle must hold a valid value, and may be one of the inputs. One that
 *   owns nothing, or that a _new call fills, needs no value.
 * - A call that fails leaves its results unchanged, unless its comment says otherwise.
 * - Any call that makes or changes a quantity or a handle may fail with QTY_ERROR_MEMORY, and with
 *   QTY_ERROR_LIMIT where the result is past a limit. An unknown format, mode, kind, flag or index
 *   is QTY_ERROR_ARGUMENT.
 * - No call aborts, unless memory runs out for a very long decimal (see dec.h). A thread with
 *   128 KB of stack is enough.
 * - Text comes in as pointer and length. It goes out NUL-terminated into `buffer`, whose `size`
 *   bytes may all be overwritten on success. `*length` is the length without the NUL, and is also
 *   set when the call fails with QTY_ERROR_BUFFER: a size of `*length + 1` is enough. `length` may
 *   be NULL, and so may any pointer whose length or size is 0.
 * - No other pointer may be NULL unless its comment says so.
 * - What an object lends out may be passed back to it, even to a call that changes it.
 * - Any number of threads may read one object while none writes it.
 * - The structs never grow. The enumerations may gain values; a status always fits a byte.
 */
#ifndef QUANTITY_QUANTITY_H
#define QUANTITY_QUANTITY_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* QTY_API marks what the library exports: from an ELF or Mach-O library, a DLL, or a WebAssembly
 * module. The headers are installed without it: see plain_headers.py. */
#if defined(_WIN32) && defined(QTY_BUILDING_LIBRARY)
#define QTY_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define QTY_API __attribute__((visibility("default")))
#else
#define QTY_API
#endif

#define QTY_VERSION_MAJOR 1
#define QTY_VERSION_MINOR 2
#define QTY_VERSION_PATCH 0
#define QTY_VERSION "1.2.0"

/** The version of the library that is running, such as "1.2.0". Static text. */
QTY_API const char *qty_version(void);

/** How a call ended. */
typedef int32_t qty_status;
enum {
    QTY_OK = 0,
    QTY_ERROR_SYNTAX = 1,           /**< The text is malformed. */
    QTY_ERROR_SUFFIX = 2,           /**< The suffix is not one of Kubernetes'. */
    QTY_ERROR_LIMIT = 3,            /**< An input or the result is past a stated limit. */
    QTY_ERROR_OVERFLOW = 4,         /**< The value is too large for the type asked for. */
    QTY_ERROR_INEXACT = 5,          /**< Digits would be lost. */
    QTY_ERROR_MEMORY = 6,           /**< An allocation failed. */
    QTY_ERROR_BUFFER = 7,           /**< The buffer is too short. */
    QTY_ERROR_ARGUMENT = 8,         /**< An argument is outside what the call accepts. */
    QTY_ERROR_DIVISION_BY_ZERO = 9, /**< The divisor is zero. */
    QTY_ERROR_NAME = 10,            /**< A resource name is empty, malformed or repeated. */
    QTY_ERROR_OFFSETS = 11,         /**< A row's offsets fall, or leave its column's data. */
    QTY_ERROR_OBJECT = 12           /**< An object cannot be read; findings say why. @since 1.1 */
};

/** A short description of any status. Static text. */
QTY_API const char *qty_status_text(qty_status status);

/** The family of suffixes in which a quantity is written. */
typedef int32_t qty_format;
enum {
    QTY_DECIMAL_SI = 0,      /**< 500m, 129M */
    QTY_BINARY_SI = 1,       /**< 1536Mi */
    QTY_DECIMAL_EXPONENT = 2 /**< 129e6 */
};

/** What to do with digits that do not fit. */
typedef int32_t qty_rounding;
enum {
    QTY_ROUND_UP = 0,   /**< Away from zero, as Kubernetes rounds. */
    QTY_ROUND_DOWN = 1, /**< Toward zero. */
    QTY_ROUND_FLOOR = 2,
    QTY_ROUND_CEILING = 3,
    QTY_ROUND_HALF_UP = 4,   /**< To the nearest; ties away from zero. */
    QTY_ROUND_HALF_DOWN = 5, /**< To the nearest; ties toward zero. */
    QTY_ROUND_HALF_EVEN = 6,
    QTY_ROUND_EXACT = 7 /**< Fail with QTY_ERROR_INEXACT. */
};

/**
 * A whole number of nano-units, of a magnitude below 10^10000, and a format. All-zero bytes are
 * the quantity 0: always start with `qty_quantity q = {0};`.
 *
 * Since 1.1, every value up to 2^63 in magnitude lies in the struct itself. Such a quantity may be
 * copied freely and needs no release, and no call on such values allocates if its result is one
 * too. A larger value may own memory: duplicate it with qty_copy, and release it, on any thread,
 * with qty_clear. Assigning its struct, or copying its bytes, moves it.
 */
typedef struct qty_quantity {
    int64_t private_value;
    int32_t private_scale;
    uint32_t private_flags;
} qty_quantity;

/* ---- Parsing ---- */

/**
 * Parses as Kubernetes does: what is finer than 1n rounds away from zero, a binary suffix caps the
 * magnitude at 2^63 - 1, and most text without a digit is zero. Fails with QTY_ERROR_SYNTAX,
 * QTY_ERROR_SUFFIX, or QTY_ERROR_LIMIT (over 16,384 bytes, an exponent past 2^31 - 1, too large).
 */
QTY_API qty_status qty_parse(qty_quantity *out, const char *text, size_t length);

enum {
    /** Refuses text without a digit (QTY_ERROR_SYNTAX), and text that would be capped
        (QTY_ERROR_OVERFLOW) or rounded (QTY_ERROR_INEXACT). */
    QTY_PARSE_STRICT = 1,
    /** The text is a JSON token: a number, null (zero), or a string, whose white space is
        trimmed. As in Kubernetes, escapes are refused. */
    QTY_PARSE_JSON = 2,
    /** Refuses text without a digit, as QTY_PARSE_STRICT does, but caps and rounds as usual. */
    QTY_PARSE_REQUIRE_DIGIT = 4
};

/** qty_parse with QTY_PARSE_ flags. */
QTY_API qty_status qty_parse_with(qty_quantity *out, const char *text, size_t length,
                                  uint32_t flags);

/** Why text was refused. It owns nothing. */
typedef struct qty_diagnosis {
    size_t offset;        /**< The first byte at fault. */
    const char *cause;    /**< Static text, such as "unknown suffix". */
    char suggestion[48];  /**< The quantity that was probably meant, or "". */
    char alternative[48]; /**< A second reading where the text is ambiguous, or "". */
} qty_diagnosis;

/** Returns what qty_parse_with would, and always fills `diagnosis`; its cause is "" on QTY_OK. */
QTY_API qty_status qty_diagnose(const char *text, size_t length, uint32_t flags,
                                qty_diagnosis *diagnosis);

/* ---- Construction. What is finer than 1n rounds away from zero. ---- */

/** Sets `out` to `value`. */
QTY_API qty_status qty_from_int64(qty_quantity *out, int64_t value, qty_format format);

/** Sets `out` to `value` thousandths. */
QTY_API qty_status qty_from_milli(qty_quantity *out, int64_t value, qty_format format);

/** Sets `out` to `value * 10^scale`. */
QTY_API qty_status qty_from_scaled(qty_quantity *out, int64_t value, int32_t scale,
                                   qty_format format);

/** Sets `out` to the shortest digits that read back as `value`, so that 0.1 is 100m. Infinity and
    NaN are QTY_ERROR_ARGUMENT. */
QTY_API qty_status qty_from_double(qty_quantity *out, double value, qty_format format);

/** Sets `out` to an independent copy of `q`. */
QTY_API qty_status qty_copy(qty_quantity *out, const qty_quantity *q);

/** Releases what `q` owns, and leaves it 0. */
QTY_API void qty_clear(qty_quantity *q);

/** The format in which `q` is written. */
QTY_API qty_format qty_get_format(const qty_quantity *q);

/** Changes how `q` is written, not its value. */
QTY_API qty_status qty_set_format(qty_quantity *q, qty_format format);

/* ---- Text ---- */

enum {
    QTY_SHORT_TEXT_SIZE = 32, /**< Holds the canonical text of up to 19 significant digits. */
    QTY_TEXT_SIZE = 10016,    /**< Holds the canonical text of any quantity. */
    QTY_SUFFIX_SIZE = 8,      /**< Holds any canonical suffix. */
    QTY_ALL_PLACES = -1       /**< As `places`: as many as the exact value needs. */
};

/** Writes the canonical text, which parses back to the same value. So it does in Kubernetes, but
    from 1.38 only up to 29 significant digits. */
QTY_API qty_status qty_to_string(const qty_quantity *q, char *buffer, size_t size, size_t *length);

/** Writes the canonical text in two parts: the number to `buffer`, and the suffix, NUL-terminated,
    to the QTY_SUFFIX_SIZE bytes at `suffix`. */
QTY_API qty_status qty_canonicalize(const qty_quantity *q, char *buffer, size_t size,
                                    size_t *length, char *suffix);

/**
 * Writes `q` in `unit` ("Mi", "m", or "" for none) with exactly `places` digits after the point:
 * 0 to 1,000 (more is QTY_ERROR_LIMIT), or QTY_ALL_PLACES. The text is a valid quantity. Fails with
 * QTY_ERROR_SUFFIX for an unknown unit, and with QTY_ERROR_OVERFLOW where a binary unit would read
 * back capped.
 */
QTY_API qty_status qty_to_unit_string(const qty_quantity *q, const char *unit, size_t unit_length,
                                      int32_t places, qty_rounding rounding, char *buffer,
                                      size_t size, size_t *length);

enum {
    QTY_HUMAN_DECIMAL = 0x100, /**< Never Ki, Mi, ...: for cpu and for counts. */
    QTY_HUMAN_BINARY = 0x200   /**< Ki, Mi, ... wherever they apply: for bytes. */
};

/**
 * Writes `q` for people: in the largest unit that it reaches, rounded half-even to at most
 * `places` (0 to 1,000) digits after the point. Without a QTY_HUMAN_ flag, the units are binary if
 * the format is, or if only they show the value exactly. The text is a valid quantity.
 */
QTY_API qty_status qty_to_human_string(const qty_quantity *q, int32_t places, uint32_t flags,
                                       char *buffer, size_t size, size_t *length);

/* ---- Conversion ---- */

/** Gives `q` if it is whole (else QTY_ERROR_INEXACT) and fits (else QTY_ERROR_OVERFLOW). */
QTY_API qty_status qty_as_int64(const qty_quantity *q, int64_t *value);

/** Gives `q / 10^scale`, rounded. On QTY_ERROR_OVERFLOW, `*value` is INT64_MIN or INT64_MAX. */
QTY_API qty_status qty_scaled_value(const qty_quantity *q, int32_t scale, qty_rounding rounding,
                                    int64_t *value);

/** qty_scaled_value in whole units, rounded away from zero. */
QTY_API qty_status qty_value(const qty_quantity *q, int64_t *value);

/** qty_scaled_value in thousandths, rounded away from zero. */
QTY_API qty_status qty_milli_value(const qty_quantity *q, int64_t *value);

/** The double nearest to `q`, ties to even; an infinity past the largest. */
QTY_API double qty_to_double(const qty_quantity *q);

/* ---- Comparison, by value alone ---- */

/** -1, 0 or 1 as `a` is below, equal to or above `b`. */
QTY_API int qty_cmp(const qty_quantity *a, const qty_quantity *b);

/** qty_cmp against an integer. */
QTY_API int qty_cmp_int64(const qty_quantity *a, int64_t b);

/** -1, 0 or 1 as `q` is negative, zero or positive. */
QTY_API int qty_sign(const qty_quantity *q);

/** 1 if `q` is zero, else 0. */
QTY_API int qty_is_zero(const qty_quantity *q);

/** A hash under which equal values agree. It is unkeyed, and may change between releases. */
QTY_API uint64_t qty_hash(const qty_quantity *q);

/* ---- Exact arithmetic. The result has the first operand's format unless stated. ---- */

/** Sets `out` to `a + b`, in `a`'s format (`b`'s if `a` is zero). */
QTY_API qty_status qty_add(qty_quantity *out, const qty_quantity *a, const qty_quantity *b);

/** Sets `out` to `a - b`, in `a`'s format (`b`'s if `a` is zero). */
QTY_API qty_status qty_sub(qty_quantity *out, const qty_quantity *a, const qty_quantity *b);

/** Sets `out` to `-q`. */
QTY_API qty_status qty_neg(qty_quantity *out, const qty_quantity *q);

/** Sets `out` to the magnitude of `q`. */
QTY_API qty_status qty_abs(qty_quantity *out, const qty_quantity *q);

/** Sets `out` to `a * factor`. */
QTY_API qty_status qty_mul_int64(qty_quantity *out, const qty_quantity *a, int64_t factor);

/** Sets `out` to a copy of the smaller operand; of `a` if they are equal. */
QTY_API qty_status qty_min(qty_quantity *out, const qty_quantity *a, const qty_quantity *b);

/** Sets `out` to a copy of the larger operand; of `a` if they are equal. */
QTY_API qty_status qty_max(qty_quantity *out, const qty_quantity *a, const qty_quantity *b);

/* ---- Arithmetic that rounds, once, to a multiple of `step`. The step must be positive (else
 * QTY_ERROR_ARGUMENT); NULL means 1n. The result has the first operand's format. ---- */

/** Rounds `q` to a multiple of 10^scale. `*exact`, unless NULL, is 1 if that changed nothing. */
QTY_API qty_status qty_round(qty_quantity *out, const qty_quantity *q, int32_t scale,
                             qty_rounding rounding, int *exact);

/** Rounds `q` to a multiple of `step`. `*exact`, unless NULL, is 1 if that changed nothing. */
QTY_API qty_status qty_round_to_step(qty_quantity *out, const qty_quantity *q,
                                     const qty_quantity *step, qty_rounding rounding, int *exact);

/** Sets `out` to `q * numerator / denominator`. Fails with QTY_ERROR_DIVISION_BY_ZERO. */
QTY_API qty_status qty_mul_ratio(qty_quantity *out, const qty_quantity *q, int64_t numerator,
                                 int64_t denominator, const qty_quantity *step,
                                 qty_rounding rounding);

/** Sets `out` to `percent` percent of `q`: 80 of 1Gi, floored to a step of 1Mi, is 819Mi. */
QTY_API qty_status qty_mul_percent(qty_quantity *out, const qty_quantity *q, int64_t percent,
                                   const qty_quantity *step, qty_rounding rounding);

/** Sets `out` to `q / divisor`. Fails with QTY_ERROR_DIVISION_BY_ZERO. */
QTY_API qty_status qty_div_int64(qty_quantity *out, const qty_quantity *q, int64_t divisor,
                                 const qty_quantity *step, qty_rounding rounding);

/** Gives the double nearest to `a / b`. Fails with QTY_ERROR_DIVISION_BY_ZERO. For an exact ratio
    see qty_ratio in dec.h. */
QTY_API qty_status qty_ratio_to_double(const qty_quantity *a, const qty_quantity *b, double *ratio);

/**
 * Gives how many whole times `each` fits in `capacity`; 0 if that is negative. `each` must not be
 * zero (QTY_ERROR_DIVISION_BY_ZERO) or negative (QTY_ERROR_ARGUMENT). On QTY_ERROR_OVERFLOW,
 * `*count` is INT64_MAX.
 */
QTY_API qty_status qty_fit_count(const qty_quantity *each, const qty_quantity *capacity,
                                 int64_t *count);

/* ---- Resource lists ---- */

/**
 * A map from resource name to quantity, in byte order of the names. An absent name differs from
 * one whose amount is zero. Names and amounts that a list gives out are borrowed: they are valid
 * until it next changes or is freed. A list keeps its memory for reuse.
 */
typedef struct qty_list qty_list;

/** Makes an empty list, to be released with qty_list_free. */
QTY_API qty_status qty_list_new(qty_list **out);

/** Releases a list. NULL is allowed. */
QTY_API void qty_list_free(qty_list *list);

/** Removes every name. */
QTY_API void qty_list_clear(qty_list *list);

/** Sets `out` to an independent copy of `list`. */
QTY_API qty_status qty_list_copy(qty_list *out, const qty_list *list);

/** Sets a name to a copy of `amount`. A name is any bytes, but not none (QTY_ERROR_NAME) and at
    most 65,535 (QTY_ERROR_LIMIT). */
QTY_API qty_status qty_list_set(qty_list *list, const char *name, size_t name_length,
                                const qty_quantity *amount);

/** qty_list_set with the amount as qty_parse reads it. */
QTY_API qty_status qty_list_set_text(qty_list *list, const char *name, size_t name_length,
                                     const char *text, size_t length);

/** Removes a name. Returns 1 if it was there, else 0. */
QTY_API int qty_list_remove(qty_list *list, const char *name, size_t name_length);

/** The amount of a name, or NULL if it is absent. */
QTY_API const qty_quantity *qty_list_get(const qty_list *list, const char *name,
                                         size_t name_length);

/** The number of names. */
QTY_API size_t qty_list_count(const qty_list *list);

/** The amount at `index` in name order, or NULL past the end. Also gives its NUL-terminated name;
    `name` and `name_length` may be NULL. */
QTY_API const qty_quantity *qty_list_at(const qty_list *list, size_t index, const char **name,
                                        size_t *name_length);

/** The amount of a standard resource. Never NULL: an absent one reads as zero. */
QTY_API const qty_quantity *qty_list_cpu(const qty_list *list);
QTY_API const qty_quantity *qty_list_memory(const qty_list *list);
QTY_API const qty_quantity *qty_list_storage(const qty_list *list);
QTY_API const qty_quantity *qty_list_ephemeral_storage(const qty_list *list);
QTY_API const qty_quantity *qty_list_pods(const qty_list *list);

/** QTY_OK for a Kubernetes qualified name (`cpu`, `nvidia.com/gpu`), else QTY_ERROR_NAME. Fills
    `diagnosis` unless it is NULL. */
QTY_API qty_status qty_validate_name(const char *name, size_t name_length,
                                     qty_diagnosis *diagnosis);

/** Sets `out` to `a + b`, over the names of both. If `out` is either operand, only the other's
    names are visited. */
QTY_API qty_status qty_list_add(qty_list *out, const qty_list *a, const qty_list *b);

/** Sets `out` to `a - b`, over the names of both. */
QTY_API qty_status qty_list_sub(qty_list *out, const qty_list *a, const qty_list *b);

/** qty_list_sub with zero in place of each negative result, and for each name that `a` lacks. */
QTY_API qty_status qty_list_sub_clamped(qty_list *out, const qty_list *a, const qty_list *b);

/** Sets `out` to the larger amount of each name, `b`'s on a tie; a name in one list alone keeps its
 * amount. */
QTY_API qty_status qty_list_max(qty_list *out, const qty_list *a, const qty_list *b);

/** Sets `out` to the smaller amount of each name, `b`'s on a tie; a name in one list alone keeps
 * its amount. */
QTY_API qty_status qty_list_min(qty_list *out, const qty_list *a, const qty_list *b);

/** Sets `out` to `list` with every amount multiplied by `factor`. */
QTY_API qty_status qty_list_mul_int64(qty_list *out, const qty_list *list, int64_t factor);

/**
 * Sets `out` to `list` with every amount scaled as by qty_mul_ratio; a percentage has a
 * `denominator` of 100. Each amount rounds to the step that `steps` has under its name, as in
 * `cpu=1m,memory=1Mi`, or else to 1n. `steps` may be NULL.
 * @since 1.1
 */
QTY_API qty_status qty_list_mul_ratio(qty_list *out, const qty_list *list, int64_t numerator,
                                      int64_t denominator, const qty_list *steps,
                                      qty_rounding rounding);

/** Sets `out` to the entries of `list` whose names are in `names`, whose amounts are ignored. */
QTY_API qty_status qty_list_mask(qty_list *out, const qty_list *list, const qty_list *names);

/** Sets `out` to the entries of `list` that are not zero. */
QTY_API qty_status qty_list_remove_zeros(qty_list *out, const qty_list *list);

/** Sets `out` to the entries of `list` that are negative. */
QTY_API qty_status qty_list_negatives(qty_list *out, const qty_list *list);

/** Sets `out` to `list` as the API server stores it: rounded away from zero to milli-units. */
QTY_API qty_status qty_list_round_as_stored(qty_list *out, const qty_list *list);

/**
 * Sets `out` to the names that differ once both lists are rounded as stored, each with its change
 * `to - from`. An empty `out` means that there is nothing to write. A name in one list alone
 * always differs, even where its change is zero.
 */
QTY_API qty_status qty_list_diff(qty_list *out, const qty_list *from, const qty_list *to);

/** 1 if the lists have the same names with equal values, else 0. */
QTY_API int qty_list_equal(const qty_list *a, const qty_list *b);

/** 1 if every amount is zero, else 0. */
QTY_API int qty_list_is_zero(const qty_list *list);

/** 1 if any amount is negative, else 0. */
QTY_API int qty_list_has_negative(const qty_list *list);

/** What a capacity means by leaving a name out. */
typedef int32_t qty_absent;
enum {
    QTY_ABSENT_UNLIMITED = 0, /**< Any amount of it fits. */
    QTY_ABSENT_ZERO = 1       /**< There is none of it. */
};

/**
 * Sets `*fits` to 1 if no amount of `list` exceeds `capacity`, else to 0. Sets `out`, unless it is
 * NULL, to the names that do exceed, each with its excess.
 *
 * Names are compared literally, so `requests.cpu` does not bound `cpu`. This is neither a check
 * against a ResourceQuota (see quotas.h) nor the scheduler's check against a node (see nodes.h).
 */
QTY_API qty_status qty_list_fits(qty_list *out, const qty_list *list, const qty_list *capacity,
                                 qty_absent absent, int *fits);

/**
 * Gives how many whole times `each` fits in `capacity`; INT64_MAX, with QTY_OK, if nothing bounds
 * that below it. A negative amount in `each` is QTY_ERROR_ARGUMENT. Names are compared literally,
 * as by qty_list_fits: for the pods that a quota or a node has room for, see quotas.h and nodes.h.
 */
QTY_API qty_status qty_list_fit_count(const qty_list *each, const qty_list *capacity,
                                      qty_absent absent, int64_t *count);

/**
 * Parses kubectl's `cpu=500m,memory=512Mi`; no text is the empty list. A name that is empty,
 * repeated, or holds a space or control character is QTY_ERROR_NAME. `flags` are QTY_PARSE_
 * flags other than QTY_PARSE_JSON. Fills `diagnosis` unless it is NULL: its offset is into the
 * whole text, its suggestion for the refused amount alone.
 */
QTY_API qty_status qty_list_parse(qty_list *out, const char *text, size_t length, uint32_t flags,
                                  qty_diagnosis *diagnosis);

/** Writes what qty_list_parse reads. A name that it could not read back is QTY_ERROR_NAME. */
QTY_API qty_status qty_list_to_string(const qty_list *list, char *buffer, size_t size,
                                      size_t *length);

/** Writes a JSON object of canonical strings. Names are escaped; bytes past ASCII are kept. */
QTY_API qty_status qty_list_to_json(const qty_list *list, char *buffer, size_t size,
                                    size_t *length);

#ifdef __cplusplus
}
#endif

#endif
