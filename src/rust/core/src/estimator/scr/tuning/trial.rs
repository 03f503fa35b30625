//! Samples from a family, and how far a fitted curve lies from the truth.

use rand::distr::Open01;
use rand::RngExt;

use super::families::Family;
use crate::random::{Generator, Seed};

/// The false positive rates at which curves are compared.
const RATES: usize = 500;
/// The scores at which a continuous family is tabulated.
const SCORES: usize = 14_000;

/// False and true positive rates, from (1, 1) down to (0, 0).
pub type Points = Vec<[f64; 2]>;

/// The heights of a broken line at descending false positive rates. Where it is vertical, the top.
pub fn heights<'a>(
    points: &'a [[f64; 2]],
    rates: impl Iterator<Item = f64> + 'a,
) -> impl Iterator<Item = f64> + 'a {
    let mut i = 1;
    rates.map(move |rate| {
        while i + 1 < points.len() && (points[i][0] > rate || points[i][0] == points[i - 1][0]) {
            i += 1;
        }
        let (from, to) = (points[i - 1], points[i]);
        to[1] + (from[1] - to[1]) * (rate - to[0]) / (from[0] - to[0]).max(f64::MIN_POSITIVE)
    })
}

fn rates() -> impl Iterator<Item = f64> {
    (0..RATES).rev().map(|i| i as f64 / (RATES - 1) as f64)
}

/// The broken line through blocks of controls and cases, lowest score first.
pub fn trace(blocks: &[[f64; 2]]) -> Points {
    let mut points = vec![[0.0; 2]; blocks.len() + 1];
    for (i, block) in blocks.iter().enumerate().rev() {
        points[i] = [0, 1].map(|group| points[i + 1][group] + block[group]);
    }
    let total = points[0];
    points
        .iter()
        .map(|p| [p[0] / total[0], p[1] / total[1]])
        .collect()
}

fn area(points: &[[f64; 2]]) -> f64 {
    let strip = |p: &[[f64; 2]]| 0.5 * (p[0][0] - p[1][0]) * (p[0][1] + p[1][1]);
    points.windows(2).map(strip).sum()
}

/// A family's true curve. A score is a position along its points.
pub struct Truth {
    pub points: Points,
    rounded: bool,
    heights: Vec<f64>,
    auc: f64,
    youden: f64,
}

/// A sample, with the true Youden's index of the threshold under each block and over the last.
pub struct Draw {
    pub blocks: Vec<[f64; 2]>,
    youden: Vec<f64>,
}

impl Truth {
    pub fn new(family: &Family) -> Self {
        let [low, high] = family.range;
        let steps = if family.rounded {
            (high - low) as usize
        } else {
            SCORES
        };
        let point = |i: usize| {
            let score = low + (high - low) * i as f64 / steps as f64;
            family.survival.each_ref().map(|above| above(score))
        };
        let mut points: Points = (0..=steps).map(point).collect();
        (points[0], points[steps]) = ([1.0; 2], [0.0; 2]);
        Self {
            rounded: family.rounded,
            heights: heights(&points, rates()).collect(),
            auc: area(&points),
            youden: points.iter().map(|p| p[1] - p[0]).fold(0.0, f64::max),
            points,
        }
    }

    /// The score that a share `above` of a group exceed.
    pub fn score(&self, group: usize, above: f64) -> f64 {
        let i = self.points.partition_point(|p| p[group] > above);
        let (from, to) = (self.points[i - 1][group], self.points[i][group]);
        i as f64
            - if self.rounded {
                0.5
            } else {
                (above - to) / (from - to)
            }
    }

    fn draw(&self, sizes: [usize; 2], generator: &mut Generator) -> Draw {
        let groups = [vec![0; sizes[0]], vec![1; sizes[1]]].concat();
        let subject = |&group: &usize| (self.score(group, generator.sample(Open01)), group);
        let mut subjects: Vec<_> = groups.iter().map(subject).collect();
        subjects.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut blocks, mut youden, mut last) = (Vec::new(), Vec::new(), None);
        for tied in subjects.chunk_by(|a, b| a.0 == b.0) {
            let cases = tied.iter().map(|subject| subject.1).sum::<usize>();
            blocks.push([(tied.len() - cases) as f64, cases as f64]);
            let cut = last.map_or(0.0, |last: f64| 0.5 * (last + tied[0].0));
            let point = self.points[cut.round() as usize];
            youden.push(point[1] - point[0]);
            last = Some(tied[0].0);
        }
        youden.push(0.0);
        Draw { blocks, youden }
    }

    pub fn draws(&self, sizes: [usize; 2], count: usize, seed: Seed) -> Vec<Draw> {
        let mut generator = seed.generator();
        (0..count)
            .map(|_| self.draw(sizes, &mut generator))
            .collect()
    }

    /// The mean errors of `fit`, which turns a sample's blocks into a curve.
    pub fn errors(&self, draws: &[Draw], fit: impl Fn(&[[f64; 2]]) -> Points) -> Errors {
        let (mut errors, share) = (Errors::default(), 1.0 / draws.len() as f64);
        let at = |points: &Points| heights(points, [0.2, 0.1, 0.05].into_iter()).collect();
        let truths: Vec<f64> = at(&self.points);
        for draw in draws {
            let points = fit(&draw.blocks);
            let pairs = heights(&points, rates()).zip(&self.heights);
            errors.curve += share * pairs.map(|(a, b)| (a - b).powi(2)).sum::<f64>() / RATES as f64;
            errors.auc_bias += share * (area(&points) - self.auc);
            for (i, (height, truth)) in at(&points).iter().zip(&truths).enumerate() {
                errors.point_bias[i] += share * (height - truth);
                errors.point[i] += share * (height - truth).powi(2);
            }
            errors.regret += share * (self.youden - draw.youden[draw.best_cut(&points)]);
        }
        errors
    }
}

impl Draw {
    /// The threshold that calls the nearest share of subjects positive to the curve's best point.
    fn best_cut(&self, points: &Points) -> usize {
        let [n, m] = [0, 1].map(|group| self.blocks.iter().map(|b| b[group]).sum::<f64>());
        let index = |p: &&[f64; 2]| p[1] - p[0];
        let best = points.iter().max_by(|a, b| index(a).total_cmp(&index(b)));
        let mut negatives = best.map_or(0.0, |p| n * (1.0 - p[0]) + m * (1.0 - p[1]));
        let passed = self.blocks.iter().take_while(|block| {
            negatives -= block[0] + block[1];
            negatives > -0.5 * (block[0] + block[1])
        });
        passed.count()
    }
}

/// Mean squared errors and biases. The points are at specificities 0.8, 0.9 and 0.95.
#[derive(Clone, Copy, Default)]
pub struct Errors {
    pub curve: f64,
    pub auc_bias: f64,
    pub point: [f64; 3],
    pub point_bias: [f64; 3],
    /// The best true Youden's index, less that of the chosen threshold.
    pub regret: f64,
}
