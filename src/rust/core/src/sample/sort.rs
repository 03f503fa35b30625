//! Turns rows into distinct scores with counts.
//!
//! Rows are dealt into buckets of neighbouring scores, and each bucket is sorted and counted where
//! it lies. A bucket holds scores of one sign, so the sign bit of a key is free to carry the group.

use std::ops::Range;

use super::radix::{self, Item};
use super::{Data, Sample};
use crate::memory::{scratch, zeroed};
use crate::runner::{stateless, Context};
use crate::Result;

const SIGN: u64 = 1 << 63;
/// With fewer rows, there is one bucket for each sign.
const MIN_ROWS_TO_SPLIT: usize = 20_000;
const ROWS_PER_BUCKET: usize = 4096;
const MAX_BUCKETS: usize = 1024;
const PROBES_PER_BUCKET: usize = 8;
/// Rows that one thread deals between looks at the stop flag.
const MAX_ROWS_PER_PART: usize = 1 << 20;

/// An integer that orders as the score does.
fn ordinal(score: f64) -> u64 {
    let bits = score.to_bits();
    bits ^ (((bits as i64 >> 63) as u64) | SIGN)
}

/// Maps ordinals to buckets of about equal size, judged from a probe of the rows.
struct Splitter {
    low: u64,
    shift: u32,
    table: Vec<u16>,
}

impl Splitter {
    fn new(data: &Data) -> Self {
        let rows = data.scores.len();
        let mut probe = Vec::new();
        if rows >= MIN_ROWS_TO_SPLIT {
            let probes = (rows / ROWS_PER_BUCKET).min(MAX_BUCKETS) * PROBES_PER_BUCKET;
            // The offset keeps the probe from falling in step with a periodic column.
            let picked = (0..probes).map(|i| i * (rows / probes) + i * 37 % 101);
            let usable = picked.filter(|&row| data.weight(row) > 0);
            probe.extend(usable.map(|row| ordinal(data.orient(data.scores[row]))));
            probe.sort_unstable();
        }
        let edges: Vec<u64> = probe
            .into_iter()
            .step_by(PROBES_PER_BUCKET)
            .skip(1)
            .collect();
        let low = edges.first().copied().unwrap_or(0);
        let span = edges.last().map_or(0, |high| high - low);
        let table_bits = (rows / 8).max(1).ilog2().min(19);
        let shift = (u64::BITS - span.leading_zeros()).saturating_sub(table_bits);
        let mut table = Vec::new();
        for (bucket, edge) in edges.iter().enumerate() {
            table.resize(((edge - low) >> shift) as usize + 1, bucket as u16);
        }
        table.push(edges.len() as u16);
        Self { low, shift, table }
    }

    fn bucket(&self, ordinal: u64) -> usize {
        let bin = (ordinal.saturating_sub(self.low) >> self.shift) as usize;
        usize::from(self.table[bin.min(self.table.len() - 1)]) + (ordinal >> 63) as usize
    }

    /// The bucket after the last, for rows that are left out.
    fn discard(&self) -> usize {
        self.bucket(u64::MAX) + 1
    }

    /// Calls `visit` with each row's bucket, key and weight.
    #[inline(always)]
    fn deal(&self, data: &Data, rows: Range<usize>, mut visit: impl FnMut(usize, u64, u32)) {
        let discard = self.discard();
        for row in rows {
            let (ordinal, weight) = (ordinal(data.orient(data.scores[row])), data.weight(row));
            let bucket = if weight > 0 {
                self.bucket(ordinal)
            } else {
                discard
            };
            visit(
                bucket,
                ordinal << 1 | u64::from(data.groups[row] & 1),
                weight,
            );
        }
    }
}

/// A stretch of the sample's three columns. Until it is counted, `values` holds the bits of keys
/// and `controls` holds their weights.
struct Columns<'a> {
    values: &'a mut [f64],
    controls: &'a mut [u32],
    cases: &'a mut [u32],
}

