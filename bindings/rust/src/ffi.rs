//! The declarations of include/quantity that the crate uses, but for those about objects.
//!
//! The wrappers rely on the rules at the top of quantity.h: a call keeps no pointer that it is
//! given, writes only through those that are not const, and leaves every value valid if it fails.
//! So a call is safe if its pointers come from references, and its lengths from their slices.

use crate::{Quantity, Rollout, Rounding};
use std::ffi::{c_char, c_int};

pub type Status = i32;
pub const OK: Status = 0;
pub const ERROR_BUFFER: Status = 7;
pub const PARSE_STRICT: u32 = 1;
pub const ALL_PLACES: i32 = -1;
pub const PERCENT_ALLOW_INTEGER: u32 = 0x1000;

/// Declares C types that are only ever behind a pointer.
macro_rules! opaque {
    ($($name:ident),+) => {$(
        #[repr(C)]
        pub struct $name([u8; 0]);
    )+};
}
#[cfg(feature = "serde")]
pub(crate) use opaque;

opaque!(List, Node, Autoscaler);

#[repr(C)]
pub struct Diagnosis {
    pub offset: usize,
    pub cause: *const c_char,
    pub suggestion: [c_char; 48],
    pub alternative: [c_char; 48],
}

#[repr(C)]
#[derive(Default)]
pub struct IntOrPercent {
    pub value: i32,
    pub is_percent: i32,
}

#[repr(C)]
#[derive(Default)]
pub struct Budget {
    pub desired_healthy: i64,
    pub disruptions_allowed: i64,
    pub blocks_drain: i32,
    pub allows_outage: i32,
}

