//! A model that the data contradict gives way to the next choice, such as the same model on normal
//! scores, or is refused.

use super::AucInterval;
use crate::curve::Curve;
use crate::error::tolerate;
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
    /// If the data contradicted the first choice: its AUC, and which of the others this is.
    pub(crate) replaced: Option<(f64, usize)>,
}

fn contradicts(placements: &Placements, auc: f64) -> bool {
    let [lower, upper] = AucInterval::new(LEVEL).limits(placements);
    (auc - placements.auc).abs() > HARMLESS && (auc < lower || auc > upper)
}

/// Fits the choice to the sample, and passes the curve that stands to `read`. The placements are
/// asked for only if there are other choices.
pub(crate) fn settle<'a, T>(
    choice: &'a Choice,
    (sample, space): (&Sample, &mut Workspace),
    placements: impl FnOnce() -> Result<Placements>,
    read: impl FnOnce(Curve) -> T,
    context: Context,
) -> Result<Settled<'a, T>> {
    let settled = |estimator, curve: Curve, replaced| {
        Ok(Settled {
            estimator,
            value: read(curve),
            replaced,
        })
    };
    let first = choice.first.fit(sample, space, context)?;
    if choice.others.is_empty() {
        return settled(&*choice.first, first, None);
    }
    let (placements, auc) = (placements()?, first.auc());
    if !contradicts(&placements, auc) {
        return settled(&*choice.first, first, None);
    }
    for (number, other) in choice.others.iter().enumerate() {
        match tolerate(other.fit(sample, space, context))? {
            Some(curve) if !contradicts(&placements, curve.auc()) => {
                return settled(&**other, curve, Some((auc, number)))
            }
            _ => {}
        }
    }
    Err(Error::Misfit {
        auc,
        empirical: placements.auc,
    })
}
