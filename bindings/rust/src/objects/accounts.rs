//! What an inventory adds up to: its workloads, budgets, quotas and nodes.

use super::{ffi, Inventory, Policy, Total, Workload};
use crate::error::check;
use crate::handle::{c_text, Handle};
use crate::{BudgetStatus, ErrorKind, Node, ResourceList, Result};
use std::ptr;

/// A PodDisruptionBudget of an [`Inventory`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DisruptionBudget {
    /// Its namespace.
    pub namespace: String,
    /// Its name.
    pub name: String,
    /// Pods count as they are, and a workload without any as if all of its pods were ready.
    pub status: BudgetStatus,
}

/// A ResourceQuota of an [`Inventory`]. The sums count what is within its scopes.
#[derive(Clone, Debug, PartialEq, Eq, serde::Deserialize, serde::Serialize)]
#[non_exhaustive]
pub struct QuotaAccount {
    /// The most that may be used.
    pub hard: ResourceList,
    /// Its `status.used`; `None` if the cluster has not counted it.
    pub used: Option<ResourceList>,
    /// Once the objects are applied.
    pub needed: ResourceList,
    /// While every workload rolls out at once.
    pub peak: ResourceList,
    /// With every autoscaler at its maximum.
    pub most: ResourceList,
}

impl Inventory {
    /// The Pods, and the objects that make pods, in the order of adding. One whose owner stands for
    /// it is not among them.
    pub fn workloads(&self) -> impl Iterator<Item = Workload<'_>> {
        // SAFETY: a workload lasts until its inventory changes, which the borrow prevents.
        (0..).map_while(|index| unsafe {
            Workload::new(ffi::qty_inventory_workload(self.settled(), index))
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
        let (mut total, mut peak, inventory) = (Total::new(), Total::new(), self.whole()?);
        // SAFETY: see `ffi`.
        check(unsafe { ffi::qty_inventory_totals(total.0.as_mut(), peak.0.as_mut(), inventory) })?;
        Ok((total, peak))
    }

    /// The PodDisruptionBudgets, in the order of adding.
    pub fn budgets(&self) -> impl Iterator<Item = DisruptionBudget> + '_ {
        // SAFETY: where there is a name, there is a namespace.
        (0..).map_while(|index| unsafe {
            let (mut home, mut status) = (ptr::null(), Default::default());
            let name = ffi::qty_inventory_budget(self.settled(), index, &mut home, &mut status);
            (!name.is_null()).then(|| DisruptionBudget {
                namespace: c_text(home).into(),
                name: c_text(name).into(),
                status: BudgetStatus::from_c(status),
            })
        })
    }

    /// The namespace and the name of each ResourceQuota, in the order of adding.
    pub fn quota_names(&self) -> impl Iterator<Item = (String, String)> + '_ {
        // SAFETY: where there is a name, there is a namespace.
        (0..).map_while(|index| unsafe {
            let mut home = ptr::null();
            let name = ffi::qty_inventory_quota_name(self.settled(), index, &mut home);
            (!name.is_null()).then(|| (c_text(home).into(), c_text(name).into()))
        })
    }

    /// A ResourceQuota, unless there is none of that name.
    pub fn quota(&self, namespace: &str, name: &str) -> Result<Option<QuotaAccount>> {
        let (inventory, home, length) = (self.whole()?, namespace.as_ptr(), namespace.len());
        // SAFETY: each list is null, or borrowed from the inventory.
        let list = |field| unsafe {
            let list =
                ffi::qty_inventory_quota(inventory, home, length, name.as_ptr(), name.len(), field);
            (!list.is_null()).then(|| ResourceList::copy_of(list))
        };
        let [Some(hard), used, Some(needed), Some(peak), Some(most)] = [0, 1, 2, 3, 4].map(list)
        else {
            return Ok(None);
        };
        Ok(Some(QuotaAccount { hard, used, needed, peak, most }))
    }

    /// The names of the Nodes, in order.
    pub fn node_names(&self) -> impl Iterator<Item = String> + '_ {
        // SAFETY: the name is null, or borrowed from the inventory.
        (0..).map_while(|index| unsafe {
            let name = ffi::qty_inventory_node_name(self.settled(), index);
            (!name.is_null()).then(|| c_text(name).into())
        })
    }

    /// A Node with the unfinished Pods that are on it, as a copy that does not follow changes.
    /// `None` if it is not there, or has no allocatable amounts.
    pub fn node(&self, name: &str) -> Result<Option<Node>> {
        let inventory = self.whole()?;
        // SAFETY: the two calls are a pair.
        let made = unsafe {
            let new =
                |out: &mut _| ffi::qty_inventory_node(out, inventory, name.as_ptr(), name.len());
            Handle::new(new, crate::ffi::qty_node_free)
        };
        match made {
            Err(error) if error.kind() == ErrorKind::Name => Ok(None),
            made => Ok(Some(Node(made?))),
        }
    }

    /// A namespace's LimitRanges and quotas, and the classes, as a copy that does not follow later
    /// changes.
    pub fn policy(&self, namespace: &str) -> Result<Policy> {
        let (inventory, home, length) = (self.whole()?, namespace.as_ptr(), namespace.len());
        // SAFETY: the call makes a policy.
        unsafe { Policy::make(|out| ffi::qty_inventory_policy(out, inventory, home, length)) }
    }
}
