use crate::handle::output;
use crate::{ffi, Error, Result};
use std::fmt;
use std::str::FromStr;

/// A count, or a whole percentage of some total.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum IntOrPercent {
    /// `3`
    Int(i32),
    /// `25%`
    Percent(i32),
}

impl IntOrPercent {
    pub(crate) fn parse_with(text: &str, flags: u32) -> Result<Self> {
        // SAFETY: see `ffi`.
        let c =
            output(|out| unsafe { ffi::qty_percent_parse(out, text.as_ptr(), text.len(), flags) })?;
        Ok(if c.is_percent != 0 { Self::Percent(c.value) } else { Self::Int(c.value) })
    }

    fn to_c(self) -> ffi::IntOrPercent {
        match self {
            Self::Int(value) => ffi::IntOrPercent { value, is_percent: 0 },
            Self::Percent(value) => ffi::IntOrPercent { value, is_percent: 1 },
        }
    }
}

/// Parses `25%`, or a bare integer as typed on a command line.
impl FromStr for IntOrPercent {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse_with(text, ffi::PERCENT_ALLOW_INTEGER)
    }
}

impl fmt::Display for IntOrPercent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(value) => write!(f, "{value}"),
            Self::Percent(value) => write!(f, "{value}%"),
        }
    }
}

/// The field that a PodDisruptionBudget sets.
///
/// ```
/// let status = libquantity::Budget::MinAvailable("90%".parse()?).status(3, 3)?;
/// assert!(status.blocks_drain);
/// # Ok::<(), libquantity::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Budget {
    /// `minAvailable`
    MinAvailable(IntOrPercent),
    /// `maxUnavailable`
    MaxUnavailable(IntOrPercent),
}

/// The status of a PodDisruptionBudget.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BudgetStatus {
    /// Pods that must stay healthy.
    pub desired_healthy: i64,
    /// Pods that may be evicted now.
    pub disruptions_allowed: i64,
    /// There are pods, and none may go even if all are healthy.
    pub blocks_drain: bool,
    /// There are pods, and all may go at once.
    pub allows_outage: bool,
}

impl Budget {
    /// The status over `expected` pods, of which `healthy` are ready. A negative number, or more
    /// than 100%, is an error.
    pub fn status(self, expected: i64, healthy: i64) -> Result<BudgetStatus> {
        let (field, value) = match self {
            Self::MinAvailable(value) => (0, value.to_c()),
            Self::MaxUnavailable(value) => (1, value.to_c()),
        };
        // SAFETY: see `ffi`.
        output(|out| unsafe { ffi::qty_budget_status(out, field, &value, expected, healthy) })
            .map(BudgetStatus::from_c)
    }
}

impl BudgetStatus {
    pub(crate) fn from_c(c: ffi::Budget) -> Self {
        Self {
            desired_healthy: c.desired_healthy,
            disruptions_allowed: c.disruptions_allowed,
            blocks_drain: c.blocks_drain != 0,
            allows_outage: c.allows_outage != 0,
        }
    }
}

/// The bounds of a Deployment's rolling update, in pods.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct Rollout {
    /// Pods above the replicas.
    pub surge: i64,
    /// Replicas that may be down.
    pub unavailable: i64,
    /// The most that exist at once.
    pub peak: i64,
    /// The fewest that are available.
    pub floor: i64,
}

impl Rollout {
    /// Computes the bounds. `None` is Kubernetes' default, 25%.
    pub fn new(
        replicas: i64,
        max_surge: Option<IntOrPercent>,
        max_unavailable: Option<IntOrPercent>,
    ) -> Result<Self> {
        let [surge, down] = [max_surge, max_unavailable].map(|value| value.map(IntOrPercent::to_c));
        // SAFETY: see `ffi`.
        output(|out| unsafe {
            ffi::qty_rollout_bounds(out, surge.as_ref(), down.as_ref(), replicas)
        })
    }
}
