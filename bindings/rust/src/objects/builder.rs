use super::{ffi, reader, Inventory};
use crate::Result;
use serde::Serialize;
use std::fmt;

/// Gathers the first objects of an [`Inventory`], in any order. Workloads of one name all count
/// here, as in the command's files; once it is built, a later one replaces an earlier one.
pub struct InventoryBuilder(pub(super) Inventory);

impl InventoryBuilder {
    /// Says where a custom kind keeps its pods, before any object is added. The definition has the
    /// kind's `apiVersion` and `kind`, and the dotted paths of its `template` and `replicas`.
    pub fn define_kind(&mut self, definition: &impl Serialize) -> Result<()> {
        // SAFETY: see `ffi`.
        let found = reader::read(definition, |reader, node, findings| unsafe {
            ffi::qty_inventory_define_kind(self.0.handle.as_mut(), reader, node, findings)
        })?;
        self.0.loose_findings.extend(found);
        Ok(())
    }

    /// Adds an object of any kind, or each item of a list. What cannot be read is an error, and is
    /// left out; more may be added after it.
    pub fn add(&mut self, object: &impl Serialize) -> Result<()> {
        let found = self.0.add(object)?;
        self.0.loose_findings.extend(found.into_iter().filter(|finding| finding.kind.is_none()));
        Ok(())
    }

    /// Finds owners, autoscalers and defaults, and counts the pods. `nodes` is the number on which
    /// each DaemonSet runs, or `None` to go by the objects.
    pub fn build(mut self, nodes: Option<u32>) -> Result<Inventory> {
        self.0.nodes = nodes;
        self.0.whole()?;
        Ok(self.0)
    }
}

impl fmt::Debug for InventoryBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("InventoryBuilder").field("added", &self.0.changes).finish_non_exhaustive()
    }
}
