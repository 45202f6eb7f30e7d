//! Kubernetes resource quantities: exact arithmetic, pod totals, admission and placement. Every
//! rule lives in the C library libquantity, to which this crate is a safe interface.
//!
//! ```
//! use libquantity::Quantity;
//!
//! let memory: Quantity = "1.5Gi".parse()?;
//! assert_eq!((&memory * 2).to_string(), "3Gi");
//! assert_eq!(memory.value()?, 1_610_612_736);
//! # Ok::<(), libquantity::Error>(())
//! ```
//!
//! | Feature | Adds |
//! |---|---|
//! | `serde` | `Serialize` and `Deserialize`; and `Pod`, `Policy`, `Inventory` and its `reports`, which read any object that serializes as Kubernetes' JSON |
//! | `k8s-openapi` | The same, and conversions to and from that crate's types |
//! | `system` | Links the installed library, where otherwise the C sources are compiled |
#![warn(missing_docs)]

mod autoscaler;
mod budget;
mod error;
mod ffi;
mod finding;
mod handle;
#[cfg(feature = "k8s-openapi")]
mod k8s;
mod kubelet;
mod list;
mod node;
#[cfg(feature = "serde")]
mod objects;
mod operators;
mod quantity;
#[cfg(feature = "serde")]
mod serialization;

pub use autoscaler::{Autoscaler, PodReading, TargetKind};
pub use budget::{Budget, BudgetStatus, IntOrPercent, Rollout};
pub use error::{Error, ErrorKind, Result};
pub use finding::{Finding, Severity};
pub use kubelet::*;
pub use list::{Absent, Entries, ResourceList};
pub use node::Node;
#[cfg(feature = "serde")]
pub use objects::*;
pub use quantity::{Format, Quantity, Rounding};

#[cfg(all(doctest, feature = "k8s-openapi"))]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
struct Manual;
