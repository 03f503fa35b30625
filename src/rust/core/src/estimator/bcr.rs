//! The bottom concavity-respecting curve (Zhao 2018): the hull of the bottoms of the empirical
//! curve's steps.

use super::{Estimator, Settings, Workspace};
use crate::curve::hull::{any, ChordPoint};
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
            Self::All => {
                let mut risen = 0;
                space.hull.gather(sample, |(x, y), controls, cases, along_chords| {
                    if controls.saturating_sub(1).min(cases) > 0 {
                        along_chords.push(ChordPoint::first_step((x, y), controls, cases));
                    }
                    let is_new = (risen | any(cases)) & any(controls);
                    risen = (risen | any(cases)) & !any(controls);
                    let further = controls.wrapping_sub(1) & is_new & any(cases);
                    ((x + 1 + further, y + cases), is_new)
                });
            }
            Self::Jumps => {
                let mut moved_right = 0;
                space.hull.gather(sample, |at, controls, cases, _| {
                    let is_foot = moved_right & any(cases);
                    moved_right = any(controls) | (moved_right & !any(cases));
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
