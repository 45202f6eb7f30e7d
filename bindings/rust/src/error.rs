use crate::ffi::{self, Diagnosis, Status};
use crate::handle::c_text;
use crate::Finding;
use std::fmt;

/// The result of a call that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What kind of failure an [`Error`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The text is malformed.
    Syntax,
    /// The suffix is not one of Kubernetes'.
    Suffix,
    /// An input or the result is past a stated limit, such as a magnitude of 10^10,000.
    Limit,
    /// The value is too large for the type asked for.
    Overflow,
    /// Digits would be lost.
    Inexact,
    /// An allocation failed.
    Memory,
    /// An argument is outside what the call accepts.
    Argument,
    /// The divisor is zero.
    DivisionByZero,
    /// A resource name is empty, malformed or repeated.
    Name,
    /// An object cannot be read; [`Error::findings`] says why.
    Object,
    /// A failure that a later release of the C library has added.
    Other,
}

/// Why a call failed.
///
/// ```
/// let error = "1GB".parse::<libquantity::Quantity>().unwrap_err();
/// assert_eq!(error.to_string(), "unknown suffix; did you mean 1G or 1Gi?");
/// assert_eq!(error.suggestions(), ["1G", "1Gi"]);
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    cause: String,
    offset: Option<usize>,
    suggestions: Vec<String>,
    findings: Vec<Finding>,
}

impl Error {
    /// What kind of failure this is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// For refused text, the first byte at fault.
    pub fn offset(&self) -> Option<usize> {
        self.0.offset
    }

    /// For refused text, up to two quantities that may have been meant.
    pub fn suggestions(&self) -> &[String] {
        &self.0.suggestions
    }

    /// For an object that cannot be read, all that was found in it.
    pub fn findings(&self) -> &[Finding] {
        &self.0.findings
    }

    pub(crate) fn new(kind: ErrorKind, cause: String, findings: Vec<Finding>) -> Self {
        Self(Box::new(Details { kind, cause, offset: None, suggestions: Vec::new(), findings }))
    }

    #[cold]
    fn from_status(status: Status) -> Self {
        let kind = match status {
            1 => ErrorKind::Syntax,
            2 => ErrorKind::Suffix,
            3 => ErrorKind::Limit,
            4 => ErrorKind::Overflow,
            5 => ErrorKind::Inexact,
            6 => ErrorKind::Memory,
            8 => ErrorKind::Argument,
            9 => ErrorKind::DivisionByZero,
            10 => ErrorKind::Name,
            12 => ErrorKind::Object,
            _ => ErrorKind::Other,
        };
        // SAFETY: every status has static text.
        let cause = unsafe { c_text(ffi::qty_status_text(status)) };
        Self::new(kind, cause.into(), Vec::new())
    }
}

pub fn check(status: Status) -> Result<()> {
    match status {
        ffi::OK => Ok(()),
        _ => Err(Error::from_status(status)),
    }
}

/// As `check`, for a call of the library that fills a diagnosis.
pub fn diagnosed(call: impl FnOnce(&mut Diagnosis) -> Status) -> Result<()> {
    let mut why =
        Diagnosis { offset: 0, cause: c"".as_ptr(), suggestion: [0; 48], alternative: [0; 48] };
    check(call(&mut why)).map_err(|mut error| {
        let texts = [why.cause, why.suggestion.as_ptr(), why.alternative.as_ptr()];
        // SAFETY: the library leaves all three NUL-terminated.
        let [cause, meant @ ..] = texts.map(|text| unsafe { c_text(text) }.into_owned());
        if !cause.is_empty() {
            error.0.cause = cause;
            error.0.offset = Some(why.offset);
            error.0.suggestions = meant.into_iter().filter(|text| !text.is_empty()).collect();
        }
        error
    })
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.cause)?;
        match self.suggestions() {
            [] => Ok(()),
            meant => write!(f, "; did you mean {}?", meant.join(" or ")),
        }
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {self}", self.kind())
    }
}

impl std::error::Error for Error {}
