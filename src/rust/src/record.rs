//! Named R lists, read by field.

use concaveroc_core::estimator::Settings;
use concaveroc_core::{Error, Result};
use extendr_api::prelude::{GetSexp, Rinternals, Robj, Rstr};
use extendr_ffi::{R_NamesSymbol, Rf_getAttrib, Rf_xlength, DATAPTR_RO, SEXP};

/// A list, borrowed. extendr's own would protect it and its names afresh, which for the lists of a
/// small fit takes as long as the fit.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    values: &'a [Robj],
    names: &'a [Rstr],
}

/// The elements of a list or of a character vector. `NULL` has none.
///
/// # Safety
/// `T` must be extendr's transparent wrapper of an element, and the vector must outlive `'a`.
unsafe fn elements<'a, T>(vector: SEXP) -> &'a [T] {
    match Rf_xlength(vector) as usize {
        0 => &[],
        len => std::slice::from_raw_parts(DATAPTR_RO(vector).cast(), len),
    }
}

impl<'a> Record<'a> {
    pub fn new(list: &'a Robj) -> Result<Self> {
        if !list.is_list() {
            return Err(Error::invalid("list"));
        }
        // SAFETY: the borrowed list keeps its elements and its names alive.
        Ok(unsafe {
            Self {
                values: elements(list.get()),
                names: elements(Rf_getAttrib(list.get(), R_NamesSymbol)),
            }
        })
    }

    /// Each element of a list of named lists.
    pub fn each(lists: &'a Robj) -> Result<Vec<Self>> {
        Self::new(lists)?.values().map(Self::new).collect()
    }

    pub fn values(&self) -> std::slice::Iter<'a, Robj> {
        self.values.iter()
    }

    /// A field, unless it is absent or `NULL`.
    pub fn optional(&self, name: &str) -> Option<&'a Robj> {
        let at = self.names.iter().position(|known| known == name)?;
        self.values.get(at).filter(|value| !value.is_null())
    }

    pub fn get(&self, name: &str) -> Result<&'a Robj> {
        self.read(name, Some)
    }

    pub fn record(&self, name: &str) -> Result<Self> {
        Self::new(self.get(name)?)
    }

    pub fn read<T>(&self, name: &str, read: impl FnOnce(&'a Robj) -> Option<T>) -> Result<T> {
        self.optional(name)
            .and_then(read)
            .ok_or_else(|| Error::invalid(name))
    }

    pub fn array<const N: usize>(&self, name: &str) -> Result<[f64; N]> {
        self.numbers(name)?
            .try_into()
            .map_err(|_| Error::invalid(name))
    }
}

impl Settings for Record<'_> {
    fn text(&self, name: &str) -> Result<&str> {
        self.read(name, Robj::as_str)
    }

    fn numbers(&self, name: &str) -> Result<&[f64]> {
        self.read(name, Robj::as_real_slice)
    }

    fn flag(&self, name: &str) -> Result<bool> {
        self.read(name, Robj::as_bool)
    }
}
