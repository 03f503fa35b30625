//! Rows in the order that the user gave them.

use crate::runner::{stateless, Context};
use crate::Result;

/// The group code of a control.
pub const CONTROL: u8 = 0;
/// The group code of a case. A row with any higher code is left out.
pub const CASE: u8 = 1;

/// The whole numbers from a first to a last, which are all that levels or dates can be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lattice(pub [f64; 2]);

impl Lattice {
    /// The one threshold that stands for all those that call the same whole numbers positive.
    pub(crate) fn snap(self, threshold: f64) -> f64 {
        match threshold.ceil() {
            least if least <= self.0[0] => f64::NEG_INFINITY,
            least if least > self.0[1] => f64::INFINITY,
            least => least - 0.5,
        }
    }
}

/// Borrowed columns of equal length. Rows whose score is NaN or whose weight is zero are left out.
#[derive(Clone, Copy)]
pub struct Data<'a> {
    /// The marker.
    pub scores: &'a [f64],
    /// [`CONTROL`], [`CASE`] or a higher code.
    pub groups: &'a [u8],
    /// Whole-number frequencies.
    pub weights: Option<&'a [f64]>,
    /// Whether lower scores indicate disease.
    pub reversed: bool,
    /// The values that a score can take, if not every number.
    pub lattice: Option<Lattice>,
}

impl<'a> Data<'a> {
    /// Unweighted rows in which higher scores indicate disease.
    pub fn plain(scores: &'a [f64], groups: &'a [u8]) -> Self {
        Self {
            scores,
            groups,
            weights: None,
            reversed: false,
            lattice: None,
        }
    }

    /// The rows after the first so many.
    pub(super) fn skipping(&self, rows: usize) -> Self {
        Self {
            scores: &self.scores[rows..],
            groups: &self.groups[rows..],
            weights: self.weights.map(|weights| &weights[rows..]),
            ..*self
        }
    }

    /// The nanoseconds that making a sample takes, roughly.
    pub fn cost(&self) -> f64 {
        12.0 * self.groups.len() as f64
    }

    /// Converts between the user's scale and the one on which higher means diseased. Adding zero
    /// merges the two signed zeros.
    pub fn orient(&self, score: f64) -> f64 {
        score * if self.reversed { -1.0 } else { 1.0 } + 0.0
    }

    /// The lattice, on the scale on which higher means diseased.
    pub fn oriented_lattice(&self) -> Option<Lattice> {
        let turn = |Lattice([first, last])| Lattice([-last, -first]);
        self.lattice.map(|lattice| {
            if self.reversed {
                turn(lattice)
            } else {
                lattice
            }
        })
    }

    /// How many subjects a row stands for: zero if it is left out.
    pub(crate) fn weight(&self, row: usize) -> u32 {
        let usable = (self.groups[row] <= CASE) & !self.scores[row].is_nan();
        u32::from(usable) * self.weights.map_or(1, |weights| weights[row] as u32)
    }

    /// The controls and the cases that each threshold, on the user's scale, calls negative. One
    /// pass over the rows, which need no sorting.
    pub fn negatives(&self, thresholds: &[f64], context: Context) -> Result<Vec<[f64; 2]>> {
        let mut cuts: Vec<f64> = thresholds.iter().map(|&t| self.orient(t)).collect();
        cuts.sort_unstable_by(f64::total_cmp);
        let share = self.scores.len().div_ceil(context.threads());
        let mut tables = vec![vec![[0u32; 2]; cuts.len() + 1]; context.threads()];
        context.each(
            tables.iter_mut().enumerate(),
            stateless,
            |(), (part, table), _| {
                for row in part * share..self.scores.len().min((part + 1) * share) {
                    let score = self.orient(self.scores[row]);
                    let bin = cuts.partition_point(|&cut| cut <= score);
                    table[bin][usize::from(self.groups[row] & 1)] += self.weight(row);
                }
                Ok(())
            },
        )?;
        let mut sum = [0.0; 2];
        let cumulate = |bin: usize| {
            for table in &tables {
                sum = [0, 1].map(|group| sum[group] + f64::from(table[bin][group]));
            }
            sum
        };
        let below: Vec<[f64; 2]> = (0..cuts.len()).map(cumulate).collect();
        let position = |t: f64| cuts.partition_point(|&cut| cut < self.orient(t));
        Ok(thresholds.iter().map(|&t| below[position(t)]).collect())
    }

    /// The observations on the healthy side of each score, with half of those equal to it.
    pub fn mid_ranks(&self, scores: &[f64], context: Context) -> Result<Vec<f64>> {
        let just_past =
            |score: f64| self.orient(libm::nextafter(self.orient(score), f64::INFINITY));
        let cuts: Vec<f64> = scores
            .iter()
            .flat_map(|&score| [score, just_past(score)])
            .collect();
        let counts = self.negatives(&cuts, context)?;
        Ok(counts
            .as_flattened()
            .chunks(4)
            .map(|four| 0.5 * four.iter().sum::<f64>())
            .collect())
    }
}
