use crate::error::{check, diagnosed};
use crate::handle::Handle;
use crate::{ffi, Quantity, Result};
use std::fmt;
use std::ops::RangeInclusive;

/// The kind of a metric's target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TargetKind {
    /// `averageUtilization`: the pods' usage, as a whole percentage of their requests.
    Utilization = 0,
    /// `averageValue` of a Resource or Pods metric.
    AverageValue = 1,
    /// `value` of an Object or External metric.
    Value = 2,
    /// `averageValue` of an Object or External metric.
    ValuePerReplica = 3,
}

/// One pod in one reading of a metric.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PodReading {
    /// `None` where it is missing, and for a metric that has one value.
    pub usage: Option<Quantity>,
    /// That of its containers and sidecars together. Only a utilization needs it.
    pub request: Option<Quantity>,
    /// The pod is Pending; or for cpu, still starting; or for a `Value`, not Ready.
    pub is_unready: bool,
}

/// One metric of a HorizontalPodAutoscaler, and the pods of one reading of it. With several
/// metrics, the largest answer counts. Stabilization windows and rate policies are left out.
///
/// ```
/// use libquantity::{Autoscaler, PodReading, TargetKind};
///
/// let mut autoscaler = Autoscaler::new(TargetKind::Utilization, &50.into(), 1..=10)?;
/// let (usage, request) = (Some("450m".parse()?), Some("500m".parse()?));
/// autoscaler.add_pod(&PodReading { usage, request, is_unready: false })?;
/// assert_eq!(autoscaler.desired_replicas(1, None)?, 2);
/// # Ok::<(), libquantity::Error>(())
/// ```
pub struct Autoscaler(Handle<ffi::Autoscaler>);

impl Autoscaler {
    /// An autoscaler without pods. A utilization's `target` is a whole number, such as 80 for 80%.
    pub fn new(kind: TargetKind, target: &Quantity, replicas: RangeInclusive<i64>) -> Result<Self> {
        let (fewest, most) = replicas.into_inner();
        // SAFETY: the two calls are a pair.
        unsafe {
            let new = |out: &mut _| ffi::qty_autoscaler_new(out, kind as i32, target, fewest, most);
            Handle::new(new, ffi::qty_autoscaler_free).map(Self)
        }
    }

    /// Sets how far the metric may lie below and above its target, as a fraction of it, before the
    /// replicas change. `None` is the default, 0.1.
    pub fn set_tolerances(&mut self, down: Option<&Quantity>, up: Option<&Quantity>) -> Result<()> {
        // SAFETY: see `ffi`.
        check(unsafe { ffi::qty_autoscaler_set_tolerances(self.0.as_mut(), down, up) })
    }

    /// Counts one pod. Leave out those that have failed or are being deleted.
    pub fn add_pod(&mut self, pod: &PodReading) -> Result<()> {
        let (usage, request, flags) = (pod.usage.as_ref(), pod.request.as_ref(), pod.is_unready);
        // SAFETY: see `ffi`.
        check(unsafe { ffi::qty_autoscaler_add_pod(self.0.as_mut(), usage, request, flags.into()) })
    }

    /// The replicas wanted in place of the `current` ones. `value` is the reading of an Object or
    /// External metric. Where the autoscaler could not decide, the error says why.
    pub fn desired_replicas(&self, current: i64, value: Option<&Quantity>) -> Result<i64> {
        let mut replicas = 0;
        // SAFETY: see `ffi`.
        diagnosed(|why| unsafe {
            ffi::qty_autoscaler_replicas(self.0.as_ptr(), current, value, &mut replicas, why)
        })?;
        Ok(replicas)
    }
}

impl fmt::Debug for Autoscaler {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Autoscaler").finish_non_exhaustive()
    }
}
