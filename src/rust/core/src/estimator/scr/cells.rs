//! A curve as the mix of controls and cases in each of a few cells.
//!
//! The cells divide `t = (1 - w) F + w G`, where `F` and `G` are the shares of controls and of
//! cases below a score. A cell's *excess* is its cases less its controls, as a share of its width.
//! It runs from -1 to 1, and the curve is concave exactly when it never falls.

use std::f64::consts::PI;
use std::ops::Range;

/// Cells that crowd at the ends, where a curve bends most.
pub(super) struct Cells {
    /// `1 - w` and `w`.
    pub(super) shares: [f64; 2],
    /// The upper edge of each cell but the last.
    pub(super) edges: Vec<f64>,
    pub(super) widths: Vec<f64>,
}

impl Cells {
    /// `odds` is `w / (1 - w)`.
    pub(super) fn new(count: usize, odds: f64) -> Self {
        let edge = |k: usize| 0.5 - 0.5 * (PI * k as f64 / count as f64).cos();
        Self {
            shares: [1.0 / (1.0 + odds), odds / (1.0 + odds)],
            edges: (1..count).map(edge).collect(),
            widths: (0..count).map(|k| edge(k + 1) - edge(k)).collect(),
        }
    }

    /// The excesses of a curve, from its `[F, G]` at each edge. A cell that lacks one group has an
    /// excess of exactly 1 or -1, so that a vertical start survives.
    pub(super) fn excesses(&self, points: impl Iterator<Item = [f64; 2]>) -> Vec<f64> {
        let mut last = [0.0; 2];
        let excess = |point: [f64; 2]| {
            let [x, y] = [0, 1].map(|g| self.shares[g] * (point[g] - last[g]).max(0.0));
            last = point;
            (y - x) / (y + x)
        };
        points.chain([[1.0; 2]]).map(excess).collect()
    }

    /// The excesses of the empirical curve. A block that an edge cuts is spread evenly.
    pub(super) fn tally(
        &self,
        mut blocks: impl Iterator<Item = [f64; 2]>,
        totals: [f64; 2],
    ) -> Vec<f64> {
        let scale = [0, 1].map(|g| self.shares[g] / totals[g]);
        let position = |counts: [f64; 2]| counts[0] * scale[0] + counts[1] * scale[1];
        let (mut from, mut to) = ([0.0; 2], [0.0; 2]);
        let mut excesses = self.excesses(self.edges.iter().map(|&edge| {
            while position(to) < edge {
                let Some(block) = blocks.next() else { break };
                (from, to) = (to, [to[0] + block[0], to[1] + block[1]]);
            }
            let along = (edge - position(from)) / (position(to) - position(from));
            // Fractional counts may add up to a little more or less than their total.
            let share = |g: usize| (from[g] + along * (to[g] - from[g])) / totals[g];
            [0, 1].map(|g| {
                if 1.0 - share(g) < 1e-10 {
                    1.0
                } else {
                    share(g)
                }
            })
        }));
        // Where an edge meets the end of a block, rounding must not decide whether a cell is pure.
        for excess in excesses.iter_mut().filter(|e| e.abs() > 1.0 - 1e-9) {
            *excess = excess.signum();
        }
        excesses
    }

    /// The excess of every cell under the diagonal.
    pub(super) fn diagonal(&self) -> f64 {
        self.shares[1] - self.shares[0]
    }

    /// Each cell's shares of the controls and of the cases.
    pub(super) fn masses(&self, excesses: &[f64]) -> Vec<[f64; 2]> {
        let split = |(e, width): (&f64, &f64)| [width * (1.0 - e), width * (1.0 + e)];
        let mut masses: Vec<_> = excesses.iter().zip(&self.widths).map(split).collect();
        let scale = [0, 1].map(|g| 1.0 / masses.iter().map(|mass| mass[g]).sum::<f64>());
        for mass in &mut masses {
            *mass = [mass[0] * scale[0], mass[1] * scale[1]];
        }
        masses
    }

    /// Isotonic regression, by pooling adjacent violators. It gives the curve's concave hull.
    pub(super) fn isotonic(&self, excesses: &[f64]) -> Vec<f64> {
        let mut pools: Vec<(f64, f64, usize)> = Vec::with_capacity(excesses.len());
        for (&excess, &width) in excesses.iter().zip(&self.widths) {
            let mut top = (excess, width, 1);
            while let Some(&(mean, mass, len)) = pools.last().filter(|pool| pool.0 > top.0) {
                let pooled = (mean * mass + top.0 * top.1) / (mass + top.1);
                top = (pooled, mass + top.1, len + top.2);
                pools.pop();
            }
            pools.push(top);
        }
        let mut fitted = Vec::with_capacity(excesses.len());
        for (mean, _, len) in pools {
            fitted.extend(std::iter::repeat_n(mean, len));
        }
        fitted
    }

    pub(super) fn auc(&self, excesses: &[f64]) -> f64 {
        let (mut controls, mut cases, mut pairs) = (0.0, 0.0, 0.0);
        for (excess, width) in excesses.iter().zip(&self.widths) {
            let (x, y) = (width * (1.0 - excess), width * (1.0 + excess));
            pairs += y * (controls + 0.5 * x);
            (controls, cases) = (controls + x, cases + y);
        }
        pairs / (controls * cases)
    }

    /// Moves a stretch of the curve towards its chord, until the AUC is at most `limit` or the
    /// stretch is straight.
    pub(super) fn flatten(&self, excesses: &mut [f64], stretch: Range<usize>, limit: f64) {
        let auc = self.auc(excesses);
        if auc <= limit {
            return;
        }
        let sum = |term: &dyn Fn(usize) -> f64| stretch.clone().map(term).sum::<f64>();
        let mean = sum(&|k| self.widths[k] * excesses[k]) / sum(&|k| self.widths[k]);
        let mut straight = excesses.to_vec();
        straight[stretch.clone()].fill(mean);
        let step = (auc - limit) / (auc - self.auc(&straight)).max(auc - limit);
        for excess in &mut excesses[stretch] {
            *excess += step * (mean - *excess);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tied_block_is_spread_over_its_cells() {
        let blocks = [[3.0, 1.0], [0.0, 0.0], [1.0, 3.0]];
        let excesses = Cells::new(4, 1.0).tally(blocks.into_iter(), [4.0; 2]);
        for (excess, expected) in excesses.iter().zip([-0.5, -0.5, 0.5, 0.5]) {
            assert!((excess - expected).abs() < 1e-12);
        }
    }

    #[test]
    fn pooling_weighs_cells_by_their_widths() {
        let fitted = Cells::new(3, 1.0).isotonic(&[0.5, -0.25, 1.0]);
        assert!(fitted[0].abs() < 1e-12 && fitted[0] == fitted[1] && fitted[2] == 1.0);
    }
}
