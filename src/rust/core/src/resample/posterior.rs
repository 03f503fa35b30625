//! The Bayesian bootstrap of the empirical curve (Rubin 1981; Gu, Ghosal and Roy 2008), with half
//! an unseen subject of each group beyond each end of the sample, as in Jeffreys's prior.

use rand::RngExt;
use rand_distr::{Exp1, Gamma};

use super::draws::{Draws, Plan, Trouble};
use crate::curve::{Curve, Line, Position};
use crate::estimator::{Empirical, Estimator, Workspace};
use crate::index::{Index, Reader};
use crate::memory::scratch;
use crate::random::Generator;
use crate::runner::Context;
use crate::sample::Sample;
use crate::Result;

/// Where the unseen subjects on the wrong side of the sample go.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Tails {
    /// Beyond every observation, which assumes nothing.
    Free,
    /// Low cases spread evenly among the controls below the lowest case, and high controls among
    /// the cases above the highest control. No concave curve is lower there.
    Concave,
    /// The same with a whole unseen subject, for lower limits.
    ConcaveLow,
}

fn gamma(shape: f64, generator: &mut Generator) -> f64 {
    if shape == 1.0 {
        return generator.sample(Exp1);
    }
    Gamma::new(shape, 1.0).map_or(0.0, |gamma| generator.sample(gamma))
}

/// Joins blocks while they hold under a quarter of a standard error of either group, which leaves
/// about the square root of their number.
fn coarsened(sample: &Sample) -> Result<Sample> {
    let is_small = |below: u32, added: u32, size: u32| {
        let nearer_end = below.min(size - below - added);
        16 * u64::from(added).pow(2) <= nearer_end.into()
    };
    sample.merged(|below, open, next| {
        is_small(below.0, open.0 + next.0, sample.masses[0])
            & is_small(below.1, open.1 + next.1, sample.masses[1])
    })
}

/// Turns each block's masses, stored from the second place on, into a line.
fn cumulate<'a>(controls: &'a mut [f64], cases: &'a mut [f64], sizes: [f64; 2]) -> Line<'a> {
    let (mut below, mut above, last) = (0.0, 0.0, cases.len() - 1);
    controls[0] = 0.0;
    for vertex in 1..=last {
        below += controls[vertex];
        controls[vertex] = below;
        let mass = std::mem::replace(&mut cases[last + 1 - vertex], above);
        above += mass;
    }
    cases[0] = above;
    Line {
        negatives: controls,
        positives: cases,
        masses: sizes,
    }
}

/// Shares `mass` among the places of `into`, in proportion to `like`.
fn spread(mass: f64, like: &[f64], into: &mut [f64]) {
    let ratio = mass / like.iter().sum::<f64>();
    into.iter_mut()
        .zip(like)
        .for_each(|(into, like)| *into = ratio * like);
}

/// Every index of each drawn curve. The same plan gives the same masses under any `tails`.
pub(crate) fn posterior(
    sample: &Sample,
    indices: &[Index],
    tails: Tails,
    plan: Plan,
    context: Context,
) -> Result<Draws> {
    let sample = coarsened(sample)?;
    let vertices = sample.len() + 3;
    let shapes = [&sample.controls, &sample.cases].map(|counts| {
        let seen = counts.iter().zip(2..).filter(|block| *block.0 > 0);
        let seen = seen.map(|(&count, place)| (place, f64::from(count)));
        seen.chain([(1, 0.5), (vertices - 1, 0.5)])
            .collect::<Vec<_>>()
    });
    let low = 1..2 + sample.cases.iter().take_while(|&&count| count == 0).count();
    let top = sample
        .controls
        .iter()
        .rev()
        .take_while(|&&count| count == 0)
        .count();
    let high = vertices - 1 - top..vertices;
    let cost = Plan::cost(&[&Empirical], indices, vertices) + 5.0 * vertices as f64;
    let start = || Ok([vec![0.0; vertices], vec![0.0; vertices]]);
    let shape = (plan.replicates, indices.len(), cost);
    Draws::collect(shape, context, start, |masses, replicate, row, _| {
        let generator = &mut plan.seed.branch(replicate).generator();
        for (masses, shapes) in masses.iter_mut().zip(&shapes) {
            masses.fill(0.0);
            shapes
                .iter()
                .for_each(|&(place, shape)| masses[place] = gamma(shape, generator));
        }
        let [controls, cases] = masses;
        if tails != Tails::Free {
            let mut extra = || {
                if tails == Tails::ConcaveLow {
                    gamma(0.5, generator)
                } else {
                    0.0
                }
            };
            spread(
                cases[1] + extra(),
                &controls[low.clone()],
                &mut cases[low.clone()],
            );
            let mass = controls[vertices - 1] + extra();
            spread(mass, &cases[high.clone()], &mut controls[high.clone()]);
        }
        let reader = Reader::new(
            Curve::Line(cumulate(controls, cases, sample.totals())),
            None,
        );
        for (out, index) in row.iter_mut().zip(indices) {
            *out = match *index {
                Index::Threshold(locator) => match reader.point(locator).position {
                    Position::Vertex(vertex) | Position::Edge(vertex) => {
                        sample.cut(vertex.saturating_sub(1).min(sample.len()))
                    }
                    Position::Score(score) => score,
                },
                _ => reader.value(index),
            };
        }
        Ok(Trouble::default())
    })
}

/// The empirical curve with a small random mass of each group beyond each end. Bootstrapped, it
/// keeps a comparison of two markers from claiming certainty about tails that no subject reached.
pub struct Padded;

impl Estimator for Padded {
    fn fit<'w>(&self, sample: &Sample, space: &'w mut Workspace, _: Context) -> Result<Curve<'w>> {
        let mut generator = space.seed.generator();
        let mut fill = |buffer: &'w mut Vec<f64>, counts: &[u32], size: f64| {
            let masses = scratch(buffer, counts.len() + 3)?;
            masses[2..]
                .iter_mut()
                .zip(counts)
                .for_each(|(mass, &count)| *mass = count.into());
            for end in [1, counts.len() + 2] {
                masses[end] = gamma((100.0 / (size * size)).min(0.25), &mut generator);
            }
            Ok(masses)
        };
        let sizes = sample.totals();
        let controls = fill(&mut space.negatives, &sample.controls, sizes[0])?;
        let cases = fill(&mut space.positives, &sample.cases, sizes[1])?;
        Ok(Curve::Line(cumulate(controls, cases, sizes)))
    }

    fn reads_runs(&self) -> bool {
        true
    }
}
