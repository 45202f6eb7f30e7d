//! The crate's tests, as one program so that it is linked once. They need a checkout.

#[cfg(feature = "serde")]
mod changes;
#[cfg(feature = "serde")]
mod cluster_vectors;
mod headers;
#[cfg(feature = "serde")]
mod inventory;
#[cfg(feature = "k8s-openapi")]
mod k8s;
mod node_vectors;
#[cfg(feature = "serde")]
mod object_vectors;
#[cfg(feature = "serde")]
mod objects;
#[cfg(feature = "serde")]
mod reports;
mod value_vectors;
mod values;

use libquantity::{Quantity, ResourceList};

fn q(text: &str) -> Quantity {
    text.parse().unwrap()
}

fn list(text: &str) -> ResourceList {
    text.parse().unwrap()
}

fn repository(path: &str) -> std::path::PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "../..", path].iter().collect()
}

fn vectors(name: &str) -> String {
    let text = std::fs::read_to_string(repository("tests/vectors").join(name)).unwrap();
    assert!(text.lines().count() > 5, "{name} is nearly empty");
    text
}
