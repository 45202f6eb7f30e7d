//! An inventory and a policy that change, and a pod that is changed.

use crate::list;
use libquantity::reports::Options;
use libquantity::*;
use serde_json::{json, Value};

fn live_pod(name: &str, cpu: &str) -> Value {
    let app = json!({"name": "app", "resources": {"requests": {"cpu": cpu}}});
    let metadata = json!({"name": name, "uid": name});
    json!({"kind": "Pod", "metadata": metadata, "spec": {"nodeName": "one", "containers": [app]}})
}

fn cluster() -> Inventory {
    let hard = json!({"hard": {"requests.cpu": 2}});
    let room = json!({"allocatable": {"cpu": 4, "pods": 10}});
    let mut inventory = Inventory::new(Release::default(), "shop");
    let quota = json!({"kind": "ResourceQuota", "metadata": {"name": "team"}, "spec": hard});
    let node = json!({"kind": "Node", "metadata": {"name": "one", "uid": "1"}, "status": room});
    inventory.add(&[quota, node, live_pod("a", "1"), live_pod("b", "500m")]).unwrap();
    inventory
}

fn needed(inventory: &Inventory) -> String {
    inventory.quota("shop", "team").unwrap().unwrap().needed.to_string()
}

#[test]
fn objects_are_removed_and_relisted() {
    let mut inventory = cluster();
    assert_eq!(needed(&inventory), "requests.cpu=1500m");
    let (node, policy) =
        (inventory.node("one").unwrap().unwrap(), inventory.policy("shop").unwrap());

    inventory.remove(&live_pod("a", "1")).unwrap();
    assert_eq!(needed(&inventory), "requests.cpu=500m");
    inventory.replace(&json!({"kind": "PodList", "items": [live_pod("c", "100m")]})).unwrap();
    assert_eq!(inventory.workloads().map(Workload::name).collect::<Vec<_>>(), ["c"]);
    assert_eq!(inventory.replace(&json!([])).unwrap_err().kind(), ErrorKind::Object);
    inventory.replace_kind("v1", "Pod", &json!([])).unwrap();
    assert_eq!(needed(&inventory), "requests.cpu=0");

    assert_eq!(inventory.quota_names().collect::<Vec<_>>(), [("shop".into(), "team".into())]);
    assert_eq!(inventory.node_names().collect::<Vec<_>>(), ["one"]);
    assert_eq!(inventory.quota("shop", "other"), Ok(None));
    assert!(inventory.node("two").unwrap().is_none());
    drop(inventory);
    assert_eq!(node.available(), list("cpu=2500m,pods=8"));
    assert_eq!(policy.dry_run(&live_pod("d", "600m")).unwrap().verdict, Verdict::Quota);
}

#[test]
fn findings_go_with_their_object() {
    let mut inventory = cluster();
    assert_eq!(inventory.add(&live_pod("bad", "1GB")).unwrap_err().kind(), ErrorKind::Object);
    let found = &inventory.findings()[0];
    assert_eq!((found.name.as_deref(), found.severity), (Some("bad"), Severity::Fatal));
    let error = inventory.report_pods(&Options::new()).unwrap_err();
    assert!(error.to_string().starts_with("spec.containers[0].resources.requests[cpu]"), "{error}");

    inventory.remove(&live_pod("bad", "1")).unwrap();
    assert_eq!(inventory.findings(), []);
    assert_eq!(inventory.report_pods(&Options::new()).unwrap().total.pods, 2);
}

#[test]
fn there_is_no_total_until_the_last_page() {
    let page = |name, more| {
        let metadata = json!({"resourceVersion": "7", "continue": more});
        json!({"kind": "PodList", "metadata": metadata, "items": [live_pod(name, "1")]})
    };
    let mut inventory = cluster();
    inventory.add(&page("c", "more")).unwrap();
    assert_eq!(inventory.total().unwrap_err().kind(), ErrorKind::Object);
    assert_eq!(inventory.workloads().count(), 3);
    assert_eq!(inventory.findings()[0].severity, Severity::Fatal);
    inventory.add(&page("d", "")).unwrap();
    assert_eq!(inventory.total().unwrap().pods(), 4);
}

