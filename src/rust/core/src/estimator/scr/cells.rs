//! The sample on the scale of pooled ranks, and the steps that move a pilot towards it.

use std::f64::consts::PI;

use crate::sample::Sample;

/// The pooled ranks, cut midway between knots. A cell's width is its knot's
/// trapezoid weight, so sums over cells are exact integrals of `pi`.
pub(super) struct Cells {
    pub(super) n: f64,
    pub(super) m: f64,
    pub(super) knots: Vec<f64>,
    /// Pooled rank at the middle of each cell.
    pub(super) centre: Vec<f64>,
    /// Subjects in each cell.
    pub(super) size: Vec<f64>,
    /// Proportion of cases in each cell. A tied block is spread evenly.
    pub(super) rate: Vec<f64>,
}

impl Cells {
    /// Chebyshev knots crowd at the ends, where a rare group gathers.
    pub(super) fn new(sample: &Sample) -> Self {
        let [n, m] = sample.sizes;
        let worth = sample.worth();
        let last = (3.0 * (n + m).sqrt()).ceil().clamp(24.0, 2048.0);
        let knots: Vec<f64> = (0..=last as usize)
            .map(|k| 0.5 - 0.5 * (PI * k as f64 / last).cos())
            .collect();
        let (mut centre, mut size, mut rate) = (Vec::new(), Vec::new(), Vec::new());
        let mut blocks = sample.blocks();
        let (mut seen, mut seen_cases, mut last_block) = (0.0, 0.0, (0.0, 0.0));
        let (mut left, mut cases_left) = (0.0, 0.0);
        for right in knots.windows(2).map(|k| 0.5 * (k[0] + k[1])).chain([1.0]) {
            let rank = right * (n + m);
            while seen < rank {
                let Some((x, y)) = blocks.next() else { break };
                let (x, y) = (worth[0] * f64::from(x), worth[1] * f64::from(y));
                (seen, seen_cases, last_block) = (seen + x + y, seen_cases + y, (x, y));
            }
            let block_rate = last_block.1 / (last_block.0 + last_block.1).max(f64::MIN_POSITIVE);
            let cases_right = seen_cases - (seen - rank) * block_rate;
            let subjects = (right - left) * (n + m);
            centre.push(0.5 * (left + right));
            size.push(subjects);
            rate.push(((cases_right - cases_left) / subjects).clamp(0.0, 1.0));
            (left, cases_left) = (right, cases_right);
        }
        Self {
            n,
            m,
            knots,
            centre,
            size,
            rate,
        }
    }

    /// The sum over subjects of `f(cell, value in that cell)`.
    pub(super) fn total(&self, x: &[f64], f: impl Fn(usize, f64) -> f64) -> f64 {
        (0..x.len()).map(|k| self.size[k] * f(k, x[k])).sum()
    }

    /// `AUC - 1/2 = N^2 / (n m) * integral of (pi - m/N) (p - 1/2)`.
    pub(super) fn gain(&self, pi: &[f64]) -> f64 {
        let prevalence = self.m / (self.n + self.m);
        self.total(pi, |k, p| (p - prevalence) * (self.centre[k] - 0.5)) / (self.n * prevalence)
    }

    /// The pilot's James-Stein share, `min(1, E / 2D)`. `D` integrates the squared
    /// cumulative residual, and `E` is its mean for a Brownian bridge that runs
    /// on the clock `sum of pi (1 - pi)`.
    pub(super) fn james_stein(&self, pi: &[f64]) -> f64 {
        let end = self.total(pi, |_, p| p * (1.0 - p)).max(f64::MIN_POSITIVE);
        let (mut residual, mut clock, mut observed, mut expected) = (0.0, 0.0, 0.0, 0.0);
        for (k, pair) in self.knots.windows(2).enumerate() {
            let (size, p, width) = (self.size[k], pi[k], pair[1] - pair[0]);
            residual += size * (self.rate[k] - p);
            clock += size * p * (1.0 - p);
            observed += width * residual * residual;
            expected += width * clock * (1.0 - clock / end);
        }
        (0.5 * expected / f64::max(observed, f64::MIN_POSITIVE)).clamp(0.0, 1.0)
    }

    /// Whittaker smoothing of `rate - pi`, with a penalty on first differences
    /// that is proportional to the cells' sizes. This is an exponential kernel
    /// that keeps the residuals' total, for the cost of a tridiagonal solve.
    pub(super) fn smooth_residuals(&self, pi: &[f64], bandwidth: f64) -> Vec<f64> {
        let stiffness = 0.5 * (bandwidth * pi.len() as f64).powi(2);
        let mut rows = Vec::with_capacity(pi.len());
        let (mut before, mut carry, mut value) = (0.0, 0.0, 0.0);
        for (k, &size) in self.size.iter().enumerate() {
            let after = self.size.get(k + 1).map_or(0.0, |s| stiffness * (size + s));
            let pivot = size + after + before * (1.0 - carry);
            value = (size * (self.rate[k] - pi[k]) + before * value) / pivot;
            (before, carry) = (after, after / pivot);
            rows.push((value, carry));
        }
        for k in (1..rows.len()).rev() {
            rows[k - 1].0 += rows[k - 1].1 * rows[k].0;
        }
        rows.into_iter().map(|row| row.0).collect()
    }

    /// Clips `pi` to [0, 1] and gives it the integral `m / N`. Scaling the odds
    /// leaves 0 and 1 in place, and with them the steep start of a strong
    /// marker's curve. A linear step removes what Newton's method leaves.
    pub(super) fn calibrate(&self, pi: &mut [f64]) {
        pi.iter_mut().for_each(|p| *p = p.clamp(0.0, 1.0));
        for _ in 0..20 {
            let gap = self.m - self.total(pi, |_, p| p);
            let slope = self.total(pi, |_, p| p * (1.0 - p));
            if gap.abs() < 1e-9 * self.n.min(self.m) || slope <= 0.0 {
                break;
            }
            let odds = (gap / slope).clamp(-1.0, 1.0).exp();
            pi.iter_mut()
                .for_each(|p| *p = odds * *p / (odds * *p + (1.0 - *p)));
        }
        let (cases, controls) = (self.total(pi, |_, p| p), self.total(pi, |_, p| 1.0 - p));
        if cases > self.m {
            pi.iter_mut().for_each(|p| *p *= self.m / cases);
        } else if controls > self.n {
            pi.iter_mut()
                .for_each(|p| *p += (1.0 - *p) * (1.0 - self.n / controls));
        }
    }
}

/// Weighted isotonic regression, by pooling adjacent violators.
pub(super) fn isotonic(values: &[f64], weights: &[f64]) -> Vec<f64> {
    let mut blocks: Vec<(f64, f64, usize)> = Vec::with_capacity(values.len());
    for (&value, &weight) in values.iter().zip(weights) {
        let mut top = (value, weight, 1);
        while let Some(&(mean, mass, len)) = blocks.last().filter(|b| b.0 > top.0) {
            let pooled = (mean * mass + top.0 * top.1) / (mass + top.1);
            top = (pooled, mass + top.1, len + top.2);
            blocks.pop();
        }
        blocks.push(top);
    }
    let runs = blocks.iter().map(|b| std::iter::repeat_n(b.0, b.2));
    runs.flatten().collect()
}
