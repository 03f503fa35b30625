//! One fit for each of many markers.

use crate::curve::Axis;
use crate::estimator::{Estimator, Workspace};
use crate::index::{Index, Locator};
use crate::inference::{widened, AucInterval};
use crate::resample::{Draws, Plan, Trouble};
use crate::runner::Context;
use crate::sample::{Data, Placements, Sample};
use crate::{Error, Result};

/// The statistics of a marker, in the order of a row. What cannot be had is NaN.
pub const COLUMNS: [&str; 10] = [
    "auc",
    "specificity",
    "n_controls",
    "n_cases",
    "distinct",
    "reversed",
    "empirical_auc",
    "lower",
    "upper",
    "p_value",
];

/// What to find for each marker.
pub struct Screen<'a> {
    /// The estimator.
    pub estimator: &'a dyn Estimator,
    /// Whether to reverse each marker whose empirical AUC is below a half.
    pub choose_direction: bool,
    /// The sensitivity at which to read the specificity.
    pub sensitivity: f64,
    /// The level of the AUC's interval.
    pub level: f64,
}

impl Screen<'_> {
    fn indices(&self) -> [Index; 2] {
        let point = Locator::Rate(Axis::Sensitivity, self.sensitivity);
        [Index::Auc, Index::Rate(point, Axis::Specificity)]
    }

    /// The nanoseconds that one marker takes, roughly.
    pub fn cost(&self, subjects: &Data) -> f64 {
        let rows = subjects.groups.len();
        Plan::cost(&[self.estimator], &self.indices(), rows) + subjects.cost()
    }

    /// A row of [`COLUMNS`] for each marker. `subjects` gives everything but the scores.
    pub fn run(&self, markers: &[&[f64]], subjects: &Data, context: Context) -> Result<Draws> {
        let (indices, interval) = (self.indices(), AucInterval::new(self.level));
        let shape = (markers.len(), COLUMNS.len(), self.cost(subjects));
        let start = || Ok(Workspace::default());
        Draws::collect(shape, context, start, |space, marker, row, context| {
            let mut trouble = Trouble::default();
            row.fill(f64::NAN);
            let data = Data {
                scores: markers[marker],
                ..*subjects
            };
            let mut sample = match Sample::new(&data, context) {
                Err(Error::EmptyGroup) => return Ok(trouble),
                sample => sample?,
            };
            let mut placements = Placements::new(&sample, context)?;
            let turn = self.choose_direction && placements.auc < 0.5;
            if turn {
                sample.reverse();
                placements.auc = 1.0 - placements.auc;
            }
            let (estimates, rest) = row.split_at_mut(indices.len());
            trouble.measure(
                (self.estimator, &indices),
                (&sample, space),
                estimates,
                context,
            )?;
            let [lower, upper] = widened(interval.limits(&placements), estimates[0]);
            rest.copy_from_slice(&[
                placements.sizes[0],
                placements.sizes[1],
                sample.len() as f64,
                f64::from(turn != data.reversed),
                placements.auc,
                lower,
                upper,
                placements.rank_test(&sample),
            ]);
            Ok(trouble)
        })
    }
}
