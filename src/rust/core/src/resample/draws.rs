//! The loop over replicates, and its results.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::curve::Curve;
use crate::error::tolerate;
use crate::estimator::{Estimator, Workspace};
use crate::index::{Index, Reader};
use crate::memory::{scratch, zeroed};
use crate::random::Seed;
use crate::runner::Context;
use crate::sample::Sample;
use crate::{Error, Result};

/// With a larger share of failed replicates, the rest no longer stand for the whole.
const MAX_FAILED: f64 = 0.05;
/// The nanoseconds of work that a thread takes at a time.
const BATCH_COST: f64 = 1e5;

/// How to resample.
#[derive(Clone, Copy)]
pub struct Plan {
    /// The number of replicates.
    pub replicates: usize,
    /// The source of their streams.
    pub seed: Seed,
    /// Whether each replicate keeps the numbers of controls and cases.
    pub stratified: bool,
}

impl Plan {
    /// Fails if too many replicates did.
    pub fn check_failures(&self, failed: usize) -> Result<()> {
        let total = self.replicates;
        if failed as f64 > MAX_FAILED * total as f64 {
            return Err(Error::FailedReplicates { failed, total });
        }
        Ok(())
    }

    /// The nanoseconds that one replicate takes, roughly.
    pub fn cost(estimators: &[&dyn Estimator], indices: &[Index], blocks: usize) -> f64 {
        let reading: f64 = indices.iter().map(|index| index.cost(blocks)).sum();
        estimators
            .iter()
            .map(|estimator| estimator.cost(blocks) + reading)
            .sum()
    }
}

/// A row of statistics for each replicate. A failed fit leaves NaN.
pub struct Draws {
    /// The rows, one after another.
    pub values: Vec<f64>,
    /// The statistics in a row.
    pub width: usize,
    /// Replicates in which an estimator failed.
    pub failed: usize,
    /// Replicates in which an estimator fell back on its second choice of smoothing.
    pub fell_back: usize,
}

/// What went amiss in a replicate.
#[derive(Default)]
pub(crate) struct Trouble {
    pub(crate) failed: bool,
    pub(crate) fell_back: bool,
}

impl Trouble {
    /// Fits the estimator and writes each index to `out`, or NaN if the fit fails.
    pub(crate) fn measure(
        &mut self,
        (estimator, indices): (&dyn Estimator, &[Index]),
        (sample, space): (&Sample, &mut Workspace),
        out: &mut [f64],
        context: Context,
    ) -> Result<()> {
        context.check()?;
        let fit = match sample.masses[0].min(sample.masses[1]) {
            0 => None,
            _ => tolerate(estimator.fit(sample, space, context))?,
        };
        let Some(curve) = fit else {
            self.failed = true;
            out.fill(f64::NAN);
            return Ok(());
        };
        self.fell_back |= matches!(curve, Curve::Smooth(smooth) if smooth.fell_back);
        let reader = Reader::new(curve, Some(sample));
        out.iter_mut()
            .zip(indices)
            .for_each(|(out, index)| *out = reader.value(index));
        Ok(())
    }
}

impl Draws {
    /// Calls `fill` for each replicate's number and row. `start` makes a thread's buffers, and
    /// `cost` is the nanoseconds that a replicate takes.
    pub(crate) fn collect<S>(
        (replicates, width, cost): (usize, usize, f64),
        context: Context,
        start: impl Fn() -> Result<S> + Sync,
        fill: impl Fn(&mut S, usize, &mut [f64], Context) -> Result<Trouble> + Sync,
    ) -> Result<Self> {
        let mut values = zeroed(replicates * width)?;
        let (failed, fell_back) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let batch = (BATCH_COST / cost).ceil().max(1.0) as usize;
        let batches = values.chunks_mut(batch * width).enumerate();
        context.each(batches, start, |state, (number, rows), context| {
            for (replicate, row) in (number * batch..).zip(rows.chunks_mut(width)) {
                let trouble = fill(state, replicate, row, context)?;
                for (happened, count) in
                    [(trouble.failed, &failed), (trouble.fell_back, &fell_back)]
                {
                    if happened {
                        count.fetch_add(1, Relaxed);
                    }
                }
            }
            Ok(())
        })?;
        Ok(Self {
            values,
            width,
            failed: failed.into_inner(),
            fell_back: fell_back.into_inner(),
        })
    }

    /// The number of replicates.
    pub fn rows(&self) -> usize {
        self.values.len() / self.width
    }

    /// One statistic in every replicate.
    pub fn column(&self, column: usize) -> impl Iterator<Item = f64> + '_ {
        self.values[column..].iter().step_by(self.width).copied()
    }

    /// Each statistic's central interval of the given level, from R's default quantiles. It is NaN
    /// for a statistic that is missing in too many replicates.
    pub fn percentiles(&self, level: f64, context: Context) -> Result<Vec<[f64; 2]>> {
        let mut limits = vec![[f64::NAN; 2]; self.width];
        let columns = limits.iter_mut().enumerate();
        context.each(
            columns,
            || Ok(Vec::new()),
            |buffer, (column, limits), _| {
                let (buffer, mut len) = (scratch::<f64>(buffer, self.rows())?, 0);
                for value in self.column(column) {
                    buffer[len] = value;
                    len += usize::from(!value.is_nan());
                }
                if (self.rows() - len) as f64 <= MAX_FAILED * self.rows() as f64 {
                    *limits =
                        [1.0 - level, 1.0 + level].map(|p| quantile(&mut buffer[..len], 0.5 * p));
                }
                Ok(())
            },
        )?;
        Ok(limits)
    }
}

fn quantile(values: &mut [f64], p: f64) -> f64 {
    let rank = p * (values.len() - 1) as f64;
    let (_, &mut low, above) = values.select_nth_unstable_by(rank as usize, f64::total_cmp);
    let high = above.iter().copied().reduce(f64::min).unwrap_or(low);
    if low.is_infinite() || rank.fract() == 0.0 {
        return low;
    }
    low + rank.fract() * (high - low)
}
