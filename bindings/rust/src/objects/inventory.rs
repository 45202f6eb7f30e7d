use super::{ffi, findings, reader, Release, Total, Workload};
use crate::error::check;
use crate::handle::{c_text, with_memory, Handle};
use crate::{BudgetStatus, Finding, Result};
use serde::Serialize;
use std::{fmt, ptr};

/// Gathers the objects of an [`Inventory`], in any order.
pub struct InventoryBuilder {
    inventory: Inventory,
    added: usize,
}

impl InventoryBuilder {
    /// Says where a custom kind keeps its pods, before any object is added. The definition has the
    /// kind's `apiVersion` and `kind`, and the dotted paths of its `template` and `replicas`.
    pub fn define_kind(&mut self, definition: &impl Serialize) -> Result<()> {
        // SAFETY: see `ffi`.
        let found = reader::read(definition, |reader, node, findings| unsafe {
            ffi::qty_inventory_define_kind(self.inventory.handle.as_mut(), reader, node, findings)
        })?;
        self.inventory.findings.extend(found);
        Ok(())
    }

    /// Adds an object of any kind, or each item of a list. What cannot be read is an error, and is
    /// left out; more may be added after it.
    pub fn add(&mut self, object: &impl Serialize) -> Result<()> {
        let (inventory, number, none) = (self.inventory.handle.as_mut(), self.added, ptr::null());
        self.added += 1;
        // SAFETY: the version and the kind may be null.
        let found = reader::read_numbered(object, Some(number), |reader, node, findings| unsafe {
            ffi::qty_inventory_add(inventory, reader, node, none, 0, none, 0, findings)
        })?;
        self.inventory.findings.extend(found);
        Ok(())
    }

    /// Finds owners, autoscalers and defaults, and counts the pods. `nodes` is the number on which
    /// each DaemonSet runs, or `None` to go by the objects.
    pub fn build(self, nodes: Option<u32>) -> Result<Inventory> {
        let (mut inventory, nodes) = (self.inventory, nodes.map_or(-1, i64::from));
        // SAFETY: see `ffi`.
        let found = findings::collect(|findings| unsafe {
            ffi::qty_inventory_settle(inventory.handle.as_mut(), nodes, findings)
        })?;
        inventory.findings.extend(found);
        Ok(inventory)
    }
}

impl fmt::Debug for InventoryBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("InventoryBuilder").field("added", &self.added).finish_non_exhaustive()
    }
}

/// A PodDisruptionBudget of an [`Inventory`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DisruptionBudget {
    /// Its namespace.
    pub namespace: String,
    /// Its name.
    pub name: String,
    /// Pods count as healthy, but for live ones that are not ready.
    pub status: BudgetStatus,
}

/// A set of Kubernetes objects, such as a release or a whole cluster: the pods that they stand for,
/// and what is wrong with them.
pub struct Inventory {
    handle: Handle<ffi::Inventory>,
    findings: Vec<Finding>,
}

impl Inventory {
    /// Starts an inventory. `namespace` is for objects that name none.
    pub fn builder(release: Release, namespace: &str) -> InventoryBuilder {
        let (namespace, length) = (namespace.as_ptr(), namespace.len());
        // SAFETY: the two calls are a pair.
        let handle = with_memory(unsafe {
            let new = |out: &mut _| ffi::qty_inventory_new(out, release.0, namespace, length);
            Handle::new(new, ffi::qty_inventory_free)
        });
        InventoryBuilder { inventory: Self { handle, findings: Vec::new() }, added: 0 }
    }

    /// The Pods, and the objects that make pods, in the order of adding. One whose owner stands for
    /// it is not among them.
    pub fn workloads(&self) -> impl Iterator<Item = Workload<'_>> {
        // SAFETY: a workload lasts as long as its inventory.
        (0..).map_while(|index| unsafe {
            Workload::new(ffi::qty_inventory_workload(self.handle.as_ptr(), index))
        })
    }

    /// All the pods.
    pub fn total(&self) -> Result<Total> {
        Ok(self.totals()?.0)
    }

    /// All the pods while every workload rolls out at once.
    pub fn peak(&self) -> Result<Total> {
        Ok(self.totals()?.1)
    }

    fn totals(&self) -> Result<(Total, Total)> {
        let (mut total, mut peak, inventory) = (Total::new(), Total::new(), self.handle.as_ptr());
        // SAFETY: see `ffi`.
        check(unsafe { ffi::qty_inventory_totals(total.0.as_mut(), peak.0.as_mut(), inventory) })?;
        Ok((total, peak))
    }

    /// The PodDisruptionBudgets, in the order of adding.
    pub fn budgets(&self) -> impl Iterator<Item = DisruptionBudget> + '_ {
        (0..).map_while(|index| {
            let (mut namespace, mut status) = (ptr::null(), Default::default());
            // SAFETY: where there is a name, there is a namespace.
            unsafe {
                let name = ffi::qty_inventory_budget(
                    self.handle.as_ptr(),
                    index,
                    &mut namespace,
                    &mut status,
                );
                (!name.is_null()).then(|| DisruptionBudget {
                    namespace: c_text(namespace).into(),
                    name: c_text(name).into(),
                    status: BudgetStatus::from_c(status),
                })
            }
        })
    }

    /// What was found while building: likely slips, and what the totals assume or leave out.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// [`Self::findings`], and then what Kubernetes would refuse, and the budgets that block drains.
    pub fn check(&self) -> Result<Vec<Finding>> {
        // SAFETY: see `ffi`.
        let found = findings::collect(|findings| unsafe {
            ffi::qty_inventory_check(self.handle.as_ptr(), findings)
        })?;
        Ok(self.findings.iter().cloned().chain(found).collect())
    }
}

impl fmt::Debug for Inventory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.workloads()).finish()
    }
}
