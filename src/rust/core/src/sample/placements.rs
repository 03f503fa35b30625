//! The empirical AUC and its variance, from placement values (DeLong, DeLong and Clarke-Pearson
//! 1988). A subject's placement is the share of the other group on the correct side of it.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use super::Sample;
use crate::runner::{stateless, Context};
use crate::{normal, Result};

/// What DeLong's method needs of one marker.
#[derive(Clone, Copy, Debug)]
pub struct Placements {
    /// The Mann-Whitney estimate of the AUC.
    pub auc: f64,
    /// The controls' and the cases' terms of its variance. A group of one has zero.
    pub variances: [f64; 2],
    /// The numbers of controls and of cases.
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
    /// Sums in integers, so that a variance of zero is exactly zero.
    pub(crate) fn new(sample: &Sample, context: Context) -> Result<Self> {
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
        Ok(Self {
            auc: wins as f64 / pairs,
            variances: [
                variance(control_squares, sample.masses[0]),
                variance(case_squares, sample.masses[1]),
            ],
            sizes,
        })
    }

    /// DeLong's variance.
    pub fn variance(&self) -> f64 {
        self.variances[0] + self.variances[1]
    }

    /// DeLong's interval, cut off at 0 and 1.
    pub fn wald(&self, level: f64) -> [f64; 2] {
        let margin = normal::quantile(0.5 + 0.5 * level) * self.variance().sqrt();
        [(self.auc - margin).max(0.0), (self.auc + margin).min(1.0)]
    }

    /// The two-sided p-value of the rank-sum test, from the normal approximation with corrections
    /// for ties and for continuity.
    pub(crate) fn rank_test(&self, sample: &Sample) -> f64 {
        let ([n, m], total) = (self.sizes, f64::from(sample.total()));
        let ties = sample.blocks().map(|(a, b)| a + b).filter(|&size| size > 1);
        let ties: f64 = ties
            .map(|size| f64::from(size).powi(3) - f64::from(size))
            .sum();
        let variance = n * m / 12.0 * (total + 1.0 - ties / (total * (total - 1.0)));
        let distance = ((self.auc - 0.5).abs() * n * m - 0.5).max(0.0);
        2.0 * normal::cdf(-distance / variance.sqrt())
    }
}
