//! Quantities and lists as Kubernetes' JSON has them.

use crate::{Quantity, ResourceList, Result};
use serde::de::{self, Deserialize, Deserializer, MapAccess, Visitor};
use serde::{Serialize, Serializer};
use std::fmt;

const PARSE_JSON: u32 = 2;

/// Parses a string of an API object, which the server lets spaces surround.
pub fn parse_field(text: &str) -> Result<Quantity> {
    text.parse()
        .or_else(|error| Quantity::parse_with(&format!("\"{text}\""), PARSE_JSON).or(Err(error)))
}

/// Writes the canonical text.
impl Serialize for Quantity {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Reads what the API server does: a string, a number, or null, which is zero.
impl<'de> Deserialize<'de> for Quantity {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // A compact format may not record types, and so must be told which was written.
        if deserializer.is_human_readable() {
            deserializer.deserialize_any(QuantityVisitor)
        } else {
            deserializer.deserialize_str(QuantityVisitor)
        }
    }
}

struct QuantityVisitor;

impl Visitor<'_> for QuantityVisitor {
    type Value = Quantity;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a Kubernetes quantity")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Quantity, E> {
        parse_field(text).map_err(|error| E::custom(format_args!("invalid quantity: {error}")))
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Quantity, E> {
        Ok(number.into())
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Quantity, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Quantity, E> {
        Quantity::try_from(number)
            .map_err(|_| E::invalid_value(de::Unexpected::Float(number), &self))
    }

    fn visit_unit<E: de::Error>(self) -> Result<Quantity, E> {
        Ok(Quantity::ZERO)
    }
}

impl Serialize for ResourceList {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self)
    }
}

impl<'de> Deserialize<'de> for ResourceList {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(ListVisitor)
    }
}

struct ListVisitor;

impl<'de> Visitor<'de> for ListVisitor {
    type Value = ResourceList;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map from resource name to quantity")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<ResourceList, A::Error> {
        let mut list = ResourceList::new();
        while let Some((name, amount)) = entries.next_entry::<String, _>()? {
            list.insert(&name, amount).map_err(de::Error::custom)?;
        }
        Ok(list)
    }
}
