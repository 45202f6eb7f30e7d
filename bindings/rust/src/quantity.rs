use crate::error::{check, diagnosed, Error, Result};
use crate::ffi;
use crate::handle::{output, with_memory, with_text};
use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

/// The family of suffixes in which a quantity is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    /// `500m`, `129M`
    DecimalSI = 0,
    /// `1536Mi`
    BinarySI = 1,
    /// `129e6`
    DecimalExponent = 2,
}

/// What to do with digits that do not fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[repr(i32)]
pub enum Rounding {
    /// Away from zero, as Kubernetes rounds.
    Up = 0,
    /// Toward zero.
    Down = 1,
    /// Toward negative infinity.
    Floor = 2,
    /// Toward positive infinity.
    Ceiling = 3,
    /// To the nearest; ties away from zero.
    HalfUp = 4,
    /// To the nearest; ties toward zero.
    HalfDown = 5,
    /// To the nearest; ties to the even one.
    HalfEven = 6,
    /// Fail with [`ErrorKind::Inexact`](crate::ErrorKind::Inexact).
    Exact = 7,
}

/// An exact amount, such as `1.5Gi` or `250m`: a whole number of nano-units, and a [`Format`].
///
/// It compares and hashes by value, and displays as its canonical text. The operators are exact,
/// except that `/` rounds away from zero to `1n`. They panic on a zero divisor and at a magnitude
/// of 10^10,000, where their `checked_` forms give `None`.
///
/// ```
/// use libquantity::Quantity;
///
/// let total: Quantity = ["500m", "1.5", "2"].map(str::parse::<Quantity>).into_iter().sum::<Result<_, _>>()?;
/// assert_eq!(total, Quantity::from(4));
/// assert_eq!((total / 3).to_string(), "1333333334n");
/// # Ok::<(), libquantity::Error>(())
/// ```
#[derive(Default)]
#[repr(C)]
pub struct Quantity {
    // A `qty_quantity`, whose fields only the library reads.
    value: i64,
    scale: i32,
    flags: u32,
}

impl Quantity {
    /// The quantity `0`.
    pub const ZERO: Self = Self { value: 0, scale: 0, flags: 0 };

    /// As [`str::parse`], but refuses text without a digit, such as `Mi`, which Kubernetes reads
    /// as zero; and text that Kubernetes would round or cap.
    pub fn parse_strict(text: &str) -> Result<Self> {
        Self::parse_with(text, ffi::PARSE_STRICT)
    }

    pub(crate) fn parse_with(text: &str, flags: u32) -> Result<Self> {
        let (text, length) = (text.as_ptr(), text.len());
        // SAFETY: see `ffi`.
        output(|out| unsafe { ffi::qty_parse_with(out, text, length, flags) }).map_err(|error| {
            // SAFETY: see `ffi`.
            diagnosed(|why| unsafe { ffi::qty_diagnose(text, length, flags, why) })
                .err()
                .unwrap_or(error)
        })
    }

    /// `value` thousandths.
    pub fn from_milli(value: i64) -> Self {
        with_memory(Self::from_scaled(value, -3))
    }

    /// `value` times 10^`scale`. What is finer than `1n` rounds away from zero.
    pub fn from_scaled(value: i64, scale: i32) -> Result<Self> {
        // SAFETY: see `ffi`.
        output(|out| unsafe { ffi::qty_from_scaled(out, value, scale, Format::DecimalSI as i32) })
    }

    /// How this is written.
    pub fn format(&self) -> Format {
        // SAFETY: see `ffi`.
        match unsafe { ffi::qty_get_format(self) } {
            1 => Format::BinarySI,
            2 => Format::DecimalExponent,
            _ => Format::DecimalSI,
        }
    }

    /// The same value, written in another format.
    #[must_use]
    pub fn with_format(mut self, format: Format) -> Self {
        // SAFETY: see `ffi`.
        with_memory(check(unsafe { ffi::qty_set_format(&mut self, format as i32) }));
        self
    }

    /// The value in whole units, rounded away from zero. `i64::try_from` fails instead of rounding.
    pub fn value(&self) -> Result<i64> {
        self.scaled_value(0, Rounding::Up)
    }

    /// The value in thousandths, rounded away from zero.
    pub fn milli_value(&self) -> Result<i64> {
        self.scaled_value(-3, Rounding::Up)
    }

    /// The value in units of 10^`scale`.
    pub fn scaled_value(&self, scale: i32, rounding: Rounding) -> Result<i64> {
        // SAFETY: see `ffi`.
        output(|out| unsafe { ffi::qty_scaled_value(self, scale, rounding, out) })
    }

    /// The nearest `f64`; an infinity past the largest.
    pub fn to_f64(&self) -> f64 {
        // SAFETY: see `ffi`.
        unsafe { ffi::qty_to_double(self) }
    }

