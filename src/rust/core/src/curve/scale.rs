//! The link between a smooth curve's working scale and the marker's own.

use crate::memory::zeroed;
use crate::normal;
use crate::runner::{stateless, Context};
use crate::sample::{Sample, PIECE};
use crate::{Error, Result};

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
    /// The share of the pooled sample that is called negative.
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
        let mut below = 0;
        for (score, (controls, cases)) in scores.iter_mut().zip(sample.blocks()) {
            *score = mid_share(sample, below, controls + cases);
            below += controls + cases;
        }
        context.each(scores.chunks_mut(PIECE), stateless, |(), shares, _| {
            shares.iter_mut().for_each(|p| *p = normal::quantile(*p));
            Ok(())
        })?;
        Ok(scores)
    }

    /// Converts ascending working scores to thresholds.
    pub(crate) fn thresholds(self, working: &[f64], sample: Option<&Sample>) -> Vec<f64> {
        let each = working.iter().copied();
        match (self, sample) {
            (Self::Linear { factor, shift }, _) => each.map(|z| (z + shift) / factor).collect(),
            (Self::Ranks, Some(sample)) => {
                let ranks = each.map(|share| share * f64::from(sample.total()));
                let nearest = |((block, controls, cases), rank): ((usize, u32, u32), f64)| {
                    let past = rank - f64::from(controls + cases);
                    sample.cut(block + usize::from(2.0 * past > size(sample, block).max(1).into()))
                };
                let located = sample.locate_ranks(ranks.clone());
                located.into_iter().zip(ranks).map(nearest).collect()
            }
            (Self::NormalScores, Some(sample)) => {
                let total = f64::from(sample.total() + 1);
                let located =
                    sample.locate_ranks(each.clone().map(|z| normal::cdf(z) * total - 0.5));
                let convert = |((block, controls, cases), z): ((usize, u32, u32), f64)| {
                    let links = links(sample, block, controls + cases);
                    interpolate(links.map(|(score, normal)| (normal, score)), z)
                };
                located.into_iter().zip(each).map(convert).collect()
            }
            _ => vec![f64::NAN; working.len()],
        }
    }

    /// Converts one threshold to the working scale. `below` counts the observations under a block.
    pub(crate) fn working(
        self,
        threshold: f64,
        sample: Option<&Sample>,
        below: impl FnOnce(&Sample, usize) -> u32,
    ) -> f64 {
        if let Self::Linear { factor, shift } = self {
            return threshold * factor - shift;
        }
        let Some(sample) = sample.filter(|_| self.needs_sample()) else {
            return f64::NAN;
        };
        let block = sample.values.partition_point(|&value| value < threshold);
        let below = below(sample, block);
        if self == Self::Ranks {
            f64::from(below) / f64::from(sample.total())
        } else {
            interpolate(links(sample, block, below), threshold)
        }
    }
}

fn size(sample: &Sample, block: usize) -> u32 {
    sample
        .controls
        .get(block)
        .map_or(0, |controls| controls + sample.cases[block])
}

fn mid_share(sample: &Sample, below: u32, size: u32) -> f64 {
    (f64::from(below) + 0.5 * f64::from(size + 1)) / f64::from(sample.total() + 1)
}

/// The score and normal score of three neighbouring blocks around `block`, which has `below`
/// observations under it.
fn links(sample: &Sample, mut block: usize, mut below: u32) -> [(f64, f64); 3] {
    let first = block.saturating_sub(1).min(sample.len().saturating_sub(3));
    while block > first {
        block -= 1;
        below -= size(sample, block);
    }
    let mut link = (0.0, 0.0);
    [first, first + 1, first + 2].map(|block| {
        if let Some(&score) = sample.values.get(block) {
            let share = mid_share(sample, below, size(sample, block));
            link = (score, normal::quantile(share));
            below += size(sample, block);
        }
        link
    })
}

/// The broken line through three points, extended past both ends. Beside an infinite score it
/// is a step.
fn interpolate([a, b, c]: [(f64, f64); 3], x: f64) -> f64 {
    if x.is_infinite() {
        return x;
    }
    let (from, to) = if x > b.0 && c != b { (b, c) } else { (a, b) };
    let y = from.1 + (x - from.0) / (to.0 - from.0) * (to.1 - from.1);
    if y.is_nan() || x == to.0 {
        if x > from.0 {
            to.1
        } else {
            from.1
        }
    } else {
        y
    }
}
