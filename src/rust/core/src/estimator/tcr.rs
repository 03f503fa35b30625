//! The top concavity-respecting curve (Zhao 2018): the least concave majorant of the empirical
//! curve, also known as the ROC convex hull (Provost and Fawcett 2001).

use super::{Estimator, Workspace};
use crate::curve::hull::{any, Step};
use crate::curve::Curve;
use crate::runner::Context;
use crate::sample::Sample;
use crate::Result;

pub(crate) struct Tcr;

impl Estimator for Tcr {
    fn fit<'w>(&self, sample: &Sample, space: &'w mut Workspace, _: Context) -> Result<Curve<'w>> {
        // The top of a rise is reached by a move up and left by a move to the right.
        let tops = |step: Step, _: &mut _| (step.at, step.came.1 & any(step.next.0));
        space.hull.gather(sample, tops)?;
        space.hull_curve(sample)
    }

    fn is_concave(&self) -> bool {
        true
    }

    fn reads_runs(&self) -> bool {
        true
    }
}
