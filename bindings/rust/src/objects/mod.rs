//! What reads Kubernetes objects: anything that serializes as their JSON.

mod cgroup;
mod ffi;
mod findings;
mod inventory;
mod pod;
mod policy;
mod reader;
mod workload;

pub use cgroup::Cgroup;
pub use inventory::{DisruptionBudget, Inventory, InventoryBuilder};
pub use pod::{Counting, Explanation, Pod, Qos, Release, Source};
pub use policy::{Admission, Policy, Quota, Verdict};
pub use workload::{Total, Workload};
