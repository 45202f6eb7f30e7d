//! An inventory, how it changes, and what is wrong with it. `accounts` has what it adds up to.

use super::{ffi, findings, reader, InventoryBuilder, Release};
use crate::handle::{with_memory, Handle};
use crate::{Finding, Result, Severity};
use serde::Serialize;
use std::fmt;
use std::sync::OnceLock;

/// A set of Kubernetes objects, such as a release or a whole cluster: the pods that they stand for,
/// and what is wrong with them. It can follow a watch. After a change, the next call that reads it
/// works out again the namespaces that changed.
///
/// ```
/// use libquantity::{Inventory, Release};
/// use serde_json::json;
///
/// let app = json!({"name": "app", "resources": {"requests": {"cpu": "500m"}}});
/// let metadata = json!({"name": "web", "uid": "1"});
/// let pod = json!({"kind": "Pod", "metadata": metadata, "spec": {"containers": [app]}});
///
/// let mut inventory = Inventory::new(Release::default(), "default");
/// inventory.add(&json!({"type": "ADDED", "object": pod}))?;
/// assert_eq!(inventory.total()?.requests().to_string(), "cpu=500m");
/// inventory.add(&json!({"type": "DELETED", "object": pod}))?;
/// assert_eq!(inventory.total()?.pods(), 0);
/// # Ok::<(), libquantity::Error>(())
/// ```
///
/// What is borrowed from it cannot be kept across a change:
///
/// ```compile_fail,E0502
/// # let mut inventory = libquantity::Inventory::new(Default::default(), "default");
/// let first = inventory.workloads().next();
/// let _ = inventory.remove(&serde_json::json!({"kind": "Pod", "metadata": {"name": "web"}}));
/// println!("{first:?}");
/// ```
pub struct Inventory {
    pub(super) handle: Handle<ffi::Inventory>,
    pub(super) nodes: Option<u32>,
    pub(super) changes: usize,
    /// The builder's findings that are on no object, and that the library therefore does not keep.
    pub(super) loose_findings: Vec<Finding>,
    /// The outcome of settling since the last change, with its fatal findings.
    settling: OnceLock<Result<Vec<Finding>>>,
    findings: OnceLock<Vec<Finding>>,
}

impl Inventory {
    /// An empty inventory. `namespace` is for objects that name none.
    pub fn new(release: Release, namespace: &str) -> Self {
        with_memory(Self::builder(release, namespace).build(None))
    }

    /// Starts an inventory that has custom kinds, or a number of nodes for its DaemonSets.
    pub fn builder(release: Release, namespace: &str) -> InventoryBuilder {
        let (namespace, length) = (namespace.as_ptr(), namespace.len());
        // SAFETY: the two calls are a pair.
        let handle = with_memory(unsafe {
            let new = |out: &mut _| ffi::qty_inventory_new(out, release.0, namespace, length);
            Handle::new(new, ffi::qty_inventory_free)
        });
        InventoryBuilder(Self {
            handle,
            nodes: None,
            changes: 0,
            loose_findings: Vec::new(),
            settling: OnceLock::new(),
            findings: OnceLock::new(),
        })
    }

    /// Adds an object of any kind, each item of a list, or what a watch event tells, and gives the
    /// findings that need no other object. An object replaces the one of its name, or if it has no
    /// `uid` is the new version of a live one. What cannot be read is an error, and is left out.
    pub fn add(&mut self, object: &impl Serialize) -> Result<Vec<Finding>> {
        self.change(ffi::qty_inventory_add, "", "", object)
    }

    /// Removes an object, or each item of a list. Only the kind and the metadata are read.
    pub fn remove(&mut self, object: &impl Serialize) -> Result<()> {
        self.change(ffi::qty_inventory_remove, "", "", object).map(drop)
    }

    /// Replaces all live objects of one kind with those of a list, for a watch that starts anew.
    pub fn replace(&mut self, list: &impl Serialize) -> Result<Vec<Finding>> {
        self.replace_kind("", "", list)
    }

    /// As [`Self::replace`], for items that may not tell their kind, such as an empty `Vec`.
    pub fn replace_kind(
        &mut self,
        api_version: &str,
        kind: &str,
        items: &impl Serialize,
    ) -> Result<Vec<Finding>> {
        self.change(ffi::qty_inventory_replace, api_version, kind, items)
    }

    fn change(
        &mut self,
        call: ffi::Change,
        api_version: &str,
        kind: &str,
        object: &impl Serialize,
    ) -> Result<Vec<Finding>> {
        let (inventory, number) = (self.handle.as_mut(), self.changes);
        self.changes += 1;
        (self.settling, self.findings) = Default::default();
        let (version, length) = (api_version.as_ptr(), api_version.len());
        // SAFETY: see `ffi`.
        reader::read_numbered(object, Some(number), |reader, node, findings| unsafe {
            call(inventory, reader, node, version, length, kind.as_ptr(), kind.len(), findings)
        })
    }

    fn settle(&self) -> Result<&[Finding]> {
        let outcome = self.settling.get_or_init(|| {
            let nodes = self.nodes.map_or(-1, i64::from);
            // SAFETY: nothing reads the inventory or borrows from it until this has ended, since
            // every reader comes through here, and only a change empties the lock.
            let mut found = findings::collect(|findings| unsafe {
                ffi::qty_inventory_settle(self.handle.as_ptr().cast_mut(), nodes, findings)
            })?;
            found.retain(|finding| finding.severity == Severity::Fatal);
            Ok(found)
        });
        outcome.as_deref().map_err(Clone::clone)
    }

    /// The library's inventory, to list what is in it.
    pub(super) fn settled(&self) -> *const ffi::Inventory {
        with_memory(self.settle());
        self.handle.as_ptr()
    }

    /// The library's inventory, to sum it: an error while a list lacks its last page.
    pub(super) fn whole(&self) -> Result<*const ffi::Inventory> {
        match self.settle()? {
            [] => Ok(self.handle.as_ptr()),
            missing => Err(findings::unreadable(missing.to_vec())),
        }
    }

    /// For the objects that are there now: likely slips, what the totals assume or leave out, and
    /// what could not be read.
    pub fn findings(&self) -> &[Finding] {
        self.findings.get_or_init(|| {
            let inventory = self.settled();
            // SAFETY: see `ffi`.
            let kept = with_memory(findings::collect(|findings| unsafe {
                ffi::qty_inventory_findings(inventory, findings)
            }));
            self.loose_findings.iter().cloned().chain(kept).collect()
        })
    }

    /// [`Self::findings`], and then what Kubernetes would refuse, the rollouts that would stop, and
    /// the budgets that block drains.
    pub fn check(&self) -> Result<Vec<Finding>> {
        let inventory = self.whole()?;
        // SAFETY: see `ffi`.
        let found = findings::collect(|out| unsafe { ffi::qty_inventory_check(inventory, out) })?;
        Ok(self.findings().iter().cloned().chain(found).collect())
    }
}

impl fmt::Debug for Inventory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.workloads()).finish()
    }
}
