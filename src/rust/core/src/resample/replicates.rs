//! The loop over replicates: draw each marker's sample, fit each estimator, read each index.

use super::draws::{Draws, Trouble};
use super::multinomial::{binomial, Multinomial};
use super::scheme::{coarsened, gamma, Scheme};
use super::units::{Buffers, Units};
use crate::curve::Curve;
use crate::error::tolerate;
use crate::estimator::{Estimator, Workspace};
use crate::index::{Index, Reader};
use crate::random::{Generator, Seed};
use crate::runner::Context;
use crate::sample::{Sample, Subjects};
use crate::{Error, Result};

/// How many replicates to draw, and from which streams.
#[derive(Clone, Copy)]
pub struct Plan {
    /// The number of replicates.
    pub replicates: usize,
    /// The source of their streams.
    pub seed: Seed,
}

impl Plan {
    /// The nanoseconds that one replicate takes, roughly.
    pub fn cost(estimators: &[&dyn Estimator], indices: &[Index], blocks: usize) -> f64 {
        let reading: f64 = indices.iter().map(|index| index.cost(blocks)).sum();
        estimators
            .iter()
            .map(|estimator| estimator.cost(blocks) + reading)
            .sum()
    }
}

/// One marker, and the estimators to fit to it.
#[derive(Clone, Copy)]
pub(crate) struct Reading<'a> {
    pub(crate) subjects: &'a Subjects<'a>,
    pub(crate) estimators: &'a [&'a dyn Estimator],
}

impl Reading<'_> {
    /// The sample in as few blocks as nothing that will read it can tell, and where each went.
    fn merged(&self, indices: &[Index], scheme: Scheme) -> Result<(Sample, Vec<u32>)> {
        let sample = &self.subjects.sample;
        // Where subjects have unequal masses, the first step of a run depends on who makes it.
        let reads_runs =
            |e: &&dyn Estimator| e.reads_runs() && (e.is_empirical() || sample.steps == [1, 1]);
        let runs =
            self.estimators.iter().all(reads_runs) && !indices.iter().any(Index::reads_scores);
        if let Scheme::Bayesian(_) = scheme {
            coarsened(sample, runs)
        } else if runs {
            sample.runs()
        } else {
            sample.merged(|_, _, _| false)
        }
    }
}

/// Where a replicate's masses come from.
enum Source {
    /// The bootstrap of one marker's plain rows, which draws straight into its counts.
    Counts([Multinomial; 2]),
    Units(Units),
}

impl Source {
    fn draw(
        &self,
        scheme: Scheme,
        generator: &mut Generator,
        buffers: &mut Buffers,
        samples: &mut [Sample],
        context: Context,
    ) -> Result<()> {
        let urns = match self {
            Self::Counts(urns) => urns,
            Self::Units(units) => return units.draw(generator, buffers, samples, context),
        };
        let (sample, total) = (&mut samples[0], urns[0].total + urns[1].total);
        let cases = match scheme {
            Scheme::Plain => binomial(total, urns[1].total, total, generator),
            _ => urns[1].total,
        };
        sample.set_counts([total - cases, cases]);
        for ((urn, counts), size) in urns
            .iter()
            .zip([&mut sample.controls, &mut sample.cases])
            .zip(sample.masses)
        {
            counts.fill(0);
            urn.draw(size, generator, counts);
        }
        Ok(())
    }
}

/// Strata fix the share of cases, which a cohort does not. This gives it back its variance.
fn vary_prevalence(sample: &mut Sample, generator: &mut Generator) {
    let [controls, cases] = sample.sizes.map(|size| gamma(size, generator) / size);
    let cases = cases * sample.prevalence;
    sample.prevalence = cases / (cases + controls * (1.0 - sample.prevalence));
}

