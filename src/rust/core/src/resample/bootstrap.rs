//! The bootstrap of one marker.

use super::draws::{Draws, Plan, Trouble};
use super::multinomial::{binomial, Multinomial};
use crate::estimator::{Estimator, Workspace};
use crate::index::Index;
use crate::random::Generator;
use crate::runner::Context;
use crate::sample::Sample;
use crate::Result;

/// The sample with its runs merged, if nothing that will read it can tell.
fn fewest_blocks(
    sample: &Sample,
    estimators: &[&dyn Estimator],
    indices: &[Index],
) -> Result<Sample> {
    if estimators.iter().all(|e| e.reads_runs()) && !indices.iter().any(Index::reads_scores) {
        sample.runs()
    } else {
        sample.try_clone()
    }
}

/// The numbers of controls and of cases in a replicate.
pub(super) fn group_sizes(sample: &Sample, plan: Plan, generator: &mut Generator) -> (u32, u32) {
    if plan.stratified {
        return (sample.masses[0], sample.masses[1]);
    }
    let cases = binomial(sample.total(), sample.masses[1], sample.total(), generator);
    (sample.total() - cases, cases)
}

/// Every index of every estimator, on the same resamples. A row holds the first estimator's
/// indices, then the second's, and so on.
pub fn bootstrap(
    sample: &Sample,
    estimators: &[&dyn Estimator],
    indices: &[Index],
    plan: Plan,
    context: Context,
) -> Result<Draws> {
    let sample = fewest_blocks(sample, estimators, indices)?;
    let (controls, cases) = context.join(
        || Multinomial::new(&sample.controls),
        || Multinomial::new(&sample.cases),
    )?;
    let cost = Plan::cost(estimators, indices, sample.len());
    Draws::collect(
        (plan.replicates, estimators.len() * indices.len(), cost),
        context,
        || Ok((sample.try_clone()?, Workspace::default())),
        |(resample, space), replicate, row, context| {
            let generator = &mut plan.seed.branch(replicate).generator();
            space.seed = plan.seed.branch(replicate).branch(0);
            resample.set_counts(group_sizes(&sample, plan, generator).into());
            controls.draw(resample.masses[0], generator, &mut resample.controls);
            cases.draw(resample.masses[1], generator, &mut resample.cases);
            let mut trouble = Trouble::default();
            for (&estimator, out) in estimators.iter().zip(row.chunks_mut(indices.len())) {
                trouble.measure((estimator, indices), (resample, space), out, context)?;
            }
            Ok(trouble)
        },
    )
}
