//! Named R lists, read by field.

use concaveroc_core::estimator::Settings;
use concaveroc_core::{Error, Result};
use extendr_api::prelude::{
    names_symbol, Attributes, Conversions, Length, List, Rinternals, Robj, Rstr,
};
use extendr_api::AsTypedSlice;

/// A list. It keeps its fields alive, so slices of them need no copy.
pub struct Record {
    list: List,
    names: Option<Robj>,
}

impl Record {
    pub fn new(list: &Robj) -> Result<Self> {
        Ok(Self {
            names: list.get_attrib(names_symbol()),
            list: list.as_list().ok_or_else(|| Error::invalid("list"))?,
        })
    }

    /// Each element of a list of named lists.
    pub fn each(lists: &Robj) -> Result<Vec<Self>> {
        Self::new(lists)?.values().map(Self::new).collect()
    }

    pub fn values(&self) -> std::slice::Iter<'_, Robj> {
        // An empty list has no valid data pointer.
        if self.list.is_empty() {
            &[]
        } else {
            self.list.as_slice()
        }
        .iter()
    }

    /// A field, unless it is absent or `NULL`.
    pub fn optional(&self, name: &str) -> Option<&Robj> {
        let names: &[Rstr] = self.names.as_ref()?.as_typed_slice()?;
        let at = names.iter().position(|known| known == name)?;
        self.values().nth(at).filter(|value| !value.is_null())
    }

    pub fn get(&self, name: &str) -> Result<&Robj> {
        self.read(name, Some)
    }

    pub fn record(&self, name: &str) -> Result<Self> {
        Self::new(self.get(name)?)
    }

    pub fn read<'a, T>(
        &'a self,
        name: &str,
        read: impl FnOnce(&'a Robj) -> Option<T>,
    ) -> Result<T> {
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

impl Settings for Record {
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
