use crate::error::{check, diagnosed, Error, Result};
use crate::ffi::{self, List, Status};
use crate::handle::{output, with_memory, Handle};
use crate::{Quantity, Rounding};
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::{fmt, ptr, slice, str};

/// What a capacity means by leaving a name out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Absent {
    /// There is no bound, as in a ResourceQuota.
    Unlimited = 0,
    /// There is none of it, as in a node's allocatable resources.
    Zero = 1,
}

/// A map from resource name to quantity, in order of name. An absent name differs from one whose
/// amount is zero. The operators work name by name, and panic as those of [`Quantity`] do.
///
/// ```
/// use libquantity::ResourceList;
///
/// let each: ResourceList = "cpu=250m,memory=512Mi".parse()?;
/// assert_eq!((each * 4).to_string(), "cpu=1,memory=2Gi");
/// # Ok::<(), libquantity::Error>(())
/// ```
pub struct ResourceList(Handle<List>);

type Merge = unsafe extern "C" fn(*mut List, *const List, *const List) -> Status;

impl ResourceList {
    /// An empty list.
    pub fn new() -> Self {
        // SAFETY: the two calls are a pair.
        Self(with_memory(unsafe { Handle::new(|out| ffi::qty_list_new(out), ffi::qty_list_free) }))
    }

    /// The number of names.
    pub fn len(&self) -> usize {
        // SAFETY: see `ffi`.
        unsafe { ffi::qty_list_count(self.as_ptr()) }
    }

    /// Whether there is no name.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The amount of a name, unless it is absent.
    pub fn get(&self, name: &str) -> Option<&Quantity> {
        // SAFETY: the amount lasts until the list changes, which the borrow prevents.
        unsafe { ffi::qty_list_get(self.as_ptr(), name.as_ptr(), name.len()).as_ref() }
    }

    /// Sets the amount of a name, which has 1 to 65,535 bytes.
    pub fn insert(&mut self, name: &str, amount: Quantity) -> Result<()> {
        // SAFETY: see `ffi`.
        check(unsafe { ffi::qty_list_set(self.as_mut_ptr(), name.as_ptr(), name.len(), &amount) })
    }

    /// Removes a name, and tells whether it was there.
    pub fn remove(&mut self, name: &str) -> bool {
        // SAFETY: see `ffi`.
        unsafe { ffi::qty_list_remove(self.as_mut_ptr(), name.as_ptr(), name.len()) != 0 }
    }

    /// The names and their amounts, in order of name.
    pub fn iter(&self) -> Entries<'_> {
        Entries { list: self, indexes: 0..self.len() }
    }

    /// `self - other`, with zero in place of each negative result.
    pub fn saturating_sub(&self, other: &Self) -> Result<Self> {
        self.merge(ffi::qty_list_sub_clamped, other)
    }

    /// The larger amount of each name. A name in one list alone keeps its amount.
    #[must_use]
    pub fn max(&self, other: &Self) -> Self {
        with_memory(self.merge(ffi::qty_list_max, other))
    }

    /// The smaller amount of each name. A name in one list alone keeps its amount.
    #[must_use]
    pub fn min(&self, other: &Self) -> Self {
        with_memory(self.merge(ffi::qty_list_min, other))
    }

    /// The names that differ once both lists are rounded as the API server stores them, each with
    /// its change from `self` to `wanted`. If there is none, a controller has nothing to write.
    pub fn diff(&self, wanted: &Self) -> Result<Self> {
        self.merge(ffi::qty_list_diff, wanted)
    }

    /// Every amount times a ratio, rounded to the step that `steps` has under its name, or else
    /// to `1n`.
    pub fn mul_ratio(
        &self,
        numerator: i64,
        denominator: i64,
        steps: Option<&Self>,
        rounding: Rounding,
    ) -> Result<Self> {
        let steps = steps.map_or(ptr::null(), Self::as_ptr);
        // SAFETY: `steps` may be null.
        Self::make(|out| unsafe {
            ffi::qty_list_mul_ratio(out, self.as_ptr(), numerator, denominator, steps, rounding)
        })
    }

    /// The names whose amounts exceed `capacity`, each with its excess. It is empty if all fit.
    pub fn excess(&self, capacity: &Self, absent: Absent) -> Result<Self> {
        // SAFETY: see `ffi`.
        Self::make(|out| unsafe {
            ffi::qty_list_fits(out, self.as_ptr(), capacity.as_ptr(), absent as i32, &mut 0)
        })
    }

    fn merge(&self, merge: Merge, other: &Self) -> Result<Self> {
        // SAFETY: see `ffi`.
        Self::make(|out| unsafe { merge(out, self.as_ptr(), other.as_ptr()) })
    }

    pub(crate) fn make(call: impl FnOnce(*mut List) -> Status) -> Result<Self> {
        output(|out: &mut Self| call(out.as_mut_ptr()))
    }

    /// # Safety
    /// `list` must be a list of the library's.
    pub(crate) unsafe fn copy_of(list: *const List) -> Self {
        // SAFETY: promised by the caller.
        with_memory(Self::make(|out| unsafe { ffi::qty_list_copy(out, list) }))
    }

    pub(crate) fn as_ptr(&self) -> *const List {
        self.0.as_ptr()
    }

    pub(crate) fn as_mut_ptr(&mut self) -> *mut List {
        self.0.as_mut()
    }
}

