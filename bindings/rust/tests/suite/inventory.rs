use crate::list;
use libquantity::{ErrorKind, Inventory, InventoryBuilder, Node, Pod, Policy, Total, Workload};
use serde_json::{json, Value};

fn builder() -> InventoryBuilder {
    Inventory::builder(Default::default(), "shop")
}

fn workload(kind: &str, name: &str, memory: &str) -> Value {
    let labels = json!({"app": name});
    let app = json!({"name": "app", "resources": {"limits": {"memory": memory}}});
    let template = json!({"metadata": {"labels": labels}, "spec": {"containers": [app]}});
    let spec = json!({"replicas": 4, "selector": {"matchLabels": labels}, "template": template});
    json!({"apiVersion": "apps/v1", "kind": kind, "metadata": {"name": name}, "spec": spec})
}

#[test]
fn workloads_are_counted_with_the_defaults_of_their_namespace() {
    let limits = json!([{"type": "Container", "defaultRequest": {"cpu": "100m"}}]);
    let mut objects = builder();
    objects.add(&workload("Deployment", "web", "1Gi")).unwrap();
    objects
        .add(&json!({"apiVersion": "v1", "kind": "LimitRange", "spec": {"limits": limits}}))
        .unwrap();
    let inventory = objects.build(None).unwrap();

    assert_eq!(format!("{inventory:?}"), "[Workload(Deployment shop/web)]");
    let web = inventory.workloads().next().unwrap();
    assert_eq!((web.replicas(), web.peak()), (4, 5));
    assert_eq!(web.pod().unwrap().requests(), Ok(list("cpu=100m,memory=1Gi")));

    let total = inventory.total().unwrap();
    assert_eq!(
        (total.requests(), total.limits()),
        (list("cpu=400m,memory=4Gi"), list("memory=4Gi"))
    );
    assert_eq!((total.unbounded(), total.is_lower_bound()), (vec!["cpu"], false));
    assert_eq!(inventory.peak().unwrap().pods(), 5);

    let mut some = Total::new();
    some.add(web, 2).unwrap();
    drop(inventory);
    assert_eq!(some.requests(), list("cpu=200m,memory=2Gi"));
}

#[test]
fn findings_name_their_object() {
    let spec = json!({"minAvailable": "100%", "selector": {"matchLabels": {"app": "web"}}});
    let budget = json!({"apiVersion": "policy/v1", "kind": "PodDisruptionBudget", "metadata": {"name": "all"}, "spec": spec});
    let mut objects = builder();
    objects.add(&workload("Deployment", "web", "512m")).unwrap();
    let error = objects.add(&workload("Deployment", "bad", "1GB")).unwrap_err();
    assert_eq!((error.kind(), error.findings()[0].object), (ErrorKind::Object, Some(1)));
    objects.add(&budget).unwrap();
    let inventory = objects.build(None).unwrap();

    let found = inventory.check().unwrap();
    let families: Vec<_> =
        found.iter().map(|f| (f.code.split('/').next().unwrap(), f.object)).collect();
    assert_eq!(families, [("slip", Some(0)), ("invalid", Some(1)), ("budget", Some(2))]);
    assert_eq!(inventory.findings(), &found[..2]);
    let budgets: Vec<_> =
        inventory.budgets().map(|b| (b.namespace, b.name, b.status.blocks_drain)).collect();
    assert_eq!(budgets, [("shop".into(), "all".into(), true)]);
}

#[test]
fn a_custom_kind_is_counted_once_it_is_defined() {
    let mut worker = workload("Worker", "né\0", "1Gi");
    worker["apiVersion"] = json!("example.com/v1");
    let paths = json!({"apiVersion": "example.com/v1", "kind": "Worker", "template": "spec.template", "replicas": "spec.replicas"});
    let mut objects = builder();
    objects.define_kind(&paths).unwrap();
    objects.add(&worker).unwrap();
    objects.add(&workload("DaemonSet", "agent", "1Gi")).unwrap();
    let inventory = objects.build(None).unwrap();

    assert_eq!(inventory.workloads().map(Workload::name).collect::<Vec<_>>(), ["né\0", "agent"]);
    let total = inventory.total().unwrap();
    assert_eq!((total.pods(), total.is_lower_bound()), (5, true));
}

const _: fn() = || {
    fn is_shareable<T: Send + Sync>() {}
    is_shareable::<(
        Inventory,
        InventoryBuilder,
        Workload,
        Total,
        Pod,
        Policy,
        Node,
        libquantity::Error,
    )>();
};
