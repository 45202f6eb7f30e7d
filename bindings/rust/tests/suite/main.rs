//! The crate's tests, as one program so that it is linked once. They need a checkout.

#[cfg(feature = "serde")]
mod inventory;
#[cfg(feature = "k8s-openapi")]
mod k8s;
mod node_vectors;
#[cfg(feature = "serde")]
mod object_vectors;
#[cfg(feature = "serde")]
mod objects;
mod value_vectors;
mod values;

use libquantity::{Quantity, ResourceList};

fn q(text: &str) -> Quantity {
    text.parse().unwrap()
}

fn list(text: &str) -> ResourceList {
    text.parse().unwrap()
}

fn vectors(name: &str) -> String {
    let path = format!("{}/../../tests/vectors/{name}", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(path).unwrap();
    assert!(text.lines().count() > 20, "{name} is nearly empty");
    text
}