impl<'a> Columns<'a> {
    fn of(sample: &'a mut Sample) -> Self {
        Self {
            values: &mut sample.values,
            controls: &mut sample.controls,
            cases: &mut sample.cases,
        }
    }

    fn take(&mut self, len: usize) -> Self {
        fn front<'a, T>(slice: &mut &'a mut [T], len: usize) -> &'a mut [T] {
            let (front, rest) = std::mem::take(slice).split_at_mut(len);
            *slice = rest;
            front
        }
        Self {
            values: front(&mut self.values, len),
            controls: front(&mut self.controls, len),
            cases: front(&mut self.cases, len),
        }
    }

    /// Replaces keys by blocks. Returns the number of blocks, of controls and of cases.
    fn count<T: Item>(self, sign: u64, buffers: &mut [Vec<T>; 2]) -> Result<(usize, u32, u32)> {
        let [items, spare] = buffers;
        let items = scratch(items, self.values.len())?;
        for ((item, key), &weight) in items.iter_mut().zip(&*self.values).zip(&*self.controls) {
            *item = T::new(key.to_bits(), weight);
        }
        radix::sort(items, spare)?;
        let flip = if sign == 0 { u64::MAX } else { 0 };
        let (mut len, mut last, mut open, mut sums) = (0, u64::MAX, 0u64, 0u64);
        for item in items {
            let score = item.key() >> 1;
            let fresh = score != last;
            // Controls count in the low half of a word and cases in the high half.
            let counts = u64::from(item.weight()) << (32 * (item.key() & 1));
            open = (open & u64::from(fresh).wrapping_sub(1)) + counts;
            (len, last, sums) = (len + usize::from(fresh), score, sums + counts);
            self.values[len - 1] = f64::from_bits(score ^ flip);
            self.controls[len - 1] = open as u32;
            self.cases[len - 1] = (open >> 32) as u32;
        }
        Ok((len, sums as u32, (sums >> 32) as u32))
    }
}

pub(super) fn tally(data: &Data, context: Context) -> Result<Sample> {
    let rows = data.scores.len();
    let mut sample = Sample {
        values: zeroed(rows)?,
        controls: zeroed(rows)?,
        cases: zeroed(rows)?,
        n_controls: 0,
        n_cases: 0,
    };
    let splitter = Splitter::new(data);
    let sizes = distribute(data, &splitter, &mut sample, context)?;
    let positive = splitter.bucket(SIGN);
    match data.weights {
        None => count::<u64>(&mut sample, &sizes, positive, context),
        Some(_) => count::<(u64, u32)>(&mut sample, &sizes, positive, context),
    }?;
    Ok(sample)
}

/// Deals the rows' keys into the sample's columns, and returns the size of each bucket.
fn distribute(
    data: &Data,
    splitter: &Splitter,
    sample: &mut Sample,
    context: Context,
) -> Result<Vec<usize>> {
    let (rows, buckets) = (data.scores.len(), splitter.discard() + 1);
    let parts = rows
        .div_ceil(MAX_ROWS_PER_PART)
        .max(1)
        .next_multiple_of(context.threads());
    let share = rows.div_ceil(parts);
    let rows_of = |part: usize| part * share..rows.min((part + 1) * share);

    let mut sizes = vec![0; parts * buckets];
    context.each(
        sizes.chunks_mut(buckets).enumerate(),
        stateless,
        |(), (part, sizes), _| {
            splitter.deal(data, rows_of(part), |bucket, _, _| sizes[bucket] += 1);
            Ok(())
        },
    )?;

    let mut rest = Columns::of(sample);
    let mut targets: Vec<_> = (0..parts).map(|_| Vec::with_capacity(buckets)).collect();
    for bucket in 0..buckets {
        for (part, targets) in targets.iter_mut().enumerate() {
            let columns = rest.take(sizes[part * buckets + bucket]);
            targets.push((columns.values.iter_mut(), columns.controls.iter_mut()));
        }
    }
    context.each(
        targets.into_iter().enumerate(),
        stateless,
        |(), (part, mut targets), _| {
            splitter.deal(data, rows_of(part), |bucket, key, weight| {
                let (keys, weights) = &mut targets[bucket];
                if let Some(slot) = keys.next() {
                    *slot = f64::from_bits(key);
                }
                if let Some(slot) = data.weights.and_then(|_| weights.next()) {
                    *slot = weight;
                }
            });
            Ok(())
        },
    )?;
    let size = |bucket: usize| sizes[bucket..].iter().step_by(buckets).sum();
    Ok((0..buckets - 1).map(size).collect())
}

