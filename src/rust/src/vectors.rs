//! New R vectors. One whose size the user controls is an error if R has no room for it.

use std::ffi::c_void;

use concaveroc_core::memory::prefer_huge_pages;
use concaveroc_core::{Error, Result};
use extendr_api::prelude::{CanBeNA, GetSexp, Rinternals, Robj};
use extendr_ffi::{
    cetype_t, R_NamesSymbol, R_NilValue, Rf_allocVector, Rf_mkCharLenCE, Rf_setAttrib,
    SET_STRING_ELT, SET_VECTOR_ELT, SEXP, SEXPTYPE,
};

/// A shorter vector is not worth the cost of catching R's error.
const LONG: usize = 1 << 14;

// R's objects are opaque, and are only passed through.
#[allow(improper_ctypes)]
extern "C" {
    fn R_tryCatchError(
        body: extern "C" fn(*mut c_void) -> SEXP,
        data: *mut c_void,
        handler: extern "C" fn(SEXP, *mut c_void) -> SEXP,
        handler_data: *mut c_void,
    ) -> SEXP;
}

extern "C" fn allocate(request: *mut c_void) -> SEXP {
    // SAFETY: `vector` passes its own request. R's error leaves only this frame, which owns nothing.
    unsafe {
        let (kind, len) = *request.cast::<(SEXPTYPE, usize)>();
        Rf_allocVector(kind, len as _)
    }
}

extern "C" fn give_up(_: SEXP, _: *mut c_void) -> SEXP {
    // SAFETY: R never changes this value.
    unsafe { R_NilValue }
}

/// A new vector whose contents are yet to be written.
pub fn vector(kind: SEXPTYPE, len: usize) -> Result<Robj> {
    if len < LONG {
        return Ok(Robj::alloc_vector(kind, len));
    }
    let mut request = (kind, len);
    // SAFETY: this is R's thread, and the result is protected before anything else is allocated.
    let mut vector = unsafe {
        Robj::from_sexp(R_tryCatchError(
            allocate,
            (&raw mut request).cast(),
            give_up,
            std::ptr::null_mut(),
        ))
    };
    prefer_huge_pages(vector.as_real_slice_mut().unwrap_or_default());
    Some(vector)
        .filter(|vector| !vector.is_null())
        .ok_or(Error::Memory)
}

/// A vector of the values. The core marks what does not exist with NaN, and R users expect NA.
pub fn numbers(values: impl IntoIterator<Item = f64, IntoIter: ExactSizeIterator>) -> Result<Robj> {
    let values = values.into_iter();
    let mut vector = vector(SEXPTYPE::REALSXP, values.len())?;
    for (slot, value) in vector
        .as_real_slice_mut()
        .unwrap_or_default()
        .iter_mut()
        .zip(values)
    {
        *slot = if value.is_nan() { f64::na() } else { value };
    }
    Ok(vector)
}

pub fn doubles(values: &[f64]) -> Result<Robj> {
    numbers(values.iter().copied())
}

/// A named list. extendr's own takes as long as a small fit, since it protects each name in turn.
pub fn named<'a>(fields: impl IntoIterator<Item = (&'a str, Robj)>) -> Robj {
    let fields: Vec<_> = fields.into_iter().collect();
    let [list, names] =
        [SEXPTYPE::VECSXP, SEXPTYPE::STRSXP].map(|kind| Robj::alloc_vector(kind, fields.len()));
    // SAFETY: both vectors are protected and have a place for each field, and a name is stored as
    // soon as it is made.
    unsafe {
        for (place, (name, value)) in (0..).zip(&fields) {
            SET_VECTOR_ELT(list.get(), place, value.get());
            SET_STRING_ELT(
                names.get(),
                place,
                Rf_mkCharLenCE(name.as_ptr().cast(), name.len() as _, cetype_t::CE_UTF8),
            );
        }
        Rf_setAttrib(list.get(), R_NamesSymbol, names.get());
    }
    list
}
