//! The empirical AUC and its variance, from placement values (DeLong, DeLong and Clarke-Pearson
//! 1988). A subject's placement is the share of the other group on the correct side of it.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use super::{Sample, Spread};
use crate::runner::{stateless, Context};
use crate::Result;

/// What DeLong's method needs of one marker.
#[derive(Clone, Copy, Debug)]
pub struct Placements {
    /// The Mann-Whitney estimate of the AUC.
    pub auc: f64,
    /// The parts of its variance. A group of one unit has none.
    pub spread: Spread<2>,
    /// The number of independent subjects that each group is worth.
    pub sizes: [f64; 2],
}

/// Over some blocks, with each placement doubled and counted in subjects: the sum of the cases'
/// placements, and the sums of the squares of the controls' and of the cases'.
fn placement_sums(sample: &Sample, blocks: Range<usize>, below: (u32, u32)) -> [u128; 3] {
    let mut above = 2 * u64::from(sample.masses[1] - below.1);
    let mut below = 2 * u64::from(below.0);
    let (mut wins, mut control_squares, mut case_squares) = (0u64, 0u128, 0u128);
    for (&controls, &cases) in sample.controls[blocks.clone()]
        .iter()
        .zip(&sample.cases[blocks])
    {
        let (controls, cases) = (u64::from(controls), u64::from(cases));
        let (of_control, of_case) = (above - cases, below + controls);
        wins += cases * of_case;
        control_squares += u128::from(controls * of_control) * u128::from(of_control);
        case_squares += u128::from(cases * of_case) * u128::from(of_case);
        (below, above) = (of_case + controls, of_control - cases);
    }
    [wins.into(), control_squares, case_squares]
}

impl Placements {
    /// A group with fewer units than this has one, but for rounding.
    pub(crate) const ONE: f64 = 1.0 + 1e-9;

    /// Those of plain rows, from the controls' and the cases' terms of DeLong's variance.
    pub fn plain(auc: f64, variances: [f64; 2], sizes: [f64; 2]) -> Self {
        let diagonal = |[controls, cases]: [f64; 2]| [[controls, 0.0], [0.0, cases]];
        let spread = Spread {
            covariances: diagonal(variances),
            overlaps: diagonal(sizes.map(f64::recip)),
            fourths: sizes.map(|size| size.powi(3).recip()),
        };
        Self { auc, spread, sizes }
    }

    /// The AUC of any sample, and its variance if the masses count independent subjects. Sums in
    /// integers, so that a variance of zero is exactly zero.
    pub(crate) fn of_counts(sample: &Sample, context: Context) -> Result<Self> {
        let totals = Mutex::new([0u128; 3]);
        context.each(sample.pieces(), stateless, |(), (blocks, below), _| {
            let sums = placement_sums(sample, blocks, below);
            let mut totals = totals.lock().unwrap_or_else(PoisonError::into_inner);
            totals
                .iter_mut()
                .zip(sums)
                .for_each(|(total, sum)| *total += sum);
            Ok(())
        })?;
        let [wins, control_squares, case_squares] = totals.into_inner().unwrap_or_default();
        let sizes = sample.totals();
        let pairs = 2.0 * sizes[0] * sizes[1];
        let variance = |squares: u128, size: u32| {
            let spread = u128::from(size) * squares - wins.pow(2);
            spread as f64 / (pairs * pairs * f64::from(size - 1).max(1.0))
        };
        let variances = [
            variance(control_squares, sample.masses[0]),
            variance(case_squares, sample.masses[1]),
        ];
        Ok(Self::plain(wins as f64 / pairs, variances, sizes))
    }

    /// The variance of the AUC.
    pub fn variance(&self) -> f64 {
        self.spread
            .covariances
            .as_flattened()
            .iter()
            .sum::<f64>()
            .max(0.0)
    }

    /// The sizes that allowances for a small sample go by: less than `sizes` where units differ in weight.
    pub(crate) fn cautious_sizes(&self) -> [f64; 2] {
        [0, 1].map(|group| {
            self.sizes[group] * self.spread.informative(group) / self.spread.units(group)
        })
    }

    /// Whether each group has more than one unit.
    pub fn has_variance(&self) -> bool {
        self.spread.units(0).min(self.spread.units(1)) >= Self::ONE
    }
}
