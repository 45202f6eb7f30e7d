use super::ffi;
use crate::error::{check, Error, ErrorKind, Result};
use crate::ffi::Status;
use crate::handle::{c_text, Handle};
use crate::{Finding, Severity};
use std::ptr;

/// All that a call finds. If it cannot read an object, the error holds them.
pub fn collect(call: impl FnOnce(*mut ffi::Findings) -> Status) -> Result<Vec<Finding>> {
    // SAFETY: the two calls are a pair.
    let mut list =
        unsafe { Handle::new(|out| ffi::qty_findings_new(out), ffi::qty_findings_free) }?;
    let outcome = check(call(list.as_mut()));
    let found = copy(&list);
    match outcome {
        Ok(()) => Ok(found),
        Err(error) if error.kind() == ErrorKind::Object => Err(unreadable(found)),
        Err(error) => Err(error),
    }
}

/// The error that the first fatal one of these findings causes.
pub fn unreadable(found: Vec<Finding>) -> Error {
    let first = found.iter().find(|finding| finding.severity == Severity::Fatal);
    let cause = first.map_or_else(|| "an object cannot be read".into(), Finding::to_string);
    Error::new(ErrorKind::Object, cause, found)
}

fn copy(list: &Handle<ffi::Findings>) -> Vec<Finding> {
    let list = list.as_ptr();
    // SAFETY: before the end of the list, only the texts about the object may be null.
    let finding = |index| unsafe {
        let (mut namespace, mut name) = (ptr::null(), ptr::null());
        let kind = ffi::qty_findings_object(list, index, &mut namespace, &mut name, None);
        let [kind, namespace, name] =
            [kind, namespace, name].map(|text| (!text.is_null()).then(|| c_text(text).into()));
        Finding {
            code: c_text(ffi::qty_findings_code(list, index)).into(),
            severity: match ffi::qty_findings_severity(list, index) {
                0 => Severity::Warning,
                2 => Severity::Fatal,
                _ => Severity::Error,
            },
            // The reader keeps a number in place of each node.
            object: (ffi::qty_findings_node(list, index) as usize).checked_sub(1),
            kind,
            namespace,
            name,
            path: c_text(ffi::qty_findings_path(list, index)).into(),
            message: c_text(ffi::qty_findings_message(list, index)).into(),
        }
    };
    // SAFETY: see `ffi`.
    (0..unsafe { ffi::qty_findings_count(list) }).map(finding).collect()
}
