//! What the kubelet makes of a node's capacity and of a container's cpu.

use crate::error::diagnosed;
use crate::handle::output;
use crate::{ffi, Quantity, ResourceList, Result};

/// The usual period of a cpu quota, in microseconds.
pub const CPU_PERIOD: i64 = 100_000;

/// How cpu shares become a weight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Weighting {
    /// The curve of opencontainers/cgroups, on which 1,024 shares are 100.
    #[default]
    Curve = 0,
    /// The formula of older runtimes, and of a pod's own cgroup, on which 1,024 shares are 39.
    Linear = 1,
}

/// cgroup v1's `cpu.shares` for a cpu request.
pub fn cpu_shares(request: &Quantity) -> Result<i64> {
    // SAFETY: see `ffi`.
    output(|out| unsafe { ffi::qty_cgroup_cpu_shares(request, out) })
}

/// The microseconds that a cpu limit may use in each `period`; `None` for a limit of zero.
pub fn cpu_quota(limit: &Quantity, period: i64) -> Result<Option<i64>> {
    // SAFETY: see `ffi`.
    output(|out| unsafe { ffi::qty_cgroup_cpu_quota(limit, period, out) }).map(unless_zero)
}

/// cgroup v2's `cpu.weight`.
pub fn cpu_weight(shares: i64, weighting: Weighting) -> Result<i64> {
    // SAFETY: see `ffi`.
    output(|out| unsafe { ffi::qty_cgroup_cpu_weight(shares, weighting as u32, out) })
}

/// The amount that an eviction threshold, such as `500Mi` or `7.5%`, keeps free.
pub fn eviction_threshold(threshold: &str, capacity: &Quantity) -> Result<Quantity> {
    let (text, length) = (threshold.as_ptr(), threshold.len());
    // SAFETY: see `ffi`.
    output(|out| unsafe { ffi::qty_eviction_threshold(out, text, length, capacity) })
}

/// What is left of a node's `capacity` for pods. `eviction_hard` is written as the kubelet's flag
/// is, such as `memory.available<100Mi,nodefs.available<10%`.
pub fn node_allocatable(
    capacity: &ResourceList,
    kube_reserved: &ResourceList,
    system_reserved: &ResourceList,
    eviction_hard: &str,
) -> Result<ResourceList> {
    let mut left = ResourceList::new();
    let [all, kube, system] = [capacity, kube_reserved, system_reserved].map(ResourceList::as_ptr);
    let (text, length) = (eviction_hard.as_ptr(), eviction_hard.len());
    // SAFETY: see `ffi`.
    diagnosed(|why| unsafe {
        ffi::qty_node_allocatable(left.as_mut_ptr(), all, kube, system, text, length, why)
    })?;
    Ok(left)
}

/// The library gives 0 where there is no limit.
pub(crate) fn unless_zero(limit: i64) -> Option<i64> {
    (limit != 0).then_some(limit)
}
