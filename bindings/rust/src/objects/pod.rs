use super::{ffi, reader, Policy};
use crate::error::check;
use crate::ffi::Status;
use crate::handle::{c_text, with_memory, Handle};
use crate::{Node, Quantity, ResourceList, Result};
use serde::{Deserialize, Serialize};
use std::ops::BitOr;
use std::sync::Arc;
use std::{fmt, ptr};

/// A pod's quality of service class. It displays as Kubernetes' name for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize)]
pub enum Qos {
    /// No cpu or memory is requested or limited.
    BestEffort = 0,
    /// Neither of the other two.
    Burstable = 1,
    /// Cpu and memory are limited everywhere, to what is requested.
    Guaranteed = 2,
}

impl fmt::Display for Qos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // SAFETY: every class has static text.
        f.pad(&unsafe { c_text(ffi::qty_qos_text(*self as i32)) })
    }
}

/// What a pod's totals count. Combine these with `|`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Counting(u32);

impl Counting {
    /// The spec, with its overhead.
    pub const SPEC: Self = Self(0);
    /// Leaves the overhead out.
    pub const EXCLUDE_OVERHEAD: Self = Self(1);
    /// Ignores pod-level resources.
    pub const SKIP_POD_LEVEL: Self = Self(2);
    /// During a resize, counts the largest of the spec and the container statuses.
    pub const USE_STATUS: Self = Self(8);
    /// As `USE_STATUS`, and reads the pod-level status too.
    pub const USE_POD_STATUS: Self = Self(8 | 16);
    /// Counts a missing cpu or memory request as the scheduler's scoring does.
    pub const SCHEDULER_DEFAULTS: Self = Self(32);
}

impl BitOr for Counting {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// What set a total, overhead aside.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Source {
    /// App containers and sidecars together.
    SteadyState,
    /// The init container of this name, with the sidecars before it.
    InitContainer(String),
    /// The pod-level resources.
    PodLevel,
}

/// How the total of one resource came about.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// `None` if nothing names the resource.
    pub source: Option<Source>,
    /// The part that is overhead.
    pub overhead: Option<Quantity>,
    /// For a limit, whether the pod cannot exceed it. One container without a limit may.
    pub is_bound: bool,
}

/// The resources of a pod, as the API server would store it.
///
/// ```
/// use libquantity::{Pod, Qos};
///
/// let pod = Pod::read(&serde_json::json!({
///     "initContainers": [{"restartPolicy": "Always", "resources": {"limits": {"cpu": "50m"}}}],
///     "containers": [{"resources": {"requests": {"cpu": 0.3}}}],
/// }))?;
/// assert_eq!(pod.requests()?.to_string(), "cpu=350m");
/// assert_eq!(pod.qos(), Qos::Burstable);
/// # Ok::<(), libquantity::Error>(())
/// ```
pub struct Pod {
    pub(super) handle: Handle<ffi::Pod>,
    /// As it was before its defaults, which is what a patch must start from.
    pub(super) written: Option<Arc<Pod>>,
}

impl Pod {
    /// Reads a Pod, a pod template or a pod spec, and applies the server's defaults.
    /// [`Policy::pod`] also applies those of a namespace or of another release.
    pub fn read(object: &impl Serialize) -> Result<Self> {
        Policy::new().pod(object)
    }

    pub(super) fn read_as_written(object: &impl Serialize) -> Result<Self> {
        let mut pod = Self::empty();
        // SAFETY: see `ffi`.
        reader::read(object, |reader, node, findings| unsafe {
            ffi::qty_pod_read(pod.handle.as_mut(), reader, node, findings)
        })?;
        Ok(pod)
    }

    pub(super) fn empty() -> Self {
        // SAFETY: the two calls are a pair.
        let made = unsafe { Handle::new(|out| ffi::qty_pod_new(out), ffi::qty_pod_free) };
        Self { handle: with_memory(made), written: None }
    }

    /// The effective requests, with sidecars, init containers and overhead.
    pub fn requests(&self) -> Result<ResourceList> {
        self.requests_with(Counting::SPEC)
    }

    /// The effective limits. A total may be no bound: see [`Explanation::is_bound`].
    pub fn limits(&self) -> Result<ResourceList> {
        self.limits_with(Counting::SPEC)
    }

    /// [`Self::requests`], counted another way.
    pub fn requests_with(&self, counting: Counting) -> Result<ResourceList> {
        let pod = self.handle.as_ptr();
        // SAFETY: the amounts for missing requests may be null.
        ResourceList::make(|out| unsafe {
            ffi::qty_pod_requests(out, pod, ptr::null(), counting.0)
        })
    }

