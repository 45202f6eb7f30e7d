use super::{Identity, ReportFinding};
use crate::{Qos, Quantity, ResourceList};
use std::collections::BTreeMap;

parts! {
    /// What `quantity pods` says.
    pub struct PodsReport {
        /// Empty if there are groups.
        #[serde(default)]
        pub workloads: Vec<WorkloadRow>,
        /// Empty unless they were asked for.
        #[serde(default)]
        pub groups: Vec<GroupRow>,
        /// All the pods.
        pub total: ReportTotal,
        /// All the pods while every workload rolls out at once.
        pub peak: Option<ReportTotal>,
        /// The objects that hold amounts, but are not workloads.
        #[serde(default)]
        pub uncounted: u64,
        /// What the totals assume or leave out.
        #[serde(default)]
        pub warnings: Vec<ReportFinding>,
    }

    /// Requests and limits.
    pub struct Amounts {
        /// The requests.
        pub requests: ResourceList,
        /// The limits that are set.
        pub limits: ResourceList,
        /// The resources whose limit is no bound, since a container has none.
        pub unbounded: Vec<String>,
        /// An operator adds containers of its own.
        #[serde(default)]
        pub lower_bound: bool,
    }

    /// Some pods together.
    pub struct ReportTotal {
        /// Their number.
        pub pods: i64,
        /// Their sums.
        #[serde(flatten)]
        pub amounts: Amounts,
    }

    /// The pods of a namespace, a node or a label's value.
    pub struct GroupRow {
        /// `None` for those that lack the label or a node.
        pub name: Option<String>,
        /// Their total.
        #[serde(flatten)]
        pub total: ReportTotal,
    }

    /// A Pod, or an object that makes pods.
    pub struct WorkloadRow {
        /// Which one.
        #[serde(flatten)]
        pub object: Identity,
        /// The number of its pods.
        pub replicas: i64,
        /// The most during a rollout.
        pub peak_replicas: i64,
        /// The class of its pods.
        pub qos: Qos,
        /// Those of one pod.
        #[serde(flatten)]
        pub amounts: Amounts,
        /// What set them, if that was asked for.
        pub explain: Option<Sources>,
        /// All its pods, where the live ones differ from its template.
        pub total: Option<ReportTotal>,
    }

    /// What set each amount of a pod, by resource.
    pub struct Sources {
        /// For its requests.
        pub requests: BTreeMap<String, AmountSource>,
        /// For its limits.
        pub limits: BTreeMap<String, AmountSource>,
    }

    /// What set one amount of a pod.
    pub struct AmountSource {
        /// `steadyState`, `initContainer`, `podLevel` or `overhead`.
        pub source: String,
        /// The names of those that count toward it.
        pub containers: Vec<Option<String>>,
        /// The part that is overhead.
        pub overhead: Option<Quantity>,
    }

    /// What `quantity pods --baseline` says.
    pub struct ChangesReport {
        /// Those that changed; empty if there are groups.
        #[serde(default)]
        pub workloads: Vec<ChangeRow>,
        /// Those that changed; empty unless they were asked for.
        #[serde(default)]
        pub groups: Vec<ChangeRow>,
        /// Of all the pods.
        #[serde(flatten)]
        pub comparison: Comparison,
        /// The objects that hold amounts, but are not workloads.
        #[serde(default)]
        pub uncounted: u64,
        /// What the totals assume or leave out.
        #[serde(default)]
        pub warnings: Vec<ReportFinding>,
    }

    /// A workload or a group that changed.
    pub struct ChangeRow {
        /// Which one.
        #[serde(flatten)]
        pub object: Identity,
        /// `added`, `removed` or `changed`.
        pub status: String,
        /// Of its pods.
        #[serde(flatten)]
        pub comparison: Comparison,
    }

    /// Some pods, before and after.
    pub struct Comparison {
        /// Before.
        pub baseline: ReportTotal,
        /// After.
        pub total: ReportTotal,
        /// After, less before.
        pub change: ReportTotal,
    }
}
