//! Samples for the unit tests.

use rand::RngExt;
use rand_distr::StandardNormal;

use crate::random::Seed;
use crate::runner::Context;
use crate::sample::{Data, Sample, Subjects, CASE, CONTROL};

pub fn sample_of(controls: &[f64], cases: &[f64]) -> Sample {
    let groups = [vec![CONTROL; controls.len()], vec![CASE; cases.len()]].concat();
    let scores = [controls, cases].concat();
    Subjects::new(&Data::plain(&scores, &groups), Context::INLINE)
        .unwrap()
        .sample
}

pub fn normals(seed: usize, len: usize, mean: f64) -> Vec<f64> {
    let mut generator = Seed(1).branch(seed).generator();
    (0..len)
        .map(|_| mean + generator.sample::<f64, _>(StandardNormal))
        .collect()
}
