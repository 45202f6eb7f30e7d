use super::{Amounts, Identity, Percentages, ReportFinding};
use crate::ResourceList;

parts! {
    /// What `quantity top` says.
    pub struct TopReport {
        /// Each pod or node; empty if there are groups.
        #[serde(default)]
        pub items: Vec<UsageRow>,
        /// Empty unless they were asked for.
        #[serde(default)]
        pub groups: Vec<UsageRow>,
        /// Of the readings.
        pub sum: ResourceList,
        /// Of the readings.
        pub median: ResourceList,
        /// The 95th percentile of the readings.
        pub p95: ResourceList,
        /// Of the readings.
        pub max: ResourceList,
        /// All of them, where the Pods or the Nodes are there too.
        pub total: Option<Usage>,
        /// What the shares assume or leave out.
        #[serde(default)]
        pub warnings: Vec<ReportFinding>,
    }

    /// A pod, a node or a group.
    pub struct UsageRow {
        /// Which one.
        #[serde(flatten)]
        pub object: Identity,
        /// What it uses.
        #[serde(flatten)]
        pub figures: Usage,
    }

    /// What is used. The shares need the Pods or the Nodes beside their metrics.
    pub struct Usage {
        /// The sum of the readings.
        pub usage: ResourceList,
        /// For a group of pods, their number.
        pub pods: Option<i64>,
        /// For a group of nodes, their number.
        pub nodes: Option<i64>,
        /// The readings whose Pod is not there.
        pub unmatched: Option<i64>,
        /// Those of the Pods.
        #[serde(flatten)]
        pub amounts: Option<Amounts>,
        /// The usage, of the requests.
        pub requests_percent: Option<Percentages>,
        /// The usage, of the limits.
        pub limits_percent: Option<Percentages>,
        /// That of the Nodes.
        pub allocatable: Option<ResourceList>,
        /// The usage, of that.
        pub allocatable_percent: Option<Percentages>,
    }
}
