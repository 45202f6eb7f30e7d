use crate::error::{check, Result};
use crate::handle::{output, Handle};
use crate::{ffi, ResourceList};
use std::fmt;

/// The scheduler's account of a node. A pod is given by its requests, and also takes one of
/// `pods`. What the node does not list is zero, and a negative amount is an error.
///
/// ```
/// use libquantity::Node;
///
/// let mut node = Node::new(&"cpu=2,memory=4Gi,pods=110".parse()?)?;
/// let requests = "cpu=600m,memory=1Gi".parse()?;
/// assert_eq!(node.fit_count(&requests)?, 3);
/// node.add_pods(&requests, 3)?;
/// assert_eq!(node.lacking(&requests)?.to_string(), "cpu=400m");
/// # Ok::<(), libquantity::Error>(())
/// ```
pub struct Node(pub(crate) Handle<ffi::Node>);

impl Node {
    /// A node without pods.
    pub fn new(allocatable: &ResourceList) -> Result<Self> {
        // SAFETY: the two calls are a pair.
        unsafe {
            Handle::new(|out| ffi::qty_node_new(out, allocatable.as_ptr()), ffi::qty_node_free)
        }
        .map(Self)
    }

    /// Puts `count` like pods on the node, whether or not they fit.
    pub fn add_pods(&mut self, requests: &ResourceList, count: i64) -> Result<()> {
        // SAFETY: see `ffi`.
        check(unsafe { ffi::qty_node_add_pods(self.0.as_mut(), requests.as_ptr(), count) })
    }

    /// Takes `count` like pods off. More than the node holds is an error.
    pub fn remove_pods(&mut self, requests: &ResourceList, count: i64) -> Result<()> {
        // SAFETY: see `ffi`.
        check(unsafe { ffi::qty_node_remove_pods(self.0.as_mut(), requests.as_ptr(), count) })
    }

    /// The free amounts. One is negative where the node's pods ask for more than it has.
    pub fn available(&self) -> ResourceList {
        // SAFETY: a node always has this list.
        unsafe { ResourceList::copy_of(ffi::qty_node_available(self.0.as_ptr())) }
    }

    /// Whether one more pod fits.
    pub fn fits(&self, requests: &ResourceList) -> Result<bool> {
        let (node, none) = (self.0.as_ptr(), std::ptr::null_mut());
        // SAFETY: the list of what is lacking may be null.
        Ok(output(|fits| unsafe { ffi::qty_node_fits(none, node, requests.as_ptr(), fits) })? != 0)
    }

    /// The resources that one more pod would lack, each with how much.
    pub fn lacking(&self, requests: &ResourceList) -> Result<ResourceList> {
        let node = self.0.as_ptr();
        // SAFETY: see `ffi`.
        ResourceList::make(|out| unsafe {
            ffi::qty_node_fits(out, node, requests.as_ptr(), &mut 0)
        })
    }

    /// How many more like pods fit.
    pub fn fit_count(&self, requests: &ResourceList) -> Result<i64> {
        // SAFETY: see `ffi`.
        output(|out| unsafe { ffi::qty_node_fit_count(self.0.as_ptr(), requests.as_ptr(), out) })
    }
}

impl fmt::Debug for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Node").field("available", &self.available()).finish()
    }
}
