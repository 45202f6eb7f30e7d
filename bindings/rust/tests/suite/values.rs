use crate::{list, q};
use libquantity::{Absent, ErrorKind, Format, Node, Quantity, ResourceList, Rollout, Rounding};
use std::collections::HashSet;

/// An amount that owns memory, and whose text outgrows the short buffer.
const WIDE: &str = "1234567890123456789012345678901234567890123456789012345678901234567891";

#[test]
fn errors_say_where_and_what_was_meant() {
    let error = "512mi".parse::<Quantity>().unwrap_err();
    assert_eq!((error.kind(), error.offset()), (ErrorKind::Suffix, Some(3)));
    assert_eq!(format!("{error:?}"), "Suffix: unknown suffix; did you mean 512Mi?");
    assert_eq!("a=1,b=1K".parse::<ResourceList>().unwrap_err().offset(), Some(7));

    let kinds = [
        ("1\0Gi".parse().map(|_: Quantity| ()), ErrorKind::Syntax),
        (Quantity::parse_strict("Mi").map(drop), ErrorKind::Syntax),
        (Quantity::parse_strict("0.1n").map(drop), ErrorKind::Inexact),
        (Quantity::from_scaled(1, 10_000).map(drop), ErrorKind::Limit),
        (Quantity::try_from(f64::NAN).map(drop), ErrorKind::Argument),
        (q("1Ei").milli_value().map(drop), ErrorKind::Overflow),
        (q("1").ratio(&Quantity::ZERO).map(drop), ErrorKind::DivisionByZero),
        (q("1").to_unit("GB", None, Rounding::Up).map(drop), ErrorKind::Suffix),
        (ResourceList::new().insert("", q("1")), ErrorKind::Name),
    ];
    for (result, kind) in kinds {
        assert_eq!(result.unwrap_err().kind(), kind);
    }
}

