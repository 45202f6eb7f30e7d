use super::{ffi, findings};
use crate::handle::{output, with_memory};
use crate::{Error, Finding, Result};
use std::str::FromStr;

/// A release of Kubernetes, parsed from a version such as `1.37` or `v1.37.2-gke.100`. The
/// default has the rules of 1.34.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Release(pub(super) i32);

impl Release {
    /// A warning if the library does not know its rules, and so applies those of the nearest.
    pub fn check(self) -> Option<Finding> {
        // SAFETY: see `ffi`.
        with_memory(findings::collect(|out| unsafe { ffi::qty_release_check(self.0, out) })).pop()
    }
}

impl FromStr for Release {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        // SAFETY: see `ffi`.
        output(|out| unsafe { ffi::qty_release_parse(out, text.as_ptr(), text.len()) }).map(Self)
    }
}
