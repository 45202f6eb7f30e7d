use crate::{q, vectors};
use libquantity::{Budget, ErrorKind, Quantity, Result, Rollout};

pub fn for_each_row<const N: usize>(name: &str, test: impl Fn([&str; N])) {
    for line in vectors(name).lines().skip(1) {
        println!("{line}"); // Shown only if the test fails.
        test(line.split('\t').collect::<Vec<_>>().try_into().unwrap());
    }
}

pub fn number(text: &str) -> i64 {
    text.parse().unwrap()
}

#[test]
fn quantities() {
    for_each_row(
        "quantities.tsv",
        |[text, status, canonical, format, exact, value, milli, double]| {
            let parsed = text.parse::<Quantity>();
            let outcome =
                parsed.as_ref().map_or_else(|e| format!("{:?}", e.kind()), |_| "ok".into());
            assert_eq!(outcome.to_lowercase(), status);
            let Ok(amount) = parsed else { return };

            let shown = |integer: Result<i64>| match integer {
                Ok(integer) => integer.to_string(),
                Err(error) if matches!(error.kind(), ErrorKind::Overflow | ErrorKind::Inexact) => {
                    "-".into()
                }
                Err(error) => panic!("{error}"),
            };
            assert_eq!(amount.to_string(), canonical);
            assert_eq!(format!("{:?}", amount.format()), format);
            assert_eq!(shown(i64::try_from(&amount)), exact);
            assert_eq!(shown(amount.value()), value);
            assert_eq!(shown(amount.milli_value()), milli);
            assert_eq!(amount.to_f64(), double.parse::<f64>().unwrap());
        },
    );
}

#[test]
fn arithmetic() {
    for_each_row("arithmetic.tsv", |[operation, a, b, result]| {
        let a = q(a);
        let (checked, plain) = match operation {
            "add" => (a.checked_add(&q(b)), a + q(b)),
            "sub" => (a.checked_sub(&q(b)), a - q(b)),
            "mul" => (a.checked_mul(number(b)), a * number(b)),
            _ => return assert_eq!((operation, a.cmp(&q(b)) as i64), ("cmp", number(result))),
        };
        assert_eq!([checked.unwrap().to_string(), plain.to_string()], [result; 2]);
    });
}

#[test]
fn budgets() {
    for_each_row("budgets.tsv", |[field, value, expected, healthy, desired, allowed]| {
        let budget =
            if field == "minAvailable" { Budget::MinAvailable } else { Budget::MaxUnavailable };
        let status =
            budget(value.parse().unwrap()).status(number(expected), number(healthy)).unwrap();
        assert_eq!(
            [status.desired_healthy, status.disruptions_allowed],
            [desired, allowed].map(number)
        );
    });
}

#[test]
fn rollouts() {
    for_each_row("rollouts.tsv", |[replicas, surge, unavailable, peak, floor]| {
        let [surge, unavailable] = [surge, unavailable].map(|text| Some(text.parse().unwrap()));
        let rollout = Rollout::new(number(replicas), surge, unavailable).unwrap();
        assert_eq!([rollout.peak, rollout.floor], [peak, floor].map(number));
    });
}
