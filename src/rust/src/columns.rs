//! Reading users' columns.

use concaveroc_core::sample::outcome;
use extendr_api::prelude::*;
use extendr_ffi::SEXPTYPE;

use crate::boundary::guard;
use crate::vectors::{named, numbers, vector};

// Each row's code, each code's count and each value's first row. NULL for text or many values.
#[extendr]
fn core_encode(column: Robj) -> Robj {
    guard(|| {
        let mut codes = vector(SEXPTYPE::RAWSXP, column.len())?;
        let out = codes.as_raw_slice_mut().unwrap_or_default();
        let whole = |value: i32| {
            if value.is_na() {
                f64::NAN
            } else {
                value.into()
            }
        };
        let found = if let Some(column) = column.as_real_slice() {
            outcome::encode(column, |value| (value + 0.0).to_bits(), |value| value, out)
        } else if let Some(column) = column.as_integer_slice() {
            outcome::encode(column, |value| value as u64, whole, out)
        } else if let Some(column) = column.as_logical_slice() {
            outcome::encode(column, |value| value.0 as u64, |value| whole(value.0), out)
        } else {
            None
        };
        let Some(found) = found else {
            return Ok(().into());
        };
        Ok(named([
            ("groups", codes),
            (
                "counts",
                numbers(found.counts.iter().map(|&count| count as f64))?,
            ),
            (
                "first",
                numbers(found.first.iter().map(|&row| row as f64 + 1.0))?,
            ),
        ]))
    })
}

#[extendr]
fn core_recode(codes: Robj, table: Robj) -> Robj {
    guard(|| {
        let mut recoded = vector(SEXPTYPE::RAWSXP, codes.len())?;
        let out = recoded.as_raw_slice_mut().unwrap_or_default();
        out.copy_from_slice(codes.as_raw_slice().unwrap_or_default());
        outcome::recode(out, table.as_raw_slice().unwrap_or_default());
        Ok(recoded)
    })
}

extendr_module! {
    mod columns;
    fn core_encode;
    fn core_recode;
}
