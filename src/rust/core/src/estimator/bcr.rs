//! The bottom concavity-respecting curve (Zhao 2018): the hull of the bottoms of the empirical
//! curve's steps.

use super::{Estimator, Settings, Workspace};
use crate::curve::hull::ChordPoint;
use crate::curve::Curve;
use crate::runner::Context;
use crate::sample::Sample;
use crate::{Error, Result};

/// Which points count as bottoms.
pub(super) enum Bcr {
    /// The lowest sensitivity at each false positive rate k / n.
    All,
    /// Points reached by a move to the right and left by a move that goes up.
    Jumps,
}

impl Bcr {
    pub(super) fn new(settings: &dyn Settings) -> Result<Self> {
        match settings.text("corners")? {
            "all" => Ok(Self::All),
            "jumps" => Ok(Self::Jumps),
            other => Err(Error::invalid(other)),
        }
    }
}

impl Estimator for Bcr {
    fn fit<'w>(&self, sample: &Sample, space: &'w mut Workspace, _: Context) -> Result<Curve<'w>> {
        match self {
            // A block's bottoms lie on one straight line, so only the first and last can matter.
            // On a flat line only the first can.
            Self::All => space
                .hull
                .gather(sample, |(x, y), controls, cases, along_chords| {
                    if controls.saturating_sub(1).min(cases) > 0 {
                        along_chords.push(ChordPoint::first_step((x, y), controls, cases));
                    }
                    let further = controls.saturating_sub(1) & u32::from(cases > 0).wrapping_neg();
                    ((x + 1 + further, y + cases), controls > 0)
                }),
            Self::Jumps => {
                let mut moved_right = false;
                space.hull.gather(sample, |at, controls, cases, _| {
                    let is_foot = moved_right & (cases > 0);
                    moved_right = (controls > 0) | (moved_right & (cases == 0));
                    (at, is_foot)
                });
            }
        }
        Ok(space.hull_curve(sample))
    }

    fn is_concave(&self) -> bool {
        true
    }

    fn reads_runs(&self) -> bool {
        true
    }
}
