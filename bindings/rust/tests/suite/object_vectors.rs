use crate::vectors;
use libquantity::{Inventory, Node, Pod, Policy, ResourceList, Verdict};
use serde_json::{json, Value};

pub fn for_each_line(name: &str, mut test: impl FnMut(&Value)) {
    for line in vectors(name).lines() {
        println!("{line}"); // Shown only if the test fails.
        test(&serde_json::from_str(line).unwrap());
    }
}

pub fn items(array: &Value) -> impl Iterator<Item = &Value> {
    array.as_array().into_iter().flatten()
}

/// What pods.jsonl records of a total: the amounts of these names that are not zero.
fn recorded(total: ResourceList, names: &[&str]) -> ResourceList {
    let mut kept = ResourceList::new();
    for (name, amount) in total.iter().filter(|(name, q)| names.contains(name) && !q.is_zero()) {
        kept.insert(name, amount.clone()).unwrap();
    }
    kept
}

pub fn check_pod(vector: &Value, spec: &impl serde::Serialize) {
    let names = ["cpu", "memory", "ephemeral-storage", "nvidia.com/gpu"];
    let mut policy = Policy::new();
    if let Some(range) = vector.get("limitRange") {
        policy.add(&json!({"kind": "LimitRange", "spec": range})).unwrap();
    }
    let pod = policy.pod(spec).unwrap();
    assert_eq!(pod.qos().to_string(), vector["qos"]);
    assert_eq!(
        Ok(recorded(pod.requests().unwrap(), &names)),
        ResourceList::read(&vector["requests"])
    );
    assert_eq!(
        Ok(recorded(pod.limits().unwrap(), &names[..3])),
        ResourceList::read(&vector["limits"])
    );
}

pub fn verdict_of(vector: &Value) -> Verdict {
    match vector["verdict"].as_str().unwrap() {
        "admitted" => Verdict::Admitted,
        "invalid" => Verdict::Invalid,
        "limit-range" => Verdict::LimitRange,
        "quota" => Verdict::Quota,
        "forbidden" => Verdict::Forbidden,
        other => panic!("unknown verdict {other}"),
    }
}

#[test]
fn pods() {
    for_each_line("pods.jsonl", |vector| check_pod(vector, &vector["spec"]));
}

#[test]
fn admission() {
    for (name, release) in [("admission.jsonl", "1.34"), ("admission-1.37.jsonl", "v1.37.2")] {
        for_each_line(name, |vector| {
            let mut policy = Policy::for_release(release.parse().unwrap());
            for object in items(&vector["limitRanges"]).chain(items(&vector["quotas"])) {
                policy.add(object).unwrap();
            }
            let answer = policy.dry_run(&vector["object"]).unwrap();
            assert_eq!(answer.verdict, verdict_of(vector));
            assert_eq!(policy.admit(&vector["object"]), Ok(answer));
        });
    }
}

#[test]
fn evictions() {
    for_each_line("evictions.jsonl", |vector| {
        let mut builder = Inventory::builder(Default::default(), "default");
        for object in items(&vector["objects"]) {
            builder.add(object).unwrap();
        }
        let inventory = builder.build(Some(2)).unwrap();
        let first = inventory.workloads().next().unwrap();
        assert_eq!(first.replicas(), vector["pods"]);
        assert_eq!(first.is_evictable(), vector["evictable"]);
    });
}

#[test]
fn fits() {
    for_each_line("fits.jsonl", |vector| {
        let mut node = Node::new(&ResourceList::read(&vector["allocatable"]).unwrap()).unwrap();
        for bound in items(&vector["bound"]) {
            let pod = json!({"spec": bound["spec"], "status": {"phase": bound["phase"]}});
            let pod = Pod::read(&pod).unwrap();
            assert_eq!(
                pod.is_finished(),
                matches!(bound["phase"].as_str(), Some("Succeeded" | "Failed"))
            );
            node.add(&pod).unwrap();
        }
        let requests = Pod::read(&vector["spec"]).unwrap().requests().unwrap();
        let lacking = node.lacking(&requests).unwrap();
        assert_eq!(lacking.iter().map(|(name, _)| name).collect::<Value>(), vector["lacking"]);
        assert_eq!(node.fits(&requests), Ok(lacking.is_empty()));
    });
}
