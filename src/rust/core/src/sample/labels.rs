//! Numbers the distinct labels of a column, such as its clusters.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use crate::memory::reserve;
use crate::{Error, Result};

/// Writes each row's number, from one in order of appearance, and returns the first row of each.
pub fn number(keys: impl Iterator<Item = u64>, numbers: &mut [i32]) -> Result<Vec<usize>> {
    let (mut known, mut first) = (HashMap::with_hasher(FixedState::default()), Vec::new());
    // A cluster's rows usually come together.
    let mut last = None;
    for (row, (key, number)) in keys.zip(numbers).enumerate() {
        *number = match last {
            Some((same, number)) if same == key => number,
            _ => {
                known.try_reserve(1).map_err(|_| Error::Memory)?;
                reserve(&mut first, 1)?;
                *known.entry(key).or_insert_with(|| {
                    first.push(row);
                    first.len() as i32
                })
            }
        };
        last = Some((key, *number));
    }
    Ok(first)
}

/// A number that tells one column from another, from the keys of some evenly spaced rows. Fits keep
/// it, so its definition must never change.
pub fn fingerprint(rows: usize, key: impl Fn(usize) -> u64) -> f64 {
    const PROBES: usize = 256;
    let probes = (0..rows).step_by(rows.div_ceil(PROBES).max(1));
    (digest(rows, probes.map(key)) >> 11) as f64
}

/// The key of a string, for [`fingerprint`].
pub fn text_key(text: &[u8]) -> u64 {
    digest(text.len(), text.iter().map(|&byte| byte.into()))
}

fn digest(len: usize, keys: impl Iterator<Item = u64>) -> u64 {
    keys.fold(len as u64, |hash, key| {
        (hash.rotate_left(29) ^ key).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    })
}
