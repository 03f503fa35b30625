//! The top concavity-respecting curve (Zhao 2018): the least concave majorant of the empirical
//! curve, also known as the ROC convex hull (Provost and Fawcett 2001).

use super::{Estimator, Workspace};
use crate::curve::Curve;
use crate::runner::Context;
use crate::sample::Sample;
use crate::Result;

pub(crate) struct Tcr;

impl Estimator for Tcr {
    fn fit<'w>(&self, sample: &Sample, space: &'w mut Workspace, _: Context) -> Result<Curve<'w>> {
        space.hull.gather(sample, |(x, y), controls, cases, _| {
            ((x + controls, y + cases), cases > 0)
        });
        Ok(space.hull_curve(sample))
    }

    fn is_concave(&self) -> bool {
        true
    }

    fn reads_runs(&self) -> bool {
        true
    }
}
