parts! {
    /// Which object something is about. A group of them has only a name.
    pub struct Identity {
        /// Such as `Deployment`.
        pub kind: Option<String>,
        /// Its own namespace, or else the inventory's.
        pub namespace: Option<String>,
        /// `None` for an object without one, and for the group of all that lack a label or a node.
        pub name: Option<String>,
        /// For a custom kind with several groups of pods, which of them.
        pub pod_group: Option<String>,
    }

    /// An error or a warning.
    pub struct ReportFinding {
        /// A name that keeps its meaning in every release, such as `quota/exceeded`.
        pub code: String,
        /// The field at fault; empty for a whole object.
        pub path: String,
        /// A sentence for people, which a later release may reword.
        pub message: String,
        /// The object that it is on.
        #[serde(flatten)]
        pub object: Identity,
    }

    /// What `quantity check` says.
    pub struct CheckReport {
        /// The errors.
        pub findings: Vec<ReportFinding>,
        /// What may go wrong, or went unchecked.
        pub warnings: Vec<ReportFinding>,
        /// False where the command exits with 1.
        pub passes: bool,
    }
}
