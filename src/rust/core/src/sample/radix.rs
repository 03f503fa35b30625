//! Sorts a bucket of keys that fits the cache. On 4,000 normal scores it makes the tally 2.5 times as
//! fast as with `sort_unstable_by`: see `examples/gains.rs`.

use crate::memory::scratch;
use crate::Result;

/// Shorter slices are quicker with the standard library's sort.
const MIN_LEN: usize = 384;
const MAX_DIGIT_BITS: u32 = 11;

/// A key on its way through the sort, alone or with its row's number.
pub(super) trait Item: Copy + bytemuck::Zeroable {
    fn new(key: u64, row: impl FnOnce() -> u32) -> Self;
    fn key(self) -> u64;
    fn row(self) -> Option<u32>;
}

impl Item for u64 {
    fn new(key: u64, _: impl FnOnce() -> u32) -> Self {
        key
    }
    fn key(self) -> u64 {
        self
    }
    fn row(self) -> Option<u32> {
        None
    }
}

impl Item for (u64, u32) {
    fn new(key: u64, row: impl FnOnce() -> u32) -> Self {
        (key, row())
    }
    fn key(self) -> u64 {
        self.0
    }
    fn row(self) -> Option<u32> {
        Some(self.1)
    }
}

/// Two counting passes order the leading bits of the keys' range, which nearly sorts them. The few
/// keys that share those bits are then compared.
pub(super) fn sort<T: Item>(items: &mut [T], spare: &mut Vec<T>) -> Result<()> {
    if items.len() < MIN_LEN {
        items.sort_unstable_by_key(|item| item.key());
        return Ok(());
    }
    let (low, high) = range(items);
    if low == high {
        return Ok(());
    }
    let bits = ((items.len().ilog2() + 8) / 2).min(MAX_DIGIT_BITS);
    let shift = (u64::BITS - (high - low).leading_zeros()).saturating_sub(2 * bits);
    let prefix = |item: &T| ((item.key() - low) >> shift) as usize;
    let digit = |prefix: usize| prefix & ((1 << bits) - 1) & ((1 << MAX_DIGIT_BITS) - 1);

    let mut starts = [[0u32; 1 << MAX_DIGIT_BITS]; 2];
    for item in items.iter() {
        starts[0][digit(prefix(item))] += 1;
        starts[1][digit(prefix(item) >> bits)] += 1;
    }
    for counts in &mut starts {
        let mut sum = 0;
        for count in &mut counts[..1 << bits] {
            (*count, sum) = (sum, sum + *count);
        }
    }
    let spare = scratch(spare, items.len())?;
    let mut pass = |from: &[T], to: &mut [T], place: usize| {
        for item in from {
            let start = &mut starts[place][digit(prefix(item) >> (place as u32 * bits))];
            to[*start as usize] = *item;
            *start += 1;
        }
    };
    pass(items, spare, 0);
    pass(spare, items, 1);

    let mut at = 1;
    while at < items.len() {
        if items[at - 1].key() > items[at].key() {
            let shared = prefix(&items[at]);
            let same = |item: &&T| prefix(item) == shared;
            let start = at - items[..at].iter().rev().take_while(same).count();
            at += items[at..].iter().take_while(same).count();
            items[start..at].sort_unstable_by_key(|item| item.key());
        }
        at += 1;
    }
    Ok(())
}

#[multiversion::multiversion(targets("x86_64+avx2"))]
fn range<T: Item>(items: &[T]) -> (u64, u64) {
    items.iter().fold((u64::MAX, 0), |(low, high), item| {
        (low.min(item.key()), high.max(item.key()))
    })
}
