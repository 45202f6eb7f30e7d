//! The declarations about objects. The rules of `crate::ffi` apply.

use crate::ffi::{opaque, Budget, List, Status};
use crate::Quantity;
use std::ffi::{c_char, c_int, c_void};

pub const ADMIT_DRY_RUN: u32 = 1;
pub const ADMIT_AS_IS: u32 = 2;
pub const WORKLOAD_STORED: u32 = 1;

opaque!(Findings, Reader, Pod, Policy, Inventory, Workload, Total, Reporter);

pub type Node = *const c_void;
#[rustfmt::skip]
pub type Judge = unsafe extern "C" fn(*mut Policy, *const Reader, Node, u32, *mut Findings,
    &mut i32) -> Status;
#[rustfmt::skip]
pub type Change = unsafe extern "C" fn(*mut Inventory, *const Reader, Node, *const u8, usize,
    *const u8, usize, *mut Findings) -> Status;

#[repr(C)]
pub struct Explanation {
    pub source: i32,
    pub is_bound: i32,
    pub container: usize,
    pub overhead: *const Quantity,
}

#[rustfmt::skip]
extern "C" {
    pub fn qty_findings_new(out: &mut *mut Findings) -> Status;
    pub fn qty_findings_free(findings: *mut Findings);
    pub fn qty_findings_count(findings: *const Findings) -> usize;
    pub fn qty_findings_code(findings: *const Findings, index: usize) -> *const c_char;
    pub fn qty_findings_severity(findings: *const Findings, index: usize) -> i32;
    pub fn qty_findings_path(findings: *const Findings, index: usize) -> *const c_char;
    pub fn qty_findings_node(findings: *const Findings, index: usize) -> Node;
    pub fn qty_findings_message(findings: *const Findings, index: usize) -> *const c_char;
    pub fn qty_findings_object(findings: *const Findings, index: usize,
        namespace: &mut *const c_char, name: &mut *const c_char, origin: Option<&mut Node>)
        -> *const c_char;

    pub fn qty_reader_new(out: &mut *mut Reader, context: *mut c_void,
        type_of: unsafe extern "C" fn(*mut c_void, Node) -> i32,
        member: unsafe extern "C" fn(*mut c_void, Node, *const u8, usize) -> Node,
        element: unsafe extern "C" fn(*mut c_void, Node, usize, Node, *mut *const u8, *mut usize)
            -> Node,
        text: unsafe extern "C" fn(*mut c_void, Node, *mut usize) -> *const u8) -> Status;
    pub fn qty_reader_free(reader: *mut Reader);
    pub fn qty_reader_set_keep(reader: *mut Reader,
        keep: unsafe extern "C" fn(*mut c_void, Node) -> Node);
    pub fn qty_list_read(out: *mut List, reader: *const Reader, node: Node, findings: *mut Findings)
        -> Status;

    pub fn qty_release_parse(out: &mut i32, text: *const u8, length: usize) -> Status;
    pub fn qty_release_check(release: i32, findings: *mut Findings) -> Status;
    pub fn qty_pod_new(out: &mut *mut Pod) -> Status;
    pub fn qty_pod_free(pod: *mut Pod);
    pub fn qty_pod_copy(out: *mut Pod, pod: *const Pod) -> Status;
    pub fn qty_pod_read(out: *mut Pod, reader: *const Reader, node: Node, findings: *mut Findings)
        -> Status;
    pub fn qty_pod_requests(out: *mut List, pod: *const Pod, missing: *const List, flags: u32)
        -> Status;
    pub fn qty_pod_limits(out: *mut List, pod: *const Pod, flags: u32) -> Status;
    pub fn qty_pod_demand(out: *mut List, pod: *const Pod, count: &mut i64) -> Status;
    pub fn qty_pod_usage(out: *mut List, pod: *const Pod) -> Status;
    pub fn qty_pod_scale(pod: *mut Pod, cpu: i64, memory: i64, denominator: i64, flags: u32)
        -> Status;
    pub fn qty_pod_resize_container(pod: *mut Pod, index: usize, requests: *const List) -> Status;
    pub fn qty_pod_patch(old: *const Pod, pod: *const Pod, buffer: *mut u8, size: usize,
        length: &mut usize) -> Status;
    pub fn qty_pod_qos(pod: *const Pod) -> i32;
    pub fn qty_qos_text(qos: i32) -> *const c_char;
    pub fn qty_pod_is_finished(pod: *const Pod) -> c_int;
    pub fn qty_pod_container_name(pod: *const Pod, index: usize, kind: *mut i32) -> *const c_char;
    pub fn qty_pod_explain_request(out: &mut Explanation, pod: *const Pod, name: *const u8,
        length: usize, missing: *const List, flags: u32) -> Status;
    pub fn qty_pod_explain_limit(out: &mut Explanation, pod: *const Pod, name: *const u8,
        length: usize, flags: u32) -> Status;
    pub fn qty_cgroup_pod(pod: *const Pod, period: i64, shares: &mut i64, quota: &mut i64,
        memory: &mut i64) -> Status;
    pub fn qty_oom_score_adjustment(pod: *const Pod, index: usize, capacity: &Quantity, flags: u32,
        adjustment: &mut i64) -> Status;
    pub fn qty_downward_value(pod: *const Pod, index: usize, field: *const u8, length: usize,
        divisor: Option<&Quantity>, allocatable: *const List, value: &mut i64) -> Status;

    pub fn qty_policy_new(out: &mut *mut Policy) -> Status;
    pub fn qty_policy_free(policy: *mut Policy);
    pub fn qty_policy_set_release(policy: *mut Policy, release: i32) -> Status;
    pub fn qty_policy_add(policy: *mut Policy, reader: *const Reader, node: Node,
        findings: *mut Findings) -> Status;
    pub fn qty_policy_apply_defaults(pod: *mut Pod, policy: *const Policy) -> Status;
    pub fn qty_admit_object(policy: *mut Policy, reader: *const Reader, node: Node, flags: u32,
        findings: *mut Findings, verdict: &mut i32) -> Status;
    pub fn qty_admit_request(policy: *mut Policy, reader: *const Reader, node: Node, flags: u32,
        findings: *mut Findings, verdict: &mut i32) -> Status;
    pub fn qty_object_usage(out: *mut List, policy: *const Policy, reader: *const Reader,
        node: Node, findings: *mut Findings) -> Status;
    pub fn qty_policy_quota(policy: *const Policy, index: usize, hard: &mut *const List,
        used: &mut *const List) -> *const c_char;
    pub fn qty_policy_fit_count(policy: *const Policy, pod: *const Pod, count: &mut i64) -> Status;

    pub fn qty_inventory_new(out: &mut *mut Inventory, release: i32, namespace: *const u8,
        length: usize) -> Status;
    pub fn qty_inventory_free(inventory: *mut Inventory);
    pub fn qty_inventory_define_kind(inventory: *mut Inventory, reader: *const Reader, node: Node,
        findings: *mut Findings) -> Status;
    pub fn qty_inventory_add(inventory: *mut Inventory, reader: *const Reader, node: Node,
        api_version: *const u8, api_version_length: usize, kind: *const u8, kind_length: usize,
        findings: *mut Findings) -> Status;
    pub fn qty_inventory_remove(inventory: *mut Inventory, reader: *const Reader, node: Node,
        api_version: *const u8, api_version_length: usize, kind: *const u8, kind_length: usize,
        findings: *mut Findings) -> Status;
    pub fn qty_inventory_replace(inventory: *mut Inventory, reader: *const Reader, node: Node,
        api_version: *const u8, api_version_length: usize, kind: *const u8, kind_length: usize,
        findings: *mut Findings) -> Status;
    pub fn qty_inventory_settle(inventory: *mut Inventory, nodes: i64, findings: *mut Findings)
        -> Status;
    pub fn qty_inventory_workload(inventory: *const Inventory, index: usize) -> *const Workload;
    pub fn qty_inventory_totals(total: *mut Total, peak: *mut Total, inventory: *const Inventory)
        -> Status;
    pub fn qty_inventory_budget(inventory: *const Inventory, index: usize,
        namespace: &mut *const c_char, status: &mut Budget) -> *const c_char;
    pub fn qty_inventory_check(inventory: *const Inventory, findings: *mut Findings) -> Status;
    pub fn qty_inventory_findings(inventory: *const Inventory, findings: *mut Findings) -> Status;
    pub fn qty_inventory_quota_name(inventory: *const Inventory, index: usize,
        namespace: &mut *const c_char) -> *const c_char;
    pub fn qty_inventory_quota(inventory: *const Inventory, namespace: *const u8,
        namespace_length: usize, name: *const u8, name_length: usize, field: i32) -> *const List;
    pub fn qty_inventory_node_name(inventory: *const Inventory, index: usize) -> *const c_char;
    pub fn qty_inventory_node(out: &mut *mut crate::ffi::Node, inventory: *const Inventory,
        name: *const u8, length: usize) -> Status;
    pub fn qty_inventory_policy(out: &mut *mut Policy, inventory: *const Inventory,
        namespace: *const u8, length: usize) -> Status;

    pub fn qty_reporter_new(out: &mut *mut Reporter, context: *mut c_void,
        write: unsafe extern "C" fn(*mut c_void, *const u8, usize) -> Status, locate: *const c_void)
        -> Status;
    pub fn qty_reporter_free(reporter: *mut Reporter);
    pub fn qty_reporter_set(reporter: *mut Reporter, option: i32, value: *const u8, length: usize)
        -> Status;
    pub fn qty_report_pods(reporter: *const Reporter, inventory: *const Inventory,
        baseline: *const Inventory, findings: *const Findings) -> Status;
    pub fn qty_report_check(reporter: *const Reporter, inventory: *const Inventory,
        findings: *const Findings, passes: Option<&mut c_int>) -> Status;
    pub fn qty_report_nodes(reporter: *const Reporter, inventory: *const Inventory,
        findings: *const Findings, passes: Option<&mut c_int>) -> Status;
    pub fn qty_report_quota(reporter: *const Reporter, inventory: *const Inventory,
        findings: *const Findings) -> Status;
    pub fn qty_report_top(reporter: *const Reporter, inventory: *const Inventory,
        findings: *const Findings) -> Status;

    pub fn qty_workload_text(workload: *const Workload, field: i32, length: &mut usize) -> *const u8;
    pub fn qty_workload_replicas(workload: *const Workload) -> i64;
    pub fn qty_workload_peak(workload: *const Workload) -> i64;
    pub fn qty_workload_pod(out: *mut Pod, workload: *const Workload, flags: u32) -> Status;
    pub fn qty_workload_is_evictable(workload: *const Workload) -> c_int;
    pub fn qty_total_new(out: &mut *mut Total) -> Status;
    pub fn qty_total_free(total: *mut Total);
    pub fn qty_total_add(total: *mut Total, workload: *const Workload, pods: i64) -> Status;
    pub fn qty_total_add_workload(total: *mut Total, workload: *const Workload) -> Status;
    pub fn qty_total_pods(total: *const Total) -> i64;
    pub fn qty_total_requests(total: *const Total) -> *const List;
    pub fn qty_total_limits(total: *const Total) -> *const List;
    pub fn qty_total_marks(total: *const Total) -> u32;
}
