/*
 * From cgroup v1's shares to cgroup v2's weight.
 *
 * The curve is rounded up, and passes exactly through 100. Two short series hit that point on every
 * platform, which libm's log2 and pow do not promise.
 */
#include <quantity/cgroups.h>

#include "node/cgroup.h"
#include "node/units.h"

static const double LN_2 = 0.69314718055994531, LN_10 = 2.3025850929940457;

/** Enough for either series to reach a double's precision. */
enum { TERMS = 28 };

/** For x >= 1; exact for a power of two. */
static double binary_logarithm(double x)
{
    int halvings = 0;
    double sum = 0;

    for (; x >= 2; halvings++)
        x /= 2;

    /* ln x = 2 (z + z^3 / 3 + z^5 / 5 + ...) */
    const double z = (x - 1) / (x + 1);
    for (int n = TERMS; n >= 0; n--)
        sum = sum * z * z + 1.0 / (2 * n + 1);
    return halvings + 2 * z * sum / LN_2;
}

/** For a small x >= 0; exact for a whole one. */
static double ten_to_the(double x)
{
    const int whole = (int)x;
    double power = 1;

    for (int n = TERMS; n > 0; n--)
        power = 1 + power * (x - whole) * LN_10 / n;
    for (int n = 0; n < whole; n++)
        power *= 10;
    return power;
}

qty_status qty_cgroup_cpu_weight(int64_t shares, uint32_t flags, int64_t *weight)
{
    if (shares < 0 || (flags & ~(uint32_t)QTY_CGROUP_LINEAR_WEIGHT))
        return QTY_ERROR_ARGUMENT;
    if (shares <= MIN_SHARES || shares >= MAX_SHARES) {
        *weight = shares == 0 ? 0 : shares <= MIN_SHARES ? MIN_WEIGHT : MAX_WEIGHT;
        return QTY_OK;
    }
    if (flags & QTY_CGROUP_LINEAR_WEIGHT) {
        *weight = MIN_WEIGHT +
                  (shares - MIN_SHARES) * (MAX_WEIGHT - MIN_WEIGHT) / (MAX_SHARES - MIN_SHARES);
        return QTY_OK;
    }

    /* The parabola that takes 2^1, 2^10 and 2^18 shares to weights of 10^0, 10^2 and 10^4. */
    const double bits = binary_logarithm((double)shares);
    return ceiling_of(ten_to_the((bits - 1) * (bits + 126) / 612), weight);
}
