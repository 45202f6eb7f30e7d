use crate::value_vectors::{for_each_row, number};
use crate::{list, q};
use libquantity::*;

fn optional(text: &str) -> Option<Quantity> {
    (text != "-").then(|| q(text))
}

#[test]
fn the_kubelet() {
    for_each_row("node.tsv", |[cpu, shares, quota, weight, capacity, threshold, reserved]| {
        assert_eq!(cpu_shares(&q(cpu)), Ok(number(shares)));
        assert_eq!(cpu_quota(&q(cpu), CPU_PERIOD), Ok((quota != "0").then(|| number(quota))));
        assert_eq!(cpu_weight(number(shares), Weighting::Curve), Ok(number(weight)));
        assert_eq!(eviction_threshold(threshold, &q(capacity)), Ok(q(reserved)));
    });
    assert_eq!(cpu_weight(1024, Weighting::Linear), Ok(39));
}

#[test]
fn allocatable() {
    for_each_row("nodes/allocatable.tsv", |[capacity, kube, system, thresholds, left]| {
        let answer = node_allocatable(&list(capacity), &list(kube), &list(system), thresholds);
        assert_eq!(answer, Ok(list(left)));
    });
    let none = ResourceList::new();
    let error = node_allocatable(&none, &none, &none, "memory.free<1Gi").unwrap_err();
    assert_eq!((error.kind(), error.offset()), (ErrorKind::Name, Some(0)));
}

#[test]
fn autoscaling() {
    use TargetKind::*;
    for_each_row("nodes/autoscaling.tsv", |[kind, target, down, up, now, value, pods, wanted]| {
        let kind = [Utilization, AverageValue, Value, ValuePerReplica][number(kind) as usize];
        let mut autoscaler = Autoscaler::new(kind, &q(target), 0..=i32::MAX.into()).unwrap();
        autoscaler.set_tolerances(optional(down).as_ref(), optional(up).as_ref()).unwrap();
        for pod in pods.split_whitespace() {
            let [usage, request, unready] = pod.split('/').collect::<Vec<_>>().try_into().unwrap();
            let (usage, request) = (optional(usage), optional(request));
            autoscaler.add_pod(&PodReading { usage, request, is_unready: unready == "1" }).unwrap();
        }
        let answer = autoscaler.desired_replicas(number(now), optional(value).as_ref());
        let shown = answer.map_or_else(|error| format!("{:?}", error.kind()), |n| n.to_string());
        assert_eq!(shown.to_lowercase(), wanted);
    });
}

#[cfg(feature = "serde")]
#[test]
fn a_pods_cgroup_and_what_its_containers_see() {
    let limits = serde_json::json!({"limits": {"cpu": "500m", "memory": "1Gi"}});
    let requests = serde_json::json!({"requests": {"cpu": "500m", "memory": "2Gi"}});
    let read = |containers| Pod::read(&serde_json::json!({ "containers": containers })).unwrap();
    let app = serde_json::json!({"name": "app", "resources": limits});
    let helper = serde_json::json!({"name": "helper", "resources": requests});

    let cgroup = read(vec![&app]).cgroup(CPU_PERIOD).unwrap();
    assert_eq!((cgroup.shares, cgroup.quota, cgroup.memory), (512, Some(50_000), Some(1 << 30)));
    let pod = read(vec![&app, &helper]);
    let cgroup = pod.cgroup(CPU_PERIOD).unwrap();
    assert_eq!((cgroup.shares, cgroup.quota, cgroup.memory), (1024, None, None));

    assert_eq!(pod.oom_score_adjustment("helper", &q("8Gi"), false), Ok(750));
    assert_eq!(pod.oom_score_adjustment("helper", &q("8Gi"), true), Ok(-997));
    let seen =
        |name| pod.downward_value(name, "limits.memory", Some(&q("1Mi")), &list("memory=8Gi"));
    assert_eq!((seen("app"), seen("helper")), (Ok(1024), Ok(8192)));
    assert_eq!(seen("db").unwrap_err().to_string(), "the pod has no container \"db\"");
}
