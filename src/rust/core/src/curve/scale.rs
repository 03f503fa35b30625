//! The link between a smooth curve's working scale and the marker's own.

use crate::memory::zeroed;
use crate::normal;
use crate::runner::{stateless, Context};
use crate::sample::{Ranks, Sample, PIECE};
use crate::{Error, Result};

/// Shares of the pooled sample this close are the same.
const SAME_SHARE: f64 = 1e-10;

/// What the scores of a smooth curve's two distributions measure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scale {
    /// Nothing: the model has no thresholds.
    None,
    /// The marker, as `score * factor - shift`. The factor is a power of two, so it rounds
    /// nothing, and keeps squares from overflowing.
    Linear {
        /// The multiplier.
        factor: f64,
        /// A central score, times the multiplier.
        shift: f64,
    },
    /// The normal quantile of mid-rank / (N + 1), linear between scores.
    NormalScores,
    /// The share of the pooled sample that is called negative, linear through an untied score.
    Ranks,
}

impl Scale {
    /// Normal scores if `normalize`, and otherwise a linear scale that suits the sample.
    pub(crate) fn choose(sample: &Sample, normalize: bool) -> Result<Self> {
        if normalize {
            return Ok(Self::NormalScores);
        }
        let largest = sample.values[0]
            .abs()
            .max(sample.values[sample.len() - 1].abs());
        if largest.is_infinite() {
            return Err(Error::InfiniteScores);
        }
        let factor = libm::scalbn(1.0, -libm::ilogb(largest).clamp(-1000, 1000));
        let shift = sample.values[sample.len() / 2] * factor;
        Ok(Self::Linear { factor, shift })
    }

    /// Whether conversions need the sample.
    pub fn needs_sample(self) -> bool {
        matches!(self, Self::NormalScores | Self::Ranks)
    }

    /// Each block's normal score.
    pub(crate) fn normal_scores(sample: &Sample, context: Context) -> Result<Vec<f64>> {
        let mut scores = zeroed::<f64>(sample.len())?;
        let (ranks, mut below) = (Ranks::new(sample, sample.worth()), [0, 0]);
        for (score, (controls, cases)) in scores.iter_mut().zip(sample.blocks()) {
            *score = mid_share(&ranks, ranks.rank(below), ranks.rank([controls, cases]));
            below = [below[0] + controls, below[1] + cases];
        }
        context.each(scores.chunks_mut(PIECE), stateless, |(), shares, _| {
            shares.iter_mut().for_each(|p| *p = normal::quantile(*p));
            Ok(())
        })?;
        Ok(scores)
    }

    /// Converts a threshold to the working scale.
    pub(super) fn working(self, threshold: f64, ranks: Option<&Ranks>) -> f64 {
        let block = |ranks: &Ranks| ranks.sample.values.partition_point(|&x| x < threshold);
        match (self, ranks) {
            (Self::Linear { factor, shift }, _) => threshold * factor - shift,
            (Self::NormalScores, Some(ranks)) => interpolate(links(ranks, block(ranks)), threshold),
            (Self::Ranks, Some(ranks)) => rank_at(ranks, block(ranks), threshold) / ranks.total(),
            _ => f64::NAN,
        }
    }

    /// The thresholds on either side of a working score. They are equal if one gives that score.
    pub(super) fn thresholds(self, working: f64, ranks: Option<&Ranks>) -> [f64; 2] {
        match (self, ranks) {
            (Self::Linear { factor, shift }, _) => [(working + shift) / factor; 2],
            (Self::NormalScores, Some(_)) if working.is_infinite() => [working; 2],
            (Self::NormalScores, Some(ranks)) => {
                let rank = normal::cdf(working) * (ranks.total() + 1.0) - 0.5;
                let links = links(ranks, ranks.locate(rank).0).map(|(score, z)| (z, score));
                let (from, to) = segment(links, working);
                if (to.1 - from.1).is_finite() {
                    [interpolate(links, working); 2]
                } else {
                    [from.1, to.1]
                }
            }
            (Self::Ranks, Some(ranks)) => thresholds_at(ranks, working * ranks.total()),
            _ => [f64::NAN; 2],
        }
    }
}

