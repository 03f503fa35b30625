//! Intervals for any index of any estimator.
//!
//! A default interval is for the population's index. It comes from the ranks, because resampling a
//! biased estimator adds its bias a second time, and is then widened to hold the estimate.

use super::{band, AucInterval};
use crate::estimator::{Empirical, Estimator, Workspace};
use crate::index::{Index, Locator, Reader};
use crate::resample::{bootstrap, posterior, Plan, Tails};
use crate::runner::Context;
use crate::sample::{Placements, Sample};
use crate::Result;

/// How intervals are found.
#[derive(Clone, Copy, PartialEq)]
pub enum Method {
    /// The score interval for the AUC, and the Bayesian bootstrap for the rest.
    Default,
    /// The Bayesian bootstrap, for all the indices at once. They must be rates.
    Simultaneous,
    /// The percentile bootstrap.
    Bootstrap,
    /// DeLong's interval, which exists for the empirical AUC alone.
    DeLong,
}

/// A request for intervals.
#[derive(Clone, Copy)]
pub struct Intervals {
    /// The method.
    pub method: Method,
    /// The confidence level.
    pub level: f64,
    /// The replicates, for a method that has them.
    pub plan: Plan,
}

/// Limits for the first estimator's indices, then the second's, and so on.
#[derive(Default)]
pub struct Found {
    /// Lower and upper limits, NaN where there are none.
    pub limits: Vec<[f64; 2]>,
    /// Replicates in which an estimator failed.
    pub failed: usize,
    /// Replicates in which an estimator fell back on its second choice of smoothing.
    pub fell_back: usize,
}

/// Stretches limits, if there are any, to hold a value.
pub fn widened([lower, upper]: [f64; 2], value: f64) -> [f64; 2] {
    if lower.is_nan() {
        return [lower, upper];
    }
    [lower.min(value), upper.max(value)]
}

/// Whether an index can only rise with the curve.
fn rises_with_curve(index: &Index) -> bool {
    matches!(
        index,
        Index::PartialAuc(..) | Index::Rate(Locator::Rate(..), _)
    )
}

impl Intervals {
    /// `estimates` are in the order of the limits.
    pub fn find(
        &self,
        sample: &Sample,
        estimators: &[&dyn Estimator],
        indices: &[Index],
        estimates: &[f64],
        context: Context,
    ) -> Result<Found> {
        let mut found = Found::default();
        if self.method == Method::Bootstrap {
            let draws = bootstrap(sample, estimators, indices, self.plan, context)?;
            (found.failed, found.fell_back) = (draws.failed, draws.fell_back);
            found.limits = draws.percentiles(self.level, context)?;
            return Ok(found);
        }
        let mut by_concavity = [None, None];
        for (estimator, estimates) in estimators.iter().zip(estimates.chunks(indices.len())) {
            let concave = estimator.is_concave() && self.method == Method::Default;
            let limits = match &mut by_concavity[usize::from(concave)] {
                Some(limits) => limits,
                empty => empty.insert(self.rank_based(sample, indices, concave, context)?),
            };
            let stretch = |(&limits, &estimate)| match self.method {
                Method::DeLong => limits,
                _ => widened(limits, estimate),
            };
            found
                .limits
                .extend(limits.iter().zip(estimates).map(stretch));
        }
        Ok(found)
    }

    /// The limits for the AUC, by a method that needs no replicates.
    pub fn for_auc(&self, placements: &Placements) -> [f64; 2] {
        match self.method {
            Method::DeLong => placements.wald(self.level),
            _ => AucInterval::new(self.level).limits(placements),
        }
    }

    fn rank_based(
        &self,
        sample: &Sample,
        indices: &[Index],
        concave: bool,
        context: Context,
    ) -> Result<Vec<[f64; 2]>> {
        let tails_of = |index: &Index| match index {
            Index::Auc | Index::SquaredError(_) => [None; 2],
            _ if self.method == Method::DeLong => [None; 2],
            _ if concave && rises_with_curve(index) => {
                [Some(Tails::ConcaveLow), Some(Tails::Concave)]
            }
            _ => [Some(Tails::Free); 2],
        };
        let mut limits = vec![[f64::NAN; 2]; indices.len()];
        for tails in [Tails::Free, Tails::Concave, Tails::ConcaveLow] {
            let uses = |&i: &usize| tails_of(&indices[i]).contains(&Some(tails));
            let users: Vec<usize> = (0..indices.len()).filter(uses).collect();
            if users.is_empty() {
                continue;
            }
            let wanted: Vec<Index> = users.iter().map(|&i| indices[i].clone()).collect();
            let draws = posterior(sample, &wanted, tails, self.plan, context)?;
            let found = match self.method {
                Method::Simultaneous => band::envelope(&draws, self.level, context)?,
                _ => draws.percentiles(self.level, context)?,
            };
            for (i, found) in users.into_iter().zip(found) {
                for side in (0..2).filter(|&side| tails_of(&indices[i])[side] == Some(tails)) {
                    limits[i][side] = found[side];
                }
            }
        }
        if indices.iter().any(rises_with_curve) {
            let mut space = Workspace::default();
            let empirical = Reader::new(Empirical.fit(sample, &mut space, context)?, None);
            for (limits, index) in limits.iter_mut().zip(indices) {
                if rises_with_curve(index) {
                    *limits = widened(*limits, empirical.value(index));
                }
            }
        }
        for (limits, index) in limits.iter_mut().zip(indices) {
            if let Index::Auc = index {
                *limits = self.for_auc(&Placements::new(sample, context)?);
            }
        }
        Ok(limits)
    }
}