#[test]
fn numbers_and_text() {
    assert_eq!(Quantity::try_from(0.1), Ok(Quantity::from_milli(100)));
    assert_eq!(Quantity::from(2048).with_format(Format::BinarySI).to_string(), "2Ki");
    assert_eq!(q("1536Mi").to_unit("Gi", Some(2), Rounding::Exact).unwrap(), "1.50Gi");
    assert_eq!(q("1536Mi").to_unit("", None, Rounding::Exact).unwrap(), "1610612736");
    assert_eq!(q("1600Mi").to_human(1).unwrap(), "1.6Gi");
    assert_eq!(q("1Gi").ratio(&q("4Gi")), Ok(0.25));
    assert_eq!((q("-2").signum(), q("-2").abs(), -q("2")), (-1, q("2"), q("-2")));
    assert!(q("0Gi").is_zero() && !q("1n").is_zero());
    assert_eq!(format!("{:?}", list("cpu=0.5")), r#"{"cpu": Quantity(500m)}"#);
}

#[test]
fn a_format_pads_and_never_cuts() {
    let amount = q("-1536Mi");
    assert_eq!(format!("{amount:.1}|{amount:9}|{amount:<9}|"), "-1536Mi|  -1536Mi|-1536Mi  |");
}

#[test]
fn each_rounding_is_the_one_named() {
    use Rounding::*;
    let rounded =
        |mode| ["2.5", "-2.5", "3.5", "2.6"].map(|text| q(text).scaled_value(0, mode).unwrap());
    assert_eq!(rounded(Up), [3, -3, 4, 3]);
    assert_eq!(rounded(Down), [2, -2, 3, 2]);
    assert_eq!(rounded(Floor), [2, -3, 3, 2]);
    assert_eq!(rounded(Ceiling), [3, -2, 4, 3]);
    assert_eq!(rounded(HalfDown), [2, -2, 3, 3]);
    assert_eq!(rounded(HalfEven), [2, -2, 4, 3]);
    assert_eq!((rounded(HalfUp), q("2.4").round_to(&q("1"), HalfUp)), ([3, -3, 4, 3], Ok(q("2"))));
    assert_eq!(q("2.5").scaled_value(0, Exact).unwrap_err().kind(), ErrorKind::Inexact);
}

#[test]
fn operators_take_values_and_references() {
    let (wide, one) = (q(WIDE), q("1"));
    let mut total = &wide + &one - &wide;
    total += &wide * 6;
    total -= one;
    total /= 3;
    total *= 2;
    assert_eq!(&total / 4, wide);
    assert_eq!([&wide, &wide, &-&wide].into_iter().sum::<Quantity>().to_string(), WIDE);
    assert_eq!(q("-1").checked_div(3), Some(q("-333333334n")));
}

#[test]
fn checked_forms_give_none() {
    let huge = q("9e9999");
    assert_eq!([huge.checked_add(&huge), huge.checked_sub(&-&huge)], [None, None]);
    assert_eq!([huge.checked_mul(2), huge.checked_div(0)], [None, None]);
    assert_eq!(list("a=9e9999").checked_mul(2), None);
}

#[test]
#[should_panic(expected = "limit")]
fn an_operator_panics_past_the_limit() {
    let _ = q("9e9999") * 2;
}

#[test]
fn equal_values_hash_alike() {
    assert_eq!(HashSet::from(["1Ki", "1024", "1024000m", "1k"].map(q)).len(), 2);
    assert_eq!(HashSet::from(["a=1Ki", "a=1024", "b=1Ki", ""].map(list)).len(), 3);
}

#[test]
fn threads_share_and_take_values() {
    let shared = list(&format!("a={WIDE}"));
    let sums = std::thread::scope(|scope| {
        [1, 2]
            .map(|_| scope.spawn(|| (&shared * 2, shared.get("a").cloned())))
            .map(|t| t.join().unwrap())
    });
    assert_eq!(sums[0], (&shared + &shared, Some(q(WIDE))));
    assert_eq!(sums[0], sums[1]);
}

#[test]
fn a_list_is_a_map() {
    let mut amounts = list("memory=1Gi,cpu=0");
    let before = amounts.clone();
    amounts.insert("é, =\0", q(WIDE)).unwrap();
    assert_eq!(
        amounts.iter().map(|(name, _)| name).collect::<Vec<_>>(),
        ["cpu", "memory", "é, =\0"]
    );
    assert_eq!(amounts.to_string(), format!("cpu=0,memory=1Gi,é, =\0={WIDE}"));
    assert_eq!((amounts.get("cpu"), amounts.get("")), (Some(&Quantity::ZERO), None));
    assert!(amounts != before && amounts.remove("é, =\0") && !amounts.remove("pods"));
    assert_eq!((amounts.len(), amounts), (2, before));
}

#[test]
fn lists_combine_name_by_name() {
    let (a, b) = (list("cpu=1,memory=1Gi"), list("cpu=3,pods=2"));
    assert_eq!([&a, &b].into_iter().sum::<ResourceList>(), list("cpu=4,memory=1Gi,pods=2"));
    assert_eq!(&a - &b, list("cpu=-2,memory=1Gi,pods=-2"));
    assert_eq!(a.saturating_sub(&b), Ok(list("cpu=0,memory=1Gi,pods=0")));
    assert_eq!(a.max(&b), list("cpu=3,memory=1Gi,pods=2"));
    assert_eq!(a.min(&b), list("cpu=1,memory=1Gi,pods=2"));
    assert_eq!(a.diff(&list("cpu=1500m,memory=1024Mi")), Ok(list("cpu=500m")));
    assert_eq!(a.excess(&b, Absent::Zero), Ok(list("memory=1Gi")));
    assert!(a.excess(&b, Absent::Unlimited).unwrap().is_empty());
    let third = a.mul_ratio(1, 3, Some(&list("memory=1Mi")), Rounding::Floor);
    assert_eq!(third, Ok(list("cpu=333333333n,memory=341Mi")));
}

#[test]
fn pods_leave_a_node() {
    let (mut node, requests) = (Node::new(&list("cpu=2,pods=9")).unwrap(), list("cpu=1"));
    node.add_pods(&requests, 3).unwrap();
    node.remove_pods(&requests, 2).unwrap();
    assert_eq!(node.remove_pods(&requests, 2).unwrap_err().kind(), ErrorKind::Argument);
    assert_eq!(node.available(), list("cpu=1,pods=8"));
}

#[test]
fn a_rollout_has_defaults() {
    assert_eq!(
        Rollout::new(10, None, None),
        Ok(Rollout { surge: 3, unavailable: 2, peak: 13, floor: 8 })
    );
}
