use super::{ffi, reader, Pod, Release};
use crate::error::check;
use crate::handle::{c_text, output, with_memory, Handle};
use crate::{Finding, ResourceList, Result};
use serde::Serialize;
use std::{fmt, ptr};

/// The first of the API server's steps that refuses an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// None does.
    Admitted,
    /// The object is malformed, or validation refuses it.
    Invalid,
    /// A LimitRange refuses it.
    LimitRange,
    /// A ResourceQuota refuses it.
    Quota,
}

/// What the API server would say of a new object.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use = "a refusal is an answer, not an error"]
#[non_exhaustive]
pub struct Admission {
    /// Whether it is admitted.
    pub verdict: Verdict,
    /// The reasons of every step, and likely slips.
    pub findings: Vec<Finding>,
}

/// A ResourceQuota of a [`Policy`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Quota {
    /// `metadata.name`
    pub name: String,
    /// The most that may be used.
    pub hard: ResourceList,
    /// Its `status.used`, and what has been admitted since.
    pub used: ResourceList,
}

/// What rules over the new objects of one namespace: validation, LimitRanges and ResourceQuotas.
///
/// ```
/// use libquantity::{Policy, Verdict};
/// use serde_json::json;
///
/// let mut policy = Policy::new();
/// policy.add(&json!({"kind": "ResourceQuota", "spec": {"hard": {"cpu": 1}}}))?;
///
/// let app = json!({"name": "app", "resources": {"requests": {"cpu": "600m"}}});
/// let pod = json!({"kind": "Pod", "spec": {"containers": [app]}});
/// assert_eq!(policy.admit(&pod)?.verdict, Verdict::Admitted);
/// assert_eq!(policy.admit(&pod)?.findings[0].code, "quota/exceeded");
/// # Ok::<(), libquantity::Error>(())
/// ```
pub struct Policy(Handle<ffi::Policy>);

impl Policy {
    /// A policy that only validates, by the rules of Kubernetes 1.34.
    pub fn new() -> Self {
        // SAFETY: the two calls are a pair.
        Self(with_memory(unsafe {
            Handle::new(|out| ffi::qty_policy_new(out), ffi::qty_policy_free)
        }))
    }

    /// A policy that only validates, by the rules of a release.
    pub fn for_release(release: Release) -> Self {
        let mut policy = Self::new();
        // SAFETY: see `ffi`.
        with_memory(check(unsafe { ffi::qty_policy_set_release(policy.0.as_mut(), release.0) }));
        policy
    }

    /// Adds a LimitRange, ResourceQuota, RuntimeClass, PriorityClass or StorageClass. One that the
    /// server would refuse draws findings, and is added all the same.
    pub fn add(&mut self, object: &impl Serialize) -> Result<Vec<Finding>> {
        // SAFETY: see `ffi`.
        reader::read(object, |reader, node, findings| unsafe {
            ffi::qty_policy_add(self.0.as_mut(), reader, node, findings)
        })
    }

    /// As [`Pod::read`], with this policy's release and defaults. It validates nothing.
    pub fn pod(&self, object: &impl Serialize) -> Result<Pod> {
        let mut pod = Pod::read_as_written(object)?;
        // SAFETY: see `ffi`.
        check(unsafe { ffi::qty_policy_apply_defaults(pod.0.as_mut(), self.0.as_ptr()) })?;
        Ok(pod)
    }

    /// Judges a new object of any kind, and charges the quotas if it is admitted.
    pub fn admit(&mut self, object: &impl Serialize) -> Result<Admission> {
        // SAFETY: the borrow is exclusive.
        unsafe { admit(self.0.as_mut(), object, 0) }
    }

    /// As [`Self::admit`], but charges nothing.
    pub fn dry_run(&self, object: &impl Serialize) -> Result<Admission> {
        // SAFETY: with this flag the policy is only read.
        unsafe { admit(self.0.as_ptr().cast_mut(), object, ffi::ADMIT_DRY_RUN) }
    }

    /// How many more pods like this one are admitted; `i64::MAX` if no quota bounds them.
    pub fn fit_count(&self, pod: &Pod) -> Result<i64> {
        // SAFETY: see `ffi`.
        output(|out| unsafe { ffi::qty_policy_fit_count(self.0.as_ptr(), pod.0.as_ptr(), out) })
    }

    /// The quotas, in the order of adding.
    pub fn quotas(&self) -> Vec<Quota> {
        let (mut hard, mut used) = (ptr::null(), ptr::null());
        // SAFETY: where there is a name, both lists are set.
        let quota = |index| unsafe {
            let name = ffi::qty_policy_quota(self.0.as_ptr(), index, &mut hard, &mut used);
            (!name.is_null()).then(|| Quota {
                name: c_text(name).into(),
                hard: ResourceList::copy_of(hard),
                used: ResourceList::copy_of(used),
            })
        };
        (0..).map_while(quota).collect()
    }
}

/// # Safety
/// `policy` must be valid, and unshared unless `flags` make this a dry run.
unsafe fn admit(
    policy: *mut ffi::Policy,
    object: &impl Serialize,
    flags: u32,
) -> Result<Admission> {
    let mut verdict = 0;
    // SAFETY: promised by the caller.
    let findings = reader::read(object, |reader, node, findings| unsafe {
        ffi::qty_admit_object(policy, reader, node, flags, findings, &mut verdict)
    })?;
    let verdict = match verdict {
        0 => Verdict::Admitted,
        2 => Verdict::LimitRange,
        3 => Verdict::Quota,
        _ => Verdict::Invalid,
    };
    Ok(Admission { verdict, findings })
}

impl Default for Policy {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Policy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Policy").field("quotas", &self.quotas()).finish_non_exhaustive()
    }
}
