//! What reads Kubernetes objects: anything that serializes as their JSON.

mod accounts;
mod builder;
mod cgroup;
mod ffi;
mod findings;
mod inventory;
mod pod;
mod policy;
mod reader;
mod release;
pub mod reports;
mod scaling;
mod workload;

pub use accounts::{DisruptionBudget, QuotaAccount};
pub use builder::InventoryBuilder;
pub use cgroup::Cgroup;
pub use inventory::Inventory;
pub use pod::{Counting, Explanation, Pod, Qos, Source};
pub use policy::{Admission, Policy, Quota, Verdict};
pub use release::Release;
pub use scaling::Scaling;
pub use workload::{Total, Workload};
