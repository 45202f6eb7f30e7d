//! Answers test_bindings.py through the Rust example.

#[path = "../../docs/examples/ffi/rust/quantity.rs"]
mod quantity;

use quantity::{Error, Quantity};

fn answer(operation: &str, a: &str, b: &str) -> Result<String, Error> {
    let a: Quantity = a.parse()?;
    Ok(match operation {
        "text" => a.to_string(),
        "milli" => a.milli_value()?.to_string(),
        "double" => a.to_f64().to_string(),
        "cmp" => (a.compare(&b.parse()?) as i8).to_string(),
        "add" => a.add(&b.parse()?)?.to_string(),
        "sub" => a.sub(&b.parse()?)?.to_string(),
        "mul" => a.mul(b.parse().expect("an i64"))?.to_string(),
        _ => panic!("unknown operation {operation}"),
    })
}

fn main() {
    for line in std::io::stdin().lines() {
        let line = line.expect("a line of UTF-8");
        let fields: Vec<_> = line.split('\t').collect();
        match answer(fields[0], fields[1], fields[2]) {
            Ok(text) => println!("{text}"),
            Err(Error(status)) => println!("error {status}"),
        }
    }
}
