//! Reading a fit that the user has kept, on the user's own scale.

use crate::curve::{Curve, Line, Point, Position, Rules, Smooth};
use crate::index::Locator;
use crate::memory::{collected, reserve};
use crate::runner::Context;
use crate::sample::{Data, Sample};
use crate::Result;

/// A curve with the rows that it was fitted to.
pub struct Kept<'a> {
    /// The curve.
    pub curve: Curve<'a>,
    /// The threshold of each vertex, if the curve is a line.
    pub thresholds: &'a [f64],
    /// The rows.
    pub data: Data<'a>,
    /// The number of independent subjects that each group is worth.
    pub sizes: [f64; 2],
}

impl Kept<'_> {
    /// The nanoseconds that [`Kept::points`] takes, roughly.
    pub fn cost(&self, points: usize) -> f64 {
        let sorts = matches!(self.curve, Curve::Smooth(smooth) if smooth.scale.needs_sample());
        100.0 * points as f64 + if sorts { self.data.cost() } else { 0.0 }
    }

    fn with_rules<T>(
        &self,
        smooth: &Smooth,
        context: Context,
        read: impl FnOnce(Rules) -> Result<T>,
    ) -> Result<T> {
        let sample = smooth
            .scale
            .needs_sample()
            .then(|| Sample::new(&self.data, context));
        let sample = sample.transpose()?;
        read(Rules::new(
            smooth,
            sample.as_ref(),
            self.data.oriented_lattice(),
        ))
    }

    /// The points that the locators pick, each with the threshold that gives it or NaN. With
    /// `attainable`, a line gives the best vertex that has at least a requested rate.
    pub fn points(
        &self,
        locators: &[Locator],
        attainable: bool,
        context: Context,
    ) -> Result<Vec<(Point, f64)>> {
        let smooth = match self.curve {
            Curve::Line(line) => return self.line_points(line, locators, attainable),
            Curve::Smooth(smooth) => smooth,
        };
        self.with_rules(smooth, context, |rules| {
            collected(locators.iter().map(|&locator| {
                let (point, threshold) = match locator {
                    Locator::Best(criterion) => rules.best(criterion),
                    Locator::Threshold(threshold) => (rules.point(threshold), threshold),
                    Locator::Rate(axis, rate) => {
                        let point = self.curve.at(axis, rate);
                        (point, rules.threshold(point))
                    }
                };
                (point, self.data.orient(threshold))
            }))
        })
    }

    fn line_points(
        &self,
        line: Line,
        locators: &[Locator],
        attainable: bool,
    ) -> Result<Vec<(Point, f64)>> {
        let with_threshold = |point: Point| match point.position {
            Position::Vertex(vertex) => (
                point,
                self.thresholds.get(vertex).copied().unwrap_or(f64::NAN),
            ),
            _ => (point, f64::NAN),
        };
        let mut points = Vec::new();
        reserve(&mut points, locators.len())?;
        for &locator in locators {
            match locator {
                Locator::Best(criterion) => {
                    points.extend(self.curve.best(criterion).into_iter().map(with_threshold));
                }
                Locator::Rate(axis, rate) if attainable => {
                    points.push(with_threshold(line.attaining(axis, rate)))
                }
                Locator::Rate(axis, rate) => points.push(with_threshold(self.curve.at(axis, rate))),
                Locator::Threshold(_) => return Err(crate::Error::invalid("threshold")),
            }
        }
        Ok(points)
    }

    /// The slope of a concave curve at each score, which is placed by its mid-rank.
    pub fn slopes(&self, scores: &[f64], context: Context) -> Result<Vec<f64>> {
        let line = match self.curve {
            Curve::Line(line) => line,
            Curve::Smooth(smooth) => {
                return self.with_rules(smooth, context, |rules| {
                    // A tie is a step in the scale, and its score lies half way up.
                    let slope = |&score: &f64| {
                        let score = self.data.orient(score);
                        let past = libm::nextafter(score, f64::INFINITY);
                        smooth.slope(0.5 * (rules.working(score) + rules.working(past)))
                    };
                    collected(scores.iter().map(slope))
                });
            }
        };
        let ranks = self.data.mid_ranks(scores, context)?;
        collected(ranks.iter().map(|&rank| line.slope(self.sizes, rank)))
    }
}
