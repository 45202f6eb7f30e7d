use super::{Identity, Percentages, ReportFinding};
use crate::{QuotaAccount, ResourceList};
use std::collections::BTreeMap;

parts! {
    /// What `quantity quota` says.
    pub struct QuotaReport {
        /// The ResourceQuotas.
        pub quotas: Vec<QuotaRow>,
        /// Empty unless they were asked for.
        #[serde(default)]
        pub suggestions: Vec<Suggestion>,
        /// What the sums assume or leave out.
        #[serde(default)]
        pub warnings: Vec<ReportFinding>,
    }

    /// A ResourceQuota.
    pub struct QuotaRow {
        /// Its namespace.
        pub namespace: String,
        /// Its name.
        pub name: String,
        /// What it allows, and what is needed.
        #[serde(flatten)]
        pub account: QuotaAccount,
        /// What it allows, less what is needed.
        pub left: ResourceList,
        /// What is needed, of what it allows.
        pub needed_percent: Percentages,
    }

    /// A ResourceQuota under which the workloads of a namespace can scale and roll out.
    pub struct Suggestion {
        /// Its namespace.
        pub namespace: String,
        /// Its name.
        pub name: String,
        /// Its `spec.hard`.
        pub hard: ResourceList,
        /// It has the name of a quota that is there.
        pub replaces: bool,
        /// The namespace's other quotas, which still apply.
        pub other_quotas: i64,
        /// The real need may be larger.
        pub lower_bound: bool,
        /// The keys that are left out, each with a workload that does not state that amount.
        pub unstated: BTreeMap<String, Identity>,
    }
}
