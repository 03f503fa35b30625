//! One fit, with everything that a user keeps of it.

use crate::curve::{Curve, Point, Smooth};
use crate::estimator::{Estimator, Workspace};
use crate::index::Reader;
use crate::inference::Placements;
use crate::runner::Context;
use crate::sample::{Data, Sample};
use crate::Result;

/// A fitted curve and its summaries.
pub struct Fit {
    sample: Sample,
    space: Workspace,
    /// The points and their thresholds, unless the line has a vertex for each block.
    points: Option<(Vec<Point>, Vec<f64>)>,
    /// The area under the fitted curve.
    pub auc: f64,
    /// The empirical AUC and its variance.
    pub placements: Placements,
}

impl Fit {
    /// Fits `estimator` to `data`.
    pub fn new(data: &Data, estimator: &dyn Estimator, context: Context) -> Result<Self> {
        let sample = Sample::new(data, context)?;
        let mut space = Workspace::default();
        let fit = || {
            let curve = estimator.fit(&sample, &mut space, context)?;
            let points: Vec<Point> = match curve {
                Curve::Line(_) if !estimator.is_concave() => return Ok((None, None)),
                Curve::Line(line) => (0..line.negatives.len()).map(|v| line.vertex(v)).collect(),
                Curve::Smooth(smooth) => smooth.points(),
            };
            let thresholds = Reader::new(curve, Some(&sample)).thresholds(&points);
            Ok((Some(curve.auc()), Some((points, thresholds))))
        };
        let ((auc, points), placements) = context.join(fit, || Ok(Placements::new(&sample)))?;
        Ok(Self {
            auc: auc.unwrap_or(placements.auc),
            sample,
            space,
            points,
            placements,
        })
    }

    /// The model, if the curve is smooth.
    pub fn smooth(&self) -> Option<&Smooth> {
        self.space.smooth.as_ref()
    }

    /// The number of points that [`Fit::write`] writes.
    pub fn points(&self) -> usize {
        self.points
            .as_ref()
            .map_or(self.sample.len() + 1, |points| points.0.len())
    }

    /// Whether some point's threshold may be NaN.
    pub fn lacks_thresholds(&self) -> bool {
        self.points.is_some() || self.sample.cut(self.sample.len()).is_nan()
    }

    /// Writes the specificities, the sensitivities and the thresholds on the user's scale.
    pub fn write(&self, data: &Data, columns: [&mut [f64]; 3], context: Context) -> Result<()> {
        let [specificities, sensitivities, thresholds] = columns;
        if let Some((points, cuts)) = &self.points {
            for (i, (point, &cut)) in points.iter().zip(cuts).enumerate() {
                (specificities[i], sensitivities[i]) = (point.specificity, point.sensitivity);
                thresholds[i] = data.orient(cut);
            }
            return Ok(());
        }
        let [n, m] = self.sample.sizes();
        let rates = [
            (specificities, &self.space.negatives, n),
            (sensitivities, &self.space.positives, m),
        ];
        for (rates, counts, size) in rates {
            context.fill(rates, |offset, rates| {
                rates
                    .iter_mut()
                    .zip(&counts[offset..])
                    .for_each(|(rate, count)| *rate = count / size);
            })?;
        }
        context.fill(thresholds, |offset, thresholds| {
            for (block, threshold) in (offset..).zip(thresholds) {
                *threshold = data.orient(self.sample.cut(block));
            }
        })
    }
}