/// A copy of the sample, with an empty block at each end if the scheme has unseen subjects.
fn resample_of(sample: &Sample, scheme: Scheme) -> Result<Sample> {
    let ends = usize::from(matches!(scheme, Scheme::Bayesian(_)));
    let mut copy = sample.blank(sample.len() + 2 * ends)?;
    copy.values.fill(f64::INFINITY);
    copy.values[0] = f64::NEG_INFINITY;
    copy.values[ends..][..sample.len()].copy_from_slice(&sample.values);
    Ok(copy)
}

/// Writes each index of a curve to `out`, or NaN if the fit failed, and says what went amiss.
pub(crate) fn read(
    curve: Option<Curve>,
    sample: &Sample,
    indices: &[Index],
    out: &mut [f64],
) -> Trouble {
    let Some(curve) = curve else {
        out.fill(f64::NAN);
        return Trouble {
            failed: 1,
            fell_back: 0,
        };
    };
    let reader = Reader::new(curve, Some(sample));
    out.iter_mut()
        .zip(indices)
        .for_each(|(out, index)| *out = reader.value(index));
    Trouble {
        failed: 0,
        fell_back: matches!(curve, Curve::Smooth(smooth) if smooth.fell_back).into(),
    }
}

/// Every index of every estimator of every marker, on the same draws of their units. A row holds the
/// first marker's first estimator's indices, then its second's, and so on. Several markers must have
/// come from [`Subjects::linked`].
pub(crate) fn replicates(
    readings: &[Reading],
    indices: &[Index],
    (scheme, plan): (Scheme, Plan),
    context: Context,
) -> Result<Draws> {
    let merged: Vec<_> = readings
        .iter()
        .map(|reading| {
            context
                .check()
                .and_then(|()| reading.merged(indices, scheme))
        })
        .collect::<Result<_>>()?;
    let markers: Vec<&Subjects> = readings.iter().map(|reading| reading.subjects).collect();
    let first = &merged[0].0;
    let source = match (&markers[..], scheme) {
        ([only], Scheme::Stratified | Scheme::Plain) if only.data.is_plain() => {
            let urn = |counts: &[u32]| Multinomial::new(counts.iter().copied());
            Source::Counts(
                context
                    .join(|| urn(&first.controls), || urn(&first.cases))?
                    .into(),
            )
        }
        _ => Source::Units(Units::new(&markers, &merged, scheme, context)?),
    };
    let estimators: Vec<&dyn Estimator> = readings
        .iter()
        .flat_map(|reading| reading.estimators)
        .copied()
        .collect();
    let drawing = if let Source::Units(units) = &source {
        units.cost()
    } else {
        0.0
    };
    let cost = drawing + Plan::cost(&estimators, indices, first.len());
    let varies = scheme == Scheme::Stratified
        && indices
            .iter()
            .any(|index| matches!(index, Index::Prevalence));
    let start = || {
        let samples = merged.iter().map(|(sample, _)| resample_of(sample, scheme));
        Ok((
            samples.collect::<Result<Vec<_>>>()?,
            Buffers::default(),
            Workspace::default(),
        ))
    };
    let shape = (plan.replicates, estimators.len() * indices.len(), cost);
    Draws::collect(
        shape,
        context,
        start,
        |(samples, buffers, space), replicate, row, context| {
            let generator = &mut plan.seed.branch(replicate).generator();
            source.draw(scheme, generator, buffers, samples, context)?;
            let (mut trouble, mut outs) = (Trouble::default(), row.chunks_mut(indices.len()));
            for (reading, sample) in readings.iter().zip(samples) {
                if varies {
                    vary_prevalence(sample, generator);
                }
                for (estimator, out) in reading.estimators.iter().zip(&mut outs) {
                    context.check()?;
                    let fit = if sample.masses.contains(&0) {
                        Err(Error::EmptyGroup)
                    } else {
                        estimator.fit(sample, space, context)
                    };
                    trouble += read(tolerate(fit)?, sample, indices, out);
                }
            }
            Ok(Trouble {
                failed: trouble.failed.min(1),
                fell_back: trouble.fell_back.min(1),
            })
        },
    )
}