    /// [`Self::limits`], counted another way.
    pub fn limits_with(&self, counting: Counting) -> Result<ResourceList> {
        // SAFETY: see `ffi`.
        ResourceList::make(|out| unsafe {
            ffi::qty_pod_limits(out, self.handle.as_ptr(), counting.0)
        })
    }

    /// What it takes on its node, also during a resize; nothing once it is finished.
    pub fn demand(&self) -> Result<ResourceList> {
        Ok(self.demand_and_count()?.0)
    }

    fn demand_and_count(&self) -> Result<(ResourceList, i64)> {
        let (pod, mut count) = (self.handle.as_ptr(), 0);
        // SAFETY: see `ffi`.
        let demand = ResourceList::make(|out| unsafe { ffi::qty_pod_demand(out, pod, &mut count) });
        Ok((demand?, count))
    }

    /// What it uses of a ResourceQuota, under every key that counts it.
    pub fn usage(&self) -> Result<ResourceList> {
        // SAFETY: see `ffi`.
        ResourceList::make(|out| unsafe { ffi::qty_pod_usage(out, self.handle.as_ptr()) })
    }

    /// The quality of service class.
    pub fn qos(&self) -> Qos {
        // SAFETY: see `ffi`.
        match unsafe { ffi::qty_pod_qos(self.handle.as_ptr()) } {
            0 => Qos::BestEffort,
            2 => Qos::Guaranteed,
            _ => Qos::Burstable,
        }
    }

    /// Whether the pod has ended, and so takes no room on its node.
    pub fn is_finished(&self) -> bool {
        // SAFETY: see `ffi`.
        unsafe { ffi::qty_pod_is_finished(self.handle.as_ptr()) != 0 }
    }

    /// Explains one resource of the requests.
    pub fn explain_request(&self, name: &str, counting: Counting) -> Result<Explanation> {
        // SAFETY: the amounts for missing requests may be null.
        self.explain(|out, pod| unsafe {
            ffi::qty_pod_explain_request(
                out,
                pod,
                name.as_ptr(),
                name.len(),
                ptr::null(),
                counting.0,
            )
        })
    }

    /// Explains one resource of the limits.
    pub fn explain_limit(&self, name: &str, counting: Counting) -> Result<Explanation> {
        // SAFETY: see `ffi`.
        self.explain(|out, pod| unsafe {
            ffi::qty_pod_explain_limit(out, pod, name.as_ptr(), name.len(), counting.0)
        })
    }

    fn explain(
        &self,
        call: impl FnOnce(&mut ffi::Explanation, *const ffi::Pod) -> Status,
    ) -> Result<Explanation> {
        let pod = self.handle.as_ptr();
        let mut c =
            ffi::Explanation { source: 0, is_bound: 0, container: 0, overhead: ptr::null() };
        check(call(&mut c, pod))?;
        let source = match c.source {
            1 => Some(Source::SteadyState),
            2 => {
                // SAFETY: with this source, the container is one of the pod's.
                let name = unsafe {
                    c_text(ffi::qty_pod_container_name(pod, c.container, ptr::null_mut()))
                };
                Some(Source::InitContainer(name.into()))
            }
            3 => Some(Source::PodLevel),
            _ => None,
        };
        // SAFETY: it is null, or borrowed from the pod.
        let overhead = unsafe { c.overhead.as_ref() }.cloned();
        Ok(Explanation { source, overhead, is_bound: c.is_bound != 0 })
    }
}

impl Node {
    /// Puts a pod on the node, whether or not it fits. A finished one takes nothing.
    pub fn add(&mut self, pod: &Pod) -> Result<()> {
        let (demand, count) = pod.demand_and_count()?;
        self.add_pods(&demand, count)
    }

    /// Takes a pod off, as it was when it was added.
    pub fn remove(&mut self, pod: &Pod) -> Result<()> {
        let (demand, count) = pod.demand_and_count()?;
        self.remove_pods(&demand, count)
    }
}

impl Clone for Pod {
    fn clone(&self) -> Self {
        let mut copy = Self { written: self.written.clone(), ..Self::empty() };
        // SAFETY: see `ffi`.
        with_memory(check(unsafe {
            ffi::qty_pod_copy(copy.handle.as_mut(), self.handle.as_ptr())
        }));
        copy
    }
}

impl fmt::Debug for Pod {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pod")
            .field("requests", &self.requests())
            .field("limits", &self.limits())
            .finish()
    }
}
