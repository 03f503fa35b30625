//! The pilot: an average of concave models, weighted by how well each fits the ranks.

use std::f64::consts::FRAC_1_SQRT_2;

use libm::{erf, erfc};

use super::cells::Cells;

impl Cells {
    /// Averages the log odds of eight normal mixtures by prior weight times
    /// Bernoulli likelihood. The set is its own mirror image. Four have close
    /// components and AUC `Phi(d / sqrt 2)`. Four have distant ones and use
    /// `d_far`, which is never shrunk downwards: the data show plainly how many
    /// subjects lie clear of the other group.
    pub(super) fn pilot(&self, d: f64, d_far: f64) -> Vec<f64> {
        let (near, far) = (d.hypot(1.2), d_far.hypot(3.5));
        let mut models = vec![(5.0, self.mixture(d, &[(1.0, 0.0), (0.0, 1.0)]))];
        for (prior, d, shift) in [(5.0, d, near), (1.0, d_far, far)] {
            // Two unit normals `x` apart have `2 AUC - 1 = erf(x / 2)`.
            // Cases that look like controls, the converse, or half of each.
            let stray = (1.0 - erf(d / 2.0) / erf(shift / 2.0)).max(0.0);
            for (x, y) in [(0.0, stray), (stray, 0.0), (stray / 2.0, stray / 2.0)] {
                models.push((prior, self.mixture(shift, &[(1.0 - x, y), (x, 1.0 - y)])));
            }
        }
        // A share `f` of each group lies clear of a common middle component:
        // `gini = 2 f (1 - f) erf(far / 2) + f^2 erf(far)`.
        let (gini, one, two) = (erf(d_far / 2.0), erf(far / 2.0), erf(far));
        let root = (one * one - (2.0 * one - two) * gini).max(0.0).sqrt();
        let f = (gini / (one + root)).min(1.0);
        models.push((
            1.0,
            self.mixture(far, &[(f, 0.0), (1.0 - f, 1.0 - f), (0.0, f)]),
        ));

        let fit = |k: usize, x: f64| self.rate[k] * x - x.max(0.0) - (-x.abs()).exp().ln_1p();
        let scores: Vec<f64> = models.iter().map(|(_, x)| self.total(x, fit)).collect();
        let best = scores.iter().copied().fold(f64::MIN, f64::max);
        let (mut pilot, mut mass) = (vec![0.0; self.size.len()], 0.0);
        for ((prior, log_odds), score) in models.iter().zip(scores) {
            let weight = prior * (score - best).exp();
            mass += weight;
            for (sum, x) in pilot.iter_mut().zip(log_odds) {
                *sum += weight * x;
            }
        }
        pilot
            .iter_mut()
            .for_each(|x| *x = 1.0 / (1.0 + (-*x / mass).exp()));
        self.calibrate(&mut pilot);
        pilot
    }

    /// Log odds at the cell centres when component `j` is `N(j * shift, 1)` and
    /// holds `shares[j]` of the (controls, cases). Tabulating over scores and
    /// interpolating avoids inverting the pooled distribution function.
    fn mixture(&self, shift: f64, shares: &[(f64, f64)]) -> Vec<f64> {
        let steps = self.size.len().clamp(40, 400);
        let step = (9.0 + shift * (shares.len() - 1) as f64) / steps as f64;
        let point = |i: usize| {
            let (mut below, mut controls, mut cases) = (0.0, 0.0, 0.0);
            for (j, &(x, y)) in shares.iter().enumerate() {
                let z = (i as f64 * step - 4.5 - j as f64 * shift) * FRAC_1_SQRT_2;
                let height = (-z * z).exp().max(1e-250);
                below += (self.n * x + self.m * y) * 0.5 * erfc(-z);
                controls += self.n * x * height;
                cases += self.m * y * height;
            }
            (below / (self.n + self.m), (cases / controls).ln())
        };
        let (mut i, mut low, mut high) = (1, point(0), point(1));
        let interpolate = |&p: &f64| {
            while i < steps && high.0 < p {
                i += 1;
                (low, high) = (high, point(i));
            }
            let t = (p - low.0) / (high.0 - low.0).max(f64::MIN_POSITIVE);
            low.1 + t.clamp(0.0, 1.0) * (high.1 - low.1)
        };
        self.centre.iter().map(interpolate).collect()
    }
}