    /// Text in a unit such as `Mi`, `m` or none, with exactly `places` digits after the point, or
    /// with as many as the exact value needs.
    pub fn to_unit(&self, unit: &str, places: Option<u16>, rounding: Rounding) -> Result<String> {
        let places = places.map_or(ffi::ALL_PLACES, i32::from);
        let (unit, unit_length) = (unit.as_ptr(), unit.len());
        with_text(
            // SAFETY: see `ffi`.
            |buffer, size, length| unsafe {
                ffi::qty_to_unit_string(
                    self,
                    unit,
                    unit_length,
                    places,
                    rounding,
                    buffer,
                    size,
                    length,
                )
            },
            str::to_owned,
        )
    }

    /// Text for people, such as `1.6Gi`: in the largest unit that the value reaches, with at most
    /// `places` digits after the point.
    pub fn to_human(&self, places: u8) -> Result<String> {
        with_text(
            // SAFETY: see `ffi`.
            |buffer, size, length| unsafe {
                ffi::qty_to_human_string(self, places.into(), 0, buffer, size, length)
            },
            str::to_owned,
        )
    }

    /// -1, 0 or 1 as this is negative, zero or positive.
    pub fn signum(&self) -> i32 {
        // SAFETY: see `ffi`.
        unsafe { ffi::qty_sign(self) }
    }

    /// Whether this is zero.
    pub fn is_zero(&self) -> bool {
        self.signum() == 0
    }

    /// The magnitude.
    #[must_use]
    pub fn abs(&self) -> Self {
        // SAFETY: see `ffi`.
        with_memory(output(|out| unsafe { ffi::qty_abs(out, self) }))
    }

    /// This times a ratio, rounded once to a multiple of `step`, or else of `1n`.
    ///
    /// ```
    /// use libquantity::{Quantity, Rounding};
    ///
    /// let (memory, step): (Quantity, Quantity) = ("1Gi".parse()?, "1Mi".parse()?);
    /// assert_eq!(memory.mul_ratio(80, 100, Some(&step), Rounding::Floor)?.to_string(), "819Mi");
    /// # Ok::<(), libquantity::Error>(())
    /// ```
    pub fn mul_ratio(
        &self,
        numerator: i64,
        denominator: i64,
        step: Option<&Self>,
        rounding: Rounding,
    ) -> Result<Self> {
        // SAFETY: see `ffi`.
        output(|out| unsafe {
            ffi::qty_mul_ratio(out, self, numerator, denominator, step, rounding)
        })
    }

    /// This, rounded to a multiple of `step`.
    pub fn round_to(&self, step: &Self, rounding: Rounding) -> Result<Self> {
        self.mul_ratio(1, 1, Some(step), rounding)
    }

    /// The `f64` nearest to this divided by `whole`.
    pub fn ratio(&self, whole: &Self) -> Result<f64> {
        // SAFETY: see `ffi`.
        output(|out| unsafe { ffi::qty_ratio_to_double(self, whole, out) })
    }
}

impl Drop for Quantity {
    fn drop(&mut self) {
        // SAFETY: see `ffi`.
        unsafe { ffi::qty_clear(self) }
    }
}

impl Clone for Quantity {
    fn clone(&self) -> Self {
        // SAFETY: see `ffi`.
        with_memory(output(|out| unsafe { ffi::qty_copy(out, self) }))
    }
}

/// Parses as Kubernetes does: what is finer than `1n` rounds away from zero, and a binary suffix
/// caps the magnitude at 2^63 - 1.
impl FromStr for Quantity {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse_with(text, 0)
    }
}

impl From<i64> for Quantity {
    fn from(value: i64) -> Self {
        with_memory(Self::from_scaled(value, 0))
    }
}

/// Takes the shortest digits that read back as the number, so that 0.1 is `100m`.
impl TryFrom<f64> for Quantity {
    type Error = Error;

    fn try_from(value: f64) -> Result<Self> {
        // SAFETY: see `ffi`.
        output(|out| unsafe { ffi::qty_from_double(out, value, Format::DecimalSI as i32) })
    }
}

/// Succeeds if the quantity is whole and fits.
impl TryFrom<&Quantity> for i64 {
    type Error = Error;

    fn try_from(q: &Quantity) -> Result<Self> {
        // SAFETY: see `ffi`.
        output(|out| unsafe { ffi::qty_as_int64(q, out) })
    }
}

/// Pads as an integer does. A precision is ignored, where for text it would cut digits off.
impl fmt::Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        with_memory(with_text(
            // SAFETY: see `ffi`.
            |buffer, size, length| unsafe { ffi::qty_to_string(self, buffer, size, length) },
            |text| f.pad_integral(!text.starts_with('-'), "", text.trim_start_matches('-')),
        ))
    }
}

impl fmt::Debug for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Quantity({self})")
    }
}

impl Ord for Quantity {
    fn cmp(&self, other: &Self) -> Ordering {
        // SAFETY: see `ffi`.
        unsafe { ffi::qty_cmp(self, other) }.cmp(&0)
    }
}

impl PartialOrd for Quantity {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Quantity {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Quantity {}

impl Hash for Quantity {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // SAFETY: see `ffi`.
        state.write_u64(unsafe { ffi::qty_hash(self) });
    }
}
