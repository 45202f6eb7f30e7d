use super::{ffi, reader, Pod, Release};
use crate::error::check;
use crate::ffi::Status;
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
    /// Its StorageClass does not let a claim grow, or a pod's overhead is not its RuntimeClass's.
    Forbidden,
}

/// What the API server would say of a new object or of a request.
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
pub struct Policy {
    handle: Handle<ffi::Policy>,
    flags: u32,
}

impl Policy {
    /// A policy that only validates, by the rules of Kubernetes 1.34.
    pub fn new() -> Self {
        // SAFETY: the call makes a policy.
        with_memory(unsafe { Self::make(|out| ffi::qty_policy_new(out)) })
    }

    /// # Safety
    /// If `new` succeeds, it must have made a policy.
    pub(super) unsafe fn make(new: impl FnOnce(&mut *mut ffi::Policy) -> Status) -> Result<Self> {
        // SAFETY: promised by the caller.
        Ok(Self { handle: unsafe { Handle::new(new, ffi::qty_policy_free) }?, flags: 0 })
    }

    /// A policy that only validates, by the rules of a release.
    pub fn for_release(release: Release) -> Self {
        let mut policy = Self::new();
        // SAFETY: see `ffi`.
        with_memory(check(unsafe {
            ffi::qty_policy_set_release(policy.handle.as_mut(), release.0)
        }));
        policy
    }

    /// Makes it judge objects as they stand, without the defaults of its LimitRanges and classes. A
    /// validating webhook needs this, since it cannot store them.
    #[must_use]
    pub fn as_is(self) -> Self {
        Self { flags: ffi::ADMIT_AS_IS, ..self }
    }

    /// Adds a LimitRange, a ResourceQuota or a class; or a list of them, or a watch event. It
    /// replaces the one of its name. One that the server would refuse draws findings, and is added
    /// all the same.
    pub fn add(&mut self, object: &impl Serialize) -> Result<Vec<Finding>> {
        // SAFETY: see `ffi`.
        reader::read(object, |reader, node, findings| unsafe {
            ffi::qty_policy_add(self.handle.as_mut(), reader, node, findings)
        })
    }

    /// As [`Pod::read`], with this policy's release and defaults. It validates nothing.
    pub fn pod(&self, object: &impl Serialize) -> Result<Pod> {
        let written = Pod::read_as_written(object)?;
        let mut pod = written.clone();
        pod.written = Some(written.into());
        // SAFETY: see `ffi`.
        check(unsafe {
            ffi::qty_policy_apply_defaults(pod.handle.as_mut(), self.handle.as_ptr())
        })?;
        Ok(pod)
    }

    /// Judges a new object of any kind, and charges the quotas if it is admitted.
    pub fn admit(&mut self, object: &impl Serialize) -> Result<Admission> {
        // SAFETY: the borrow is exclusive.
        unsafe { judge(ffi::qty_admit_object, self.handle.as_mut(), object, self.flags) }
    }

    /// As [`Self::admit`], but charges nothing.
    pub fn dry_run(&self, object: &impl Serialize) -> Result<Admission> {
        self.judge_only(ffi::qty_admit_object, object)
    }

    /// Judges the `request` of an AdmissionReview, whatever its operation. What is admitted is
    /// charged to the quotas, unless the request is a dry run.
    pub fn review(&mut self, request: &impl Serialize) -> Result<Admission> {
        // SAFETY: the borrow is exclusive.
        unsafe { judge(ffi::qty_admit_request, self.handle.as_mut(), request, self.flags) }
    }

    /// As [`Self::review`], but charges nothing.
    pub fn review_dry_run(&self, request: &impl Serialize) -> Result<Admission> {
        self.judge_only(ffi::qty_admit_request, request)
    }

    fn judge_only(&self, call: ffi::Judge, object: &impl Serialize) -> Result<Admission> {
        let flags = self.flags | ffi::ADMIT_DRY_RUN;
        // SAFETY: with this flag the policy is only read.
        unsafe { judge(call, self.handle.as_ptr().cast_mut(), object, flags) }
    }

    /// What a new object of any kind would use of a ResourceQuota, under every key that counts it.
    pub fn usage(&self, object: &impl Serialize) -> Result<ResourceList> {
        let mut usage = ResourceList::new();
        // SAFETY: see `ffi`.
        reader::read(object, |reader, node, findings| unsafe {
            ffi::qty_object_usage(usage.as_mut_ptr(), self.handle.as_ptr(), reader, node, findings)
        })?;
        Ok(usage)
    }

    /// How many more pods like this one are admitted; `i64::MAX` if no quota bounds them.
    pub fn fit_count(&self, pod: &Pod) -> Result<i64> {
        // SAFETY: see `ffi`.
        output(|out| unsafe {
            ffi::qty_policy_fit_count(self.handle.as_ptr(), pod.handle.as_ptr(), out)
        })
    }

    /// The quotas, in the order of adding.
    pub fn quotas(&self) -> Vec<Quota> {
        let (mut hard, mut used) = (ptr::null(), ptr::null());
        // SAFETY: where there is a name, both lists are set.
        let quota = |index| unsafe {
            let name = ffi::qty_policy_quota(self.handle.as_ptr(), index, &mut hard, &mut used);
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
unsafe fn judge(
    call: ffi::Judge,
    policy: *mut ffi::Policy,
    object: &impl Serialize,
    flags: u32,
) -> Result<Admission> {
    let mut verdict = 0;
    // SAFETY: promised by the caller.
    let findings = reader::read(object, |reader, node, findings| unsafe {
        call(policy, reader, node, flags, findings, &mut verdict)
    })?;
    let verdict = match verdict {
        0 => Verdict::Admitted,
        2 => Verdict::LimitRange,
        3 => Verdict::Quota,
        4 => Verdict::Forbidden,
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
