/* Which kernels this processor can run. */
#include "batch/kernel.h"

batch_kernel *qty_batch_kernel(size_t index)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") && index-- == 0)
        return qty_batch_avx512;
    if (__builtin_cpu_supports("avx2") && index-- == 0)
        return qty_batch_avx2;
#endif
    (void)index;
    return NULL;
}