/// The scores over which a block's ranks are spread: from the cut below it, through its own score,
/// to the cut above. An end block is symmetric. A tie is not spread, since no rule can split it.
fn spread(sample: &Sample, block: usize) -> Option<[(f64, f64); 3]> {
    let score = *sample.values.get(block)?;
    let (low, high) = match (sample.cut(block), sample.cut(block + 1)) {
        (_, high) if block == 0 => (2.0 * score - high, high),
        (low, _) if block + 1 == sample.len() => (low, 2.0 * score - low),
        cuts => cuts,
    };
    let is_spread = (high - low).is_finite() && low < score && !sample.is_tied(block);
    is_spread.then_some([(low, 0.0), (score, 0.5), (high, 1.0)])
}

/// The rank of a threshold. `block` is the first that it calls positive.
fn rank_at(ranks: &Ranks, block: usize, threshold: f64) -> f64 {
    let passed = |block: usize| {
        let knots = spread(ranks.sample, block);
        knots.map(|knots| interpolate(knots, threshold).clamp(0.0, 1.0))
    };
    let short = block
        .checked_sub(1)
        .and_then(|last| Some((1.0 - passed(last)?) * ranks.width(last)));
    ranks.rank(ranks.below(block)) - short.unwrap_or(0.0)
        + passed(block).unwrap_or(0.0) * ranks.width(block)
}

fn thresholds_at(ranks: &Ranks, rank: f64) -> [f64; 2] {
    let (sample, same) = (ranks.sample, SAME_SHARE * ranks.total());
    let (block, below) = ranks.locate(rank + same);
    let past = rank - ranks.rank(below);
    if past <= same || block == sample.len() {
        return [sample.cut(block); 2];
    }
    let inside = spread(sample, block).map(|knots| {
        let threshold = interpolate(knots.map(|(x, y)| (y, x)), past / ranks.width(block));
        (
            threshold,
            interpolate(knots, threshold) * ranks.width(block),
        )
    });
    match inside {
        Some((threshold, back)) if (back - past).abs() <= same => [threshold; 2],
        _ => [sample.cut(block), sample.cut(block + 1)],
    }
}

fn mid_share(ranks: &Ranks, below: f64, width: f64) -> f64 {
    (below + 0.5 * (width + 1.0)) / (ranks.total() + 1.0)
}

/// The score and normal score of three neighbouring blocks around `block`.
fn links(ranks: &Ranks, block: usize) -> [(f64, f64); 3] {
    let first = block
        .saturating_sub(1)
        .min(ranks.sample.len().saturating_sub(3));
    let (mut link, mut below) = ((0.0, 0.0), ranks.rank(ranks.below(first)));
    [first, first + 1, first + 2].map(|block| {
        if let Some(&score) = ranks.sample.values.get(block) {
            link = (
                score,
                normal::quantile(mid_share(ranks, below, ranks.width(block))),
            );
            below += ranks.width(block);
        }
        link
    })
}

/// The part of the broken line through three points that `x` falls on.
fn segment([a, b, c]: [(f64, f64); 3], x: f64) -> ((f64, f64), (f64, f64)) {
    if x > b.0 && c != b {
        (b, c)
    } else {
        (a, b)
    }
}

/// The broken line through three points, extended past both ends. Beside an infinite score it
/// is a step.
fn interpolate(points: [(f64, f64); 3], x: f64) -> f64 {
    if x.is_infinite() {
        return x;
    }
    let (from, to) = segment(points, x);
    match from.1 + (x - from.0) / (to.0 - from.0) * (to.1 - from.1) {
        y if !y.is_nan() && x != to.0 => y,
        _ if x > from.0 => to.1,
        _ => from.1,
    }
}
