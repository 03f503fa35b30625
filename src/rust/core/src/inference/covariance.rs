//! The covariance of two markers' empirical AUCs.

use crate::memory::zeroed;
use crate::resample::Pairs;
use crate::runner::Context;
use crate::sample::Sample;
use crate::Result;

/// The controls' and the cases' terms of the covariance of two markers' AUCs. Sums in integers, as
/// [`crate::sample::Placements`] does, so that equal markers cancel exactly.
pub fn covariances(pairs: &Pairs, context: Context) -> Result<[f64; 2]> {
    let covariance = |group: usize| {
        // For a control, twice the cases below it: reflecting both markers keeps the covariance.
        let doubled = |sample: &Sample| -> Result<Vec<u32>> {
            let others = if group == 0 {
                &sample.cases
            } else {
                &sample.controls
            };
            let (mut placements, mut below) = (zeroed(sample.len())?, 0);
            for (placement, &count) in placements.iter_mut().zip(others) {
                (*placement, below) = (below + count, below + 2 * count);
            }
            Ok(placements)
        };
        let (first, second) = (doubled(&pairs.samples[0])?, doubled(&pairs.samples[1])?);
        let subjects = &pairs.groups[group];
        let (mut sums, mut products) = ([0u64; 2], 0i128);
        for (blocks, &weight) in subjects.blocks.iter().zip(&subjects.weights) {
            let [a, b, weight] = [
                first[blocks[0] as usize],
                second[blocks[1] as usize],
                weight,
            ]
            .map(u64::from);
            sums = [sums[0] + weight * a, sums[1] + weight * b];
            products += i128::from(weight * a) * i128::from(b);
        }
        let sizes = pairs.samples[0].totals();
        let spread = sizes[group] as i128 * products - i128::from(sums[0]) * i128::from(sums[1]);
        let pairs_count = 2.0 * sizes[0] * sizes[1];
        let scale = pairs_count * pairs_count * (sizes[group] - 1.0).max(1.0);
        Ok(spread as f64 / scale)
    };
    context
        .join(|| covariance(0), || covariance(1))
        .map(Into::into)
}