#[rustfmt::skip]
extern "C" {
    pub fn qty_status_text(status: Status) -> *const c_char;
    pub fn qty_parse_with(out: &mut Quantity, text: *const u8, length: usize, flags: u32) -> Status;
    pub fn qty_diagnose(text: *const u8, length: usize, flags: u32, why: &mut Diagnosis) -> Status;
    pub fn qty_from_scaled(out: &mut Quantity, value: i64, scale: i32, format: i32) -> Status;
    pub fn qty_from_double(out: &mut Quantity, value: f64, format: i32) -> Status;
    pub fn qty_copy(out: &mut Quantity, q: &Quantity) -> Status;
    pub fn qty_clear(q: &mut Quantity);
    pub fn qty_get_format(q: &Quantity) -> i32;
    pub fn qty_set_format(q: &mut Quantity, format: i32) -> Status;
    pub fn qty_to_string(q: &Quantity, buffer: *mut u8, size: usize, length: &mut usize) -> Status;
    pub fn qty_to_unit_string(q: &Quantity, unit: *const u8, unit_length: usize, places: i32,
        rounding: Rounding, buffer: *mut u8, size: usize, length: &mut usize) -> Status;
    pub fn qty_to_human_string(q: &Quantity, places: i32, flags: u32, buffer: *mut u8, size: usize,
        length: &mut usize) -> Status;
    pub fn qty_as_int64(q: &Quantity, value: &mut i64) -> Status;
    pub fn qty_scaled_value(q: &Quantity, scale: i32, rounding: Rounding, value: &mut i64) -> Status;
    pub fn qty_to_double(q: &Quantity) -> f64;
    pub fn qty_cmp(a: &Quantity, b: &Quantity) -> c_int;
    pub fn qty_sign(q: &Quantity) -> c_int;
    pub fn qty_hash(q: &Quantity) -> u64;
    pub fn qty_add(out: *mut Quantity, a: *const Quantity, b: *const Quantity) -> Status;
    pub fn qty_sub(out: *mut Quantity, a: *const Quantity, b: *const Quantity) -> Status;
    pub fn qty_mul_int64(out: *mut Quantity, a: *const Quantity, factor: i64) -> Status;
    pub fn qty_neg(out: &mut Quantity, q: &Quantity) -> Status;
    pub fn qty_abs(out: &mut Quantity, q: &Quantity) -> Status;
    pub fn qty_mul_ratio(out: &mut Quantity, q: &Quantity, numerator: i64, denominator: i64,
        step: Option<&Quantity>, rounding: Rounding) -> Status;
    pub fn qty_ratio_to_double(a: &Quantity, b: &Quantity, ratio: &mut f64) -> Status;

    pub fn qty_list_new(out: &mut *mut List) -> Status;
    pub fn qty_list_free(list: *mut List);
    pub fn qty_list_copy(out: *mut List, list: *const List) -> Status;
    pub fn qty_list_parse(out: *mut List, text: *const u8, length: usize, flags: u32,
        why: &mut Diagnosis) -> Status;
    pub fn qty_list_set(list: *mut List, name: *const u8, length: usize, q: &Quantity) -> Status;
    pub fn qty_list_remove(list: *mut List, name: *const u8, length: usize) -> c_int;
    pub fn qty_list_get(list: *const List, name: *const u8, length: usize) -> *const Quantity;
    pub fn qty_list_count(list: *const List) -> usize;
    pub fn qty_list_at(list: *const List, index: usize, name: &mut *const u8, length: &mut usize)
        -> *const Quantity;
    pub fn qty_list_equal(a: *const List, b: *const List) -> c_int;
    pub fn qty_list_add(out: *mut List, a: *const List, b: *const List) -> Status;
    pub fn qty_list_sub(out: *mut List, a: *const List, b: *const List) -> Status;
    pub fn qty_list_sub_clamped(out: *mut List, a: *const List, b: *const List) -> Status;
    pub fn qty_list_max(out: *mut List, a: *const List, b: *const List) -> Status;
    pub fn qty_list_min(out: *mut List, a: *const List, b: *const List) -> Status;
    pub fn qty_list_diff(out: *mut List, from: *const List, to: *const List) -> Status;
    pub fn qty_list_mul_int64(out: *mut List, list: *const List, factor: i64) -> Status;
    pub fn qty_list_mul_ratio(out: *mut List, list: *const List, numerator: i64, denominator: i64,
        steps: *const List, rounding: Rounding) -> Status;
    pub fn qty_list_fits(out: *mut List, list: *const List, capacity: *const List, absent: i32,
        fits: &mut c_int) -> Status;

    pub fn qty_percent_parse(out: &mut IntOrPercent, text: *const u8, length: usize, flags: u32)
        -> Status;
    pub fn qty_budget_status(out: &mut Budget, field: i32, value: &IntOrPercent, expected: i64,
        healthy: i64) -> Status;
    pub fn qty_rollout_bounds(out: &mut Rollout, max_surge: Option<&IntOrPercent>,
        max_unavailable: Option<&IntOrPercent>, replicas: i64) -> Status;

    pub fn qty_node_new(out: &mut *mut Node, allocatable: *const List) -> Status;
    pub fn qty_node_free(node: *mut Node);
    pub fn qty_node_add_pods(node: *mut Node, requests: *const List, count: i64) -> Status;
    pub fn qty_node_remove_pods(node: *mut Node, requests: *const List, count: i64) -> Status;
    pub fn qty_node_available(node: *const Node) -> *const List;
    pub fn qty_node_fits(out: *mut List, node: *const Node, requests: *const List,
        fits: &mut c_int) -> Status;
    pub fn qty_node_fit_count(node: *const Node, requests: *const List, count: &mut i64) -> Status;
    pub fn qty_node_allocatable(out: *mut List, capacity: *const List, kube_reserved: *const List,
        system_reserved: *const List, thresholds: *const u8, length: usize, why: &mut Diagnosis)
        -> Status;
    pub fn qty_eviction_threshold(out: &mut Quantity, text: *const u8, length: usize,
        capacity: &Quantity) -> Status;

    pub fn qty_cgroup_cpu_shares(cpu: &Quantity, shares: &mut i64) -> Status;
    pub fn qty_cgroup_cpu_quota(cpu: &Quantity, period: i64, quota: &mut i64) -> Status;
    pub fn qty_cgroup_cpu_weight(shares: i64, flags: u32, weight: &mut i64) -> Status;

    pub fn qty_autoscaler_new(out: &mut *mut Autoscaler, kind: i32, target: &Quantity,
        min_replicas: i64, max_replicas: i64) -> Status;
    pub fn qty_autoscaler_free(autoscaler: *mut Autoscaler);
    pub fn qty_autoscaler_set_tolerances(autoscaler: *mut Autoscaler, down: Option<&Quantity>,
        up: Option<&Quantity>) -> Status;
    pub fn qty_autoscaler_add_pod(autoscaler: *mut Autoscaler, usage: Option<&Quantity>,
        request: Option<&Quantity>, flags: u32) -> Status;
    pub fn qty_autoscaler_replicas(autoscaler: *const Autoscaler, current: i64,
        value: Option<&Quantity>, replicas: &mut i64, why: &mut Diagnosis) -> Status;
}
