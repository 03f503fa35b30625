//! The numerical core of the R package concaveroc. It knows nothing of R.
//!
//! Data flow one way: [`sample::Data`] become a [`sample::Sample`] of distinct scores with
//! counts, an [`estimator::Estimator`] turns that into a [`curve::Curve`], and an
//! [`index::Index`] reads a number off the curve. A bootstrap replicate is the same sample with
//! other counts, so resampling, screening and studies work for any estimator and any index.

#![deny(missing_docs, unsafe_code)]

pub mod curve;
pub mod error;
pub mod estimator;
pub mod fit;
pub mod index;
pub mod inference;
pub mod kept;
pub mod memory;
mod normal;
pub mod random;
pub mod resample;
pub mod runner;
pub mod sample;
pub mod screen;
mod smoothing;
pub mod study;
#[cfg(test)]
mod testing;

pub use error::{Error, Result};
