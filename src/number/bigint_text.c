/* Between integers and decimal digits, a limb's worth at a time unless they are long. */
#include "number/bigint.h"
#include "number/digit_triples.h"

static const limb limb_base = (limb)(LIMB_BITS == 64 ? UINT64_C(10000000000000000000) : 1000000000);

static size_t read_by_limbs(limb *limbs, const char *digits, size_t count)
{
    size_t size = 0;

    for (size_t i = 0; i < count; size++) {
        limb part = 0;

        /* The first part takes the odd digits. */
        for (const size_t end = i + (count - i - 1) % LIMB_DIGITS + 1; i < end; i++)
            part = part * 10 + (limb)(digits[i] - '0');
        limbs[size] = size ? qty_limbs_scale(limbs, limbs, size, limb_base) : 0;
        qty_limbs_add(limbs, limbs, size + 1, &part, 1);
    }
    return size;
}

bigint qty_bigint_from_digits(workspace *w, const char *digits, size_t count)
{
    limb *limbs = workspace_take(w, count / LIMB_DIGITS + 2);

    if (!limbs)
        return BIGINT_ZERO;
    if (!IS_LONG(count / LIMB_BITS * 3))
        return bigint_of_limbs(limbs, read_by_limbs(limbs, digits, count), false);

    unsigned char *values = (unsigned char *)workspace_take_text(w, count);
    if (!values)
        return BIGINT_ZERO;
    for (size_t i = 0; i < count; i++)
        values[i] = (unsigned char)(digits[i] - '0');
    return bigint_of_limbs(limbs, qty_long_from_digits(limbs, values, count), false);
}

/** Writes the digits of `z` so that they end at `end`, and returns their start. It overwrites
    `scratch`, which has the size of `z`, and 2 * RUN_DIGITS bytes before the start. */
static char *write_by_limbs(char *end, bigint z, limb *scratch)
{
    const uint64_t run = qty_powers_of_ten[RUN_DIGITS];
    char text[2 * RUN_DIGITS + 1];

    for (;; end -= LIMB_DIGITS) {
        const bool is_last = z.size == 1 && z.limbs[0] < limb_base;
        const limb part =
            is_last ? z.limbs[0] : qty_limbs_divide(scratch, z.limbs, z.size, limb_base);

        write_run(text, part / run);
        write_run(text + RUN_DIGITS, part % run);
        memcpy(end - (sizeof text - 1), text, sizeof text - 1);
        if (is_last)
            return end - count_digits(part);
        z = bigint_of_limbs(scratch, z.size, false);
    }
}

/** write_by_limbs for a long number, whose digits start at `text` or soon after. */
static char *write_long(char *text, char **end, bigint z, limb *scratch)
{
    memcpy(scratch, z.limbs, z.size * sizeof(limb));
    *end = text + (HAS_GMP ? qty_long_to_digits((unsigned char *)text, scratch, z.size) : 0);
    while (*text == 0)
        text++;
    for (char *digit = text; digit < *end; digit++)
        *digit += '0';
    return text;
}

const char *qty_bigint_to_digits(workspace *w, bigint z, size_t *count)
{
    const size_t size = (size_t)z.size * (LIMB_DIGITS + 1) + 2 * (size_t)RUN_DIGITS;
    char *text = workspace_take_text(w, size);
    limb *scratch = workspace_take(w, z.size);

    *count = 1;
    if (!text || !scratch || z.size == 0)
        return "0";

    char *end = text + size;
    text = IS_LONG(z.size) ? write_long(text, &end, z, scratch) : write_by_limbs(end, z, scratch);
    *count = (size_t)(end - text);
    return text;
}
