//! The typed reports hold all that the command's JSON does. `quantity` must be on the PATH.

use crate::cluster_vectors::inventory_of;
use crate::object_vectors::items;
use crate::{list, vectors};
use libquantity::reports::{Options, Outcome};
use libquantity::{ErrorKind, Inventory, Result};
use serde::Serialize;
use serde_json::{json, Value};
use std::process::Command;

/// Objects, in an inventory and in a file.
struct Input(Inventory, String);

impl Input {
    fn new(name: &str, objects: &[&Value]) -> Self {
        let path = format!("{}/{name}.json", env!("CARGO_TARGET_TMPDIR"));
        let objects = json!(objects);
        std::fs::write(&path, objects.to_string()).unwrap();
        Self(inventory_of(&json!({ "live": objects })), path)
    }

    fn compare(&self, arguments: &str, report: Result<impl Serialize>) {
        let mut command = Command::new("quantity");
        let output = command.args(arguments.split(' ')).args(["-o", "json", &self.1]).output();
        let theirs = serde_json::from_slice(&output.expect("no quantity command").stdout).unwrap();
        assert_holds(&json!(report.unwrap()), &theirs, arguments);
    }
}

fn assert_holds(ours: &Value, theirs: &Value, path: &str) {
    match theirs {
        Value::Object(members) => {
            for (key, member) in members {
                if !["file", "line", "column"].contains(&key.as_str()) {
                    let path = format!("{path}.{key}");
                    assert_holds(ours.get(key).expect(&path), member, &path);
                }
            }
        }
        Value::Array(elements) => {
            assert_eq!(items(ours).count(), elements.len(), "{path}");
            // The command puts findings in the order of their lines.
            let [ours, theirs] = [ours, theirs].map(|array| {
                let mut elements: Vec<_> = items(array).collect();
                elements.sort_by_key(|each| {
                    each["message"].as_str().map(|m| (m, each["name"].as_str()))
                });
                elements
            });
            ours.iter().zip(theirs).for_each(|(ours, theirs)| assert_holds(ours, theirs, path));
        }
        Value::Number(number) => assert_eq!(ours.as_f64(), number.as_f64(), "{path}"),
        _ => assert_eq!(ours, theirs, "{path}"),
    }
}

fn cases(name: &str) -> Vec<Value> {
    vectors(name).lines().step_by(10).map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn on_workloads_and_quotas() {
    for case in cases("rollouts.jsonl") {
        let live: Vec<_> = items(&case["live"]).collect();
        let before = Input::new("before", &live);
        let input = Input::new("after", &[live, vec![&case["new"]]].concat());
        let (inventory, none) = (&input.0, Options::new);

        input.compare("pods --explain", inventory.report_pods(&none().explain()));
        let by_node = none().by("node").sort("cpu");
        input.compare("pods --by node --sort cpu", inventory.report_pods(&by_node));
        for by in ["workload", "namespace"] {
            let changes = inventory.report_pods_since(&before.0, &none().by(by));
            input.compare(&format!("pods --by {by} --baseline {}", before.1), changes);
        }
        let strict = none().strict().ignore("slip");
        input.compare("check --strict --ignore slip", inventory.report_check(&strict));
        let roomy = none().suggest().headroom(30);
        input.compare("quota --suggest --headroom 30%", inventory.report_quota(&roomy));
    }
}

#[test]
fn on_nodes() {
    let node = list("cpu=2,memory=4Gi");
    for case in cases("placements.jsonl") {
        let objects: Vec<_> = items(&case["live"]).chain([&case["new"]]).collect();
        let input = Input::new("placement", &objects);
        let report = input.0.report_nodes(&Options::new().by("label:pool").node(&node));
        input.compare(&format!("nodes --by label:pool --node {node}"), report);
    }
    for case in cases("drains.jsonl") {
        let input = Input::new("drain", &items(&case["live"]).collect::<Vec<_>>());
        let name = case["node"].as_str().unwrap();
        let drained = input.0.report_nodes(&Options::new().drain(name));
        input.compare(&format!("nodes --drain {name}"), drained);
        let lost = input.0.report_nodes(&Options::new().lose(name));
        let pods = &lost.as_ref().unwrap().drain.as_ref().unwrap().pods;
        assert!(pods.iter().all(|pod| pod.outcome != Outcome::Blocked));
        input.compare(&format!("nodes --lose {name}"), lost);
    }
}

#[test]
fn on_usage() {
    let (metadata, usage) = (json!({"name": "a"}), json!({"cpu": "250m", "memory": "1Gi"}));
    let (group, containers) = ("metrics.k8s.io/v1beta1", json!([{"name": "app", "usage": usage}]));
    let of_pod = json!({"apiVersion": group, "kind": "PodMetrics", "metadata": metadata,
        "containers": containers});
    let of_node = json!({"apiVersion": group, "kind": "NodeMetrics", "metadata": metadata,
        "usage": usage});
    let app = json!({"name": "app", "resources": {"limits": {"cpu": 1}}});
    let pod = json!({"kind": "Pod", "metadata": metadata, "spec": {"containers": [app]}});
    let node = json!({"kind": "Node", "metadata": metadata, "status": {"allocatable": {"cpu": 2}}});

    for objects in [&[&of_pod][..], &[&of_node, &node], &[&of_pod, &pod]] {
        let input = Input::new("usage", objects);
        input.compare("top", input.0.report_top(&Options::new()));
    }
    let input = Input::new("usage", &[&of_pod, &pod]);
    let report = input.0.report_top(&Options::new().by("namespace"));
    assert_eq!(
        report.as_ref().unwrap().groups[0].figures.limits_percent.as_ref().unwrap()["cpu"],
        25.0
    );
    input.compare("top --by namespace", report);
}

#[test]
fn a_bad_option_is_named() {
    let inventory = Inventory::new(Default::default(), "default");
    let error = inventory.report_pods(&Options::new().by("zone")).unwrap_err();
    assert_eq!(error.to_string(), "the option by does not take \"zone\"");
    let error = inventory.report_nodes(&Options::new().drain("missing")).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Name);
}