/// The iterator of [`ResourceList::iter`].
#[derive(Clone, Debug)]
pub struct Entries<'a> {
    list: &'a ResourceList,
    indexes: Range<usize>,
}

impl<'a> Iterator for Entries<'a> {
    type Item = (&'a str, &'a Quantity);

    fn next(&mut self) -> Option<Self::Item> {
        let (index, mut name, mut length) = (self.indexes.next()?, ptr::null(), 0);
        // SAFETY: the index is in range, and the borrow keeps the list as it is.
        let (amount, name) = unsafe {
            let amount = &*ffi::qty_list_at(self.list.as_ptr(), index, &mut name, &mut length);
            (amount, slice::from_raw_parts(name, length))
        };
        Some((str::from_utf8(name).expect("every name came from a str"), amount))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.indexes.size_hint()
    }
}

impl ExactSizeIterator for Entries<'_> {}

impl<'a> IntoIterator for &'a ResourceList {
    type Item = (&'a str, &'a Quantity);
    type IntoIter = Entries<'a>;

    fn into_iter(self) -> Entries<'a> {
        self.iter()
    }
}

impl Default for ResourceList {
    fn default() -> Self {
        Self::new()
    }
}

impl Clone for ResourceList {
    fn clone(&self) -> Self {
        // SAFETY: it is this one.
        unsafe { Self::copy_of(self.as_ptr()) }
    }
}

/// Parses kubectl's `cpu=500m,memory=512Mi`.
impl str::FromStr for ResourceList {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut list = Self::new();
        let out = list.as_mut_ptr();
        // SAFETY: see `ffi`.
        diagnosed(|why| unsafe { ffi::qty_list_parse(out, text.as_ptr(), text.len(), 0, why) })?;
        Ok(list)
    }
}

/// Writes `cpu=500m,memory=512Mi`.
impl fmt::Display for ResourceList {
    // `qty_list_to_string` refuses a name that it could not read back, and `Display` may not fail.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, (name, amount)) in self.iter().enumerate() {
            write!(f, "{}{name}={amount}", if index > 0 { "," } else { "" })?;
        }
        Ok(())
    }
}

impl fmt::Debug for ResourceList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self).finish()
    }
}

impl PartialEq for ResourceList {
    fn eq(&self, other: &Self) -> bool {
        // SAFETY: see `ffi`.
        unsafe { ffi::qty_list_equal(self.as_ptr(), other.as_ptr()) != 0 }
    }
}

impl Eq for ResourceList {}

impl Hash for ResourceList {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_usize(self.len());
        self.iter().for_each(|entry| entry.hash(state));
    }
}
