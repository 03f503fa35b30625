//! Monte Carlo studies. A replicate depends only on the seed and its own number, so a study can be
//! cut into batches and run anywhere.

mod population;

pub use population::Population;
use rand::distr::Open01;
use rand::RngExt;

use crate::curve::Curve;
use crate::error::tolerate;
use crate::estimator::{Choice, Workspace};
use crate::index::Index;
use crate::inference::{settle, Intervals, Method};
use crate::memory::zeroed;
use crate::random::{Generator, Seed};
use crate::resample::{read, Draws, Plan, Trouble};
use crate::runner::Context;
use crate::sample::{Data, Subjects, CASE, PIECE};
use crate::Result;

/// The branch of a replicate's seed for its intervals. The groups have the two before it.
const INTERVAL_BRANCH: usize = 2;

/// Where one group's scores come from.
pub enum Source<'a> {
    /// Drawn here.
    Drawn(Population),
    /// Made by the caller from [`Replicates::uniforms`].
    Supplied(&'a [f64]),
}

/// Consecutive replicates of one cell of a study.
#[derive(Clone, Copy)]
pub struct Replicates {
    /// The cell's seed.
    pub seed: Seed,
    /// The number of the first, from zero.
    pub first: usize,
    /// How many there are.
    pub count: usize,
    /// The controls and the cases in each.
    pub sizes: [usize; 2],
}

impl Replicates {
    fn seed(&self, replicate: usize, branch: usize) -> Seed {
        self.seed.branch(self.first + replicate).branch(branch)
    }

    fn generator(&self, replicate: usize, group: usize) -> Generator {
        self.seed(replicate, group).generator()
    }

    /// A uniform draw for each of one group's subjects, replicate after replicate.
    pub fn uniforms(&self, group: usize) -> Result<Vec<f64>> {
        let mut uniforms = zeroed(self.count * self.sizes[group])?;
        for (replicate, out) in uniforms.chunks_mut(self.sizes[group]).enumerate() {
            let mut generator = self.generator(replicate, group);
            out.fill_with(|| generator.sample(Open01));
        }
        Ok(uniforms)
    }
}

/// A batch of a study.
pub struct Batch<'a> {
    /// Which replicates.
    pub replicates: Replicates,
    /// The controls' and the cases' scores.
    pub sources: [Source<'a>; 2],
    /// Whether to label the scores, controls first, alternately control and case.
    pub alternate_labels: bool,
    /// The estimators, which all see the same samples.
    pub estimators: &'a [Choice],
    /// What to read off each curve.
    pub indices: &'a [Index],
    /// How to find intervals, if at all. Each replicate replaces the seed.
    pub intervals: Option<Intervals>,
}

impl Batch<'_> {
    /// The nanoseconds that one replicate takes, roughly.
    pub fn cost(&self) -> f64 {
        let rows = self.replicates.sizes[0] + self.replicates.sizes[1];
        let estimators: Vec<_> = self
            .estimators
            .iter()
            .map(|choice| &*choice.first)
            .collect();
        let fits = Plan::cost(&estimators, self.indices, rows);
        let resamples = self.intervals.filter(|i| i.method != Method::DeLong);
        25.0 * rows as f64 + fits * resamples.map_or(1, |i| i.plan.replicates) as f64
    }

    /// A row for each replicate: every estimator's indices, then the same for the lower limits and
    /// for the upper limits if there are intervals.
    pub fn run(&self, context: Context) -> Result<Draws> {
        let [n, m] = self.replicates.sizes;
        let mut groups = zeroed::<u8>(n + m)?;
        if self.alternate_labels {
            groups
                .iter_mut()
                .skip(1)
                .step_by(2)
                .for_each(|group| *group = CASE);
        } else {
            groups[n..].fill(CASE);
        }
        let statistics = self.estimators.len() * self.indices.len();
        let width = statistics * if self.intervals.is_some() { 3 } else { 1 };
        let start = || Ok((zeroed::<f64>(n + m)?, Workspace::default()));
        let shape = (self.replicates.count, width, self.cost());
        Draws::collect(
            shape,
            context,
            start,
            |(scores, space), replicate, row, context| {
                let (controls, cases) = scores.split_at_mut(n);
                self.draw(replicate, [controls, cases], context)?;
                row.fill(f64::NAN);
                if let Some(subjects) =
                    tolerate(Subjects::new(&Data::plain(scores, &groups), context))?
                {
                    self.analyse(replicate, (&subjects, space), row, context)?;
                }
                Ok(Trouble::default())
            },
        )
    }

    fn draw(&self, replicate: usize, groups: [&mut [f64]; 2], context: Context) -> Result<()> {
        for (group, out) in groups.into_iter().enumerate() {
            match &self.sources[group] {
                Source::Drawn(from) => {
                    let mut generator = self.replicates.generator(replicate, group);
                    for piece in out.chunks_mut(PIECE) {
                        context.check()?;
                        piece.fill_with(|| from.draw(&mut generator));
                    }
                }
                Source::Supplied(all) => {
                    out.copy_from_slice(&all[replicate * out.len()..][..out.len()])
                }
            }
        }
        Ok(())
    }

    /// Fits each estimator and finds its intervals, as a user's calls would.
    fn analyse(
        &self,
        replicate: usize,
        (subjects, space): (&Subjects, &mut Workspace),
        row: &mut [f64],
        context: Context,
    ) -> Result<()> {
        let (sample, statistics) = (&subjects.sample, self.estimators.len() * self.indices.len());
        let (estimates, limits) = row.split_at_mut(statistics);
        let mut estimators = Vec::with_capacity(self.estimators.len());
        for (choice, out) in self
            .estimators
            .iter()
            .zip(estimates.chunks_mut(self.indices.len()))
        {
            context.check()?;
            let estimate = |curve: Curve| read(Some(curve), sample, self.indices, out);
            let settled = settle(
                choice,
                (sample, space),
                || subjects.placements(context),
                estimate,
                context,
            );
            estimators.push(tolerate(settled)?.map_or(&*choice.first, |settled| settled.estimator));
        }
        if let Some(mut intervals) = self.intervals {
            intervals.plan.seed = self.replicates.seed(replicate, INTERVAL_BRANCH);
            let found = intervals.find(subjects, &estimators, self.indices, context)?;
            for (i, [lower, upper]) in found.limits.into_iter().enumerate() {
                (limits[i], limits[statistics + i]) = (lower, upper);
            }
        }
        Ok(())
    }
}
