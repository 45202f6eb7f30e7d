use super::ffi;
use crate::error::check;
use crate::handle::Handle;
use crate::{Error, ErrorKind, ResourceList, Result};

/// In the order of `qty_report_option`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Name {
    By,
    Sort,
    Explain,
    Ignore,
    Strict,
    Node,
    Drain,
    Lose,
    Suggest,
    Headroom,
}

/// The command's options of the same names. A report passes over those that it has no use for, and
/// fails if one has a value that it does not take.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Options(Vec<(Name, String)>);

impl Options {
    /// No options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Totals by `workload`, `namespace`, `node` or `label:KEY`.
    pub fn by(self, group: &str) -> Self {
        self.with(Name::By, group)
    }

    /// Puts first what has most of a resource.
    pub fn sort(self, resource: &str) -> Self {
        self.with(Name::Sort, resource)
    }

    /// Says which containers set each amount.
    pub fn explain(self) -> Self {
        self.with(Name::Explain, "")
    }

    /// Waives a code, or a family such as `slip`. Each call adds one.
    pub fn ignore(self, code: &str) -> Self {
        self.with(Name::Ignore, code)
    }

    /// A warning fails a report too.
    pub fn strict(self) -> Self {
        self.with(Name::Strict, "")
    }

    /// Adds nodes with these allocatable amounts, for the pods that do not fit.
    pub fn node(self, allocatable: &ResourceList) -> Self {
        self.with(Name::Node, &allocatable.to_string())
    }

    /// Drains a node, or with `KEY=VALUE` all that have this label. Each call adds one.
    pub fn drain(self, node: &str) -> Self {
        self.with(Name::Drain, node)
    }

    /// As [`Self::drain`], for nodes that fail, which no budget stops.
    pub fn lose(self, node: &str) -> Self {
        self.with(Name::Lose, node)
    }

    /// Suggests a ResourceQuota for each namespace.
    pub fn suggest(self) -> Self {
        self.with(Name::Suggest, "")
    }

    /// What a suggested quota has to spare.
    pub fn headroom(self, percent: u16) -> Self {
        self.with(Name::Headroom, &format!("{percent}%"))
    }

    fn with(mut self, name: Name, value: &str) -> Self {
        self.0.push((name, value.into()));
        self
    }

    pub(super) fn apply(&self, reporter: &mut Handle<ffi::Reporter>) -> Result<()> {
        self.0.iter().try_for_each(|(name, value)| {
            // SAFETY: see `ffi`.
            let outcome = check(unsafe {
                ffi::qty_reporter_set(reporter.as_mut(), *name as i32, value.as_ptr(), value.len())
            });
            outcome.map_err(|error| match error.kind() {
                ErrorKind::Argument => {
                    let name = format!("{name:?}").to_lowercase();
                    let cause = format!("the option {name} does not take {value:?}");
                    Error::new(ErrorKind::Argument, cause, Vec::new())
                }
                _ => error,
            })
        })
    }
}
