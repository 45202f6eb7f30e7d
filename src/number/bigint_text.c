/* Between integers and decimal digits, a limb's worth at a time. Long ones are first cut in two,
 * again and again, at a power of ten. */
#include "number/bigint.h"
#include "number/digit_triples.h"

static const limb limb_base = (limb)(LIMB_BITS == 64 ? UINT64_C(10000000000000000000) : 1000000000);

/* A cut leaves SHORTEST_CUT * 2^level digits on its right. The levels reach past any decimal. */
enum { SHORTEST_CUT = LONG_LIMBS * LIMB_DIGITS / 2, CUT_LEVELS = 10 };

/** Ten to the digits of each level's cut. */
typedef struct {
    bigint powers[CUT_LEVELS];
} cuts;

/** The level of the longest cut that is shorter than `count` digits. */
static int level_for(size_t count)
{
    return bit_length((count - 1) / SHORTEST_CUT) - 1;
}

static void prepare_cuts(workspace *w, cuts *c, size_t count)
{
    c->powers[0] = qty_bigint_append_zeros(w, qty_bigint_from_int64(w, 1), SHORTEST_CUT);
    for (int level = 1; level <= level_for(count); level++)
        c->powers[level] = qty_bigint_mul(w, c->powers[level - 1], c->powers[level - 1]);
}

static bigint read_by_limbs(workspace *w, const char *digits, size_t count)
{
    limb *limbs = workspace_take(w, count / LIMB_DIGITS + 1);
    size_t size = 0;

    if (!limbs)
        return BIGINT_ZERO;
    for (size_t i = 0; i < count; size++) {
        limb part = 0;

        /* The first part takes the odd digits. */
        for (const size_t end = i + (count - i - 1) % LIMB_DIGITS + 1; i < end; i++)
            part = part * 10 + (limb)(digits[i] - '0');
        limbs[size] = size ? qty_limbs_scale(limbs, limbs, size, limb_base) : 0;
        qty_limbs_add(limbs, limbs, size + 1, &part, 1);
    }
    return bigint_of_limbs(limbs, size, false);
}

static bigint read_by_cuts(workspace *w, const cuts *c, const char *digits, size_t count)
{
    if (!IS_LONG(count / LIMB_DIGITS))
        return read_by_limbs(w, digits, count);

    const int level = level_for(count);
    const size_t right = (size_t)SHORTEST_CUT << level;
    const bigint upper = read_by_cuts(w, c, digits, count - right);
    const bigint lower = read_by_cuts(w, c, digits + count - right, right);
    return qty_bigint_add(w, qty_bigint_mul(w, upper, c->powers[level]), lower);
}

bigint qty_bigint_from_digits(workspace *w, const char *digits, size_t count)
{
    cuts c;

    if (!IS_LONG(count / LIMB_DIGITS))
        return read_by_limbs(w, digits, count);
    prepare_cuts(w, &c, count);
    return read_by_cuts(w, &c, digits, count);
}

/** Writes the digits of `z`, none for zero, so that they end at `end`, and returns their start. It
    overwrites 2 * RUN_DIGITS bytes before that. */
static char *write_by_limbs(workspace *w, char *end, bigint z)
{
    const uint64_t run = UINT64_C(1000000000000);
    limb *scratch = workspace_take(w, z.size);
    char text[2 * RUN_DIGITS + 1];

    for (; scratch && z.size > 0; end -= LIMB_DIGITS) {
        const bool is_last = z.size == 1 && z.limbs[0] < limb_base;
        const uint64_t part =
            is_last ? z.limbs[0] : qty_limbs_divide(scratch, z.limbs, z.size, limb_base);

        write_run(text, part / run);
        write_run(text + RUN_DIGITS, part % run);
        memcpy(end - (sizeof text - 1), text, sizeof text - 1);
        if (is_last)
            return end - count_digits(part);
        z = bigint_of_limbs(scratch, z.size, false);
    }
    return end;
}

/** The digits that `z` is sure to have. */
static size_t least_digits(bigint z)
{
    return (size_t)bigint_digits(z) - 1;
}

static char *write_by_cuts(workspace *w, const cuts *c, char *end, bigint z)
{
    if (w->failed)
        return end;
    if (!IS_LONG(z.size))
        return write_by_limbs(w, end, z);

    const workspace_mark before = w->taken;
    const int level = level_for(least_digits(z));
    char *cut = end - ((size_t)SHORTEST_CUT << level);
    bigint lower;
    const bigint upper = qty_bigint_divide(w, z, c->powers[level], &lower);

    memset(cut, '0', (size_t)(write_by_cuts(w, c, end, lower) - cut));
    end = write_by_cuts(w, c, cut, upper);
    qty_workspace_rewind(w, before);
    return end;
}

static char *write_long(workspace *w, char *end, bigint z)
{
    cuts c;

    prepare_cuts(w, &c, least_digits(z));
    return write_by_cuts(w, &c, end, z);
}

const char *qty_bigint_to_digits(workspace *w, bigint z, size_t *count)
{
    const size_t size = (size_t)bigint_digits(z) + 2 * (size_t)RUN_DIGITS;
    char *text = workspace_take_text(w, size);

    *count = 1;
    if (!text || z.size == 0)
        return "0";

    const char *start = (IS_LONG(z.size) ? write_long : write_by_limbs)(w, text + size, z);
    *count = (size_t)(text + size - start);
    return start;
}
