//! The operators of quantities and of lists, for values and for references.

use crate::error::check;
use crate::handle::{output, with_memory};
use crate::{ffi, Quantity, ResourceList, Result, Rounding};
use std::iter::Sum;
use std::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

#[track_caller]
fn or_panic<T>(result: Result<T>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("arithmetic on quantities failed: {error}"),
    }
}

impl Quantity {
    fn as_ptr(&self) -> *const Self {
        self
    }

    fn as_mut_ptr(&mut self) -> *mut Self {
        self
    }

    /// `self / divisor`, rounded away from zero to `1n`; `None` for a zero divisor.
    pub fn checked_div(&self, divisor: i64) -> Option<Self> {
        self.mul_ratio(1, divisor, None, Rounding::Up).ok()
    }
}

/// Derives `a + b` from `a += b`, for `a` by value and by reference.
macro_rules! from_assignment {
    ($type:ty, $right:ty, $trait:ident $method:ident, $assign:ident) => {
        impl $trait<$right> for $type {
            type Output = $type;

            #[track_caller]
            fn $method(mut self, right: $right) -> $type {
                self.$assign(right);
                self
            }
        }

        impl $trait<$right> for &$type {
            type Output = $type;

            #[track_caller]
            fn $method(self, right: $right) -> $type {
                self.clone().$method(right)
            }
        }
    };
}

/// Every form of an operator whose operands are of one type.
macro_rules! between_values {
    ($type:ty, $function:ident, $checked:ident, $trait:ident $method:ident, $assigns:ident $assign:ident) => {
        impl $type {
            /// As the operator, but `None` at a magnitude of 10^10,000.
            pub fn $checked(&self, right: &Self) -> Option<Self> {
                let (a, b) = (self.as_ptr(), right.as_ptr());
                // SAFETY: see `ffi`.
                output(|out: &mut Self| unsafe { ffi::$function(out.as_mut_ptr(), a, b) }).ok()
            }
        }

        impl $assigns<&$type> for $type {
            #[track_caller]
            fn $assign(&mut self, right: &$type) {
                let this = self.as_mut_ptr();
                // SAFETY: an output may be one of the inputs.
                or_panic(check(unsafe { ffi::$function(this, this, right.as_ptr()) }));
            }
        }

        impl $assigns for $type {
            #[track_caller]
            fn $assign(&mut self, right: $type) {
                self.$assign(&right);
            }
        }

        from_assignment!($type, $type, $trait $method, $assign);
        from_assignment!($type, &$type, $trait $method, $assign);
    };
}

macro_rules! arithmetic {
    ($type:ty, $add:ident, $sub:ident, $mul:ident) => {
        between_values!($type, $add, checked_add, Add add, AddAssign add_assign);
        between_values!($type, $sub, checked_sub, Sub sub, SubAssign sub_assign);
        from_assignment!($type, i64, Mul mul, mul_assign);

        impl $type {
            /// As the operator, but `None` at a magnitude of 10^10,000.
            pub fn checked_mul(&self, factor: i64) -> Option<Self> {
                let this = self.as_ptr();
                // SAFETY: see `ffi`.
                output(|out: &mut Self| unsafe { ffi::$mul(out.as_mut_ptr(), this, factor) }).ok()
            }
        }

        impl MulAssign<i64> for $type {
            #[track_caller]
            fn mul_assign(&mut self, factor: i64) {
                let this = self.as_mut_ptr();
                // SAFETY: an output may be one of the inputs.
                or_panic(check(unsafe { ffi::$mul(this, this, factor) }));
            }
        }

        impl Sum for $type {
            fn sum<I: Iterator<Item = Self>>(values: I) -> Self {
                values.fold(Self::default(), Add::add)
            }
        }

        impl<'a> Sum<&'a $type> for $type {
            fn sum<I: Iterator<Item = &'a Self>>(values: I) -> Self {
                values.fold(Self::default(), Add::add)
            }
        }
    };
}

arithmetic!(Quantity, qty_add, qty_sub, qty_mul_int64);
arithmetic!(ResourceList, qty_list_add, qty_list_sub, qty_list_mul_int64);
from_assignment!(Quantity, i64, Div div, div_assign);

impl DivAssign<i64> for Quantity {
    #[track_caller]
    fn div_assign(&mut self, divisor: i64) {
        *self = or_panic(self.mul_ratio(1, divisor, None, Rounding::Up));
    }
}

impl Neg for &Quantity {
    type Output = Quantity;

    fn neg(self) -> Quantity {
        // SAFETY: see `ffi`.
        with_memory(output(|out| unsafe { ffi::qty_neg(out, self) }))
    }
}

impl Neg for Quantity {
    type Output = Quantity;

    fn neg(self) -> Quantity {
        -&self
    }
}
