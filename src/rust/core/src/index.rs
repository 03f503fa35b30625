//! Numbers that are read off a curve.

use std::cell::OnceCell;

use crate::curve::{Axis, Criterion, Curve, Point, Position};
use crate::sample::Sample;

/// A way to pick a point on a curve.
#[derive(Clone, Copy, Debug)]
pub enum Locator {
    /// At this rate on this axis.
    Rate(Axis, f64),
    /// At this threshold, oriented as the sample is. A line must have a vertex for each block.
    Threshold(f64),
    /// The best point, and of several the most sensitive.
    Best(Criterion),
}

/// A summary of a curve.
#[derive(Clone, Debug)]
pub enum Index {
    /// The area under the whole curve.
    Auc,
    /// The area between a low and a high rate on one axis.
    PartialAuc(Axis, f64, f64),
    /// One rate of a point.
    Rate(Locator, Axis),
    /// The threshold of a point, oriented as the sample is.
    Threshold(Locator),
    /// The mean squared distance from these true sensitivities, which are at evenly spaced false
    /// positive rates from 0 to 1.
    SquaredError(Vec<f64>),
}

impl Index {
    /// Whether the index needs the scores, and not only the curve's shape.
    pub(crate) fn reads_scores(&self) -> bool {
        matches!(
            self,
            Self::Threshold(_) | Self::Rate(Locator::Threshold(_), _)
        )
    }

    /// The nanoseconds that reading it takes, roughly.
    pub(crate) fn cost(&self, blocks: usize) -> f64 {
        match self {
            Self::SquaredError(truth) => 40.0 * truth.len() as f64,
            Self::Rate(Locator::Rate(..) | Locator::Threshold(_), _) => 30.0,
            _ => 30.0 + blocks as f64,
        }
    }
}

/// A curve, with the sample that it was fitted to if thresholds are wanted.
pub struct Reader<'a> {
    curve: Curve<'a>,
    sample: Option<&'a Sample>,
    /// The observations under each block.
    below: OnceCell<Vec<u32>>,
}

impl<'a> Reader<'a> {
    /// Without a sample, thresholds that would need one are NaN.
    pub fn new(curve: Curve<'a>, sample: Option<&'a Sample>) -> Self {
        Self {
            curve,
            sample,
            below: OnceCell::new(),
        }
    }

    /// The value of an index.
    #[inline(always)]
    pub fn value(&self, index: &Index) -> f64 {
        match *index {
            Index::Auc => self.curve.auc(),
            Index::PartialAuc(axis, low, high) => self.curve.area(axis, low, high),
            Index::Rate(locator, Axis::Specificity) => self.point(locator).specificity,
            Index::Rate(locator, Axis::Sensitivity) => self.point(locator).sensitivity,
            Index::Threshold(locator) => self.thresholds(&[self.point(locator)])[0],
            Index::SquaredError(ref truth) => {
                let last = (truth.len() - 1) as f64;
                let error = |(i, truth): (usize, &f64)| {
                    let point = self.curve.at(Axis::Specificity, 1.0 - i as f64 / last);
                    (point.sensitivity - truth).powi(2)
                };
                truth.iter().enumerate().map(error).sum::<f64>() / truth.len() as f64
            }
        }
    }

    /// The point that a locator picks.
    #[inline(always)]
    pub fn point(&self, locator: Locator) -> Point {
        match (locator, self.curve) {
            (Locator::Rate(axis, rate), curve) => curve.at(axis, rate),
            (Locator::Best(criterion), curve) => curve.best(criterion)[0],
            (Locator::Threshold(threshold), Curve::Line(line)) => {
                let values = self.sample.map_or(&[][..], |sample| &sample.values);
                line.vertex(values.partition_point(|&value| value < threshold))
            }
            (Locator::Threshold(threshold), Curve::Smooth(smooth)) => {
                let below = |sample: &Sample, block: usize| {
                    let cumulate = |sum: &mut u32, (controls, cases)| {
                        *sum += controls + cases;
                        Some(*sum)
                    };
                    let sums = || {
                        [(0, 0)]
                            .into_iter()
                            .chain(sample.blocks())
                            .scan(0, cumulate)
                    };
                    self.below.get_or_init(|| sums().collect())[block]
                };
                smooth.point(smooth.scale.working(threshold, self.sample, below))
            }
        }
    }

    /// The points' thresholds, oriented as the sample is. A point of a line has one only if some
    /// threshold reproduces it on the sample; the others are NaN.
    pub fn thresholds(&self, points: &[Point]) -> Vec<f64> {
        let place = |point: &Point| match (point.position, self.curve) {
            (Position::Score(score), _) => score,
            (Position::Vertex(vertex) | Position::Edge(vertex), Curve::Line(line)) => {
                line.rank(line.masses, vertex).round()
            }
            _ => f64::NAN,
        };
        let mut order: Vec<usize> = (0..points.len()).collect();
        order.sort_by(|&a, &b| place(&points[a]).total_cmp(&place(&points[b])));
        let places: Vec<f64> = order.iter().map(|&i| place(&points[i])).collect();
        let sorted = match (self.curve, self.sample) {
            (Curve::Smooth(smooth), sample) => smooth.scale.thresholds(&places, sample),
            (Curve::Line(_), None) => vec![f64::NAN; points.len()],
            (Curve::Line(_), Some(sample)) => {
                let [n, m] = sample.totals();
                let cut = |((block, controls, cases), &i): ((usize, u32, u32), &usize)| {
                    let reproduces = (points[i].specificity - f64::from(controls) / n).abs()
                        + (points[i].sensitivity - (m - f64::from(cases)) / m).abs()
                        < 1e-14;
                    if reproduces {
                        sample.cut(block)
                    } else {
                        f64::NAN
                    }
                };
                let located = sample.locate_ranks(places.into_iter());
                located.into_iter().zip(&order).map(cut).collect()
            }
        };
        let mut thresholds = vec![0.0; points.len()];
        order
            .into_iter()
            .zip(sorted)
            .for_each(|(i, t)| thresholds[i] = t);
        thresholds
    }
}
