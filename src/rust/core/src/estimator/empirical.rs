//! The empirical curve: one vertex for each distinct score, and one chord for each tied block.

use super::{Estimator, Workspace};
use crate::curve::{Curve, Line};
use crate::memory::scratch;
use crate::runner::Context;
use crate::sample::Sample;
use crate::Result;

/// The empirical estimator. Vertex `k` of its curve calls block `k` and those above it positive.
pub struct Empirical;

impl Estimator for Empirical {
    fn fit<'w>(&self, sample: &Sample, space: &'w mut Workspace, _: Context) -> Result<Curve<'w>> {
        let negatives = scratch(&mut space.negatives, sample.len() + 1)?;
        let positives = scratch(&mut space.positives, sample.len() + 1)?;
        let (mut below, mut above) = (0, sample.masses[1] as i32);
        (negatives[0], positives[0]) = (0.0, above.into());
        let vertices = negatives[1..].iter_mut().zip(&mut positives[1..]);
        for ((negative, positive), (controls, cases)) in vertices.zip(sample.blocks()) {
            (below, above) = (below + controls as i32, above - cases as i32);
            (*negative, *positive) = (below.into(), above.into());
        }
        Ok(Curve::Line(Line {
            negatives,
            positives,
            masses: sample.totals(),
        }))
    }

    fn is_empirical(&self) -> bool {
        true
    }

    fn reads_runs(&self) -> bool {
        true
    }
}
