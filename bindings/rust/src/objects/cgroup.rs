//! The numbers that the kubelet derives from a pod.

use super::{ffi, Pod};
use crate::error::check;
use crate::handle::{c_text, output};
use crate::kubelet::unless_zero;
use crate::{Error, ErrorKind, Quantity, ResourceList, Result};
use std::ptr;

/// The values of a pod's own cgroup.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cgroup {
    /// cgroup v1's `cpu.shares`.
    pub shares: i64,
    /// The microseconds of cpu in each period; `None` if there is no limit.
    pub quota: Option<i64>,
    /// In bytes; `None` if there is no limit.
    pub memory: Option<i64>,
}

impl Pod {
    /// Its own cgroup, with a cpu `period` such as [`CPU_PERIOD`](crate::CPU_PERIOD).
    pub fn cgroup(&self, period: i64) -> Result<Cgroup> {
        let (mut shares, mut quota, mut memory) = (0, 0, 0);
        // SAFETY: see `ffi`.
        check(unsafe {
            ffi::qty_cgroup_pod(self.handle.as_ptr(), period, &mut shares, &mut quota, &mut memory)
        })?;
        Ok(Cgroup { shares, quota: unless_zero(quota), memory: unless_zero(memory) })
    }

    /// A container's `oom_score_adj` on a node with this memory `capacity`. `is_node_critical` says
    /// that the pod's priority class is system-node-critical.
    pub fn oom_score_adjustment(
        &self,
        container: &str,
        capacity: &Quantity,
        is_node_critical: bool,
    ) -> Result<i64> {
        let (pod, index) = (self.handle.as_ptr(), self.index_of(container)?);
        // SAFETY: see `ffi`.
        output(|out| unsafe {
            ffi::qty_oom_score_adjustment(pod, index, capacity, is_node_critical.into(), out)
        })
    }

    /// What a `resourceFieldRef` to `field`, such as `limits.memory`, shows a container. A missing
    /// limit is replaced by the pod's, or else by the node's `allocatable` amount.
    pub fn downward_value(
        &self,
        container: &str,
        field: &str,
        divisor: Option<&Quantity>,
        allocatable: &ResourceList,
    ) -> Result<i64> {
        let (pod, index, node) =
            (self.handle.as_ptr(), self.index_of(container)?, allocatable.as_ptr());
        // SAFETY: see `ffi`.
        output(|out| unsafe {
            ffi::qty_downward_value(pod, index, field.as_ptr(), field.len(), divisor, node, out)
        })
    }

    pub(super) fn index_of(&self, container: &str) -> Result<usize> {
        // SAFETY: the kind may be null, and a name lasts until the pod changes.
        let mut names = (0..).map_while(|index| unsafe {
            let name = ffi::qty_pod_container_name(self.handle.as_ptr(), index, ptr::null_mut());
            (!name.is_null()).then(|| c_text(name))
        });
        names.position(|name| name == container).ok_or_else(|| {
            let cause = format!("the pod has no container {container:?}");
            Error::new(ErrorKind::Argument, cause, Vec::new())
        })
    }
}
