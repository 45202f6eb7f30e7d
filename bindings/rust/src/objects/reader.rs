//! Shows the library a `serde_json::Value`, through the callbacks of objects.h. A node is the
//! address of a value.

use super::ffi::{self, Findings, Node, Reader};
use super::findings;
use crate::ffi::Status;
use crate::handle::Handle;
use crate::{Error, ErrorKind, Finding, ResourceList, Result};
use serde::Serialize;
use serde_json::Value;
use std::collections::HashMap;
use std::ffi::c_void;
use std::{ptr, slice, str};

#[derive(Default)]
struct Context<'tree> {
    /// What findings are to give as their `object`.
    number: Option<usize>,
    /// The text of the last number or boolean.
    text: String,
    /// The library asks for members by index, which a map can only count its way to.
    members: HashMap<Node, Vec<(&'tree String, &'tree Value)>>,
}

/// Lets a call of the library read `object`, and gives its findings.
pub fn read(
    object: &impl Serialize,
    call: impl FnOnce(*const Reader, Node, *mut Findings) -> Status,
) -> Result<Vec<Finding>> {
    read_numbered(object, None, call)
}

/// As `read`. Findings about this object, now or later, carry `number`.
pub fn read_numbered(
    object: &impl Serialize,
    number: Option<usize>,
    call: impl FnOnce(*const Reader, Node, *mut Findings) -> Status,
) -> Result<Vec<Finding>> {
    let tree = serde_json::to_value(object)
        .map_err(|error| Error::new(ErrorKind::Object, error.to_string(), Vec::new()))?;
    let mut context = Context { number, ..Context::default() };
    let context = ptr::from_mut(&mut context).cast();
    // SAFETY: the two calls are a pair. The tree and the context outlive the reader.
    let mut reader = unsafe {
        let new = |out: &mut _| ffi::qty_reader_new(out, context, type_of, member, element, text);
        Handle::new(new, ffi::qty_reader_free)
    }?;
    // SAFETY: see `ffi`.
    unsafe { ffi::qty_reader_set_keep(reader.as_mut(), keep) };
    findings::collect(|findings| call(reader.as_ptr(), node_of(Some(&tree)), findings))
}

fn node_of(value: Option<&Value>) -> Node {
    value.map_or(ptr::null(), ptr::from_ref).cast()
}

unsafe extern "C" fn type_of(_: *mut c_void, node: Node) -> i32 {
    // SAFETY: the library hands back only nodes of the tree that it is reading.
    match unsafe { &*node.cast() } {
        Value::Null => 0,
        Value::Bool(_) => 1,
        Value::Number(_) => 2,
        Value::String(_) => 3,
        Value::Array(_) => 4,
        Value::Object(_) => 5,
    }
}

unsafe extern "C" fn member(_: *mut c_void, node: Node, name: *const u8, length: usize) -> Node {
    // SAFETY: as in `type_of`; and the name has that length.
    let (object, name) = unsafe { (&*node.cast::<Value>(), slice::from_raw_parts(name, length)) };
    node_of(str::from_utf8(name).ok().and_then(|name| object.get(name)))
}

unsafe extern "C" fn element(
    context: *mut c_void,
    node: Node,
    index: usize,
    _previous: Node,
    key: *mut *const u8,
    key_length: *mut usize,
) -> Node {
    // SAFETY: as in `type_of`; and one callback at a time has the context.
    let (context, parent) = unsafe { (&mut *context.cast::<Context>(), &*node.cast::<Value>()) };
    let Value::Object(object) = parent else {
        return node_of(parent.get(index));
    };
    let members = context.members.entry(node).or_insert_with(|| object.iter().collect());
    node_of(members.get(index).map(|&(name, value)| {
        // SAFETY: for a member, the library gives room for both.
        unsafe { (*key, *key_length) = (name.as_ptr(), name.len()) };
        value
    }))
}

unsafe extern "C" fn text(context: *mut c_void, node: Node, length: *mut usize) -> *const u8 {
    // SAFETY: as in `element`.
    let (context, scalar) = unsafe { (&mut *context.cast::<Context>(), &*node.cast::<Value>()) };
    let text = scalar.as_str().unwrap_or_else(|| {
        context.text = scalar.to_string();
        &context.text
    });
    // SAFETY: the library gives room for it.
    unsafe { *length = text.len() };
    text.as_ptr()
}

/// The tree is freed after the call, so the library may remember none of its nodes.
unsafe extern "C" fn keep(context: *mut c_void, _: Node) -> Node {
    // SAFETY: as in `element`.
    let number = unsafe { &*context.cast::<Context>() }.number;
    number.map_or(0, |number| number + 1) as Node
}

impl ResourceList {
    /// Reads an object of amounts, such as a container's `requests`, as the API server does. The
    /// error's findings name each amount that is refused.
    pub fn read(amounts: &impl Serialize) -> Result<Self> {
        let mut list = Self::new();
        // SAFETY: see `ffi`.
        read(amounts, |reader, node, findings| unsafe {
            ffi::qty_list_read(list.as_mut_ptr(), reader, node, findings)
        })?;
        Ok(list)
    }
}
