use crate::object_vectors::{check_pod, for_each_line, items, verdict_of};
use crate::{list, q};
use k8s_openapi::api::core::v1 as core;
use k8s_openapi::apimachinery::pkg::api::resource::Quantity as ApiQuantity;
use k8s_openapi::apimachinery::pkg::util::intstr::IntOrString;
use libquantity::{IntOrPercent, Policy, Quantity, ResourceList};
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::collections::BTreeMap;

fn typed<T: DeserializeOwned>(object: &Value) -> T {
    T::deserialize(object).unwrap()
}

#[test]
fn pods() {
    for_each_line("pods.jsonl", |vector| {
        check_pod(vector, &typed::<core::PodSpec>(&vector["spec"]))
    });
}

#[test]
fn admission() {
    for_each_line("admission.jsonl", |vector| {
        let (mut policy, object) = (Policy::new(), &vector["object"]);
        for range in items(&vector["limitRanges"]) {
            policy.add(&typed::<core::LimitRange>(range)).unwrap();
        }
        for quota in items(&vector["quotas"]) {
            policy.add(&typed::<core::ResourceQuota>(quota)).unwrap();
        }
        let answer = match object["kind"].as_str() {
            Some("Pod") => policy.admit(&typed::<core::Pod>(object)),
            _ => policy.admit(&typed::<core::PersistentVolumeClaim>(object)),
        };
        assert_eq!(answer.unwrap().verdict, verdict_of(vector));
    });
}

#[test]
fn amounts_convert_both_ways() {
    let api = |text: &str| ApiQuantity(text.into());
    assert_eq!(Quantity::try_from(api("1.5Gi ")), Ok(q("1536Mi")));
    assert_eq!(Quantity::try_from(api("1GB")).unwrap_err().suggestions(), ["1G", "1Gi"]);
    assert_eq!(ApiQuantity::from(q("1.5Gi")), api("1536Mi"));

    let mut amounts = BTreeMap::from(list("cpu=0.5"));
    assert_eq!(amounts, BTreeMap::from([("cpu".into(), api("500m"))]));
    assert_eq!(ResourceList::try_from(&amounts), Ok(list("cpu=500m")));
    amounts.insert("memory".into(), api("1GB"));
    assert!(ResourceList::try_from(amounts).unwrap_err().to_string().contains("memory"));
}

#[test]
fn a_string_must_be_a_percentage() {
    for value in [IntOrPercent::Int(3), IntOrPercent::Percent(25)] {
        assert_eq!(IntOrString::from(value).try_into(), Ok(value));
    }
    assert!(IntOrPercent::try_from(IntOrString::String("1".into())).is_err());
}
