//! The smooth, concave, rank-based (SCR) curve.
//!
//! A curve is concave exactly when `pi(p)`, the probability that the subject at pooled rank `p` is
//! a case, never falls. A few concave models give a pilot `pi`, which is moved towards the data as
//! far as its misfit warrants. Throughout, `n` counts controls, `m` cases, `N = n + m` and
//! `v = 1/n + 1/m`. The constants were calibrated by simulation.

mod cells;
mod pilot;

use std::f64::consts::SQRT_2;

use cells::{isotonic, Cells};

use super::{Estimator, Workspace};
use crate::curve::{Curve, Distribution, Scale, Smooth, Spline};
use crate::runner::Context;
use crate::sample::{Placements, Sample};
use crate::{normal, Result};

pub(super) struct Scr;

/// `pi` at the cells' knots, with the pilot's separation, the residuals' weight and their bandwidth.
/// Data that never rise above the diagonal give a constant, and zeros.
fn case_probability(cells: &Cells, auc: f64) -> (Vec<f64>, [f64; 3]) {
    let (n, m) = (cells.n, cells.m);
    let hull_gain = cells.gain(&isotonic(&cells.rate, &cells.size));
    if hull_gain < 1e-6 {
        return (vec![m / (n + m); cells.knots.len()], [0.0; 3]);
    }

    // A quarter of a pair on each side keeps `d` finite under separation.
    let v = 1.0 / n + 1.0 / m;
    let d =
        -SQRT_2 * normal::quantile((((1.0 - auc) * n * m + 0.25) / (n * m + 0.5)).min(1.0 - 1e-15));
    // Shrinkage towards a moderate marker fades with distance, as under a
    // heavy-tailed prior, so that strong and useless markers are little biased.
    let gap = 0.85 - d;
    let separation = (d + v * gap / (v + 0.15 + 0.5 * gap.powi(4))).max(0.25 * v.sqrt());
    let mut pi = cells.pilot(separation, separation.max(d));

    // The second factor vanishes as the smaller group grows, and so does the
    // bandwidth: the fit is consistent whether or not the pilot is.
    let residual_weight = 1.0 - cells.james_stein(&pi) * v / (v + 0.002);
    let bandwidth = v.cbrt() / 8.0;
    let residuals = cells.smooth_residuals(&pi, bandwidth);
    for (p, r) in pi.iter_mut().zip(residuals) {
        *p += residual_weight * r;
    }
    let mut pi = isotonic(&pi, &cells.size);
    cells.calibrate(&mut pi);

    // The pilot always slopes upwards. Mixing with the diagonal keeps the AUC
    // at or below the hull's, the most that the data can support.
    let keep = hull_gain / cells.gain(&pi).max(hull_gain);
    let mut floor = 0.0;
    for p in &mut pi {
        *p = (keep * *p + (1.0 - keep) * m / (n + m)).clamp(floor, 1.0);
        floor = *p;
    }
    (pi, [separation, residual_weight, bandwidth])
}

/// The distribution whose density is proportional to the broken line through `heights`.
fn distribution(knots: &[f64], heights: &[f64]) -> Result<Distribution> {
    let (mut spline, mut mass) = (Spline::starting_at(0.0, false), 0.0);
    for (p, height) in knots.windows(2).zip(heights.windows(2)) {
        let width = p[1] - p[0];
        let (linear, square) = (width * height[0], 0.5 * width * (height[1] - height[0]));
        spline.push(p[1], [mass, linear, square, 0.0, 0.0, 0.0])?;
        mass += linear + square;
    }
    spline.normalized().map(Distribution::Spline)
}

impl Estimator for Scr {
    fn fit<'w>(
        &self,
        sample: &Sample,
        space: &'w mut Workspace,
        context: Context,
    ) -> Result<Curve<'w>> {
        let (cells, placements) = context.join(
            || Ok(Cells::new(sample)),
            || Placements::of_counts(sample, context),
        )?;
        let (pi, choices) = case_probability(&cells, placements.auc);
        let complement: Vec<f64> = pi.iter().map(|pi| 1.0 - pi).collect();
        let (controls, cases) = (
            distribution(&cells.knots, &complement)?,
            distribution(&cells.knots, &pi)?,
        );
        let names = ["separation", "residual_weight", "residual_bandwidth"];
        Ok(space.keep(Smooth {
            parts: names
                .into_iter()
                .zip(choices.map(|choice| vec![choice]))
                .collect(),
            ..Smooth::new(controls, cases, Scale::Ranks)
        }))
    }

    fn is_concave(&self) -> bool {
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::sample_of;

    fn fit(controls: [u32; 4], cases: [u32; 4]) -> (Cells, Vec<f64>) {
        let mut sample = sample_of(&[1.0, 2.0], &[3.0, 4.0]);
        (sample.controls, sample.cases) = (controls.to_vec(), cases.to_vec());
        sample.set_counts([controls, cases].map(|group| group.iter().sum()));
        let cells = Cells::new(&sample);
        let (pi, _) = case_probability(
            &cells,
            Placements::of_counts(&sample, Context::INLINE).unwrap().auc,
        );
        (cells, pi)
    }

    #[test]
    fn fits_are_monotone_calibrated_and_symmetric() {
        for (x, y) in [
            ([9, 0, 6, 3], [1, 0, 4, 7]),
            ([20, 0, 0, 0], [0, 0, 0, 20]),
            ([900_000_000, 0, 5, 0], [0, 0, 1, 0]),
        ] {
            let (cells, pi) = fit(x, y);
            assert!(pi.is_sorted() && pi[0] >= 0.0 && pi[pi.len() - 1] <= 1.0);
            assert!((cells.total(&pi, |_, p| p) / cells.m - 1.0).abs() < 1e-9);
            let (_, mirror) = fit([y[3], y[2], y[1], y[0]], [x[3], x[2], x[1], x[0]]);
            for (a, b) in pi.iter().zip(mirror.iter().rev()) {
                assert!((a + b - 1.0).abs() < 1e-6);
            }
        }
    }
}
