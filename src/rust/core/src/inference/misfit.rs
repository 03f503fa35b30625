//! A model that the data contradict gives way to the same on normal scores, or is refused.

use super::AucInterval;
use crate::curve::Curve;
use crate::estimator::{Choice, Estimator, Workspace};
use crate::runner::Context;
use crate::sample::{Placements, Sample};
use crate::{Error, Result};

/// An AUC this near the empirical one misleads nobody, however large the sample.
const HARMLESS: f64 = 0.01;
const LEVEL: f64 = 0.95;

/// The estimator that a choice came to, and what was read off its curve.
pub(crate) struct Settled<'a, T> {
    pub(crate) estimator: &'a dyn Estimator,
    pub(crate) value: T,
    /// The AUC on the raw scale, if the data contradicted it.
    pub(crate) raw_auc: Option<f64>,
}

fn contradicts(placements: &Placements, auc: f64) -> bool {
    let [lower, upper] = AucInterval::new(LEVEL).limits(placements);
    (auc - placements.auc).abs() > HARMLESS && (auc < lower || auc > upper)
}

/// Fits the choice to the sample, and passes the curve that stands to `read`. The placements are
/// asked for only if the scale is open.
pub(crate) fn settle<'a, T>(
    choice: &'a Choice,
    (sample, space): (&Sample, &mut Workspace),
    placements: impl FnOnce() -> Result<Placements>,
    read: impl FnOnce(Curve) -> T,
    context: Context,
) -> Result<Settled<'a, T>> {
    let settled = |estimator, curve: Curve, raw_auc| {
        Ok(Settled {
            estimator,
            value: read(curve),
            raw_auc,
        })
    };
    let raw = choice.first.fit(sample, space, context)?;
    let Some(normalized) = choice.normalized.as_deref() else {
        return settled(&*choice.first, raw, None);
    };
    let (placements, raw_auc) = (placements()?, raw.auc());
    if !contradicts(&placements, raw_auc) {
        return settled(&*choice.first, raw, None);
    }
    let curve = normalized.fit(sample, space, context)?;
    if contradicts(&placements, curve.auc()) {
        return Err(Error::Misfit {
            aucs: [raw_auc, curve.auc(), placements.auc],
        });
    }
    settled(normalized, curve, Some(raw_auc))
}
