use super::{ffi, Pod};
use crate::error::check;
use crate::handle::{with_memory, Handle};
use crate::{ResourceList, Result};
use std::{fmt, slice, str};

/// A Pod, or an object that makes pods, borrowed from an [`Inventory`](super::Inventory).
#[derive(Clone, Copy)]
pub struct Workload<'a> {
    pointer: *const ffi::Workload,
    inventory: std::marker::PhantomData<&'a super::Inventory>,
}

// SAFETY: it is a shared borrow of an inventory, which any thread may read.
unsafe impl Send for Workload<'_> {}
// SAFETY: likewise.
unsafe impl Sync for Workload<'_> {}

impl<'a> Workload<'a> {
    /// # Safety
    /// `pointer` must be null, or a workload that lasts for `'a`.
    pub(super) unsafe fn new(pointer: *const ffi::Workload) -> Option<Self> {
        (!pointer.is_null()).then_some(Self { pointer, inventory: Default::default() })
    }

    /// Such as `Deployment`.
    pub fn kind(self) -> &'a str {
        self.text(0)
    }

    /// Its own namespace, or else the inventory's.
    pub fn namespace(self) -> &'a str {
        self.text(2)
    }

    /// Its name; empty if it has none.
    pub fn name(self) -> &'a str {
        self.text(3)
    }

    fn text(self, field: i32) -> &'a str {
        let mut length = 0;
        // SAFETY: the text is null, or lasts as long as the workload.
        let bytes = unsafe {
            let text = ffi::qty_workload_text(self.pointer, field, &mut length);
            if text.is_null() {
                &[]
            } else {
                slice::from_raw_parts(text, length)
            }
        };
        str::from_utf8(bytes).expect("every field came from a str")
    }

    /// The number of its pods, within the bounds of its autoscaler.
    pub fn replicas(self) -> i64 {
        // SAFETY: see `ffi`.
        unsafe { ffi::qty_workload_replicas(self.pointer) }
    }

    /// The most pods that it has during a rollout.
    pub fn peak(self) -> i64 {
        // SAFETY: see `ffi`.
        unsafe { ffi::qty_workload_peak(self.pointer) }
    }

    /// One of its pods, with the defaults of its namespace.
    pub fn pod(self) -> Result<Pod> {
        let written = Some(self.pod_with(0)?.into());
        Ok(Pod { written, ..self.pod_with(ffi::WORKLOAD_STORED)? })
    }

    fn pod_with(self, flags: u32) -> Result<Pod> {
        let mut pod = Pod::empty();
        // SAFETY: see `ffi`.
        check(unsafe { ffi::qty_workload_pod(pod.handle.as_mut(), self.pointer, flags) })?;
        Ok(pod)
    }

    /// Whether the budgets let one of its pods be evicted now.
    pub fn is_evictable(self) -> bool {
        // SAFETY: see `ffi`.
        unsafe { ffi::qty_workload_is_evictable(self.pointer) != 0 }
    }
}

impl fmt::Debug for Workload<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Workload({} {}/{})", self.kind(), self.namespace(), self.name())
    }
}

/// Some number of pods, and the sums of their requests and limits.
pub struct Total(pub(super) Handle<ffi::Total>);

impl Total {
    /// A total of no pods.
    pub fn new() -> Self {
        // SAFETY: the two calls are a pair.
        Self(with_memory(unsafe {
            Handle::new(|out| ffi::qty_total_new(out), ffi::qty_total_free)
        }))
    }

    /// Adds so many pods of a workload.
    pub fn add(&mut self, workload: Workload<'_>, pods: i64) -> Result<()> {
        // SAFETY: see `ffi`.
        check(unsafe { ffi::qty_total_add(self.0.as_mut(), workload.pointer, pods) })
    }

    /// Adds all the pods of a workload, as its inventory's total counts them.
    pub fn add_workload(&mut self, workload: Workload<'_>) -> Result<()> {
        // SAFETY: see `ffi`.
        check(unsafe { ffi::qty_total_add_workload(self.0.as_mut(), workload.pointer) })
    }

    /// The number of pods.
    pub fn pods(&self) -> i64 {
        // SAFETY: see `ffi`.
        unsafe { ffi::qty_total_pods(self.0.as_ptr()) }
    }

    /// The sums of the requests.
    pub fn requests(&self) -> ResourceList {
        // SAFETY: a total always has this list.
        unsafe { ResourceList::copy_of(ffi::qty_total_requests(self.0.as_ptr())) }
    }

    /// The sums of the limits that are set. See [`Self::unbounded`].
    pub fn limits(&self) -> ResourceList {
        // SAFETY: a total always has this list.
        unsafe { ResourceList::copy_of(ffi::qty_total_limits(self.0.as_ptr())) }
    }

    /// The resources whose limit is no bound, since some container has none.
    pub fn unbounded(&self) -> Vec<&'static str> {
        let marks = [(1, "cpu"), (2, "memory"), (4, "ephemeral-storage")];
        marks.into_iter().filter(|&(mark, _)| self.has(mark)).map(|(_, name)| name).collect()
    }

    /// Whether the real total may be larger: an operator adds containers of its own, or a
    /// DaemonSet was taken to run on one node.
    pub fn is_lower_bound(&self) -> bool {
        self.has(8 | 16)
    }

    fn has(&self, marks: u32) -> bool {
        // SAFETY: see `ffi`.
        unsafe { ffi::qty_total_marks(self.0.as_ptr()) & marks != 0 }
    }
}

impl Default for Total {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Total {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Total({} pods, requests {}, limits {})",
            self.pods(),
            self.requests(),
            self.limits()
        )
    }
}
