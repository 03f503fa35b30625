//! One fit, with everything that a user keeps of it.

use crate::curve::{Curve, Point, Rules, Smooth};
use crate::estimator::{Estimator, Workspace};
use crate::runner::{stateless, Context};
use crate::sample::{Data, Placements, Ranks, Sample, PIECE};
use crate::Result;

/// A fitted curve and its summaries.
pub struct Fit {
    sample: Sample,
    smooth: Option<Smooth>,
    /// The points and their thresholds, unless they are the sample's own.
    points: Option<Vec<(Point, f64)>>,
    /// The area under the fitted curve.
    pub auc: f64,
    /// The empirical AUC and its variance.
    pub placements: Placements,
}

/// A curve's points, each with the threshold that gives it or NaN.
fn traced(curve: Curve, sample: &Sample) -> Vec<(Point, f64)> {
    match curve {
        Curve::Line(line) => {
            let ranks = Ranks::new(sample, [1.0; 2]);
            let point = |vertex| (line.vertex(vertex), line.threshold(vertex, &ranks));
            (0..line.negatives.len()).map(point).collect()
        }
        Curve::Smooth(smooth) => Rules::new(smooth, Some(sample), sample.lattice).points(),
    }
}

impl Fit {
    /// Fits `estimator` to `data`.
    pub fn new(data: &Data, estimator: &dyn Estimator, context: Context) -> Result<Self> {
        let sample = Sample::new(data, context)?;
        let mut space = Workspace::default();
        let fit = || {
            if estimator.is_empirical() {
                return Ok((None, None));
            }
            let curve = estimator.fit(&sample, &mut space, context)?;
            Ok((Some(curve.auc()), Some(traced(curve, &sample))))
        };
        let ((auc, points), placements) =
            context.join(fit, || Placements::new(&sample, context))?;
        Ok(Self {
            auc: auc.unwrap_or(placements.auc),
            sample,
            smooth: space.smooth,
            points,
            placements,
        })
    }

    /// The model, if the curve is smooth.
    pub fn smooth(&self) -> Option<&Smooth> {
        self.smooth.as_ref()
    }

    /// The number of points that [`Fit::write`] writes.
    pub fn points(&self) -> usize {
        self.points.as_ref().map_or(self.sample.len() + 1, Vec::len)
    }

    /// Whether some point's threshold may be NaN.
    pub fn lacks_thresholds(&self) -> bool {
        self.points.is_some() || self.sample.cut(self.sample.len()).is_nan()
    }

    /// Writes the specificities, the sensitivities and the thresholds on the user's scale.
    pub fn write(&self, data: &Data, columns: [&mut [f64]; 3], context: Context) -> Result<()> {
        let [specificities, sensitivities, thresholds] = columns;
        if let Some(points) = &self.points {
            for (i, &(point, cut)) in points.iter().enumerate() {
                (specificities[i], sensitivities[i]) = (point.specificity, point.sensitivity);
                thresholds[i] = data.orient(cut);
            }
            return Ok(());
        }
        let (sample, [n, m]) = (&self.sample, self.sample.totals());
        (specificities[0], sensitivities[0], thresholds[0]) =
            (0.0, 1.0, data.orient(sample.cut(0)));
        let rates = specificities[1..]
            .chunks_mut(PIECE)
            .zip(sensitivities[1..].chunks_mut(PIECE));
        let pieces = rates
            .zip(thresholds[1..].chunks_mut(PIECE))
            .zip(sample.pieces());
        context.each(
            pieces,
            stateless,
            |(), ((rates, cuts), (blocks, mut passed)), _| {
                let points = rates.0.iter_mut().zip(rates.1).zip(cuts);
                for (block, ((specificity, sensitivity), cut)) in blocks.zip(points) {
                    passed = (
                        passed.0 + sample.controls[block],
                        passed.1 + sample.cases[block],
                    );
                    *specificity = f64::from(passed.0) / n;
                    *sensitivity = f64::from(sample.masses[1] - passed.1) / m;
                    *cut = data.orient(sample.cut(block + 1));
                }
                Ok(())
            },
        )
    }
}
