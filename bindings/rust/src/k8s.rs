//! Conversions to and from the types of k8s-openapi.

use crate::serialization::parse_field;
use crate::{Error, IntOrPercent, Quantity, ResourceList, Result};
use k8s_openapi::apimachinery::pkg::api::resource::Quantity as ApiQuantity;
use k8s_openapi::apimachinery::pkg::util::intstr::IntOrString;
use std::collections::BTreeMap;

type ApiList = BTreeMap<String, ApiQuantity>;

impl TryFrom<&ApiQuantity> for Quantity {
    type Error = Error;

    fn try_from(amount: &ApiQuantity) -> Result<Self> {
        parse_field(&amount.0)
    }
}

impl From<&Quantity> for ApiQuantity {
    fn from(amount: &Quantity) -> Self {
        Self(amount.to_string())
    }
}

/// The error's findings name each amount that is refused.
impl TryFrom<&ApiList> for ResourceList {
    type Error = Error;

    fn try_from(amounts: &ApiList) -> Result<Self> {
        Self::read(amounts)
    }
}

impl From<&ResourceList> for ApiList {
    fn from(list: &ResourceList) -> Self {
        list.iter().map(|(name, amount)| (name.into(), amount.into())).collect()
    }
}

/// As for the API server, a string must be a percentage: `"1"` is an error.
impl TryFrom<&IntOrString> for IntOrPercent {
    type Error = Error;

    fn try_from(value: &IntOrString) -> Result<Self> {
        match value {
            IntOrString::Int(count) => Ok(Self::Int(*count)),
            IntOrString::String(text) => Self::parse_with(text, 0),
        }
    }
}

impl From<&IntOrPercent> for IntOrString {
    fn from(value: &IntOrPercent) -> Self {
        match value {
            IntOrPercent::Int(count) => Self::Int(*count),
            IntOrPercent::Percent(_) => Self::String(value.to_string()),
        }
    }
}

macro_rules! by_value {
    ($($ours:ty, $theirs:ty;)+) => {$(
        impl TryFrom<$theirs> for $ours {
            type Error = Error;

            fn try_from(value: $theirs) -> Result<Self> {
                Self::try_from(&value)
            }
        }

        impl From<$ours> for $theirs {
            fn from(value: $ours) -> Self {
                Self::from(&value)
            }
        }
    )+};
}

by_value! {
    Quantity, ApiQuantity;
    ResourceList, ApiList;
    IntOrPercent, IntOrString;
}
