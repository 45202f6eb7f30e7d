//! Every function of the C headers is wrapped, or is left out for a reason.

use crate::repository;
use std::collections::BTreeSet;
use std::fs::read_to_string;

/// A name that ends with `_` stands for all that start so.
#[rustfmt::skip]
const LEFT_OUT: &[(&str, &str)] = &[
    ("Another call, an operator or an iterator gives the same",
     "parse canonicalize from_int64 from_milli value milli_value cmp_int64 is_zero min max div_int64
      mul_percent round round_to_step fit_count list_clear list_set_text list_cpu list_memory
      list_storage list_ephemeral_storage list_pods list_is_zero list_has_negative list_negatives
      list_mask list_remove_zeros list_to_string list_to_json findings_clear total_clear"),
    ("A policy applies the defaults and the release, and judges the object itself",
     "admit_pod pod_apply_defaults pod_set_release pod_validate"),
    ("The reports give these",
     "placement_ drain_ metrics_ samples_clear inventory_uncounted workload_qos"),
    ("Pods are read from objects, whose parts and labels the caller has",
     "pod_add_container pod_set_container_list pod_set_list pod_set_resize_infeasible pod_get_
      pod_container_count workload_label workload_label_key workload_next_pod workload_origin"),
    ("A tree is serialized whole, and findings carry only a number for it",
     "member_part item_is_ready document_is_cut_off inventory_set_forget"),
    ("Rust has its own decimals and columns", "dec_ as_dec from_dec mul_dec ratio batch_"),
    ("Not wrapped for want of a use",
     "version registered_code reader_set_flags resource_is_in_bytes validate_name percent_scale
      list_fit_count list_round_as_stored"),
];

/// The names that follow `marker` and come before a parenthesis, without `qty_`.
fn declared(text: &str, marker: &str) -> BTreeSet<String> {
    let heads = text.split(marker).skip(1).filter_map(|rest| rest.split_once('('));
    let names = heads.filter_map(|(head, _)| head.rsplit([' ', '*', '\n']).next());
    names.filter_map(|name| name.strip_prefix("qty_")).map(String::from).collect()
}

#[test]
fn every_function_is_wrapped_or_left_out() {
    let files = repository("include/quantity").read_dir().unwrap().map(|file| file.unwrap().path());
    let headers = files.filter(|path| path.extension() == Some("h".as_ref()));
    let headers: String = headers.map(|path| read_to_string(path).unwrap()).collect();
    // One that is declared here and never called is a warning, and so fails `./dev rust`.
    let ffi = [include_str!("../../src/ffi.rs"), include_str!("../../src/objects/ffi.rs")].concat();
    let (exported, wrapped) = (declared(&headers, "\nQTY_API "), declared(&ffi, "pub fn "));

    let mut rest = &exported - &wrapped;
    for (reason, names) in LEFT_OUT {
        for name in names.split_whitespace() {
            let before = rest.len();
            rest.retain(|each| each != name && !(name.ends_with('_') && each.starts_with(name)));
            assert!(rest.len() < before, "{name} is wrapped or gone, but is listed: {reason}");
        }
    }
    assert_eq!(rest, BTreeSet::new(), "neither wrapped nor left out");
    assert!(wrapped.contains("parse_with") && wrapped.is_subset(&exported));
}
