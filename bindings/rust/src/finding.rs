use std::fmt;

/// How much a [`Finding`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// It may go wrong, or it went unchecked.
    Warning,
    /// Kubernetes will refuse it, or it is very likely a mistake.
    Error,
    /// The object cannot be read.
    Fatal,
}

/// Something that the library has to say about an object.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// A name that keeps its meaning in every release, such as `quota/exceeded`.
    pub code: String,
    /// How much it matters.
    pub severity: Severity,
    /// In an inventory, which of the calls that change it gave the object, counting from 0.
    pub object: Option<usize>,
    /// In an inventory, the kind of that object.
    pub kind: Option<String>,
    /// Its namespace.
    pub namespace: Option<String>,
    /// Its name.
    pub name: Option<String>,
    /// The field at fault, such as `spec.containers[0].resources.limits[cpu]`; empty for a whole
    /// object.
    pub path: String,
    /// A sentence for people, which a later release may reword.
    pub message: String,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.path.is_empty() {
            write!(f, "{}: ", self.path)?;
        }
        f.write_str(&self.message)
    }
}
