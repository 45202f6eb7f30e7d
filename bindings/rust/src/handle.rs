//! The ways in which the library hands things over: handles, numbers and text.

use crate::error::{check, Result};
use crate::ffi::{self, Status};
use std::borrow::Cow;
use std::ffi::{c_char, CStr};

/// Owns one of the library's objects.
pub struct Handle<T> {
    pointer: *mut T,
    free: unsafe extern "C" fn(*mut T),
}

// SAFETY: the library's objects belong to no thread.
unsafe impl<T> Send for Handle<T> {}
// SAFETY: any number of threads may read an object, and `as_mut` takes `&mut self`.
unsafe impl<T> Sync for Handle<T> {}

impl<T> Handle<T> {
    /// # Safety
    /// If `new` succeeds, it must have made an object that `free` releases.
    pub unsafe fn new(
        new: impl FnOnce(&mut *mut T) -> Status,
        free: unsafe extern "C" fn(*mut T),
    ) -> Result<Self> {
        let mut pointer = std::ptr::null_mut();
        check(new(&mut pointer))?;
        Ok(Self { pointer, free })
    }

    pub fn as_ptr(&self) -> *const T {
        self.pointer
    }

    pub fn as_mut(&mut self) -> *mut T {
        self.pointer
    }
}

impl<T> Drop for Handle<T> {
    fn drop(&mut self) {
        // SAFETY: promised to `new`.
        unsafe { (self.free)(self.pointer) }
    }
}

/// The result that a call leaves in a value that starts as zero or empty.
pub fn output<T: Default>(call: impl FnOnce(&mut T) -> Status) -> Result<T> {
    let mut out = T::default();
    check(call(&mut out))?;
    Ok(out)
}

/// Gives `take` the text that `write` puts in a buffer. Short text allocates nothing.
pub fn with_text<T>(
    write: impl Fn(*mut u8, usize, &mut usize) -> Status,
    take: impl FnOnce(&str) -> T,
) -> Result<T> {
    let (mut short, mut long, mut length) = ([0; 64], Vec::new(), 0);
    let mut buffer = &mut short[..];
    let mut status = write(buffer.as_mut_ptr(), buffer.len(), &mut length);
    if status == ffi::ERROR_BUFFER {
        long.resize(length + 1, 0);
        buffer = &mut long;
        status = write(buffer.as_mut_ptr(), buffer.len(), &mut length);
    }
    check(status)?;
    Ok(take(&String::from_utf8_lossy(&buffer[..length])))
}

/// # Safety
/// `text` must be NUL-terminated, and last for `'a`.
pub unsafe fn c_text<'a>(text: *const c_char) -> Cow<'a, str> {
    // SAFETY: promised by the caller.
    unsafe { CStr::from_ptr(text) }.to_string_lossy()
}

/// For a call that only a lack of memory can fail.
#[track_caller]
pub fn with_memory<T>(result: Result<T>) -> T {
    result.expect("libquantity could not allocate")
}
