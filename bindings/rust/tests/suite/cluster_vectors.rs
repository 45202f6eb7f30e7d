//! What real control planes did with requests, and with whole sets of objects.

use crate::object_vectors::{for_each_line, items, verdict_of};
use crate::{q, repository};
use libquantity::reports::Options;
use libquantity::{Inventory, Policy, ResourceList};
use serde_json::{json, Value};

/// Runs every case of the files whose names start so.
fn for_each_case(start: &str, test: impl Fn(&Value)) {
    let files = repository("tests/vectors").read_dir().unwrap();
    let names = files.map(|file| file.unwrap().file_name().into_string().unwrap());
    let names: Vec<_> = names.filter(|n| n.starts_with(start) && n.ends_with(".jsonl")).collect();
    assert!(!names.is_empty());
    names.iter().for_each(|name| for_each_line(name, &test));
}

pub fn inventory_of(case: &Value) -> Inventory {
    let mut inventory = Inventory::new(Default::default(), "default");
    for objects in [case.get("live"), case.get("new")].into_iter().flatten() {
        inventory.add(objects).unwrap();
    }
    inventory
}

#[test]
fn reviews() {
    for_each_line("reviews.jsonl", |case| {
        let mut policy = Policy::new();
        for object in items(&case["policy"]) {
            policy.add(object).unwrap();
        }
        let answer = policy.review_dry_run(&case["request"]).unwrap();
        assert_eq!(answer.verdict, verdict_of(case));
        assert_eq!(policy.review(&case["request"]), Ok(answer));
    });
}

#[test]
fn a_watch() {
    let mut inventory = Inventory::new(Default::default(), "default");
    for_each_line("watch.jsonl", |step| {
        for event in items(&step["events"]) {
            inventory.add(event).unwrap();
        }
        for (namespace, used) in step["used"].as_object().unwrap() {
            let metadata = json!({"name": "all", "namespace": namespace});
            let quota =
                json!({"kind": "ResourceQuota", "metadata": metadata, "spec": {"hard": used}});
            inventory.add(&quota).unwrap();
            let account = inventory.quota(namespace, "all").unwrap().unwrap();
            assert_eq!(Ok(account.needed), ResourceList::read(used));
        }
        for (name, pods) in step["pods"].as_object().unwrap() {
            let node = inventory.node(name).unwrap().unwrap();
            let taken = q("110") - node.available().get("pods").unwrap();
            assert_eq!(taken, q(&pods.to_string()));
        }
    });
}

#[test]
fn rollouts() {
    for_each_case("rollouts", |case| {
        let errors = inventory_of(case).report_check(&Options::new()).unwrap().findings;
        assert_eq!(errors.is_empty(), case["completes"]);
        let mut codes = errors.iter().map(|error| error.code.as_str());
        let is_stuck =
            codes.any(|code| code.ends_with("/stuck-rollout") || code == "quota/exceeded");
        assert_eq!(is_stuck, !errors.is_empty());
    });
}

#[test]
fn placements() {
    for_each_case("placements", |case| {
        let pending = inventory_of(case).report_nodes(&Options::new()).unwrap().pending;
        assert_eq!(pending.iter().map(|row| row.placed).sum::<i64>(), case["placed"]);
    });
}

#[test]
fn drains() {
    for_each_case("drains", |case| {
        let options = Options::new().drain(case["node"].as_str().unwrap());
        let drain = inventory_of(case).report_nodes(&options).unwrap().drain.unwrap();
        assert_eq!(drain.empties, case["empties"]);
        assert_eq!(drain.recovers, case["recovers"]);
    });
}