/// Counts each bucket, then closes the gaps that ties leave.
fn count<T: Item>(
    sample: &mut Sample,
    sizes: &[usize],
    first_positive: usize,
    context: Context,
) -> Result<()> {
    let mut counts = vec![(0, 0, 0); sizes.len()];
    let mut rest = Columns::of(sample);
    let buckets = sizes.iter().map(|&size| rest.take(size));
    context.each(
        buckets.zip(&mut counts).enumerate(),
        || Ok([Vec::<T>::new(), Vec::new()]),
        |buffers, (bucket, (columns, counts)), _| {
            *counts = columns.count(u64::from(bucket >= first_positive), buffers)?;
            Ok(())
        },
    )?;
    let (mut from, mut len) = (0, 0);
    for (size, (blocks, controls, cases)) in sizes.iter().zip(counts) {
        if from > len {
            sample.values.copy_within(from..from + blocks, len);
            sample.controls.copy_within(from..from + blocks, len);
            sample.cases.copy_within(from..from + blocks, len);
        }
        (from, len) = (from + size, len + blocks);
        sample.n_controls += controls;
        sample.n_cases += cases;
    }
    sample.truncate(len);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runner::run;
    use crate::testing::normals;

    fn plain_tally(data: &Data) -> Vec<(f64, u32, u32)> {
        let mut rows: Vec<usize> = (0..data.scores.len())
            .filter(|&r| data.weight(r) > 0)
            .collect();
        let score = |row: usize| data.orient(data.scores[row]);
        rows.sort_by(|&a, &b| score(a).total_cmp(&score(b)));
        let block = |rows: &[usize]| {
            let of = |group| rows.iter().filter(move |&&row| data.groups[row] == group);
            let weight = |group| of(group).map(|&row| data.weight(row)).sum();
            (score(rows[0]), weight(0), weight(1))
        };
        rows.chunk_by(|&a, &b| score(a) == score(b))
            .map(block)
            .collect()
    }

    #[test]
    fn equals_a_comparison_sort_on_every_shape() {
        let shapes: [fn(f64) -> f64; 7] = [
            |z| z,
            |z| z.round(),
            |z| 1e9 + z,
            |z| (200.0 * z).exp() * z.signum(),
            |z| if z > 1.0 { f64::NAN } else { 1.0 / z.trunc() },
            |z| if z > 2.0 { -1e300 } else { 1.0 + 1e-13 * z },
            |_| 0.0,
        ];
        for (seed, shape) in shapes.iter().enumerate() {
            for rows in [0, 1, 50, 3000, 70_000] {
                let scores: Vec<f64> = normals(seed, rows, 0.0).into_iter().map(shape).collect();
                let groups: Vec<u8> = (0..rows).map(|row| (row % 7 % 3) as u8).collect();
                let weights: Vec<f64> = (0..rows).map(|row| (row % 4) as f64).collect();
                for weights in [None, Some(&weights[..])] {
                    let data = Data {
                        weights,
                        reversed: seed % 2 == 1,
                        ..Data::plain(&scores, &groups)
                    };
                    let sample = run(3, 1e9, |_| true, |context| tally(&data, context)).unwrap();
                    let blocks = sample.values.iter().zip(sample.blocks());
                    let got: Vec<_> = blocks.map(|(&v, (a, b))| (v, a, b)).collect();
                    assert_eq!(got, plain_tally(&data));
                    assert_eq!(sample.n_cases, sample.cases.iter().sum::<u32>());
                }
            }
        }
    }
}
