//! A small binding to libquantity.

use std::cmp::Ordering;
use std::ffi::CStr;
use std::fmt;
use std::os::raw::{c_char, c_int};
use std::str::FromStr;

const TEXT_SIZE: usize = 10016;

/// A `qty_quantity`. The default is zero bytes, the quantity 0. It must not derive `Clone`: a big
/// value owns memory, which only `qty_copy` duplicates.
#[repr(C)]
#[derive(Default)]
pub struct Quantity([i64; 2]);

/// A `qty_status` other than `QTY_OK`.
#[derive(Debug)]
pub struct Error(pub i32);

#[link(name = "quantity")]
extern "C" {
    fn qty_status_text(status: i32) -> *const c_char;
    fn qty_parse(out: &mut Quantity, text: *const u8, length: usize) -> i32;
    fn qty_clear(q: &mut Quantity);
    fn qty_to_string(q: &Quantity, buffer: *mut u8, size: usize, length: &mut usize) -> i32;
    fn qty_milli_value(q: &Quantity, value: &mut i64) -> i32;
    fn qty_to_double(q: &Quantity) -> f64;
    fn qty_cmp(a: &Quantity, b: &Quantity) -> c_int;
    fn qty_add(out: &mut Quantity, a: &Quantity, b: &Quantity) -> i32;
    fn qty_sub(out: &mut Quantity, a: &Quantity, b: &Quantity) -> i32;
    fn qty_mul_int64(out: &mut Quantity, a: &Quantity, factor: i64) -> i32;
}

/// Runs a call that writes one result and returns a status.
fn result_of<T: Default>(call: impl FnOnce(&mut T) -> i32) -> Result<T, Error> {
    let mut result = T::default();
    match call(&mut result) {
        0 => Ok(result),
        status => Err(Error(status)),
    }
}

impl Quantity {
    pub fn milli_value(&self) -> Result<i64, Error> {
        result_of(|value| unsafe { qty_milli_value(self, value) })
    }

    pub fn to_f64(&self) -> f64 {
        unsafe { qty_to_double(self) }
    }

    pub fn compare(&self, other: &Self) -> Ordering {
        unsafe { qty_cmp(self, other) }.cmp(&0)
    }

    pub fn add(&self, other: &Self) -> Result<Self, Error> {
        result_of(|out| unsafe { qty_add(out, self, other) })
    }

    pub fn sub(&self, other: &Self) -> Result<Self, Error> {
        result_of(|out| unsafe { qty_sub(out, self, other) })
    }

    pub fn mul(&self, factor: i64) -> Result<Self, Error> {
        result_of(|out| unsafe { qty_mul_int64(out, self, factor) })
    }
}

impl Drop for Quantity {
    fn drop(&mut self) {
        unsafe { qty_clear(self) }
    }
}

impl FromStr for Quantity {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        result_of(|out| unsafe { qty_parse(out, text.as_ptr(), text.len()) })
    }
}

impl fmt::Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut buffer = [0; TEXT_SIZE];
        let length = result_of(|length| unsafe {
            qty_to_string(self, buffer.as_mut_ptr(), TEXT_SIZE, length)
        })
        .map_err(|_| fmt::Error)?;
        f.pad(&String::from_utf8_lossy(&buffer[..length]))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&unsafe { CStr::from_ptr(qty_status_text(self.0)) }.to_string_lossy())
    }
}

impl std::error::Error for Error {}
