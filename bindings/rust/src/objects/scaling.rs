//! Changes a pod's cpu and memory, as a mutating webhook or a right-sizer does.

use super::{ffi, Pod};
use crate::error::check;
use crate::ffi::Status;
use crate::handle::with_text;
use crate::{ResourceList, Result};
use serde_json::Value;

/// How [`Pod::scale`] changes a pod. The default changes nothing, and has percentages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Scaling {
    /// Requests and limits of cpu are multiplied by this over the denominator.
    pub cpu: i64,
    /// Likewise, those of memory.
    pub memory: i64,
    /// Of both ratios.
    pub denominator: i64,
    /// Scales only requests. Limits then change only where they must.
    pub keep_limits: bool,
    /// For a pod that is yet to be created: also changes what its release cannot resize.
    pub new_pod: bool,
}

impl Default for Scaling {
    fn default() -> Self {
        Self { cpu: 100, memory: 100, denominator: 100, keep_limits: false, new_pod: false }
    }
}

impl Pod {
    /// The pod with its cpu and memory multiplied. It stays valid, and keeps its QoS class.
    ///
    /// ```
    /// use libquantity::{Pod, Scaling};
    /// use serde_json::json;
    ///
    /// let app = json!({"name": "app", "resources": {"requests": {"cpu": "500m"}}});
    /// let pod = Pod::read(&json!({"spec": {"containers": [app]}}))?;
    /// let smaller = pod.scale(Scaling { cpu: 80, ..Scaling::default() })?;
    /// let path = "/spec/containers/0/resources/requests/cpu";
    /// assert_eq!(pod.patch(&smaller)?, json!([{"op": "replace", "path": path, "value": "400m"}]));
    /// # Ok::<(), libquantity::Error>(())
    /// ```
    pub fn scale(&self, by: Scaling) -> Result<Self> {
        let flags = u32::from(by.keep_limits) | u32::from(by.new_pod) << 1;
        // SAFETY: see `ffi`.
        self.changed(|pod| unsafe {
            ffi::qty_pod_scale(pod, by.cpu, by.memory, by.denominator, flags)
        })
    }

    /// The pod with these requests of cpu or memory for one container, and what must follow.
    pub fn resize_container(&self, container: &str, requests: &ResourceList) -> Result<Self> {
        let index = self.index_of(container)?;
        // SAFETY: see `ffi`.
        self.changed(|pod| unsafe { ffi::qty_pod_resize_container(pod, index, requests.as_ptr()) })
    }

    fn changed(&self, change: impl FnOnce(*mut ffi::Pod) -> Status) -> Result<Self> {
        let mut pod = self.clone();
        pod.written = None;
        check(change(pod.handle.as_mut()))?;
        Ok(pod)
    }

    /// The JSON Patch that gives the Pod or the template that this was read from the amounts of
    /// `to`. It is an empty array where they differ only in spelling.
    pub fn patch(&self, to: &Self) -> Result<Value> {
        let patch = self.patch_as_stored(to)?;
        match &self.written {
            Some(written) if patch.get(0).is_some() => written.patch_as_stored(to),
            _ => Ok(patch),
        }
    }

    fn patch_as_stored(&self, to: &Self) -> Result<Value> {
        let (old, new) = (self.handle.as_ptr(), to.handle.as_ptr());
        with_text(
            // SAFETY: see `ffi`.
            |buffer, size, length| unsafe { ffi::qty_pod_patch(old, new, buffer, size, length) },
            |text| serde_json::from_str(text).expect("the library writes JSON"),
        )
    }
}
