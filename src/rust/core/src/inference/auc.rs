//! The default interval for the AUC.
//!
//! It is a score interval in the manner of Newcombe (2006): every θ within t standard errors of
//! the estimate, where the variance is evaluated at θ. That variance is DeLong's at the estimate,
//! and changes from there as g θ (1 - θ) does, with g = (1/n + 1/m) / 4.

use crate::normal;
use crate::sample::Placements;

/// Added to each group's variance term, over its size squared. It stands for the misordered pairs
/// that a small sample of a strong marker may happen to lack. Calibrated by simulation.
const UNSEEN: f64 = 0.05;

/// The interval at one level.
pub struct AucInterval {
    z: f64,
}

impl AucInterval {
    /// `level` lies between 0 and 1.
    pub fn new(level: f64) -> Self {
        Self {
            z: -normal::quantile(0.5 - 0.5 * level),
        }
    }

    /// The limits, or NaN if a group has one subject.
    pub fn limits(&self, placements: &Placements) -> [f64; 2] {
        let (auc, [n, m]) = (placements.auc, placements.sizes);
        if n.min(m) < 2.0 {
            return [f64::NAN; 2];
        }
        let g = 0.25 * (1.0 / n + 1.0 / m);
        let floors = [UNSEEN / (n * n), UNSEEN / (m * m)];
        let [p, q] = [0, 1].map(|group| placements.variances[group] + floors[group]);
        let model = g * auc * (1.0 - auc);
        let variance = model * (p + q) / (model + floors[0] + floors[1]);
        // Student's quantile to first order, on twice Welch's degrees of freedom.
        let inverse_df = (p * p / (n - 1.0) + q * q / (m - 1.0)) / ((p + q) * (p + q));
        let t = self.z + (self.z.powi(3) + self.z) / 8.0 * inverse_df;
        let k = t * t * g;
        let shift = k * (0.5 - auc);
        let half = (shift * shift + (1.0 + k) * t * t * variance).sqrt();
        [shift - half, shift + half].map(|offset| (auc + offset / (1.0 + k)).clamp(0.0, 1.0))
    }
}
