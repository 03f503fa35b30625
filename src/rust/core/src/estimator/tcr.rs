//! The top concavity-respecting curve (Zhao 2018): the least concave majorant of the empirical
//! curve, also known as the ROC convex hull (Provost and Fawcett 2001).

use super::{Estimator, Workspace};
use crate::curve::hull::any;
use crate::curve::Curve;
use crate::runner::Context;
use crate::sample::Sample;
use crate::Result;

pub(crate) struct Tcr;

impl Estimator for Tcr {
    fn fit<'w>(&self, sample: &Sample, space: &'w mut Workspace, _: Context) -> Result<Curve<'w>> {
        // The top of a rise is known when the curve next moves right.
        let mut risen = 0;
        space.hull.gather(sample, |at, controls, cases, _| {
            let is_top = risen & any(controls);
            risen = any(cases) | (risen & !any(controls));
            (at, is_top)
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
