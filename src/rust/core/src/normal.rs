//! The standard normal distribution.

use std::f64::consts::{FRAC_1_SQRT_2, SQRT_2};

/// The density at zero.
pub const PEAK: f64 = 0.398_942_280_401_432_7;

pub fn density(z: f64) -> f64 {
    PEAK * (-0.5 * z * z).exp()
}

/// Uses libm, whose `erfc` is four digits better than that of statrs.
pub fn cdf(z: f64) -> f64 {
    0.5 * libm::erfc(-z * FRAC_1_SQRT_2)
}

pub fn quantile(p: f64) -> f64 {
    -SQRT_2 * statrs::function::erf::erfc_inv(2.0 * p)
}
