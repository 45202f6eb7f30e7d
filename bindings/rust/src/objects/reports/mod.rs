//! The reports of the `quantity` command, on an [`Inventory`]. Each type is the command's JSON,
//! whose keys name its fields, and can be serialized again.
//!
//! ```
//! use libquantity::{reports::Options, Inventory, Release};
//! use serde_json::json;
//!
//! let app = json!({"name": "app", "resources": {"requests": {"cpu": 3}}});
//! let pod = json!({"kind": "Pod", "metadata": {"name": "a"}, "spec": {"containers": [app]}});
//! let mut inventory = Inventory::new(Release::default(), "default");
//! inventory.add(&pod)?;
//!
//! let report = inventory.report_nodes(&Options::new().node(&"cpu=4".parse()?))?;
//! assert_eq!(report.new_nodes, Some(1));
//! # Ok::<(), libquantity::Error>(())
//! ```

/// Declares parts of reports. Later releases add keys, so none is exhaustive.
macro_rules! parts {
    ($($part:item)+) => {$(
        #[derive(Clone, Debug, PartialEq, serde::Deserialize, serde::Serialize)]
        #[serde(rename_all = "camelCase")]
        #[non_exhaustive]
        $part
    )+};
}

mod check;
mod nodes;
mod options;
mod pods;
mod quota;
mod top;

pub use {check::*, nodes::*, options::Options, pods::*, quota::*, top::*};

use super::{ffi, findings, Inventory};
use crate::error::check;
use crate::ffi::{Status, OK};
use crate::handle::Handle;
use crate::{Error, ErrorKind, Result};
use serde::de::DeserializeOwned;
use std::collections::BTreeMap;
use std::ffi::c_void;
use std::{ptr, slice};

/// Whole percentages, by resource. One may be past any integer.
pub type Percentages = BTreeMap<String, f64>;

impl Inventory {
    /// The requests and limits of each workload, or of each group [`Options::by`] which they are
    /// totalled.
    pub fn report_pods(&self, options: &Options) -> Result<PodsReport> {
        // SAFETY: the baseline and the findings may be null.
        self.report(options, |to, of| unsafe { ffi::qty_report_pods(to, of, ptr::null(), NONE) })
    }

    /// What has changed in those since a `baseline`.
    pub fn report_pods_since(&self, baseline: &Self, options: &Options) -> Result<ChangesReport> {
        let before = baseline.whole()?;
        // SAFETY: the findings may be null.
        self.report(options, |to, of| unsafe { ffi::qty_report_pods(to, of, before, NONE) })
            .map_err(|error| baseline.explained(error))
    }

    /// All that is wrong with the objects, stuck rollouts included, and whether they pass.
    pub fn report_check(&self, options: &Options) -> Result<CheckReport> {
        // SAFETY: the findings may be null.
        self.report(options, |to, of| unsafe { ffi::qty_report_check(to, of, NONE, None) })
    }

    /// How full the nodes are, and whether the pending pods fit: also with more of an
    /// [`Options::node`], and after an [`Options::drain`]. A drain of no node is an error.
    pub fn report_nodes(&self, options: &Options) -> Result<NodesReport> {
        // SAFETY: the findings may be null.
        self.report(options, |to, of| unsafe { ffi::qty_report_nodes(to, of, NONE, None) }).map_err(
            |error| match error.kind() {
                ErrorKind::Name => {
                    let cause = "a node to drain or to lose is not in the inventory";
                    Error::new(ErrorKind::Name, cause.into(), Vec::new())
                }
                _ => error,
            },
        )
    }

    /// What each quota allows and what is needed of it; and quotas to [`Options::suggest`].
    pub fn report_quota(&self, options: &Options) -> Result<QuotaReport> {
        // SAFETY: the findings may be null.
        self.report(options, |to, of| unsafe { ffi::qty_report_quota(to, of, NONE) })
    }

    /// The usage in the PodMetrics or the NodeMetrics, and its share of what was asked for.
    pub fn report_top(&self, options: &Options) -> Result<TopReport> {
        // SAFETY: the findings may be null.
        self.report(options, |to, of| unsafe { ffi::qty_report_top(to, of, NONE) })
    }

    fn report<T: DeserializeOwned>(
        &self,
        options: &Options,
        call: impl FnOnce(*const ffi::Reporter, *const ffi::Inventory) -> Status,
    ) -> Result<T> {
        let mut json = Vec::new();
        let context = ptr::from_mut(&mut json).cast();
        // SAFETY: the two calls are a pair, and the text outlives the reporter.
        let mut reporter = unsafe {
            let new = |out: &mut _| ffi::qty_reporter_new(out, context, append, ptr::null());
            Handle::new(new, ffi::qty_reporter_free)
        }?;
        options.apply(&mut reporter)?;
        check(call(reporter.as_ptr(), self.whole()?)).map_err(|error| self.explained(error))?;
        serde_json::from_slice(&json).map_err(|error| {
            Error::new(ErrorKind::Limit, format!("the report cannot be held: {error}"), Vec::new())
        })
    }

    /// Gives an error about unreadable objects the findings on those that are ours.
    fn explained(&self, error: Error) -> Error {
        if error.kind() != ErrorKind::Object {
            return error;
        }
        findings::unreadable([error.findings(), self.findings()].concat())
    }
}

const NONE: *const ffi::Findings = ptr::null();

unsafe extern "C" fn append(context: *mut c_void, bytes: *const u8, length: usize) -> Status {
    // SAFETY: the context is the text of `report`, and the library gives so many bytes.
    unsafe { (*context.cast::<Vec<u8>>()).extend_from_slice(slice::from_raw_parts(bytes, length)) };
    OK
}
