//! Clopper and Pearson's (1934) interval for a share of a two-by-two table. With clusters or
//! sampling weights it is taken at the effective sample size (Korn and Graubard 1998).

use super::freedom::Expansion;
use crate::beta::{logistic, logit_quantile};
use crate::sample::{dot, Cells, Table};

/// The share that the cells in `part` have of those in `whole`.
pub(super) struct Proportion<'a> {
    table: &'a Table,
    whole: Cells,
    /// The estimate, which is NaN if the whole is empty.
    pub(super) share: f64,
    /// What a unit's cells add to the estimate's error.
    errors: Cells,
}

impl<'a> Proportion<'a> {
    pub(super) fn new(table: &'a Table, part: Cells, whole: Cells) -> Self {
        let total = dot(whole, table.weights);
        let share = (dot(part, table.weights) / total).clamp(0.0, 1.0);
        let errors = std::array::from_fn(|cell| (part[cell] - share * whole[cell]) / total);
        Self {
            table,
            whole,
            share,
            errors,
        }
    }

    fn covariance(&self, other: &Self) -> f64 {
        self.table.product(self.errors, other.errors)
    }

    /// The correlation of two estimates that clusters bring, or zero if one has no variance.
    pub(super) fn correlation(&self, other: &Self) -> f64 {
        let correlation =
            self.covariance(other) / (self.covariance(self) * other.covariance(other)).sqrt();
        if correlation.is_finite() {
            correlation.clamp(-1.0, 1.0)
        } else {
            0.0
        }
    }

    /// The limits with `tail` beyond each. `sizes` are the independent subjects that the whole sample's
    /// controls and cases are worth, which stand in where a share of 0 or 1 has no variance.
    pub(super) fn limits(&self, tail: f64, sizes: [f64; 2]) -> [f64; 2] {
        let Self {
            table,
            whole,
            share,
            ..
        } = *self;
        if share.is_nan() {
            return [0.0, 1.0];
        }
        let size = if 0.0 < share && share < 1.0 {
            share * (1.0 - share) / self.covariance(self).max(0.0)
        } else {
            let worth = |cell: usize| {
                sizes[cell / 2] / (table.weights[cell & !1] + table.weights[cell | 1])
            };
            dot(
                whole,
                std::array::from_fn(|cell| worth(cell) * table.weights[cell]),
            )
        };
        let size = size.min(dot(whole, table.rows));
        let units = dot(whole, table.weights).powi(2) / table.product(whole, whole);
        let tail = Expansion::new(units, size).tail(tail);
        let lower = |share: f64| match share * size {
            0.0 => f64::NEG_INFINITY,
            right => logit_quantile(right, size - right + 1.0, tail),
        };
        [logistic(lower(share)), logistic(-lower(1.0 - share))]
    }
}