#[test]
fn threads_share_the_settling() {
    let inventory = cluster();
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| assert_eq!(needed(&inventory), "requests.cpu=1500m"));
        }
    });
}

#[test]
fn a_resized_pod_takes_its_larger_size_until_it_ends() {
    let mut object = live_pod("a", "500m");
    let running = json!({"name": "app", "resources": {"requests": {"cpu": 2}}});
    object["status"] = json!({"containerStatuses": [running]});
    let pod = Pod::read(&object).unwrap();
    assert_eq!((pod.requests(), pod.demand()), (Ok(list("cpu=500m")), Ok(list("cpu=2"))));

    let mut node = Node::new(&list("cpu=4,pods=10")).unwrap();
    node.add(&pod).unwrap();
    object["status"]["phase"] = json!("Succeeded");
    node.add(&Pod::read(&object).unwrap()).unwrap();
    assert_eq!(node.available(), list("cpu=2,pods=9"));
    node.remove(&pod).unwrap();
    assert_eq!(node.available(), list("cpu=4,pods=10"));
}

#[test]
fn a_patch_starts_from_the_object_as_it_was_written() {
    let app = json!({"name": "app", "resources": {"limits": {"cpu": 1, "memory": "1Gi"}}});
    let pod = Pod::read(&json!({"spec": {"containers": [app]}})).unwrap();
    assert_eq!(pod.patch(&pod.scale(Scaling::default()).unwrap()), Ok(json!([])));

    let resized = pod.resize_container("app", &list("cpu=2")).unwrap();
    assert_eq!((resized.limits(), resized.qos()), (Ok(list("cpu=2,memory=1Gi")), Qos::Guaranteed));
    let patch = pod.patch(&resized).unwrap();
    let added = json!({"op": "add", "path": "/spec/containers/0/resources/requests", "value": {}});
    assert_eq!((&patch[0], patch.as_array().unwrap().len()), (&added, 4));

    let app = json!({"resources": {"requests": {"cpu": 1}, "limits": {"cpu": 4}}});
    let pod = Pod::read(&json!({"containers": [app]})).unwrap();
    let by = Scaling { cpu: 3, denominator: 2, keep_limits: true, ..Scaling::default() };
    let scaled = pod.scale(by).unwrap();
    assert_eq!((scaled.requests(), scaled.limits()), (Ok(list("cpu=1500m")), Ok(list("cpu=4"))));
    assert_eq!(pod.scale(Scaling { cpu: 0, ..by }).unwrap_err().kind(), ErrorKind::Argument);
}

#[test]
fn a_policy_gives_defaults_unless_it_judges_as_is() {
    let limits = json!([{"type": "Container", "defaultRequest": {"cpu": "100m"}}]);
    let mut policy = Policy::new();
    policy.add(&json!({"kind": "LimitRange", "spec": {"limits": limits}})).unwrap();
    policy.add(&json!({"kind": "ResourceQuota", "spec": {"hard": {"cpu": 1}}})).unwrap();
    let pod = json!({"kind": "Pod", "spec": {"containers": [{"name": "app"}]}});
    let request = json!({"operation": "CREATE", "object": pod});

    assert_eq!(policy.usage(&pod), policy.pod(&pod).unwrap().usage());
    assert_eq!(policy.review(&request).unwrap().verdict, Verdict::Admitted);
    assert_eq!(policy.quotas()[0].used, list("cpu=100m"));
    assert_eq!(policy.as_is().review(&request).unwrap().verdict, Verdict::Quota);
}

#[test]
fn an_unknown_release_draws_a_warning() {
    let code = |text: &str| text.parse::<Release>().unwrap().check().map(|found| found.code);
    assert_eq!((code("1.35"), code("1.99")), (None, Some("slip/unknown-release".into())));
}
