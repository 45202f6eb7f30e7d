use crate::{list, q};
use libquantity::{
    Counting, ErrorKind, Pod, Policy, Quantity, ResourceList, Severity, Source, Verdict,
};
use serde_json::{from_str, json, Value};
use std::collections::BTreeMap;

fn pod_with(resources: Value) -> Value {
    json!({"kind": "Pod", "spec": {"containers": [{"name": "app", "resources": resources}]}})
}

#[test]
fn serde_reads_what_the_server_does_and_writes_canonical_text() {
    let text =
        r#"{"a": "1.5Gi", "b": 0.1, "c": -2, "d": 18446744073709551615, "e": null, "f": " 1 "}"#;
    let amounts: ResourceList = from_str(text).unwrap();
    let canonical = json!({"a": "1536Mi", "b": "100m", "c": "-2", "d": "18446744073709551615", "e": "0", "f": "1"});
    assert_eq!(json!(amounts), canonical);
    assert_eq!(ResourceList::read(&from_str::<Value>(text).unwrap()), Ok(amounts));

    for (text, cause) in
        [("\"1GB\"", "did you mean 1G or 1Gi?"), ("true", "expected a Kubernetes quantity")]
    {
        assert!(from_str::<Quantity>(text).unwrap_err().to_string().contains(cause));
    }
    assert!(from_str::<Quantity>("\"null\"").is_err() && from_str::<Quantity>("\"\"").is_err());
    assert!(from_str::<ResourceList>(r#"{"": 1}"#).is_err());
}

#[test]
fn an_unreadable_pod_names_every_cause() {
    let error =
        Pod::read(&pod_with(json!({"limits": {"cpu": true, "memory": "1GB"}}))).unwrap_err();
    let found: Vec<_> = error.findings().iter().map(|f| (&*f.code, f.severity, &*f.path)).collect();
    assert_eq!(error.kind(), ErrorKind::Object);
    assert_eq!(
        found,
        [
            ("invalid/quantity", Severity::Fatal, "spec.containers[0].resources.limits[cpu]"),
            ("invalid/quantity", Severity::Fatal, "spec.containers[0].resources.limits[memory]"),
        ]
    );
    assert!(error.to_string().starts_with("spec.containers[0].resources.limits[cpu]: "));
}

#[test]
fn what_is_no_pod_is_refused() {
    let deployment = json!({"kind": "Deployment", "spec": {"template": pod_with(json!({}))}});
    for object in [json!(null), json!([]), json!("pod"), json!({"containers": 3}), deployment] {
        assert_eq!(Pod::read(&object).unwrap_err().kind(), ErrorKind::Object, "{object}");
    }
    let no_json = BTreeMap::from([((1, 2), 3)]);
    assert_eq!(Pod::read(&no_json).unwrap_err().to_string(), "key must be a string");
}

#[test]
fn totals_are_counted_and_explained() {
    let cpu = |amount| json!({"requests": {"cpu": amount}});
    let pod = Pod::read(&json!({
        "spec": {
            "overhead": {"cpu": "10m"},
            "resources": {"limits": {"memory": "1Gi"}},
            "initContainers": [{"name": "migrate", "resources": cpu(2)}],
            "containers": [{"name": "app", "resources": cpu(1)}],
        },
        "status": {"containerStatuses": [{"name": "app", "resources": cpu(3)}]},
    }));
    let pod = pod.unwrap().clone();
    let (spec, containers) = (Counting::SPEC, Counting::SKIP_POD_LEVEL);
    let requests = |counting| pod.requests_with(counting).unwrap().to_string();
    assert_eq!(requests(spec), "cpu=2010m,memory=1Gi");
    assert_eq!(requests(containers | Counting::USE_STATUS | Counting::EXCLUDE_OVERHEAD), "cpu=3");
    assert_eq!(requests(containers | Counting::SCHEDULER_DEFAULTS), "cpu=2010m,memory=200Mi");
    assert_eq!(pod.limits_with(containers), Ok(list("")));

    let cpu = pod.explain_request("cpu", containers).unwrap();
    assert_eq!(cpu.source, Some(Source::InitContainer("migrate".into())));
    assert_eq!(cpu.overhead, Some(q("10m")));
    let resizing = pod.explain_request("cpu", containers | Counting::USE_POD_STATUS).unwrap();
    assert_eq!(resizing.source, Some(Source::SteadyState));
    let [cpu, memory] = ["cpu", "memory"].map(|name| pod.explain_limit(name, spec).unwrap());
    assert_eq!((cpu.source, cpu.is_bound), (None, false));
    assert_eq!((memory.source, memory.is_bound), (Some(Source::PodLevel), true));
}

#[test]
fn only_an_admission_charges_a_quota() {
    let mut policy = Policy::new();
    let quota = json!({"metadata": {"name": "team"}, "spec": {"hard": {"cpu": 2}}});
    assert_eq!(policy.add(&quota), Ok(vec![]));
    let pod = pod_with(json!({"requests": {"cpu": "600m"}}));

    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| assert_eq!(policy.dry_run(&pod).unwrap().verdict, Verdict::Admitted));
        }
    });
    assert_eq!(policy.admit(&pod).unwrap().verdict, Verdict::Admitted);
    assert_eq!(policy.fit_count(&Pod::read(&pod).unwrap()), Ok(2));
    let quotas: Vec<_> = policy.quotas().into_iter().map(|q| (q.name, q.hard, q.used)).collect();
    assert_eq!(quotas, [("team".into(), list("cpu=2"), list("cpu=600m"))]);
    assert_eq!(policy.add(&pod).unwrap_err().kind(), ErrorKind::Object);
}
